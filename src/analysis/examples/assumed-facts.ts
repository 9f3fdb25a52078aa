/** Facts as plain data, with what `assume` makes of those that are left out. */
import { isUnknownFact, UNKNOWN_FACT } from '../../engine/facts/assumed.ts';
import { valueOfFact } from '../../engine/facts/facts.ts';
import { entry, isRecord, type Json, type JsonObject, setEntry } from '../../kb/json.ts';
import type { Field, Type } from '../../kb/model.ts';
import { constantOf, toJson, type Value } from '../../kb/values.ts';
import type { PathSteps } from './fact-parts.ts';

/** What stands in for a fact that is left out. A choice has its declared spelling. */
export const assumedFact = ({ assume, type }: Field): Json | undefined =>
  assume && toJson(valueOfFact(type, toJson(constantOf(assume) as Value)) as Value);

type Filler = (field: Field, steps: PathSteps) => Json | undefined;

/** Follows the engine's reader. A fact that is marked as unknown is dropped, and nothing inside it is filled in. */
function filled(type: Type, given: Json | undefined, steps: PathSteps, fill: Filler): Json | undefined {
  if (isUnknownFact(given)) return undefined;
  const isAbsent = given === undefined || given === null;
  if (type.kind === 'list' && !isAbsent) {
    const items = Array.isArray(given) ? given : [given];
    return Array.from(items, (item, at) => filled(type.item, item, [...steps, at], fill) as Json);
  }
  if (type.kind !== 'record' || (isAbsent ? type.optional : !isRecord(given))) return given;
  const record: JsonObject = { ...(given as JsonObject) };
  for (const field of type.fields) {
    const [own, place] = [entry(record, field.name), [...steps, field.name]];
    const isLeftOut = own === undefined || (own === null && !field.type.optional);
    const value = isLeftOut && field.assume ? fill(field, place) : filled(field.type, own, place, fill);
    if (value === undefined) delete record[field.name];
    else setEntry(record, field.name, value);
  }
  return isAbsent && Object.keys(record).length === 0 ? given : record;
}

const filledIn = (fields: readonly Field[], facts: JsonObject, fill: Filler): JsonObject =>
  filled({ kind: 'record', fields: [...fields] }, facts, [], fill) as JsonObject;

/** The same facts for rules without their assumptions: assumed values are written in, and unknown ones left out. */
export function withAssumed(fields: readonly Field[], given: JsonObject): { facts: JsonObject; assumed: PathSteps[] } {
  const assumed: PathSteps[] = [];
  const facts = filledIn(fields, given, (field, steps) => {
    assumed.push(steps);
    return assumedFact(field);
  });
  return { facts, assumed };
}

/** The way back: each fact that is left out stays unknown, even where the rules would assume it. */
export const withUnknownsMarked = (fields: readonly Field[], facts: JsonObject): JsonObject =>
  filledIn(fields, facts, () => UNKNOWN_FACT);
