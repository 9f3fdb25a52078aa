/** Makes facts look like those of a real case. */
import { valueAt, withValueAt } from '../../engine/facts/fact-paths.ts';
import { valueOfFact } from '../../engine/facts/facts.ts';
import { limitsIn } from '../../kb/comparisons.ts';
import { allParts, expressionsIn } from '../../kb/expressions.ts';
import { type Json, type JsonObject, writeJson } from '../../kb/json.ts';
import type { CompiledKb, Expression, Field, Type } from '../../kb/model.ts';
import { isCompound } from '../../kb/types.ts';
import { Failure, toJson, Unknown } from '../../kb/values.ts';
import { type FactPart, type PathSteps, partsOfFacts } from '../examples/fact-parts.ts';
import { exactFact, numberInFact, plainValue } from '../plain-values.ts';
import { Exact } from '../solver/terms.ts';

const MAX_SIBLINGS = 4;

export const nameOf = (part: Expression | undefined): string | undefined =>
  part?.kind === 'variable' || part?.kind === 'field' ? part.name : undefined;

export const scalarsIn = (fields: readonly Field[], facts: JsonObject): FactPart[] =>
  partsOfFacts(fields, facts).filter(({ type }) => !isCompound(type));

export function fits(type: Type, fact: unknown): boolean {
  const value = valueOfFact(type, fact);
  return !(value instanceof Unknown || value instanceof Failure);
}

/** An ordinary case, with one item in each list. Its facts are those of the first of `given` to have them. */
export function typicalFacts(kb: CompiledKb, given: readonly JsonObject[], today: string): JsonObject {
  const limits = allParts(expressionsIn(kb)).flatMap(limitsIn);

  /** A round number somewhat below the limits on the fact. An item with nothing but zeros would be no item. */
  function likelyNumber(type: Type & { kind: 'number' }, steps: PathSteps): Json {
    const own = limits.filter(({ args: [subject] }) => nameOf(subject) === steps.at(-1));
    const figures = own
      .flatMap(({ args: [, limit] }) => (limit?.kind === 'number' ? Number(limit.value) : []))
      .filter((figure) => figure > 0);
    const mean = figures.reduce((sum, figure) => sum + figure, 0) / figures.length;
    if (mean) return exactFact(new Exact(mean).times(0.6).toSignificantDigits(1));
    return !steps.includes(0) ? 0 : type.unit === 'percent' ? 0.1 : type.unit === 'money' ? 100 : 10;
  }

  function typical(type: Type, steps: PathSteps): Json {
    if (type.kind === 'list') return [typical(type.item, [...steps, 0])];
    if (type.kind === 'record') return recordOf(type.fields, steps);
    const written = given.map((facts) => valueAt(facts, steps));
    const guess = type.kind === 'number' && !type.optional ? likelyNumber(type, steps) : undefined;
    const found = [...written, guess].find((fact) => fact !== undefined && fits(type, fact));
    return found === undefined ? plainValue(type, today) : toJson(valueOfFact(type, found));
  }

  const recordOf = (fields: readonly Field[], steps: PathSteps): JsonObject =>
    Object.fromEntries(fields.map(({ name, type }) => [name, typical(type, [...steps, name])]));
  return recordOf(kb.inputs, []);
}

/** Every item is taken to be like the first. */
const usualAt = (typical: JsonObject, steps: PathSteps) =>
  valueAt(
    typical,
    steps.map((step) => (typeof step === 'number' ? 0 : step)),
  ) as Json;

/** A list is typical if it has one item, whatever that is like. */
export function isTypical(facts: JsonObject, steps: PathSteps, typical: JsonObject): boolean {
  const value = valueAt(facts, steps);
  return Array.isArray(value) ? value.length === 1 : writeJson(value) === writeJson(usualAt(typical, steps));
}

/** Gives each fact its typical value where `stillShows` allows. A number beside it may make up the difference. */
export function madeTypical(
  fields: readonly Field[],
  found: JsonObject,
  typical: JsonObject,
  stillShows: (facts: JsonObject) => boolean,
): JsonObject {
  let facts = found;
  const isUsual = (steps: PathSteps) => isTypical(facts, steps, typical);
  const keeps = (tried: unknown) => {
    const shows = stillShows(tried as JsonObject);
    if (shows) facts = tried as JsonObject;
    return shows;
  };
  // Whole facts and items first, since most can go at one stroke.
  for (const { name } of fields) if (!isUsual([name])) keeps(withValueAt(facts, [name], usualAt(typical, [name])));
  for (const { steps, value } of partsOfFacts(fields, facts).toReversed())
    for (let at = Array.isArray(value) ? value.length - 1 : -1; at >= 0; at--) {
      const items = valueAt(facts, steps) as Json[];
      if (items.length > 1) keeps(withValueAt(facts, steps, items.toSpliced(at, 1)));
    }
  const scalars = scalarsIn(fields, facts);
  for (const { steps, type } of scalars.toReversed()) {
    if (isUsual(steps)) continue;
    const [value, usual] = [valueAt(facts, steps), usualAt(typical, steps)];
    const tried = withValueAt(facts, steps, usual);
    if (keeps(tried) || type.kind !== 'number' || value === null || usual === null) continue;
    const change = numberInFact(usual).minus(numberInFact(value));
    const isSibling = (other: FactPart) =>
      other.type.kind === 'number' &&
      other.value !== null &&
      other.steps !== steps &&
      `${other.steps.slice(0, -1)}` === `${steps.slice(0, -1)}` &&
      !isUsual(other.steps);
    const balanced = scalars
      .filter(isSibling)
      .slice(0, MAX_SIBLINGS)
      .flatMap((other) =>
        [change.neg(), change]
          .map((by) => numberInFact(valueAt(facts, other.steps)).plus(by))
          .flatMap((amount) => (amount.gt(0) ? [withValueAt(tried, other.steps, exactFact(amount))] : [])),
      );
    balanced.some(keeps);
  }
  return facts;
}
