/** What the rules conclude for each item, as plain data for the window. */
import { isWithin as isWithinPath } from '../../../src/data/values/names.ts';
import type { Item } from '../../../src/engine/evaluation/items.ts';
import type { Outcome } from '../../../src/engine/evaluation/result.ts';
import type { Run, SettledValue } from '../../../src/engine/evaluation/run.ts';
import type { VariableExplanation } from '../../../src/engine/explain/explanation.ts';
import { messageOf } from '../../../src/engine/explain/messages.ts';
import { valueInWords } from '../../../src/engine/explain/phrases.ts';
import { findFact } from '../../../src/engine/facts/fact-paths.ts';
import { type ItemList, isWithin } from '../../../src/kb/blocks.ts';
import { withItemFields } from '../../../src/kb/item-fields.ts';
import type { Field } from '../../../src/kb/model.ts';
import { labelOf } from '../../../src/kb/text.ts';
import { fieldNamed, fieldsOf, isCompound, itemOrSelf } from '../../../src/kb/types.ts';
import { isGap, Unknown } from '../../../src/kb/values.ts';
import { cached } from '../../../src/util/cache.ts';
import { reachable } from '../../../src/util/graph.ts';
import { itemNoun } from './item-names.ts';

export interface FieldResult {
  /** Such as `lines[].paid`. */
  variable: string;
  /** Such as `lines[2].paid`. */
  path: string;
  label: string;
  isAsked: boolean;
  /** It was asked for or, if no field of its list was, the answer for the whole case reads it. The others are the working. */
  isResult: boolean;
  isReadByCase: boolean;
  status: Outcome['status'];
  value: string;
  /** For a conflict or a failure: what went wrong. */
  problem?: string;
  /** While it is not settled: one fact that it waits for, the item's own if it can be, and how many others. */
  needs?: { fact: string; others: number };
}

export interface ItemResult {
  path: string;
  /** Such as "Line 2" or "Order 1, Line 2". */
  label: string;
  /** A few of its facts, to know it by, such as "jewellery · €1,500.00". */
  summary: string;
  /** The record's own fields. They are left out where the form shows them, unless the item is being explained. */
  facts: { label: string; value: string }[];
  fields: FieldResult[];
  /** The `because` of each rule that counted for this item. */
  messages: string[];
}

export interface ListResult {
  /** Such as `lines` or `orders[].lines`. */
  name: string;
  label: string;
  /** The rules build it, so the form does not have its items. */
  isBuilt: boolean;
  /** The fields of its items that were worked out. */
  variables: string[];
  /** The variables of the whole case that those rest on. */
  restsOn: string[];
  items: ItemResult[];
  /** Set if the list itself is unknown or has failed, here or in any item that holds one. */
  gap?: 'undetermined' | 'failed';
}

function neededBy(missing: ReadonlySet<string>, item: Item): FieldResult['needs'] {
  const { path } = item;
  const all = [...missing];
  return { fact: all.find((fact) => isWithinPath(fact, path)) ?? all[0] ?? '', others: all.length - 1 };
}

const MAX_IN_SUMMARY = 4;

/** A text and an amount say most. An item without a text is known by its numbers and dates. */
function summaryOf({ value: record }: Item, fields: readonly Field[]): string {
  const known = fields.flatMap((field) => {
    const { name, type } = field;
    const value = record instanceof Map ? record.get(name) : undefined;
    if (value === undefined || value === null || isGap(value) || isCompound(type) || type.kind === 'boolean') return [];
    return { type, words: typeof value === 'string' ? value : valueInWords(value, field) };
  });
  const text = known.find(({ type }) => type.kind === 'text');
  const other =
    known.find(({ type }) => type.kind === 'number' && type.unit === 'money') ?? known.find((each) => each !== text);
  const shown = text ? [text, other ?? []].flat() : known.slice(0, MAX_IN_SUMMARY);
  return shown.map(({ words }) => words).join(' · ');
}

export const isAbsent = ({ status, value }: FieldResult): boolean =>
  status === 'none' || (status === 'decided' && value === 'no');

/** What to explain first: the results that came about. A refusal that did not happen is the least of them. */
export function byInterest(fields: readonly FieldResult[]): FieldResult[] {
  const results = fields.filter(({ isResult }) => isResult);
  const leading = results.every(isAbsent) ? results : results.filter((field) => !isAbsent(field));
  const rank = (field: FieldResult) => (leading.includes(field) ? 0 : isAbsent(field) ? 2 : 1);
  return fields.toSorted((a, b) => rank(a) - rank(b));
}

