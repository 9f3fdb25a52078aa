/** Reads each entry of a draft back in English, and warns of what its quotes do not bear out. */

import { numbersIn } from '../../documents/quotes/figures.ts';
import { fieldInWords, ReadBack } from '../../engine/explain/read-back.ts';
import { Blocks, itemVariable } from '../../kb/blocks.ts';
import { ensuresOf, isEnsure } from '../../kb/ensures.ts';
import { concludedBy, filterAndKeysOf, isTooEarly } from '../../kb/expressions.ts';
import type { CompiledKb, Expression, Field, Place, Rule, Type } from '../../kb/model.ts';
import { labelOf, ownNameOf } from '../../kb/text.ts';
import { nameText } from '../../language/parse/words.ts';
import { isError } from '../../language/syntax/diagnostic.ts';
import { groupBy } from '../../util/collections.ts';
import { listed, ticked } from '../../util/wording.ts';
import type { ClauseAnswer, Draft } from '../draft.ts';
import { asOfIn, type DraftStatement, declares, wordsAsText } from '../draft-statements.ts';
import type { EntryWithStatement } from './entries.ts';
import { isActive, type ReviewProblem } from './review.ts';
import { lengthProblems } from './too-long.ts';
import { inventedLimits, unquotedFigures } from './unquoted-figures.ts';

function recordNamed(name: string, fields: readonly Field[]): Field[] {
  const within = (type: Type): Field[] => {
    if (type.kind === 'list') return within(type.item);
    if (type.kind !== 'record') return [];
    return type.name === name ? type.fields : recordNamed(name, type.fields);
  };
  return fields.map(({ type }) => within(type)).find((found) => found.length > 0) ?? [];
}

/** Adds to each entry its plain-English sentences, and warnings for figures that its quotes and answers do not state. */
export function describeEntries(
  draft: Draft,
  list: readonly EntryWithStatement[],
  kb: CompiledKb,
  entryAt: (place: Place) => EntryWithStatement | undefined,
  onlyFile: string | undefined,
) {
  const formulas = [...kb.functions.filter((formula) => !isEnsure(formula)), ...ensuresOf(kb)];
  const parts = groupBy([...kb.rules, ...formulas, ...(kb.requirements ?? [])], ({ place }) => entryAt(place));
  let numbers: Set<string> | undefined;
  const stated = () => (numbers ??= numbersIn(draft.policy.text));
  const readBack = new ReadBack(kb);
  const blocks = new Blocks(kb.blocks);
  const blockAt = new Map(blocks.all.map((block) => [`${block.place.file ?? onlyFile}:${block.place.line}`, block]));
  const fields = [...kb.inputs, ...kb.variables];
  const labels = new Map(fields.map((field) => [ownNameOf(field), labelOf(field)]));
  for (const each of list.filter(({ entry }) => isActive(entry))) {
    const { entry, statement } = each;
    const own = parts.get(each) ?? [];
    const around = statement.around.flatMap(({ file, from }) => blockAt.get(`${file.path}:${file.at(from)[0]}`) ?? []);
    const headings = around.map(({ stored }) => readBack.block(stored));
    entry.labels = [...new Set(statement.words.flatMap(({ text }) => labels.get(nameText(text)) ?? []))];
    const compiles = !entry.problems.some((problem) => isError(problem) && problem.line !== undefined);
    if (declares(entry.kind)) {
      if (compiles)
        entry.readBack = [...headings, ...declarationInWords(statement, fields, around.at(-1)?.itemList.name)];
      for (const limit of inventedLimits(statement, stated)) {
        const message = `the policy does not state the limit ${ticked(limit)}, beyond which facts would be refused`;
        entry.problems.push({ severity: 'warning', code: 'unquoted-figure', message });
      }
      continue;
    }
    const rules = own.filter((part) => 'id' in part);
    entry.concludes = concludedBy(rules);
    const functions = own.filter((part) => 'body' in part);
    const requirements = own.filter((part) => 'condition' in part);
    const others = [
      ...functions.map((formula) => readBack.formula(formula)),
      ...requirements.map((part) => readBack.requirement(part)),
    ];
    if (compiles) entry.readBack = [...headings, ...readBack.rules(rules), ...others];
    const pieces = [
      ...rules
        .filter((rule) => !isTooEarly(rule))
        .map((rule) => [...blocks.ownConditionsOf(rule), ...rule.conclusions.map(({ value }) => value)]),
      ...functions.map(({ body }) => [body]),
      ...requirements.map(({ condition }) => [condition]),
    ];
    entry.problems.push(
      ...figureProblems(draft, each, [
        ...pieces.flat(),
        ...around.flatMap(filterAndKeysOf),
        ...rules.flatMap(writtenDatesOf),
      ]),
    );
    if (entry.state !== 'accepted') entry.problems.push(...lengthProblems(pieces));
  }
}

