import { pathText } from '../../data/values/names.ts';
import type { Item } from '../../engine/evaluation/items.ts';
import type { Settlement } from '../../engine/evaluation/settle.ts';
import { ruleName, valueInWords } from '../../engine/explain/phrases.ts';
import { findFact } from '../../engine/facts/fact-paths.ts';
import { valueOfFact } from '../../engine/facts/facts.ts';
import { MarkedRecord } from '../../engine/facts/marked-record.ts';
import { type ShownType, typeToShow } from '../../kb/amounts.ts';
import type { ItemList } from '../../kb/blocks.ts';
import { isExact } from '../../kb/exact-text.ts';
import { withItemFields } from '../../kb/item-fields.ts';
import { entry, isRecord, type Json, type JsonObject } from '../../kb/json.ts';
import type { CompiledKb, Field, Rule, Type } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { itemOrSelf } from '../../kb/types.ts';
import type { RuntimeValue } from '../../kb/values.ts';
import { counted, firstFew } from '../../util/wording.ts';
import type { PathSteps } from './fact-parts.ts';

const MAX_NAMED = 6;

export const factLabel = (fields: readonly Field[], steps: PathSteps): string =>
  findFact(fields, pathText(steps))?.label ?? pathText(steps);

/** Exact text keeps its spelling, even where the other version of a comparison has it as a choice. */
export function factInWords(of: Type | Field, value: Json): string {
  const type = 'kind' in of ? of : of.type;
  return valueInWords(isExact(type) && typeof value === 'string' ? value : valueOfFact(type, value), of);
}

export const someOf = (items: readonly string[], word = 'and'): string => firstFew(items, MAX_NAMED, word);

/** A list with more items than this is only counted. */
const MAX_DESCRIBED = 3;

export function phrasesFor(label: string, type: Type, value: Json | undefined): string[] {
  if (value === undefined) return [];
  if (type.kind === 'record' && isRecord(value)) {
    const inner = phrasesIn(type.fields, value, `${label}: `);
    return inner.length === 0 && type.optional ? [`${label} is there`] : inner;
  }
  if (type.kind !== 'list' || !Array.isArray(value) || value.length === 0)
    return [`${label} is ${factInWords(type, value)}`];
  const length = `${label} has ${counted(value.length, 'item')}`;
  const { item } = type;
  if (value.length > MAX_DESCRIBED) return [length];
  if (item.kind !== 'record') return value.flatMap((each, at) => phrasesFor(`${label}, item ${at + 1}`, item, each));
  const items = value.flatMap((each, at) => {
    const words = isRecord(each) ? someOf(phrasesIn(item.fields, each, '')) : 'there is none';
    return words ? `in item ${at + 1}, ${words}` : [];
  });
  return [items.length > 0 ? `${length} (${items.join('; ')})` : length];
}

const phrasesIn = (fields: readonly Field[], facts: object, prefix: string): string[] =>
  fields.flatMap((field) =>
    phrasesFor(prefix + labelOf(field), typeToShow(field), entry(facts as JsonObject, field.name) as Json),
  );

/** The end of a sentence about an example: "when Age is 18". */
export const whenClause = (fields: readonly Field[], facts: JsonObject): string => {
  const words = someOf(phrasesIn(fields, facts, ''));
  return words ? `when ${words}` : 'whatever the facts';
};

/** "item 2 of Claimed items", and for a list inside a list "item 1 of Lines in item 2 of Orders". */
function itemInWords(kb: CompiledKb, { group, index }: Item): string {
  const { list } = group.prepared;
  let fields: readonly Field[] = withItemFields(kb);
  const labelsOf = ({ parent, steps }: ItemList): string[] => {
    if (parent) labelsOf(parent);
    return steps.map((name) => {
      const field = fields.find((each) => each.name === name);
      const type = field && itemOrSelf(field.type);
      fields = type?.kind === 'record' ? type.fields : [];
      return labelOf(field ?? { name });
    });
  };
  const label = labelsOf(list).join(': ');
  const own = group.gap ? `the items of ${label}` : `item ${index + 1} of ${label}`;
  return group.owner ? `${own} in ${itemInWords(kb, group.owner)}` : own;
}

/** " for item 2 of Claimed items", or nothing for a value of the whole case. */
export const forItem = (kb: CompiledKb, item: Item | undefined): string =>
  item ? ` for ${itemInWords(kb, item)}` : '';

const itemIn = (value: RuntimeValue) => (value instanceof MarkedRecord ? (value.item as Item | undefined) : undefined);

/** Items are named by their place, since two with equal fields are still two. */
export function concludedInWords(kb: CompiledKb, value: RuntimeValue, type: Type | Field): string {
  const items = (Array.isArray(value) ? value : [value]).map(itemIn);
  return items.length > 0 && items.every((item) => !!item)
    ? someOf(items.map((item) => itemInWords(kb, item)))
    : valueInWords(value, type);
}

export const notKnown = (question: string, reason: string): string => `It is not known whether ${question}: ${reason}.`;

export const ruleNames = (rules: readonly Rule[]): string => someOf(rules.map(ruleName));

export function outcomeInWords(settlement: Settlement | undefined, type?: ShownType | Field): string {
  if (!settlement || settlement.status === 'none') return 'no value';
  if (settlement.status === 'decided') return valueInWords(settlement.value, type);
  return { conflict: 'a conflict', failed: 'a failure', undetermined: 'undetermined' }[settlement.status];
}
