/** What a group can be described by, and how some of its values are written as a condition. */
import type { Decimal } from 'decimal.js';
import { joined, NONE, operation } from '../../kb/build-expressions.ts';
import { OPPOSITE } from '../../kb/comparisons.ts';
import { isExact } from '../../kb/exact-text.ts';
import { isOperation } from '../../kb/expressions.ts';
import type { Comparison, Expression, Type } from '../../kb/model.ts';
import { choicesOf, isOrdered } from '../../kb/types.ts';
import { addIntervals, containsAll, type Intervals, intersection, overlap, without } from '../../util/intervals.ts';
import type { BandedColumn } from '../flat/column.ts';
import { dateFact, numberInFact } from '../plain-values.ts';

/** A list, with the name by which conditions read each of its items. */
export interface Loop {
  item: string;
  list: Expression;
  /** The loops that lead to it, from the outermost, and then itself. */
  chain: Loop[];
}

/** A fact, a named value, a calculation or a test, cut into bands. */
export interface Aspect {
  subject: Expression;
  column: BandedColumn;
  /** For a comparison of two values. The subject is then -1, 0 or 1, as the first is below, at or above the second. */
  sides?: [Expression, Expression] | undefined;
  /** The innermost loop whose item it reads. */
  loop?: Loop | undefined;
  /** The place of the version of the rules in which it is worked out. */
  version: number;
  /** How much it adds to a description. A fact costs 1. */
  cost: number;
  /** No rule compares it with 0. It is cut there only to tell its sign, so "is 0" would be an accident of the example. */
  isCutForSign?: boolean;
}

/** The bands that pass, for each aspect that is tested. */
export type Region = ReadonlyMap<Aspect, Intervals>;

export const hasBand = (bands: Intervals, band: number): boolean => containsAll(bands, [band, band + 1]);

const eachBand = (bands: Intervals): number[] =>
  bands.flatMap((from, at) =>
    at % 2 === 0 ? Array.from({ length: (bands[at + 1] as number) - from }, (_, step) => from + step) : [],
  );

/** Whether its bands are stretches of numbers or dates, rather than single values. */
export const isLine = ({ type }: BandedColumn): boolean => isOrdered(type) && !choicesOf(type);

export interface Limit {
  value: Expression;
  isIncluded: boolean;
}

/** A limit that is missing is none. */
export interface Range {
  low?: Limit | undefined;
  high?: Limit | undefined;
}

/** Some bands as they are written. */
export interface Selection {
  values: Expression[];
  ranges: Range[];
  /** It is every value but those in `values`. */
  isInverted: boolean;
  /** Undefined if the subject is never none. */
  hasNone: boolean | undefined;
}

const figure = (type: Type, value: Decimal): Expression =>
  type.kind === 'number'
    ? {
        kind: 'number',
        value: value.isZero() ? '0' : value.toFixed(),
        ...(type.unit === 'percent' && { percent: true }),
      }
    : { kind: 'date', value: dateFact(value) };

function valueOfBand({ type, examples }: BandedColumn, band: number): Expression {
  const fact = examples[band]?.();
  if (type.kind === 'number') return figure(type, numberInFact(fact));
  return { kind: type.kind, value: fact } as Expression;
}

/** One value, if the bands hold no other. An end of the type is left unsaid, and whole numbers run "from 18 to 20". */
function rangeOf({ type, ends }: BandedColumn, from: number, past: number): Range | Expression {
  const [first = [], last = []] = [ends[from], ends[past - 1]];
  const limits = [
    { value: first[0], isIncluded: first[0] === first[1], isSaid: from > 0 },
    { value: last[1], isIncluded: last[0] === last[1], isSaid: past < ends.length },
  ];
  const isWhole = type.kind !== 'number' || type.whole;
  const inside = limits.map(({ value, isIncluded }, side) =>
    isIncluded ? value : !isWhole ? undefined : side === 0 ? value?.floor().plus(1) : value?.ceil().minus(1),
  );
  if (inside[0] && inside[1]?.eq(inside[0])) return figure(type, inside[0]);
  const [low, high] = limits.map(({ value, isIncluded, isSaid }, side): Limit | undefined => {
    if (!isSaid || !value) return undefined;
    const within = (limits[1 - side]?.isSaid || !value.isInteger()) && inside[side];
    return { value: figure(type, within || value), isIncluded: !!within || isIncluded };
  });
  return { low, high };
}

