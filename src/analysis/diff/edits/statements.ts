/** A knowledge base as the statements that its author wrote, each ready to be looked for in another version. */
import { ruleLabel } from '../../../engine/explain/phrases.ts';
import { fieldInWords, ReadBack, typeInWords } from '../../../engine/explain/read-back.ts';
import { Blocks, itemVariable, type LinkedBlock } from '../../../kb/blocks.ts';
import { ensuresOf, isEnsure } from '../../../kb/ensures.ts';
import { isExact } from '../../../kb/exact-text.ts';
import { concludedBy } from '../../../kb/expressions.ts';
import type { CompiledKb, Field, Formula, MessagePart, Place, Rule, Table } from '../../../kb/model.ts';
import { printExpression, printFilterAndOrder, printName } from '../../../kb/print.ts';
import { rowRulesOf, withRows } from '../../../kb/sheets.ts';
import { labelOf } from '../../../kb/text.ts';
import { fieldsOf, itemOrSelf } from '../../../kb/types.ts';
import { groupAdjacent, groupBy, uniqueBy } from '../../../util/collections.ts';
import { listed } from '../../../util/wording.ts';
import { sheetKey } from '../meaning.ts';

export interface Statement {
  kind: 'rule' | 'table' | 'row' | 'function' | 'for each' | 'require' | 'ensure' | 'input' | 'output' | 'as of';
  label: string;
  place?: Place;
  /** What it says, much as in the rule language, without labels, notes and quotes. */
  code: string;
  words(): string;
  /** Missing if it is only numbered, since a number shifts when another is put in. */
  name?: string | undefined;
  /** What it is likely to keep when it is changed. */
  clue?: string;
  /** Weaker clues, the best first. They count only between statements that stand in the same place. */
  hints?: string[];
  /** Statements that share this count in their order: those of a `first match`, and those that add to one list. */
  series?: string | undefined;
  rows?(): Statement[];
  /** Tables with the same key have the same rows, which then need not be listed. */
  rowsKey?: string | undefined;
}

const spaced = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' ');

const headingOf = (block: LinkedBlock): string =>
  `for each ${printName(block.item)} in ${printExpression(block.list)}${printFilterAndOrder(block)}`;

const resultsOf = ({ conclusions }: Rule): string =>
  conclusions
    .map(({ action, variable, value }) =>
      action === 'add' ? `add ${printExpression(value)} to ${variable}` : `${variable} = ${printExpression(value)}`,
    )
    .join(', ');

const clausesOf = ({ inForce, overrides }: Rule, because: MessagePart[] | undefined): string =>
  spaced(
    inForce?.from && `from ${inForce.from}`,
    inForce?.to && `to ${inForce.to}`,
    overrides.length > 0 && `overrides ${overrides.join(', ')}`,
    because &&
      `because ${because.map(({ text, value }) => text + (value ? `{${printExpression(value)}}` : '')).join('')}`,
  );

/** Inputs or outputs, and the fields of their records. */
function declarations(kind: 'input' | 'output', fields: readonly Field[], path = '', owner = ''): Statement[] {
  return fields.flatMap(({ ask: _, ...field }) => {
    const { type, assume } = field;
    const [name, label] = [path + field.name, owner + labelOf(field)];
    const said = (shown: Field) => spaced(fieldInWords(shown), isExact(itemOrSelf(type)) && 'Letter case counts.');
    const code = said({ name, label: name, type, ...(assume && { assume }) });
    const own = { kind, name, label, code, words: () => said({ ...field, label }) };
    const inner = type.kind === 'list' ? itemVariable(name, '') : `${name}.`;
    return [own, ...declarations(kind, fieldsOf(itemOrSelf(type)), inner, `${label}: `)];
  });
}

export class Statements {
  readonly #kb: CompiledKb;
  readonly #blocks: Blocks;
  readonly #readBack: ReadBack;
  readonly #variables: Map<string, Field>;
  /** The headings of blocks as the other version has them, so that a changed heading does not change every rule under it. */
  readonly headings = new Map<string, string>();

  constructor(kb: CompiledKb) {
    this.#kb = kb;
    this.#blocks = new Blocks(kb.blocks);
    this.#readBack = new ReadBack(kb);
    this.#variables = new Map(kb.variables.map((variable) => [variable.name, variable]));
  }