/** The `because` of each rule behind a settled value, by the item that the rule applied to. */
function messagesByItem(run: Run): Map<Item, Set<string>> {
  const messages = new Map<Item, Set<string>>();
  for (const { item: owner, settlement } of run.allValues()) {
    if (settlement.status !== 'decided' && settlement.status !== 'none') continue;
    for (const { rule, item = owner } of settlement.cited) {
      const message = item && messageOf(run, rule, item);
      if (message) cached(messages, item, () => new Set()).add(message);
    }
  }
  return messages;
}

interface Shown {
  /** The names of the variables that were asked for. */
  asked: ReadonlySet<string>;
  explanations: readonly VariableExplanation[];
  explained: string | undefined;
}

/** Each list that this run went through, with its items in their given order. */
export function listResults(run: Run, { asked, explanations, explained }: Shown): ListResult[] {
  const { kb, dependencies, variables } = run.program;
  const { blocks } = dependencies;
  if (blocks.all.length === 0) return [];
  const shapes = withItemFields(kb);
  const explanationAt = new Map(explanations.map((explanation) => [explanation.name, explanation]));
  const settled = [...variables.values()].filter(({ variable }) => run.hasSettled(variable.name));
  const visited = new Set(
    settled.flatMap(({ list, conclusions }) => [list, ...conclusions.map(({ rule }) => blocks.of(rule)?.itemList)]),
  );
  const messages = messagesByItem(run);
  const readByCase = new Set(reachable(asked, (name) => (dependencies.listOf(name) ? [] : dependencies.needs(name))));

  const isBuilt = (list: ItemList | undefined): boolean =>
    list !== undefined && (dependencies.isConcluded(list.holder) || isBuilt(list.parent));
  const fieldOf = ({ name }: ItemList) => findFact(shapes, name.replaceAll('[]', '[1]'))?.field as Field;
  const itemLabel = itemLabels((list) =>
    itemNoun(itemOrSelf(fieldOf(list).type), blocks.all.find(({ itemList }) => itemList === list)?.item),
  );

  function fieldResult(
    { path, target: { variable }, settlement: { status, gap } }: SettledValue,
    item: Item,
    results: ReadonlySet<string>,
  ) {
    const { label: inFull, value, sentence } = explanationAt.get(path) as VariableExplanation;
    const label = labelOf(variable);
    const result: FieldResult = {
      variable: variable.name,
      path,
      label,
      isAsked: asked.has(variable.name),
      isResult: results.has(variable.name),
      isReadByCase: readByCase.has(variable.name),
      status,
      value,
    };
    if (status === 'conflict' || status === 'failed') result.problem = sentence.replace(inFull, () => label);
    const needs = gap instanceof Unknown && neededBy(gap.missing, item);
    return needs ? { ...result, needs } : result;
  }

  function listResult(list: ItemList): ListResult {
    const field = fieldOf(list);
    const targets = settled.filter((target) => target.list === list);
    const names = targets.map(({ variable }) => variable.name);
    const results = names.some((name) => asked.has(name)) ? asked : readByCase;
    const all = run.itemsOf(list);
    const isNeeded = (item: Item) =>
      targets.length === 0 || targets.some((each) => run.valueFor(each, item).settlement.gap);
    const gaps = all.flatMap((item) => (item.group.gap && isNeeded(item) ? item.group.gap : []));
    const factsOf = ({ value }: Item) =>
      [...(value instanceof Map ? value : [])].map(([name, fact]) => {
        const part = fieldNamed(itemOrSelf(field.type), name);
        return { label: labelOf(part ?? { name }), value: valueInWords(fact, part) };
      });
    const items = all
      .filter(({ group }) => !group.gap)
      .map((item) => ({
        path: item.path,
        label: itemLabel(item),
        summary: summaryOf(item, fieldsOf(itemOrSelf(field.type))),
        facts: isBuilt(list) || item.path === explained ? factsOf(item) : [],
        fields: targets.map((target) => fieldResult(run.valueFor(target, item), item, results)),
        messages: [...(messages.get(item) ?? [])],
      }));
    return {
      name: list.name,
      label: labelOf(field),
      isBuilt: isBuilt(list),
      variables: names,
      restsOn: [...reachable(names, dependencies.needs)].filter((name) => !dependencies.listOf(name)),
      items,
      ...(gaps.length > 0 && { gap: gaps.every((gap) => gap instanceof Unknown) ? 'undetermined' : 'failed' }),
    };
  }

  return [...blocks.lists.values()].filter((list) => [...visited].some((each) => isWithin(each, list))).map(listResult);
}

function itemLabels(nounOf: (list: ItemList) => string): (item: Item) => string {
  const nouns = new Map<ItemList, string>();
  return function labelOfItem({ group: { owner, prepared }, index }: Item): string {
    const noun = cached(nouns, prepared.list, () => nounOf(prepared.list));
    return `${owner ? `${labelOfItem(owner)}, ` : ''}${noun} ${index + 1}`;
  };
}
