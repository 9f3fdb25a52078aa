import { numbersIn } from '../../documents/quotes/figures.ts';
import { fieldInWords, ReadBack } from '../../engine/explain/read-back.ts';
import { concludedBy, expressionsIn } from '../../kb/expressions.ts';
import type { CompiledKb, Expression, Field, Place, Type } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { type Compilation, compileSources } from '../../language/compile.ts';
import { nameText } from '../../language/parse/words.ts';
import { isDeclaration, withoutStatements } from '../../language/statements.ts';
import { type Diagnostic, isError, type Source } from '../../language/syntax/diagnostic.ts';
import { groupBy, pushTo } from '../../util/collections.ts';
import { listed, ticked } from '../../util/wording.ts';
import type { ClauseAnswer, Draft, DraftContext } from '../draft.ts';
import { checkExamples } from './check-examples.ts';
import { type EntryWithStatement, listEntries } from './entries.ts';
import {
  type ClauseStatus,
  isActive,
  isClash,
  type Review,
  type ReviewEntry,
  type ReviewedClause,
  type ReviewProblem,
  relevantClauses,
} from './review.ts';
import { inventedLimits, unquotedFigures } from './unquoted-figures.ts';

/** The files to compile: the project without replaced statements, and one file per proposal to attribute diagnostics. */
function sourcesToCompile(sources: readonly Source[], list: readonly EntryWithStatement[]): Source[] {
  const project = withoutStatements(
    sources,
    list.flatMap(({ displaces }) => displaces ?? []),
  );
  const proposed = list.filter(({ entry }) => entry.state === 'proposed' && !entry.removes);
  return [...project, ...proposed.map(({ statement: { file } }) => ({ path: file.path, text: file.text }))];
}

/** Returns a function that finds the entry that a file and line belong to. */
function entryFinder(list: readonly EntryWithStatement[], onlyFile: string | undefined) {
  const byLine = new Map<string, EntryWithStatement>();
  for (const each of list.filter(({ entry }) => isActive(entry))) {
    const { file, lines } = each.statement;
    for (const { from } of lines) byLine.set(`${file.path}:${file.at(from)[0]}`, each);
  }
  return ({ file = onlyFile, line }: Place): EntryWithStatement | undefined => byLine.get(`${file}:${line}`);
}

function recordNamed(name: string, fields: readonly Field[]): Field[] {
  const within = (type: Type): Field[] => {
    if (type.kind === 'list') return within(type.item);
    if (type.kind !== 'record') return [];
    return type.name === name ? type.fields : recordNamed(name, type.fields);
  };
  return fields.map(({ type }) => within(type)).find((found) => found.length > 0) ?? [];
}