/** The end of a dated value's period is not written, but follows from the start of the next. */
const writtenDatesOf = ({ kind, inForce }: Rule): Expression[] =>
  [inForce?.from, kind === 'define' ? undefined : inForce?.to].flatMap((value) =>
    value ? { kind: 'date', value } : [],
  );

/** `list` is that of the block that the declaration stands in. */
function declarationInWords(statement: DraftStatement, fields: readonly Field[], list: string | undefined): string[] {
  const { kind, name } = statement;
  const named = (wanted: string | undefined) => fields.filter((field) => field.name === wanted);
  if (kind === 'record') return recordNamed(name, fields).map(fieldInWords);
  if (kind !== 'heading')
    return named(list ? itemVariable(list, name.replace(/^[^.]*\./, '')) : name).map(fieldInWords);
  const date = asOfIn(statement) ?? '';
  return [
    `The rules and values that count are those in force on ${labelOf(named(nameText(date))[0] ?? { name: date })}.`,
  ];
}

/**
 * Warns of figures that the quotes do not state. An answer to the model's question on the current wording may supply a
 * figure. An instruction gets a warning of its own, because it may contradict the policy.
 */
function figureProblems(
  { answers, policy }: Draft,
  { entry, statement }: EntryWithStatement,
  expressions: Expression[],
): ReviewProblem[] {
  if (statement.citations.length === 0) return [];
  const relevant = answers.filter(({ clause }) => clause !== undefined && entry.clauses.includes(clause));
  const currentAnswers = relevant.filter(({ question, givenFor }) => question !== '' && givenFor === undefined);
  const tables = entry.related.flatMap((number) => policy.clauses[number - 1] ?? []).filter((c) => c.kind === 'table');
  const quoted = [...statement.citations.map(({ quote }) => quote), ...tables.map(({ text }) => text)];
  // A default of 0, or a value of 0 before its first date, needs no quote, since it only says that nothing is due.
  const unquotedGiven = (allowed: readonly ClauseAnswer[]) =>
    unquotedFigures(expressions, [...quoted, ...allowed.map(({ answer }) => answer)].join(' ; ')).filter(
      (figure) =>
        !/^0%?$/.test(figure) || !(entry.kind === 'default' || /^define .*= 0%?\s+from /.test(wordsAsText(statement))),
    );
  const unsettled = unquotedGiven(currentAnswers);
  const unquoted = unsettled.length > 0 ? unquotedGiven(relevant) : [];
  const instructed = unsettled.filter((figure) => !unquoted.includes(figure));
  const problems: ReviewProblem[] = [];
  if (unquoted.length > 0) {
    const message = `the quoted words do not contain ${listed(unquoted.map(ticked), 'or')}`;
    const help = 'check it against the policy, and quote the words that state it';
    problems.push({ severity: 'warning', code: 'unquoted-figure', message, help });
  }
  if (instructed.length > 0) {
    const message = `${listed(instructed.map(ticked))} ${instructed.length > 1 ? 'come' : 'comes'} from your instruction, not from the quoted words`;
    const help = 'put it into the policy, or withdraw what you said if it does not hold';
    problems.push({ severity: 'warning', code: 'instructed-figure', message, help });
  }
  return problems;
}
