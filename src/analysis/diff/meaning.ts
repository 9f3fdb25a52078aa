/** Keys that are equal for rules that say the same, whatever they are called and however they are described. */
import type { Program } from '../../engine/evaluation/program.ts';
import type { LinkedBlock } from '../../kb/blocks.ts';
import { local } from '../../kb/build-expressions.ts';
import { itemAskedAbout } from '../../kb/built-ins.ts';
import { allParts, filterAndKeysOf } from '../../kb/expressions.ts';
import type { Expression, Rule, Sheet } from '../../kb/model.ts';
import { overrideName } from '../../kb/overrides.ts';
import { cached } from '../../util/cache.ts';
import { holdsRecords } from '../encoding/same-items.ts';

/** These change no value that a rule gives. */
const DESCRIBING = new Set([
  'at',
  'label',
  'ask',
  'about',
  'alias',
  'assume',
  'percent',
  'unit',
  'currency',
  'optional',
]);

/** Numbers things in the order in which they come up. */
function numbering(): (thing: unknown) => number {
  const numbers = new Map<unknown, number>();
  return (thing) => cached(numbers, thing, () => numbers.size);
}

function plainly(parts: unknown): string {
  const numbered = numbering();
  return JSON.stringify(parts, (key, value) => {
    if (DESCRIBING.has(key)) return undefined;
    if (value?.kind === 'local') return { local: numbered(value.name) };
    if (value?.kind === 'each') return { ...value, item: numbered(value.item) };
    return value?.kind === 'record' ? { fields: value.fields } : value;
  });
}

const sheetKeys = new WeakMap<Sheet, string>();

/** It leaves out the name of the file, the headings and the numbers of the rows. */
export const sheetKey = (sheet: Sheet): string =>
  cached(sheetKeys, sheet, () => {
    const columns = [sheet.tests, sheet.results].map((each) =>
      each.map(({ type, cells }) => plainly(type) + JSON.stringify(cells)),
    );
    return `${sheet.firstMatch}\n${columns.map((each) => each.join()).join('\n')}`;
  });

/** `parts` is what is said, and `expressions` are those in it. The key also holds the functions and sheets that they use. */
export function meaningKey({ dependencies, kb }: Program, parts: unknown, expressions: readonly Expression[]): string {
  const called = dependencies
    .calledBy(expressions)
    .map(({ name, parameters, body }) => [name, parameters.map((each) => [local(each.name), each.type]), body]);
  const sheets = expressions.flatMap((part) => {
    const sheet = part.kind === 'lookup' && kb.tables.find(({ name }) => name === part.table)?.sheet;
    return sheet ? sheetKey(sheet) : [];
  });
  return [parts, sheets, ...called].map(plainly).join('\n');
}

/** What the blocks around a rule mean for these expressions of it. Their `where` is among its conditions already. */
export function blocksAround({ dependencies }: Program, rule: Rule, expressions: readonly Expression[]) {
  const chain = dependencies.blocks.of(rule)?.chain ?? [];
  const askedIn = (some: readonly Expression[]) =>
    allParts(some).map((part) => itemAskedAbout(part, dependencies.functions));
  const asked = new Set(chain.length > 0 ? askedIn(expressions) : []);
  // The order of an inner block may rest on that of an outer one.
  for (const block of chain.toReversed())
    if (asked.has(block.item)) for (const item of askedIn(filterAndKeysOf(block))) asked.add(item);
  const isOrdering = ({ item }: LinkedBlock) => asked.has(item);
  return {
    said: chain.map((block) => [
      local(block.item),
      block.itemList.name,
      isOrdering(block) && [block.where, block.order],
    ]),
    expressions: chain.filter(isOrdering).flatMap(filterAndKeysOf),
  };
}

/** The rules that have a say in a variable: its own, and those that stand before one of them in a `first match`. */
export function rulesBehind({ dependencies }: Program, name: string): Rule[] {
  const own = dependencies.rulesFor.get(name) ?? [];
  const lastOf = new Map(own.map((rule) => [rule.firstMatch, rule]));
  return own.flatMap((rule) => {
    const group = dependencies.firstMatches.get(rule.firstMatch ?? 0);
    return !group ? rule : lastOf.get(rule.firstMatch) === rule ? group.slice(0, group.indexOf(rule) + 1) : [];
  });
}

/** The inputs and variables that these expressions of a rule read, with the lists that its blocks go through. */
export function readIn({ dependencies }: Program, rule: Rule, expressions: readonly Expression[]): string[] {
  const reads = dependencies.items?.readsIn(expressions, dependencies.blocks.of(rule));
  return reads?.map(({ name }) => name) ?? [...dependencies.readBy(expressions)];
}

/** Whether a condition of a rule is true, or false, for all the facts that are compared. */
export type KnownTruth = (condition: Expression) => boolean | undefined;

export interface Definition {
  /** Where two versions have the same key, and all that it `needs` is alike in them, so is the variable. */
  key: string;
  needs: string[];
}

/** Leaves out the rules that cannot apply, and the conditions that are sure to hold. */
export function definitionOf(program: Program, name: string, known: KnownTruth = () => undefined): Definition {
  const { dependencies, overrides } = program;
  const { variable, adds, list, hasOverrides } = program.variable(name);
  const rules = rulesBehind(program, name).filter(
    ({ conditions }) => !conditions.some((test) => known(test) === false),
  );
  const names = hasOverrides ? [...new Set(rules.map(overrideName))] : [];
  const losers = new Map<string, number[]>();
  const losersTo = (rule: Rule) => {
    const overridden = overrides.overriddenBy([rule]);
    return names.flatMap((each, at) => (overridden.has(each) ? at : []));
  };
  const [groupNumber, blockNumber] = [numbering(), numbering()];
  const needs = new Set(dependencies.items?.holdersOf(list));
  const all: Expression[] = [];
  const said = rules.map((rule) => {
    const conditions = rule.conditions.filter((test) => known(test) !== true);
    const values = rule.conclusions.flatMap((each) => (each.variable === name ? each.value : []));
    const own = [...conditions, ...values];
    const blocks = blocksAround(program, rule, own);
    const block = dependencies.blocks.of(rule);
    all.push(...own, ...blocks.expressions);
    for (const need of readIn(program, rule, own)) needs.add(need);
    return [
      rule.kind === 'default',
      rule.firstMatch && groupNumber(rule.firstMatch),
      blocks.said,
      // What one block adds to a list stays together for each item.
      adds && block?.chain.map(blockNumber),
      conditions,
      values,
      hasOverrides && [names.indexOf(overrideName(rule)), cached(losers, overrideName(rule), () => losersTo(rule))],
    ];
  });
  const hasWinners = [...losers.values()].some(({ length }) => length > 0);
  // Rules that give equal records agree, unless a block has made two items of them.
  const itemLists =
    !adds && rules.length > 1 && holdsRecords(variable.type) && [...dependencies.blocks.lists.keys()].sort();
  const parts = [variable.type, adds, itemLists, hasWinners ? said : said.map((each) => each.slice(0, -1))];
  return { key: meaningKey(program, parts, all), needs: [...needs] };
}
