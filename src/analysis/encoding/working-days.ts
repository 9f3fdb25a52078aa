/** Formulas for working days. They number the days as `kb/working-days.ts` does. */
import { MAX_STEPS } from '../../kb/limits.ts';
import { DAYS_SINCE_MONDAY } from '../../kb/working-days.ts';
import {
  countTrue,
  floorOf,
  isWhole,
  minus,
  negated,
  plus,
  quotient,
  remainder,
  scaled,
} from '../solver/arithmetic.ts';
import { and, anyOf, eq, ite, le, lt, not, number, ONE, or, type Term, within, ZERO } from '../solver/terms.ts';
import { asNumber } from './calculations.ts';
import { boundOf, isMomentInRange, withBound } from './date-range.ts';
import type { CallEncoder } from './encoded-call.ts';
import { gapsInItems } from './lists.ts';
import { extreme } from './numbers.ts';
import { type ListBody, listIn, termIn, termsIn, valued } from './symbolic.ts';
import { freeTerm } from './unseen.ts';

const sinceMonday = (day: Term): Term => plus(day, number(DAYS_SINCE_MONDAY));

export const weekdayOf = (day: Term): Term => withBound(plus(remainder(sinceMonday(day), 7), ONE), 7);

const weekdaysTo = (day: Term): Term =>
  plus(scaled(5, quotient(sinceMonday(day), 7)), extreme('min', weekdayOf(day), number(5)));

/** `counts` holds for a holiday that is on a weekday, and is not in the list already. */
type DayOff = { day: Term; counts: Term };

function daysOff({ members }: ListBody): DayOff[] {
  return members.map(({ present, item }, at) => {
    const day = termIn(item);
    const isRepeat = anyOf(members.slice(0, at).map((other) => and(other.present, eq(termIn(other.item), day))));
    return { day, counts: and(present, le(weekdayOf(day), number(5)), not(isRepeat)) };
  });
}

const workingDaysTo = (last: Term, off: readonly DayOff[]): Term =>
  minus(weekdaysTo(last), countTrue(off.map(({ day, counts }) => and(counts, le(day, last)))));

/** How many weekdays the unseen holidays make a difference of: any number up to `most`. No decision can build a longer list than it has steps. */
function unseenDays(list: ListBody, what: string, parts: readonly Term[], most: Term): Term {
  if (list.unseen.id === '0') return ZERO;
  const days = withBound(freeTerm('Int', what, [...parts, ...termsIn(valued(list))]), MAX_STEPS);
  days.laws ??= [and(within(days, 0, MAX_STEPS), le(days, most), or(lt(ZERO, list.unseen), eq(days, ZERO)))];
  return days;
}

export const workingDaysBetween: CallEncoder = ({ numbers: [from, to], args: [, , holidays] }) => {
  const list = listIn(holidays);
  const off = daysOff(list);
  const isBack = lt(to, from);
  const back = ite(isBack, ONE, ZERO);
  const seen = minus(workingDaysTo(minus(to, back), off), workingDaysTo(minus(from, back), off));
  const most = extreme('min', list.unseen, ite(isBack, negated(seen), seen));
  const fewer = unseenDays(list, 'holidays between', [from, to], most);
  const count = plus(seen, ite(isBack, fewer, negated(fewer)));
  return { ...asNumber(withBound(count, boundOf(from) + boundOf(to))), ...gapsInItems(list) };
};

export const addWorkingDays: CallEncoder = ({ numbers: [from, given], args: [, , holidays] }) => {
  const [list, amount] = [listIn(holidays), floorOf(given)];
  const off = daysOff(list);
  const isBack = lt(amount, ZERO);
  const back = ite(isBack, ONE, ZERO);
  const further = unseenDays(list, 'holidays passed', [from, amount], list.unseen);
  const wanted = plus(workingDaysTo(minus(from, back), off), back, amount, ite(isBack, negated(further), further));
  const passed = countTrue(off.map(({ day, counts }) => and(counts, lt(workingDaysTo(day, off), wanted))));
  const weekdaysBefore = plus(wanted, passed, number(-1));
  const reached = plus(weekdaysBefore, scaled(2, quotient(weekdaysBefore, 5)), number(-DAYS_SINCE_MONDAY));
  const term = ite(eq(amount, ZERO), from, reached);
  const { gap, fails } = gapsInItems(list);
  return { body: { kind: 'date', term }, gap, fails: or(fails, not(isWhole(given)), not(isMomentInRange(term, 1))) };
};
