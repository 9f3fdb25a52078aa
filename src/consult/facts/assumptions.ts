/** Keeps the rules' assumptions apart from what a person has said. */
import { pathText } from '../../data/values/names.ts';
import { hasAssumptions, UNKNOWN_FACT } from '../../engine/facts/assumed.ts';
import { type FactPath, findFact, valueAt, withValueAt } from '../../engine/facts/fact-paths.ts';
import { entry, isRecord, type JsonObject } from '../../kb/json.ts';
import type { Field, Type } from '../../kb/model.ts';

/** The inputs, fields and items that a path leads through or to, the outermost first. */
const placesAlong = (inputs: readonly Field[], { steps }: FactPath): FactPath[] =>
  steps.flatMap((_, at) => findFact(inputs, pathText(steps.slice(0, at + 1))) ?? []);

/** Whether the rules assume this fact, or a record or list that holds it. */
export const isAssumable = (inputs: readonly Field[], path: FactPath): boolean =>
  placesAlong(inputs, path).some(({ field }) => field.assume);

/** A record that is not optional is there even if nothing is known of it, so its fields may be assumed. */
const isAlwaysThere = (type: Type): boolean => type.kind === 'record' && !type.optional;

function withGapsMarked(value: unknown, field: Field): unknown {
  const { name, type, assume } = field;
  if (!hasAssumptions([field])) return value;
  if (value === undefined) return assume || isAlwaysThere(type) ? UNKNOWN_FACT : undefined;
  if (type.kind === 'list' && Array.isArray(value))
    return value.map((item) => withGapsMarked(item, { name, type: type.item }));
  if (type.kind !== 'record' || !isRecord(value)) return value;
  const fields = type.fields.map((each) => [each.name, withGapsMarked(entry(value, each.name), each)]);
  return Object.fromEntries(fields.filter(([, inner]) => inner !== undefined));
}

/** The facts, with a mark wherever one of these paths, or a part of it, would be assumed. It adds no item or record. */
export function withUnknowns(inputs: readonly Field[], facts: JsonObject, paths: readonly string[]): JsonObject {
  let marked = facts;
  for (const path of hasAssumptions(inputs) ? paths.flatMap((fact) => findFact(inputs, fact) ?? []) : []) {
    const endsHere = ({ steps, field }: FactPath) =>
      (valueAt(marked, steps) ?? undefined) === undefined &&
      (field.assume || !isAlwaysThere(field.type) || typeof steps.at(-1) === 'number');
    const { steps, field } = placesAlong(inputs, path).find(endsHere) ?? path;
    const value = valueAt(marked, steps);
    const filled = value === undefined && typeof steps.at(-1) === 'number' ? value : withGapsMarked(value, field);
    const isInsideUnknown = steps.some((_, at) => valueAt(marked, steps.slice(0, at + 1)) === UNKNOWN_FACT);
    if (filled !== value && !isInsideUnknown) marked = withValueAt(marked, steps, filled) as JsonObject;
  }
  return marked;
}
