/** Converts between the solver's values and facts, and gives the plainest fact of each type. */

import type { Decimal } from 'decimal.js';
import { RESULT_DIGITS } from '../kb/big-numbers.ts';
import { Day, Instant } from '../kb/dates.ts';
import { exactNumber, isLongNumber, type Json, type JsonObject } from '../kb/json.ts';
import type { Field, Type } from '../kb/model.ts';
import { Exact } from './solver/terms.ts';

export const exactFact = (value: Decimal): Json => exactNumber(value.isZero() ? '0' : value.toFixed());

/** Rounded, since the solver's value may have endless digits. */
export const numberFact = (value: Decimal): Json => exactFact(value.toSignificantDigits(RESULT_DIGITS));

export const numberInFact = (fact: unknown): Decimal =>
  new Exact(isLongNumber(fact) ? fact.$decimal : (fact as number));

export const dateFact = (count: Decimal): string => new Day(count.toNumber()).toString();

export const instantFact = (seconds: Decimal): string =>
  new Instant(BigInt(seconds.times(1e9).floor().toFixed())).toString();

/** The value that an example gives to a fact that has no bearing on it. */
export function plainValue(type: Type, today: string): Json {
  if (type.optional) return null;
  switch (type.kind) {
    case 'boolean':
      return false;
    case 'number': {
      const [low, high] = [new Exact(type.min ?? -Infinity), new Exact(type.max ?? Infinity)];
      const nearest = type.whole
        ? Exact.min(Exact.max(0, low.ceil()), high.floor())
        : Exact.min(Exact.max(0, low), high);
      return exactFact(new Exact(type.choices?.[0] ?? nearest));
    }
    case 'text':
      return type.choices?.[0] ?? 'other';
    case 'date':
      return today;
    case 'datetime':
      return `${today}T00:00:00Z`;
    case 'list':
      return [];
    case 'record':
      return plainFacts(type.fields, today);
    case 'open':
      return null;
  }
}

export const plainFacts = (fields: readonly Field[], today: string): JsonObject =>
  Object.fromEntries(fields.map(({ name, type }) => [name, plainValue(type, today)]));
