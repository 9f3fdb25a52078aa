/** The Gregorian calendar as formulas of linear arithmetic. */
import { Day, FIRST_COMPUTED_DAY, FIRST_DAY, LAST_COMPUTED_DAY } from '../../kb/dates.ts';
import type { TimeUnit } from '../../kb/model.ts';
import { absolute, floorOf, minus, negated, plus, quotient, remainder, scaled } from '../solver/arithmetic.ts';
import {
  and,
  anyOf,
  eq,
  FALSE,
  implies,
  isConstant,
  ite,
  le,
  lt,
  number,
  numberIn,
  ONE,
  or,
  type Term,
  TRUE,
  variable,
  within,
  ZERO,
} from '../solver/terms.ts';
import { boundOf, countBound, isMomentInRange, isYearInRange, withBound, yearBound } from './date-range.ts';
import type { Scalar } from './symbolic.ts';

export const DAY_SECONDS = 86_400;

const DAYS_BEFORE = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334];

interface DateParts {
  year: Term;
  month: Term;
  day: Term;
}

const knownParts = new WeakMap<Term, DateParts>();

interface Year {
  /** The day count of 1 January. */
  start: Term;
  isLeap: Term;
}

const years = new WeakMap<Term, Year>();
type CountedDate = DateParts & { count: Term };
const dates = new WeakMap<Term, CountedDate>();

/** What follows for two years from their order. The solver could work it out, but takes far too long. */
function yearOrderLaw(a: Term, b: Term): Term {
  const [x, y] = [yearOf(a), yearOf(b)];
  const follows = (earlier: Term, from: Year, later: Term, to: Year) => {
    const end = plus(from.start, ite(from.isLeap, number(366), number(365)));
    const apart = minus(later, earlier);
    return and(
      implies(lt(ZERO, apart), le(plus(end, scaled(365, minus(apart, ONE))), to.start)),
      implies(eq(apart, ONE), eq(end, to.start)),
    );
  };
  return and(
    implies(eq(a, b), and(eq(x.start, y.start), eq(x.isLeap, y.isLeap))),
    follows(a, x, b, y),
    follows(b, y, a, x),
  );
}

/** Splits the earlier years into periods of 400, 100, 4 and 1, which keeps the count of days linear. */
function yearOf(year: Term): Year {
  const known = years.get(year);
  if (known) return known;
  const fixed = numberIn(year)?.toNumber();
  const past = (fixed ?? 0) - 1;
  const digit = (value: number) => (fixed === undefined ? variable('Int') : number(Math.floor(value)));
  const rest = past - 400 * Math.floor(past / 400);
  const [cycles, centuries] = [digit(past / 400), digit(rest / 100)];
  const [fours, ones] = [digit((rest % 100) / 4), digit(rest % 4)];
  const start = plus(
    scaled(146_097, cycles),
    scaled(36_524, centuries),
    scaled(1461, fours),
    scaled(365, ones),
    number(FIRST_DAY),
  );
  const isLeap = and(eq(ones, number(3)), or(lt(fours, number(24)), eq(centuries, number(3))));
  years.set(year, { start, isLeap });
  if (fixed === undefined) {
    const sum = plus(scaled(400, cycles), scaled(100, centuries), scaled(4, fours), ones, ONE);
    const laws = [and(eq(year, sum), within(centuries, 0, 3), within(fours, 0, 24), within(ones, 0, 3))];
    for (const each of [cycles, centuries, fours, ones]) each.laws = laws;
    ones.pairLaw = { relate: yearOrderLaw, subject: year };
  }
  return { start, isLeap };
}

function daysInMonth({ year, month }: Omit<DateParts, 'day'>): Term {
  const isShort = anyOf([4, 6, 9, 11].map((short) => eq(month, number(short))));
  const isFebruary = eq(month, number(2));
  const inFebruary = isFebruary === FALSE ? ZERO : ite(yearOf(year).isLeap, number(29), number(28));
  return ite(isFebruary, inFebruary, ite(isShort, number(30), number(31)));
}

/** Days since 1970. */
function dayCount({ year, month, day }: DateParts): Term {
  const { start, isLeap } = yearOf(year);
  const intoYear = DAYS_BEFORE.reduceRight(
    (later, days, at) => ite(le(month, number(at + 1)), number(days), later),
    number(334),
  );
  const count = plus(start, intoYear, ite(and(lt(number(2), month), isLeap), ONE, ZERO), day, number(-1));
  return withBound(count, countBound(year) + boundOf(day));
}

/** Two dates stand in the same order by their counts as by year, month and day. */
function dateOrderLaw(first: Term, second: Term): Term {
  const [a, b] = [dates.get(first), dates.get(second)] as [CountedDate, CountedDate];
  const isBefore = (x: DateParts, y: DateParts) =>
    or(
      lt(x.year, y.year),
      and(eq(x.year, y.year), or(lt(x.month, y.month), and(eq(x.month, y.month), lt(x.day, y.day)))),
    );
  return and(eq(lt(a.count, b.count), isBefore(a, b)), eq(lt(b.count, a.count), isBefore(b, a)));
}

