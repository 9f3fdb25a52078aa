import { pathText } from '../../data/values/names.ts';
import type { Settlement } from '../../engine/evaluation/settle.ts';
import { ruleName, valueInWords } from '../../engine/explain/phrases.ts';
import { findFact } from '../../engine/facts/fact-paths.ts';
import { valueOfFact } from '../../engine/facts/facts.ts';
import type { Json, JsonObject } from '../../kb/json.ts';
import type { Field, Rule, Type } from '../../kb/model.ts';
import { counted, firstFew } from '../../util/wording.ts';
import { type PathSteps, partsOfFacts } from './fact-parts.ts';

const MAX_NAMED = 6;

export const factLabel = (fields: readonly Field[], steps: PathSteps): string =>
  findFact(fields, pathText(steps))?.label ?? pathText(steps);

export const factInWords = (type: Type, value: Json): string => valueInWords(valueOfFact(type, value));

export const someOf = (items: readonly string[], word = 'and'): string => firstFew(items, MAX_NAMED, word);

/** "Age is 18 and Member is no". A long list is only counted. */
function factsInWords(fields: readonly Field[], facts: JsonObject): string {
  const parts = partsOfFacts(fields, facts);
  const isLong = ({ value }: { value: Json }) => Array.isArray(value) && value.length > 3;
  const long = parts.filter(isLong).map(({ steps }) => `${pathText(steps)}[`);
  const phrases = parts.flatMap((part) => {
    const { steps, type, value, isLeaf } = part;
    if (long.some((start) => pathText(steps).startsWith(start))) return [];
    const label = factLabel(fields, steps);
    if (Array.isArray(value) && (isLong(part) || (!isLeaf && type.kind === 'list' && type.item.kind === 'record'))) {
      return `${label} has ${counted(value.length, 'item')}`;
    }
    if (!isLeaf || (type.kind === 'record' && value !== null && !type.optional)) return [];
    return type.kind === 'record' && value !== null ? `${label} is there` : `${label} is ${factInWords(type, value)}`;
  });
  return someOf(phrases);
}

/** The end of a sentence about an example: "when Age is 18". */
export const whenClause = (fields: readonly Field[], facts: JsonObject): string => {
  const words = factsInWords(fields, facts);
  return words ? `when ${words}` : 'whatever the facts';
};

export const notKnown = (question: string, reason: string): string => `It is not known whether ${question}: ${reason}.`;

export const ruleNames = (rules: readonly Rule[]): string => someOf(rules.map(ruleName));

export function outcomeInWords(settlement: Settlement | undefined): string {
  if (!settlement || settlement.status === 'none') return 'no value';
  if (settlement.status === 'decided') return valueInWords(settlement.value);
  return { conflict: 'a conflict', failed: 'a failure', undetermined: 'undetermined' }[settlement.status];
}
