/** Working days: Monday to Friday, without the holidays. They are numbered, so that no calculation goes day by day. */
import { sortedUnique } from '../util/collections.ts';
import { Day } from './dates.ts';

/** Day 0, 1 January 1970, was a Thursday. */
export const DAYS_SINCE_MONDAY = 3;

const weeksTo = (count: number): number => Math.floor((count + DAYS_SINCE_MONDAY) / 7);

/** From 1 for Monday to 7 for Sunday. */
export const weekdayOf = (count: number): number => count + DAYS_SINCE_MONDAY - 7 * weeksTo(count) + 1;

/** Numbers the days from Monday to Friday. A weekend has the number of its Friday. */
const weekdaysTo = (count: number): number => 5 * weeksTo(count) + Math.min(weekdayOf(count), 5);

/** The numbers of the weekdays that are holidays, in order and each once. */
const daysOff = (holidays: readonly Day[]): number[] =>
  sortedUnique(holidays.flatMap(({ count }) => (weekdayOf(count) > 5 ? [] : weekdaysTo(count))));

/** Numbers the working days. Any other day has the number of the last one before it. */
function workingDaysTo(count: number, off: readonly number[]): number {
  const weekdays = weekdaysTo(count);
  return weekdays - off.filter((day) => day <= weekdays).length;
}

/** The start never counts and the end does, in either direction, which makes this the inverse of `addWorkingDays`. */
export function workingDaysBetween(from: Day, to: Day, holidays: readonly Day[]): number {
  const [off, back] = [daysOff(holidays), Number(to.count < from.count)];
  return workingDaysTo(to.count - back, off) - workingDaysTo(from.count - back, off);
}

export function addWorkingDays(from: Day, amount: number, holidays: readonly Day[]): Day {
  if (amount === 0) return from;
  const [off, back] = [daysOff(holidays), Number(amount < 0)];
  const wanted = workingDaysTo(from.count - back, off) + back + amount;
  const weekdaysBefore = wanted - 1 + off.filter((day, earlier) => day - earlier <= wanted).length;
  return new Day(weekdaysBefore + 2 * Math.floor(weekdaysBefore / 5) - DAYS_SINCE_MONDAY);
}