/** Notes a date's parts, so that they are not solved for again. `marker` is in every question that they are in. */
function remember(count: Term, parts: DateParts, marker: Term): void {
  knownParts.set(count, parts);
  if (isConstant(marker)) return;
  dates.set(marker, { ...parts, count });
  marker.pairLaw = { relate: dateOrderLaw, subject: marker };
}

function dated(parts: DateParts): Term {
  const count = dayCount(parts);
  remember(count, parts, count);
  return count;
}

export function dateFrom(year: Term, month: Term, day: Term): { count: Term; exists: Term } {
  const exists = and(within(month, 1, 12), le(ONE, day), le(day, daysInMonth({ year, month })));
  const count = exists === TRUE ? dated({ year, month, day }) : dayCount({ year, month, day });
  return { count, exists: and(exists, isYearInRange(year)) };
}

export const dayIn = ({ kind, term }: Scalar): Term => (kind === 'date' ? term : quotient(term, DAY_SECONDS));
const clockOf = ({ kind, term }: Scalar): Term =>
  kind === 'date' ? ZERO : withBound(remainder(term, DAY_SECONDS), DAY_SECONDS);

export function civilOf(count: Term): DateParts {
  const fixed = numberIn(count)?.toNumber();
  if (fixed !== undefined && fixed >= FIRST_COMPUTED_DAY && fixed <= LAST_COMPUTED_DAY) {
    const { year, month, day } = new Day(fixed).parts;
    return { year: number(year), month: number(month), day: number(day) };
  }
  const known = knownParts.get(count);
  if (known) return known;
  // A date that is either given or free would otherwise have to be solved for even when it is given.
  const [condition, yes, no] = count.op === 'ite' ? count.args : [];
  if (condition && yes && no && (isConstant(yes) || isConstant(no))) {
    const [a, b] = [civilOf(yes), civilOf(no)];
    return {
      year: ite(condition, a.year, b.year),
      month: ite(condition, a.month, b.month),
      day: ite(condition, a.day, b.day),
    };
  }
  const upTo = (bound: number) => withBound(variable('Int'), bound);
  const parts = { year: upTo(yearBound(count)), month: upTo(12), day: upTo(31) };
  const { year, month, day } = parts;
  const laws = [and(within(month, 1, 12), le(ONE, day), le(day, daysInMonth(parts)), eq(count, dayCount(parts)))];
  for (const part of [year, month, day]) part.laws = laws;
  remember(count, parts, year);
  return parts;
}

const lesser = (a: Term, b: Term): Term => ite(le(a, b), a, b);

function addMonths(count: Term, months: Term, unit: 'months' | 'years'): Term {
  const from = civilOf(count);
  const index = plus(from.month, months, number(-1));
  const to =
    unit === 'years'
      ? { year: plus(from.year, months), month: from.month }
      : { year: plus(from.year, quotient(index, 12)), month: withBound(plus(remainder(index, 12), ONE), 12) };
  return dated({ ...to, day: lesser(from.day, daysInMonth(to)) });
}

export function shifted(moment: Scalar, amount: Term, unit: TimeUnit): { result: Scalar; exists: Term } {
  const { kind } = moment;
  const whole = floorOf(amount);
  const perDay = kind === 'date' ? 1 : DAY_SECONDS;
  const term =
    unit === 'months' || unit === 'years'
      ? plus(scaled(perDay, addMonths(dayIn(moment), whole, unit)), clockOf(moment))
      : plus(moment.term, scaled({ hours: 3600, days: perDay, weeks: 7 * perDay }[unit], whole));
  return { result: { kind, term }, exists: isMomentInRange(term, perDay) };
}

/** Whole months from one moment to another that is not before it. */
function monthsUntil(from: Scalar, to: Scalar): Term {
  const [start, end] = [civilOf(dayIn(from)), civilOf(dayIn(to))];
  const due = lesser(start.day, daysInMonth(end));
  const isEarly = or(lt(end.day, due), and(eq(end.day, due), lt(clockOf(to), clockOf(from))));
  return plus(scaled(12, minus(end.year, start.year)), minus(end.month, start.month), ite(isEarly, number(-1), ZERO));
}

export function unitsBetween(from: Scalar, to: Scalar, unit: Exclude<TimeUnit, 'weeks'>): Term {
  const isForward = le(from.term, to.term);
  const signed = (forward: Term, backward: Term) => ite(isForward, forward, negated(backward));
  if (unit === 'months') return signed(monthsUntil(from, to), monthsUntil(to, from));
  if (unit === 'years') return signed(quotient(monthsUntil(from, to), 12), quotient(monthsUntil(to, from), 12));
  const span = minus(to.term, from.term);
  if (from.kind === 'date') return span;
  const units = quotient(absolute(span), unit === 'hours' ? 3600 : DAY_SECONDS);
  return signed(units, units);
}
