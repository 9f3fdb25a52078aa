import { compareMoments, computedDay, dayOf, isMoment, type Moment, shiftMoment, unitsBetween } from './dates.ts';
import { HornbookError, NoValue } from './errors.ts';
import type { BuiltIn } from './expressions.ts';
import { MAX_TEXT_LENGTH, pastLimit } from './limits.ts';
import type { Arithmetic, TimeUnit } from './model.ts';
import * as numbers from './numbers.ts';
import { power } from './powers.ts';
import { printValue } from './print.ts';
import { fold } from './text.ts';
import type { RuntimeValue, Value } from './values.ts';

/** Works on values that are all known and not none, and throws `NoValue` when there is no result. */
export type Calculation = (...values: RuntimeValue[]) => Value;

// The compiler has checked types; these guard against an exported file that was edited by hand.
const expect =
  <T extends RuntimeValue>(is: (value: RuntimeValue) => value is T, noun: string) =>
  (value: RuntimeValue): T => {
    if (is(value)) return value;
    throw new NoValue(`${printValue(value)} is not ${noun}`);
  };
const number = expect((value): value is numbers.Num => numbers.isNum(value), 'a number');
const whole = expect((value): value is number => Number.isSafeInteger(value), 'a whole number');
const text = expect((value) => typeof value === 'string', 'text');
const moment = expect((value): value is Moment => isMoment(value), 'a date');

export const order = (a: RuntimeValue, b: RuntimeValue): number =>
  isMoment(a) ? compareMoments(a, moment(b)) : numbers.compareNumbers(number(a), number(b));

export const sum = (amounts: readonly RuntimeValue[]): Value => numbers.total(amounts.map(number));

export const extreme = (sign: 1 | -1, values: readonly RuntimeValue[]): Value =>
  values.length === 0 ? null : (values.reduce((best, next) => (order(next, best) * sign > 0 ? next : best)) as Value);

export const shift =
  (op: '+' | '-', unit: TimeUnit): Calculation =>
  (from, amount) =>
    shiftMoment(moment(from), op === '+' ? whole(amount) : -whole(amount), unit);

const between =
  (unit: Exclude<TimeUnit, 'weeks'>): Calculation =>
  (from, to) =>
    unitsBetween(moment(from), moment(to), unit);

function date(year: RuntimeValue, month: RuntimeValue, day: RuntimeValue): Value {
  const found = computedDay(whole(year), whole(month), whole(day));
  if (!found) throw new NoValue(`the calendar has no day ${day} in month ${month} of ${year}`);
  return found;
}

function join(start: string, end: string): string {
  if (start.length + end.length > MAX_TEXT_LENGTH)
    throw new HornbookError(pastLimit('a text that the rules build', MAX_TEXT_LENGTH, 'characters'));
  return start + end;
}

export type ListFunction = 'any' | 'all' | 'count' | 'sum' | 'first';

export const CALCULATIONS: Record<Arithmetic | 'negate' | Exclude<BuiltIn, ListFunction>, Calculation> = {
  '+': (a, b) => (typeof a === 'string' ? join(a, text(b)) : numbers.add(number(a), number(b))),
  '-': (a, b) => numbers.subtract(number(a), number(b)),
  '*': (a, b) => numbers.multiply(number(a), number(b)),
  '/': (a, b) => numbers.divide(number(a), number(b)),
  '^': (a, b) => power(number(a), number(b)),
  negate: (a) => numbers.negate(number(a)),
  min: (...values) => extreme(-1, values),
  max: (...values) => extreme(1, values),
  abs: (a) => (order(a, 0) < 0 ? numbers.negate(number(a)) : number(a)),
  floor: (a) => numbers.floor(number(a)),
  ceiling: (a) => numbers.ceiling(number(a)),
  mod: (a, b) => numbers.modulo(number(a), number(b)),
  round: (a, places = 0) => numbers.round(number(a), number(places), 'away'),
  round_even: (a, places = 0) => numbers.round(number(a), number(places), 'even'),
  length: (a) => (Array.isArray(a) ? a.length : [...text(a).normalize('NFC')].length),
  contains: (a, part) => fold(text(a)).includes(fold(text(part))),
  starts_with: (a, part) => fold(text(a)).startsWith(fold(text(part))),
  ends_with: (a, part) => fold(text(a)).endsWith(fold(text(part))),
  format: (a, places) => numbers.formatNumber(number(a), number(places)),
  year: (a) => dayOf(moment(a)).parts.year,
  month: (a) => dayOf(moment(a)).parts.month,
  day: (a) => dayOf(moment(a)).parts.day,
  date,
  hours_between: between('hours'),
  days_between: between('days'),
  months_between: between('months'),
  years_between: between('years'),
};

export function attempt<T>(work: () => T, failed: (reason: string) => T): T {
  try {
    return work();
  } catch (thrown) {
    if (thrown instanceof NoValue) return failed(thrown.reason);
    throw thrown;
  }
}
