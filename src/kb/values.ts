/** The values that rules work with, and the two kinds of gap that stand in for a missing one. */
import { isMoment, type Moment, parseDay, parseInstant } from './dates.ts';
import type { Json } from './json.ts';
import type { Expression, Place } from './model.ts';
import { isNum, type Num, numberText, parseNumber } from './numbers.ts';

/** Stands where a value would be if these facts had been given. */
export class Unknown {
  readonly missing: ReadonlySet<string>;

  constructor(missing: ReadonlySet<string>) {
    this.missing = missing;
  }
}

export interface Cause extends Partial<Place> {
  message: string;
  /** The rule or function in which it happened. */
  rule?: string;
}

/** Stands where a value would be if an expression had not failed. */
export class Failure {
  readonly cause: Cause;

  constructor(cause: Cause) {
    this.cause = cause;
  }
}

export type Gap = Unknown | Failure;

/** `null` is none. Lists and records may have gaps inside, so one unknown field does not hide the rest. */
export type Value = null | boolean | Num | string | Moment | RuntimeValue[] | Map<string, RuntimeValue>;

export type RuntimeValue = Value | Gap;

export const isGap = (value: unknown): value is Gap => value instanceof Unknown || value instanceof Failure;

/** Unknown outranks failure, because the missing facts may show that the failed part is not needed. */
export function mergeGaps(a: Gap | undefined, b: Gap): Gap;
export function mergeGaps(a: Gap | undefined, b: Gap | undefined): Gap | undefined;
export function mergeGaps(a: Gap | undefined, b: Gap | undefined): Gap | undefined {
  if (!(b instanceof Unknown)) return a ?? b;
  if (!(a instanceof Unknown) || a === b) return b;
  const [larger, smaller] = a.missing.size >= b.missing.size ? [a, b] : [b, a];
  for (const fact of smaller.missing) {
    if (!larger.missing.has(fact)) return new Unknown(new Set([...larger.missing, ...smaller.missing]));
  }
  return larger;
}

/** Merges any number of gaps in one pass; merging them in pairs would copy the missing facts each time. */
export function mergeAll(gaps: readonly (Gap | undefined)[]): Gap | undefined {
  const unknowns = gaps.filter((gap) => gap instanceof Unknown);
  if (unknowns.length <= 2) return gaps.reduce(mergeGaps, undefined);
  const missing = new Set<string>();
  for (const unknown of new Set(unknowns)) for (const fact of unknown.missing) missing.add(fact);
  return new Unknown(missing);
}

/** The gap that this is, or the gaps anywhere inside it. */
export function gapIn(value: RuntimeValue): Gap | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  if (isGap(value)) return value;
  return Array.isArray(value) || value instanceof Map ? mergeAll([...value.values()].map(gapIn)) : undefined;
}

/** Plain data, with dates as ISO text and gaps left out. */
export function toJson(value: RuntimeValue): Json {
  if (isGap(value)) return null;
  if (typeof value !== 'object' || value === null) return value;
  if (isNum(value)) return { $decimal: numberText(value) };
  if (isMoment(value)) return value.toString();
  if (Array.isArray(value)) return value.map(toJson);
  return Object.fromEntries([...value].flatMap(([name, field]) => (isGap(field) ? [] : [[name, toJson(field)]])));
}

/** The value of an expression that is written out in full, else undefined. */
export function constantOf(expression: Expression): Value | undefined {
  switch (expression.kind) {
    case 'none':
      return null;
    case 'boolean':
    case 'text':
      return expression.value;
    case 'number':
      return parseNumber(expression.value);
    case 'date':
      return parseDay(expression.value);
    case 'datetime':
      return parseInstant(expression.value);
    case 'list': {
      const items = expression.items.map(constantOf);
      return items.every((item) => item !== undefined) ? items : undefined;
    }
    case 'record': {
      const fields = new Map<string, RuntimeValue>();
      for (const field of expression.fields) {
        const value = constantOf(field.value);
        if (value === undefined) return undefined;
        fields.set(field.name, value);
      }
      return fields;
    }
    default:
      return undefined;
  }
}
