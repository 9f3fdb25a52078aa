import { NoValue } from './errors.ts';
import type { TimeUnit } from './model.ts';

// `Date` serves only as a UTC calendar here: nothing reads the clock or the machine's time zone.
const DAY_MS = 86_400_000;
const SECOND = 1_000_000_000n;
const HOUR = 3600n * SECOND;
const DAY = 24n * HOUR;

/** A date that is given or written lies in the years 1 to 9999. */
export const FIRST_DAY = -719_162;
export const LAST_DAY = 2_932_896;

/** A computed date may lie outside those years, since rules add to 9999-12-31, which people write for "no end". */
export const LAST_COMPUTED_YEAR = 99_999;
export const FIRST_COMPUTED_DAY = -37_243_412;
export const LAST_COMPUTED_DAY = 35_804_721;

const outOfRange = () => new NoValue(`the date is outside the years -${LAST_COMPUTED_YEAR} to ${LAST_COMPUTED_YEAR}`);

/** A calendar date. */
export class Day {
  /** Days since 1970-01-01. */
  readonly count: number;

  constructor(count: number) {
    if (!(count >= FIRST_COMPUTED_DAY && count <= LAST_COMPUTED_DAY)) throw outOfRange();
    this.count = count;
  }

  get parts(): { year: number; month: number; day: number } {
    const date = new Date(this.count * DAY_MS);
    return { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() };
  }

  /** As ISO 8601 has it: a year outside 0 to 9999 takes a sign and six digits. */
  toString(): string {
    return new Date(this.count * DAY_MS).toISOString().slice(0, -'T00:00:00.000Z'.length);
  }
}

/** A point in time, kept in UTC. */
export class Instant {
  readonly day: Day;
  readonly nanosIntoDay: bigint;

  constructor(nanos: bigint) {
    this.nanosIntoDay = ((nanos % DAY) + DAY) % DAY;
    this.day = new Day(Number((nanos - this.nanosIntoDay) / DAY));
  }

  toString(): string {
    const clock = new Date(Number(this.nanosIntoDay / SECOND) * 1000).toISOString().slice(11, 19);
    const fraction = `.${String(this.nanosIntoDay % SECOND).padStart(9, '0')}`.replace(/\.?0*$/, '');
    return `${this.day}T${clock}${fraction}Z`;
  }
}

export type Moment = Day | Instant;

export const isMoment = (value: unknown): value is Moment => value instanceof Day || value instanceof Instant;

export const dayOf = (moment: Moment): Day => (moment instanceof Day ? moment : moment.day);

const nanosOf = (moment: Moment): bigint =>
  BigInt(dayOf(moment).count) * DAY + (moment instanceof Day ? 0n : moment.nanosIntoDay);

// `Date.UTC` would read the years 0 to 99 as 1900 to 1999.
const dayCount = (year: number, month: number, day: number): number =>
  new Date(0).setUTCFullYear(year, month - 1, day) / DAY_MS;

const daysInMonth = (year: number, month: number): number => dayCount(year, month + 1, 1) - dayCount(year, month, 1);

/** The date, or undefined when the calendar has no such day. */
export function computedDay(year: number, month: number, day: number): Day | undefined {
  if (Math.abs(year) > LAST_COMPUTED_YEAR) throw outOfRange();
  const exists =
    [year, month, day].every(Number.isInteger) &&
    month >= 1 &&
    month <= 12 &&
    day >= 1 &&
    day <= daysInMonth(year, month);
  return exists ? new Day(dayCount(year, month, day)) : undefined;
}

/** The same for a date that is given or written, which must lie in the years 1 to 9999. */
export const calendarDay = (year: number, month: number, day: number): Day | undefined =>
  year >= 1 && year <= 9999 ? computedDay(year, month, day) : undefined;

export function parseDay(text: string): Day | undefined {
  const match = /^(\d{4})-(\d\d)-(\d\d)$/.exec(text);
  return match ? calendarDay(Number(match[1]), Number(match[2]), Number(match[3])) : undefined;
}

const INSTANT =
  /^(.{10})T([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:\.(\d{1,9}))?)?(?:Z|([+-])([01]\d|2[0-3]):([0-5]\d))$/;

/** Needs `Z` or an offset: without one the text would name a different instant in every zone. */
export function parseInstant(text: string): Instant | undefined {
  const [, date = '', hour, minute, second = 0, fraction = '', sign, zoneHours = 0, zoneMinutes = 0] =
    INSTANT.exec(text) ?? [];
  const day = parseDay(date);
  if (!day) return undefined;
  const offset = (sign === '-' ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  const seconds = (Number(hour) * 60 + Number(minute) - offset) * 60 + Number(second);
  const count = day.count + Math.floor(seconds / 86_400);
  if (count < FIRST_DAY || count > LAST_DAY) return undefined;
  return new Instant(nanosOf(day) + BigInt(seconds) * SECOND + BigInt(fraction.padEnd(9, '0')));
}

/** Reads a date or an instant as the engine writes it, in whatever year. */
export function parseResultMoment(text: string): Moment | undefined {
  const [, year, month, day, time] = /^(0000|[+-]0\d{5})-(\d\d)-(\d\d)(T.*Z)?$/.exec(text) ?? [];
  if (year === undefined) return parseDay(text) ?? parseInstant(text);
  const date = computedDay(Number(year), Number(month), Number(day));
  const clock = parseInstant(`1970-01-01${time}`);
  return time ? clock && date && new Instant(nanosOf(date) + nanosOf(clock)) : date;
}

export function compareMoments(a: Moment, b: Moment): number {
  return Math.sign(a instanceof Day && b instanceof Day ? a.count - b.count : Number(nanosOf(a) - nanosOf(b)));
}

function addMonths(from: Day, months: number): Day {
  const { year, month, day } = from.parts;
  return new Day(dayCount(year, month + months, Math.min(day, daysInMonth(year, month + months))));
}

export function shiftMoment(moment: Moment, amount: number, unit: TimeUnit): Moment {
  if (unit === 'hours') {
    if (moment instanceof Day) throw new NoValue('a date has no hours');
    return new Instant(nanosOf(moment) + BigInt(amount) * HOUR);
  }
  const from = dayOf(moment);
  const day =
    unit === 'days' || unit === 'weeks'
      ? new Day(from.count + amount * (unit === 'weeks' ? 7 : 1))
      : addMonths(from, amount * (unit === 'years' ? 12 : 1));
  return moment instanceof Day ? day : new Instant(nanosOf(day) + moment.nanosIntoDay);
}

/** Whole units, counted so that `from + n units` is never after `to`; negative when `to` comes first. */
export function unitsBetween(from: Moment, to: Moment, unit: Exclude<TimeUnit, 'weeks'>): number {
  if (compareMoments(from, to) > 0) return 0 - unitsBetween(to, from, unit);
  if (unit === 'hours' || unit === 'days') {
    return Number((nanosOf(to) - nanosOf(from)) / (unit === 'hours' ? HOUR : DAY));
  }
  const start = dayOf(from).parts;
  const end = dayOf(to).parts;
  let months = (end.year - start.year) * 12 + end.month - start.month;
  if (compareMoments(shiftMoment(from, months, 'months'), to) > 0) months -= 1;
  return unit === 'years' ? Math.floor(months / 12) : months;
}