/** Adds to each entry its plain-English sentences, and warnings for figures that its quotes and answers do not state. */
function describeEntries(
  draft: Draft,
  list: readonly EntryWithStatement[],
  kb: CompiledKb,
  entryAt: ReturnType<typeof entryFinder>,
) {
  const parts = groupBy([...kb.rules, ...kb.functions], ({ place }) => entryAt(place));
  let numbers: Set<string> | undefined;
  const stated = () => (numbers ??= numbersIn(draft.policy.text));
  const readBack = new ReadBack(kb);
  const fields = [...kb.inputs, ...kb.variables];
  const labels = new Map(fields.map((field) => [field.name, labelOf(field)]));
  for (const each of list.filter(({ entry }) => isActive(entry))) {
    const { entry, statement } = each;
    const own = parts.get(each) ?? [];
    entry.labels = [...new Set(statement.words.flatMap(({ text }) => labels.get(nameText(text)) ?? []))];
    const compiles = !entry.problems.some((problem) => isError(problem) && problem.line !== undefined);
    if (isDeclaration(entry.kind)) {
      const relevant =
        entry.kind === 'record' ? recordNamed(entry.name, fields) : fields.filter((f) => f.name === entry.name);
      if (compiles) entry.readBack = relevant.map(fieldInWords);
      for (const limit of inventedLimits(statement, stated)) {
        const message = `the policy does not state the limit ${ticked(limit)}, beyond which facts would be refused`;
        entry.problems.push({ severity: 'warning', code: 'unquoted-figure', message });
      }
      continue;
    }
    const rules = own.filter((part) => 'id' in part);
    entry.concludes = concludedBy(rules);
    const formulas = own.filter((part) => 'body' in part);
    if (compiles) entry.readBack = [...readBack.rules(rules), ...formulas.map((formula) => readBack.formula(formula))];
    entry.problems.push(...figureProblems(draft, each, expressionsIn({ rules, functions: formulas })));
  }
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
  // A default of 0 needs no quote, since it only says that nothing is due.
  const unquotedGiven = (allowed: readonly ClauseAnswer[]) =>
    unquotedFigures(expressions, [...quoted, ...allowed.map(({ answer }) => answer)].join(' ; ')).filter(
      (figure) => figure !== '0' || entry.kind !== 'default',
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

/** While no `output` is declared, callers get every conclusion. So the first one hides all the others from them. */
function warnOfHiddenOutputs(list: readonly EntryWithStatement[], before: CompiledKb, after: CompiledKb): void {
  const first = list.find(({ entry }) => entry.kind === 'output' && entry.state === 'proposed')?.entry;
  const outputs = new Set(after.variables.filter(({ output }) => output).map(({ name }) => name));
  const hidden = before.variables.filter(({ name, output }) => output && !outputs.has(name));
  if (!first || hidden.length === 0) return;
  first.problems.push({
    severity: 'warning',
    code: 'hides-outputs',
    message: `once an output is declared, callers no longer get ${listed(hidden.map(({ name }) => ticked(name)))}`,
    help: 'declare those as outputs too',
  });
}

function reviewClauses({ policy, accounts, answers, waiting }: Draft, entries: ReviewEntry[]): ReviewedClause[] {
  const accountOf = new Map(accounts.map((account) => [account.clause, account]));
  const quoted = new Set(entries.filter(isActive).flatMap(({ clauses, related }) => [...clauses, ...related]));
  const isWaiting = new Set(waiting.rules);
  const quoting = new Map<number, ReviewEntry[]>();
  for (const entry of entries) for (const n of entry.clauses) pushTo(quoting, n, entry);
  return policy.clauses.map((clause) => {
    const account = accountOf.get(clause.number);
    const own = quoting.get(clause.number) ?? [];
    const statusOf = (): ClauseStatus => {
      if (isWaiting.has(clause.number)) return 'waiting';
      if (account?.says === 'ambiguous') return 'ambiguous';
      if (own.some((entry) => isActive(entry) && !entry.failing)) return 'has-rules';
      return account?.says === 'none' ? 'needs-none' : 'not-covered';
    };
    const status = statusOf();
    return {
      ...clause,
      status,
      entries: own.map(({ id }) => id),
      isQuoted: quoted.has(clause.number),
      ...((status === 'ambiguous' || status === 'needs-none') && { note: account?.note ?? '' }),
      answers: answers.filter((answer) => answer.clause === clause.number),
    };
  });
}

/** Removes from a message the internal file name that a proposal is compiled under. */
const withoutFileName = (text: string): string => text.replace(/on line \d+ of \u{10ffff}\d+/gu, 'in this draft');

/** Compiles the project together with the draft's proposals, and reports on each statement, clause and example case. */
export function checkDraft({ draft, sources }: DraftContext, today: string): Review {
  const { list, statuses } = listEntries({ draft, sources });
  const files = sourcesToCompile(sources, list);
  const { kb, outline, diagnostics, declaresOutputs } = compileSources(files);
  const entryAt = entryFinder(list, files[0]?.path);
  let compiledAlone: Compilation | undefined;
  const alone = () => (compiledAlone ??= compileSources(sources));

  const elsewhere: Diagnostic[] = [];
  for (const diagnostic of diagnostics) {
    const { severity, code, message, help, line } = diagnostic;
    const owner = entryAt(diagnostic);
    if (!owner) elsewhere.push(diagnostic);
    else if (!isClash({ code }) || !owner.entry.problems.some((problem) => problem.code === 'name-taken')) {
      const [first] = owner.statement.file.at(owner.statement.from);
      const problem = {
        severity,
        code,
        message: withoutFileName(message),
        ...(help && { help: withoutFileName(help) }),
      };
      owner.entry.problems.push({ ...problem, line: line - first + 1 });
    }
  }
  describeEntries(draft, list, outline, entryAt);
  if (!statuses.statements.some(({ kind }) => kind === 'output')) warnOfHiddenOutputs(list, alone().outline, outline);

  const entries = list.map(({ entry }) => ({ ...entry, failing: entry.problems.some(isError) }));
  const isOwn = (error: Diagnostic) =>
    alone().diagnostics.some((old) => old.file === error.file && old.line === error.line && old.code === error.code);
  return {
    entries: entries.sort(
      (a, b) =>
        Number(isDeclaration(b.kind)) - Number(isDeclaration(a.kind)) ||
        (relevantClauses(a)[0] ?? 0) - (relevantClauses(b)[0] ?? 0) ||
        (a.proposal ?? 0) - (b.proposal ?? 0),
    ),
    clauses: reviewClauses(draft, entries),
    cases: checkExamples(draft.cases, kb, today),
    ...(kb && { kb }),
    declaresOutputs,
    projectErrors: elsewhere.filter(isError).map((error) => ({ ...error, own: isOwn(error) })),
  };
}
