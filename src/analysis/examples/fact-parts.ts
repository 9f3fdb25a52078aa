import type { FactPath } from '../../engine/facts/fact-paths.ts';
import { entry, isRecord, type Json } from '../../kb/json.ts';
import type { Field, Type } from '../../kb/model.ts';

export type PathSteps = FactPath['steps'];

export interface FactPart {
  steps: PathSteps;
  type: Type;
  value: Json;
  /** It has no fields or items of its own. */
  isLeaf: boolean;
}

function* partsWithin(type: Type, value: Json | undefined, steps: PathSteps): Generator<FactPart> {
  if (value === undefined) return;
  const inner: [string | number, Type, Json | undefined][] =
    type.kind === 'record' && isRecord(value)
      ? type.fields.map(({ name, type: field }) => [name, field, entry(value, name) as Json])
      : type.kind === 'list' && Array.isArray(value)
        ? value.map((item, at) => [at, type.item, item])
        : [];
  yield { steps, type, value, isLeaf: inner.every(([, , each]) => each === undefined) };
  for (const [step, innerType, each] of inner) yield* partsWithin(innerType, each, [...steps, step]);
}

/** Every fact, field and item that is given. A record or list comes before its parts. */
export const partsOfFacts = (fields: readonly Field[], facts: Record<string, Json>): FactPart[] =>
  fields.flatMap(({ name, type }) => [...partsWithin(type, entry(facts, name), [name])]);