  blocks(): Statement[] {
    return uniqueBy(this.#blocks.all, headingOf).map((block) => ({
      kind: 'for each',
      label: block.title ?? `For each ${block.item.replaceAll('_', ' ')}`,
      place: block.place,
      code: headingOf(block),
      words: () => this.#readBack.block(block.stored).replace(/:$/, '.'),
      clue: block.itemList.name,
    }));
  }

  all(): Statement[] {
    const { rules, tables, functions, requirements = [], inputs, variables, asOf } = this.#kb;
    const [rowsOf, readBack] = [groupBy(rules, ({ table }) => table), this.#readBack];
    // The values of a dated `define` are rules that follow each other.
    const written = groupAdjacent(
      rules.filter(({ table }) => table === undefined),
      (rule, before) =>
        [rule, before].every(({ kind, inForce }) => kind === 'define' && inForce) &&
        rule.block === before.block &&
        rule.conclusions[0]?.variable === before.conclusions[0]?.variable,
    );
    const assertion = (kind: 'require' | 'ensure', { title = '', place }: Pick<Formula, 'title' | 'place'>) => ({
      kind,
      name: title,
      label: title,
      place,
    });
    const date = asOf && `The date that decides what is in force is ${printExpression(asOf)}.`;
    return [
      ...written.map((each) => this.#rule(each)),
      ...tables.map((table) => this.#table(table, rowsOf.get(table.name) ?? [])),
      ...functions.filter((formula) => !isEnsure(formula)).map((formula) => this.#function(formula)),
      ...this.blocks(),
      ...requirements.map((each) => ({
        ...assertion('require', each),
        code: printExpression(each.condition),
        words: () => readBack.requirement(each),
      })),
      ...ensuresOf(this.#kb).map((each) => ({
        ...assertion('ensure', each),
        code: printExpression(each.body),
        words: () => readBack.formula(each),
      })),
      ...declarations('input', inputs),
      ...declarations(
        'output',
        variables.filter(({ output }) => output),
      ),
      ...(date ? [{ kind: 'as of' as const, name: 'as of', label: 'As of', code: date, words: () => date }] : []),
    ];
  }

  #around(inside: Rule | Table): { code: string; words(): string } {
    const chain = this.#blocks.of(inside)?.chain ?? [];
    return {
      code: spaced(...chain.map(headingOf).map((heading) => `${this.headings.get(heading) ?? heading}:`)),
      words: () => spaced(...chain.map(({ stored }) => this.#readBack.block(stored))),
    };
  }

  #testsOf(rule: Rule): string {
    const tests = this.#blocks.ownConditionsOf(rule).map((test) => `(${printExpression(test)})`);
    return tests.length > 0 ? `when ${tests.join(' and ')}` : '';
  }

  #listAddedTo({ conclusions }: Rule): string | undefined {
    return conclusions.find(
      ({ action, variable }) => action === 'add' && this.#variables.get(variable)?.type.kind === 'list',
    )?.variable;
  }

  #seriesOf(rule: Rule): string | undefined {
    return rule.firstMatch === undefined ? this.#listAddedTo(rule) : `first match ${rule.firstMatch}`;
  }

  /** The read-back of one rule, without the sentence that opens a `first match`. */
  #linesOf(rule: Rule): string[] {
    return this.#readBack.rules([rule]).slice(rule.firstMatch === undefined ? 0 : 1);
  }

  #labelOf(variable: string): string {
    return labelOf(this.#variables.get(variable) ?? { name: variable });
  }

  #rule(values: [Rule, ...Rule[]]): Statement {
    const [first] = values;
    const { kind, id, title, place } = first;
    const [around, targets] = [this.#around(first), concludedBy(values)];
    const isNumbered = / rule \d+$/.test(id);
    const codeOf = (rule: Rule) => spaced(this.#testsOf(rule), kind, resultsOf(rule), clausesOf(rule, rule.because));
    return {
      kind: 'rule',
      label: kind === 'define' ? (title ?? this.#labelOf(targets[0] ?? id)) : ruleLabel(first),
      place,
      code: spaced(around.code, ...values.map(codeOf)),
      words: () => spaced(around.words(), ...values.flatMap((rule) => this.#linesOf(rule))),
      name: isNumbered ? undefined : kind === 'rule' ? id : `${kind} ${targets}`,
      clue: `${targets} ${this.#testsOf(first)}`,
      hints: isNumbered ? [resultsOf(first), `${targets}`] : [],
      series: this.#seriesOf(first),
    };
  }

  #table(table: Table, rules: readonly Rule[]): Statement {
    const { name, title, place, sheet, because } = table;
    const [first] = rules;
    const [around, targets] = [this.#around(table), concludedBy(rules).sort()];
    const isInOrder = sheet?.firstMatch || first?.firstMatch !== undefined;
    const list = rules.map((rule) => this.#listAddedTo(rule)).find(Boolean);
    // The rule of a sheet's row is made when it is needed, as there may be half a million.
    const ruleAt = (at: number) =>
      (sheet && first ? rowRulesOf(first, withRows(sheet, [at]), 1)[0] : rules[at]) as Rule;
    const row = (_: unknown, at: number): Statement => {
      const rule = ruleAt(at);
      const [tests, results] = [this.#testsOf(rule), resultsOf(rule)];
      return {
        kind: 'row',
        label: `Row ${/\d+$/.exec(rule.id)?.[0]}${sheet ? ` of ${sheet.file}` : ''}`,
        place: rule.place,
        code: spaced(tests, results),
        words: () => this.#linesOf({ ...ruleAt(at), table: undefined })[0] ?? '',
        clue: tests,
        hints: [results, ''],
        series: isInOrder || list ? name : undefined,
      };
    };
    return {
      kind: 'table',
      label: title ?? labelOf(table),
      place,
      code: spaced(around.code, `-> ${targets}`, isInOrder && 'first match', first && clausesOf(first, because)),
      words: () =>
        spaced(
          around.words(),
          targets.length > 0 && `It gives ${listed(targets.map((each) => this.#labelOf(each)))}.`,
          isInOrder && 'Only the first row that applies counts.',
          ...(first ? this.#linesOf(first).slice(1) : []),
        ),
      name,
      clue: `${targets}`,
      series: list,
      rows: () => (sheet?.rowNumbers ?? rules).map(row),
      rowsKey: sheet && first && resultsOf(first) + sheetKey(sheet),
    };
  }

  #function(formula: Formula): Statement {
    const { name, title, place, parameters, body } = formula;
    const types = parameters.map(({ name, type }) => `${name}: ${isExact(type) ? 'exact ' : ''}${typeInWords(type)}`);
    const meaning = `(${types.join(', ')}) = ${printExpression(body)}`;
    const words = () => this.#readBack.formula(formula);
    return {
      kind: 'function',
      name,
      label: title ?? labelOf(formula),
      place,
      code: name + meaning,
      words,
      clue: meaning,
    };
  }
}
