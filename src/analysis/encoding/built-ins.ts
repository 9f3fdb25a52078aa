/** The solver's half of `kb/built-ins.ts`: a formula for each built-in function. */
import { BUILT_INS, type BuiltIn } from '../../kb/built-ins.ts';
import { absolute, dividedBy, floorOf, isWhole, minus, negated, times } from '../solver/arithmetic.ts';
import { allOf, and, apply, eq, not, opaque, type Term, ZERO } from '../solver/terms.ts';
import { asNumber, computed } from './calculations.ts';
import { civilOf, dateFrom, dayIn, unitsBetween } from './calendar.ts';
import type { CallEncoder, EncodedResult } from './encoded-call.ts';
import { distinctOf, flattened, itemAt, numbersBetween } from './list-functions.ts';
import { allPass, anyPasses, countOf, extremeOf, firstOf, type LoopEncoder, ofEveryItem, sumOfItems } from './lists.ts';
import { approximately, extreme, isValidPlaces, rounded } from './numbers.ts';
import { matches } from './patterns.ts';
import type { Scalar } from './symbolic.ts';
import { asText, inCase, joinedTexts, numberWritten, substring, trimmed } from './text-functions.ts';
import { lengthOfText, withSameCase } from './texts.ts';
import { localDate, localHour, localMinute } from './time-zones.ts';
import { lengthOf } from './unseen.ts';
import { addWorkingDays, weekdayOf, workingDaysBetween } from './working-days.ts';

/** The names of the functions that have this form. */
type NamesWith<Form extends 'values' | 'list'> = {
  [Name in BuiltIn]: Form extends keyof (typeof BUILT_INS)[Name] ? Name : never;
}[BuiltIn];

const asBoolean = (term: Term): EncodedResult => ({ body: { kind: 'boolean', term } });

const extremeValue =
  (name: 'min' | 'max'): CallEncoder =>
  ({ args: [first], numbers }) => ({
    body: { ...(first.body as Scalar), term: numbers.reduce((best, next) => extreme(name, best, next)) },
  });

const rounding =
  (name: 'round' | 'round_even'): CallEncoder =>
  ({ numbers: [value, places = ZERO], source }) =>
    computed(rounded(value, places, name, source()), source, not(isValidPlaces(places)));

const textTest =
  (name: 'contains' | 'prefixof' | 'suffixof'): CallEncoder =>
  (call) => {
    const [text, part] = call.texts;
    const inAnyCase = apply(
      'Bool',
      `str.${name}`,
      name === 'contains' ? [text.term, part.term] : [part.term, text.term],
    );
    return asBoolean(withSameCase(inAnyCase, name, call, part.options && [...part.options]));
  };

/** A formula is only asked for where the values are all known and not none. It says in `fails` when there is no result. */
export const CALL_ENCODERS: Record<NamesWith<'values'>, CallEncoder> = {
  min: extremeValue('min'),
  max: extremeValue('max'),
  item: itemAt,
  numbers: numbersBetween,

  abs: ({ numbers: [value] }) => asNumber(absolute(value)),
  floor: ({ numbers: [value] }) => asNumber(floorOf(value)),
  ceiling: ({ numbers: [value] }) => asNumber(negated(floorOf(negated(value)))),
  mod: ({ numbers: [a, b], source }) => computed(minus(a, times(b, floorOf(dividedBy(a, b)))), source, eq(b, ZERO)),
  round: rounding('round'),
  round_even: rounding('round_even'),

  length: ({ args: [{ body }], texts: [text], source }) =>
    asNumber(body.kind === 'list' ? lengthOf(body) : lengthOfText(text, source())),
  contains: textTest('contains'),
  starts_with: textTest('prefixof'),
  ends_with: textTest('suffixof'),
  // The solver cannot write digits. To it the result is opaque, and the engine supplies it for each example.
  format({ numbers: [value, places], source }) {
    const args = [rounded(value, places, 'round', source()), places];
    const term = opaque('Text', 'format', args, approximately(BUILT_INS.format.values, source()));
    return { body: { kind: 'text', term, spelling: ZERO }, fails: not(isValidPlaces(places)) };
  },
  join: joinedTexts,
  substring,
  upper: inCase('upper'),
  lower: inCase('lower'),
  trim: trimmed,
  text: asText,
  number: numberWritten,
  matches,

  year: ({ moments: [date] }) => asNumber(civilOf(dayIn(date)).year),
  month: ({ moments: [date] }) => asNumber(civilOf(dayIn(date)).month),
  day: ({ moments: [date] }) => asNumber(civilOf(dayIn(date)).day),
  date({ numbers: [year, month, day] }) {
    const { count, exists } = dateFrom(floorOf(year), floorOf(month), floorOf(day));
    return { body: { kind: 'date', term: count }, fails: not(and(exists, allOf([year, month, day].map(isWhole)))) };
  },
  hours_between: ({ moments: [from, to] }) => asNumber(unitsBetween(from, to, 'hours')),
  days_between: ({ moments: [from, to] }) => asNumber(unitsBetween(from, to, 'days')),
  months_between: ({ moments: [from, to] }) => asNumber(unitsBetween(from, to, 'months')),
  years_between: ({ moments: [from, to] }) => asNumber(unitsBetween(from, to, 'years')),
  weekday: ({ moments: [date] }) => asNumber(weekdayOf(dayIn(date))),
  add_working_days: addWorkingDays,
  working_days_between: workingDaysBetween,
  local_date: localDate,
  hour: localHour,
  minute: localMinute,
};

export const LOOP_ENCODERS: Record<NamesWith<'list'>, LoopEncoder> = {
  any: anyPasses,
  all: allPass,
  count: countOf,
  sum: ofEveryItem(sumOfItems),
  first: firstOf,
  min: ofEveryItem(extremeOf('min')),
  max: ofEveryItem(extremeOf('max')),
  distinct: distinctOf,
  flatten: flattened,
};