export function selectionOf(column: BandedColumn, bands: Intervals): Selection {
  const { type, all, examples, otherTexts } = column;
  const none = type.optional ? [examples.length - 1, examples.length] : [];
  const hasNone = type.optional && containsAll(bands, none);
  const [own, others] = [without(bands, none), without(without(all, none), bands)];
  if (others.length === 0) return { values: [], ranges: [], isInverted: true, hasNone };
  if (!isLine(column)) {
    const [kept, rest] = [eachBand(own), eachBand(others)];
    const isInverted = kept.includes(otherTexts) || (rest.length < kept.length && !rest.includes(otherTexts));
    return {
      values: (isInverted ? rest : kept).map((band) => valueOfBand(column, band)),
      ranges: [],
      isInverted,
      hasNone,
    };
  }
  const partsOf = (some: Intervals) =>
    some.flatMap((from, at) => (at % 2 === 0 ? rangeOf(column, from, some[at + 1] as number) : []));
  const isInverted = own.length > others.length && partsOf(others).every((part) => 'kind' in part);
  const parts = partsOf(isInverted ? others : own);
  return {
    values: parts.filter((part) => 'kind' in part),
    ranges: parts.filter((part): part is Range => !('kind' in part)),
    isInverted,
    hasNone,
  };
}

const negated = (test: Expression): Expression =>
  isOperation(test, '<', '<=', '>', '>=') ? { ...test, op: OPPOSITE[test.op] } : operation('not', test);

/** By the bands below, at and above the other side, as the bits of a number. */
const RELATIONS: Record<number, Comparison> = { 1: '<', 2: '=', 3: '<=', 4: '>', 5: '!=', 6: '>=' };

function rangeTest(subject: Expression, { low, high }: Range): Expression {
  if (low?.isIncluded && high?.isIncluded) return operation('between', subject, low.value, high.value);
  return joined('and', [
    ...(low ? [operation(low.isIncluded ? '>=' : '>', subject, low.value)] : []),
    ...(high ? [operation(high.isIncluded ? '<=' : '<', subject, high.value)] : []),
  ]);
}

/** Holds just where the aspect is in these bands, which are not all that it has. */
export function conditionOn({ subject, column, sides }: Aspect, bands: Intervals): Expression {
  if (sides) return operation(RELATIONS[eachBand(bands).reduce((bits, band) => bits + 2 ** band, 0)] ?? '=', ...sides);
  const { type } = column;
  // None is not true, so `not` takes it in.
  if (type.kind === 'boolean' && eachBand(bands).join() === '1') return subject;
  if (type.kind === 'boolean' && eachBand(without(column.all, bands)).join() === '1') return negated(subject);
  const { values, ranges, isInverted, hasNone } = selectionOf(column, bands);
  const [value, second] = values;
  const compared = (op: Comparison | 'in', other: Expression) =>
    ({ ...operation(op, subject, other), ...(isExact(type) && { exact: type }) }) as Expression;
  const among = second ? compared('in', { kind: 'list', items: values }) : value && compared('=', value);
  const isThere = hasNone === false ? [operation('!=', subject, NONE)] : [];
  if (isInverted) {
    const other = second && among ? negated(among) : value && compared('!=', value);
    return joined('and', [...isThere, ...(other ? [other] : [])]);
  }
  const tests = [among ?? [], ranges.map((range) => rangeTest(subject, range))].flat();
  if (hasNone) return joined('or', [operation('=', subject, NONE), ...tests]);
  return joined('and', [...(ranges.length > 0 ? isThere : []), joined('or', tests)]);
}

/** Those of the `allowed` bands that make one test with `own`. Ranges that do not touch it are groups of their own. */
export function around(column: BandedColumn, own: Intervals, allowed: Intervals): Intervals {
  if (!isLine(column)) return allowed;
  const line = [0, column.ends.length];
  const ranges = intersection(allowed, line);
  const touching = ranges.flatMap((from, at) => {
    const range = [from, ranges[at + 1] as number];
    return at % 2 === 0 && (own[0] === line[1] || overlap(range, own)) ? range : [];
  });
  return addIntervals(touching, without(allowed, line));
}
