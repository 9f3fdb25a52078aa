/**
 * The built-in functions. To add one, give it an entry in `BUILT_INS` and in `BUILT_IN_HELP` here, and its formula in
 * `analysis/encoding/built-ins.ts`. The compiler asks for whichever of these is missing.
 */
import { listed } from '../util/wording.ts';
import {
  comparing,
  type ItemForm,
  type ListForm,
  ofEveryItem,
  ofItem,
  ofList,
  ofValues,
  running,
  unsettled,
  type ValuesForm,
} from './built-in-forms.ts';
import { order } from './calculations.ts';
import { computedDay, Day, dayOf, unitsBetween } from './dates.ts';
import { NoValue } from './errors.ts';
import { isExact, itemTypeOf } from './exact-text.ts';
import type { Arity } from './expressions.ts';
import { withCommas } from './limits.ts';
import { distinct, flatten, numbersBetween } from './list-functions.ts';
import { all, any, both, either, not } from './logic.ts';
import type { Expression, Type } from './model.ts';
import { ceiling, floor, formatNumber, modulo, negate, round, total } from './numbers.ts';
import { matches } from './patterns.ts';
import { printValue } from './print.ts';
import { fold } from './text.ts';
import { charactersOf, joinTexts, numberWritten } from './text-functions.ts';
import { localMinutes } from './time-zones.ts';
import {
  ANY,
  ANY_WHOLE,
  BOOLEAN,
  COUNT,
  DATE,
  DATETIME,
  LIST,
  listOf,
  MOMENT,
  NUMBER,
  ORDERED,
  optional,
  PATTERN,
  POSITION,
  SINGLE,
  TEXT,
  TEXT_OR_LIST,
  type ValueType,
  WHOLE,
  ZONE,
} from './value-types.ts';
import { gapIn, isGap, mergeAll, mergeGaps, type RuntimeValue } from './values.ts';
import { addWorkingDays, weekdayOf, workingDaysBetween } from './working-days.ts';

/** What a function gives if it picks one item of its list, and so is none just when the list is empty. */
export const itemOrNone = (item: Type): Type => ({ ...item, optional: true });

/** `min` and `max` take either one list or several values. */
function extreme(sign: 1 | -1, ofTwo: string, ofMany: string) {
  const best = (values: RuntimeValue[]) =>
    values.reduce((soFar, next) => (order(next, soFar) * sign > 0 ? next : soFar));
  return {
    ...running(
      ofEveryItem({
        items: ORDERED,
        gives: itemOrNone,
        calculate: (items) => (items.length === 0 ? null : best(items)),
        phrase: (list) => `the ${ofMany} of ${list}`,
      }),
    ),
    ...ofValues({
      takes: [ORDERED, ORDERED],
      repeats: true,
      gives: (type) => type,
      calculate: (...values) => best(values),
      phrase: (...values) => `the ${values.length > 2 ? ofMany : ofTwo} of ${listed(values)}`,
    }),
  };
}

const placesInWords = (places: string): string => `${places} decimal ${places === '1' ? 'place' : 'places'}`;

const rounding = (halves: 'away' | 'even', note: string) =>
  ofValues({
    takes: [NUMBER, optional(NUMBER)],
    gives: NUMBER,
    calculate: (number, places = 0) => round(number, places, halves),
    phrase: (number, places) => {
      const isTens = /^-[1-9]$/.test(places ?? '');
      const to = isTens ? `the nearest ${withCommas(10 ** -Number(places))}` : places && placesInWords(places);
      return `${number} rounded to ${to ?? 'a whole number'}${note}`;
    },
  });

const textTest = (method: 'includes' | 'startsWith' | 'endsWith', verb: string, preposition = '') =>
  comparing((exact) =>
    ofValues({
      takes: [TEXT, TEXT],
      gives: BOOLEAN,
      calculate: (text, part) =>
        fold(text)[method](fold(part)) && (!exact || text.normalize('NFC')[method](part.normalize('NFC'))),
      phrase: (text, part) => `${text} ${verb}s${preposition} ${part}`,
      denial: (text, part) => `${text} does not ${verb}${preposition} ${part}`,
    }),
  );

/** A text that is made from exact text is exact too. */
const textLike = (type: Type | undefined): Type => (isExact(type) ? { kind: 'text', exact: true } : TEXT.type);

const changedText = (calculate: (text: string) => string, words: string) =>
  ofValues({ takes: [TEXT], gives: textLike, copiesValues: true, calculate, phrase: (text) => `${text} ${words}` });

const lengthOf = (value: RuntimeValue | undefined): number =>
  typeof value === 'string' || Array.isArray(value) ? value.length : 0;

const onTheClock = <Result extends RuntimeValue>(
  part: string,
  gives: ValueType<Result, Type>,
  fromMinutes: (minutes: number) => Result,
) =>
  ofValues({
    takes: [DATETIME, ZONE],
    gives,
    steps: () => 10,
    calculate: (instant, zone) => fromMinutes(localMinutes(instant, zone)),
    phrase: (instant, zone) => `the ${part} of ${instant} in the time zone ${zone}`,
  });

const HOLIDAYS = listOf(DATE);

const skipping = (holidays: string): string =>
  holidays === 'an empty list' ? '' : ` (not counting ${holidays.replace(/^\(([^()]*)\)$/, '$1')})`;

const datePart = (part: 'year' | 'month' | 'day') =>
  ofValues({
    takes: [MOMENT],
    gives: NUMBER,
    calculate: (date) => dayOf(date).parts[part],
    phrase: (date) => `the ${part} of ${date}`,
  });

const wholeUnits = (unit: 'hours' | 'days' | 'months' | 'years', type: typeof MOMENT | typeof DATETIME) =>
  ofValues({
    takes: [type, type],
    gives: NUMBER,
    calculate: (from, to) => unitsBetween(from, to, unit),
    phrase: (from, to) => `the whole ${unit} from ${from} to ${to}`,
  });

export const BUILT_INS = {
  any: running(
    ofList({
      items: BOOLEAN,
      gives: BOOLEAN,
      summarise: (members) => any(members, ({ kept, value }) => both(kept, value)),
      phrase: (list) => `any of ${list} is yes`,
      loopWords: ['for at least one', 'for no'],
    }),
  ),
  all: running(
    ofList({
      items: BOOLEAN,
      gives: BOOLEAN,
      summarise: (members) => all(members, ({ kept, value }) => either(not(kept), value)),
      phrase: (list) => `all of ${list} are yes`,
      loopWords: ['for every', 'not for every'],
    }),
  ),
  count: ofList({
    items: 'ignored',
    gives: NUMBER,
    summarise: (members) => unsettled(members) ?? members.length,
    extend: (soFar, { kept }) =>
      kept !== true ? mergeGaps(isGap(soFar) ? soFar : undefined, kept) : isGap(soFar) ? soFar : (soFar as number) + 1,
    phrase: (list) => `the number of ${list}`,
  }),
  sum: running(
    ofEveryItem({ items: NUMBER, gives: NUMBER, calculate: total, phrase: (list) => `the total of ${list}` }),
  ),
  first: ofList({
    items: ANY,
    gives: itemOrNone,
    summarise(members) {
      const sure = members.findIndex(({ kept }) => kept === true);
      return unsettled(sure < 0 ? members : members.slice(0, sure)) ?? members[sure]?.value ?? null;
    },
    phrase: (list) => `the first of ${list}`,
  }),
  min: extreme(-1, 'lower', 'lowest'),
  max: extreme(1, 'higher', 'highest'),
  item: ofValues({
    takes: [LIST, POSITION],
    gives: (list) => itemOrNone(itemTypeOf(list) ?? { kind: 'open' }),
    isLookup: true,
    calculate: (items, position) => items[position - 1] ?? null,
    phrase: (list, position) => `item ${position} of ${list}`,
  }),
  distinct: comparing((exact) =>
    ofList({
      items: ANY,
      gives: (item) => ({ kind: 'list', item }),
      comparesItems: true,
      summarise(members) {
        const values = members.map(({ value }) => value);
        return mergeAll([unsettled(members), gapIn(values)]) ?? distinct(values, exact);
      },
      phrase: (list) => `the different ones among ${list}`,
    }),
  ),
  flatten: ofEveryItem({
    items: LIST,
    gives: (list) => list,
    calculate: flatten,
    phrase: (lists) => `all the items in ${lists}`,
  }),
  numbers: ofValues({
    takes: [ANY_WHOLE, ANY_WHOLE],
    gives: listOf(NUMBER),
    buildsResult: true,
    calculate: numbersBetween,
    phrase: (from, to) => `the whole numbers from ${from} to ${to}`,
  }),

  position: ofItem({ gives: NUMBER, phrase: (item) => `the position of this ${item}` }),
  before: ofItem({ gives: (item) => ({ kind: 'list', item }), phrase: (item) => `the items before this ${item}` }),

  abs: ofValues({
    takes: [NUMBER],
    gives: NUMBER,
    calculate: (number) => (order(number, 0) < 0 ? negate(number) : number),
    phrase: (number) => `${number} without its sign`,
  }),
  floor: ofValues({ takes: [NUMBER], gives: NUMBER, calculate: floor, phrase: (number) => `${number} rounded down` }),
  ceiling: ofValues({ takes: [NUMBER], gives: NUMBER, calculate: ceiling, phrase: (number) => `${number} rounded up` }),
  mod: ofValues({
    takes: [NUMBER, NUMBER],
    gives: NUMBER,
    calculate: modulo,
    phrase: (number, divisor) => `the remainder of ${number} ÷ ${divisor}`,
  }),
  round: rounding('away', ''),
  round_even: rounding('even', ' (halves to even)'),

  length: ofValues({
    takes: [TEXT_OR_LIST],
    gives: NUMBER,
    calculate: (value) => (typeof value === 'string' ? charactersOf(value) : value).length,
    phrase: (value) => `the length of ${value}`,
  }),
  contains: textTest('includes', 'contain'),
  starts_with: textTest('startsWith', 'start', ' with'),
  ends_with: textTest('endsWith', 'end', ' with'),
  format: ofValues({
    takes: [NUMBER, NUMBER],
    gives: TEXT,
    calculate: formatNumber,
    phrase: (number, places) => `${number} written with ${placesInWords(places)}`,
  }),
  join: ofValues({
    takes: [listOf(TEXT), TEXT],
    gives: (list) => textLike(itemTypeOf(list)),
    buildsResult: true,
    calculate: joinTexts,
    phrase: (texts, between) => `${texts} joined with ${between}`,
  }),
  substring: ofValues({
    takes: [TEXT, POSITION, COUNT],
    gives: textLike,
    copiesValues: true,
    calculate: (text, from, count) =>
      charactersOf(text)
        .slice(from - 1, from - 1 + count)
        .join(''),
    phrase: (text, from, count) =>
      `${count} ${count === '1' ? 'character' : 'characters'} of ${text} from position ${from}`,
  }),
  upper: changedText(fold, 'in capital letters'),
  lower: changedText((text) => text.toLowerCase().normalize('NFC'), 'in small letters'),
  trim: changedText((text) => text.trim(), 'without spaces at its ends'),
  text: ofValues({
    takes: [SINGLE],
    gives: textLike,
    buildsResult: true,
    calculate: (value) => (typeof value === 'string' ? value : printValue(value)),
    phrase: (value) => `${value} as a text`,
  }),
  number: ofValues({ takes: [TEXT], gives: NUMBER, calculate: numberWritten, phrase: (text) => `${text} as a number` }),
  matches: comparing((exact) =>
    ofValues({
      takes: [TEXT, PATTERN],
      gives: BOOLEAN,
      steps: ([text, pattern]) => (lengthOf(text) + lengthOf(pattern)) / 4 + (lengthOf(text) * lengthOf(pattern)) / 32,
      calculate: (text, pattern) => matches(text, pattern) && (!exact || matches(text, pattern, true)),
      phrase: (text, pattern) => `${text} fits the pattern ${pattern}`,
      denial: (text, pattern) => `${text} does not fit the pattern ${pattern}`,
    }),
  ),

  year: datePart('year'),
  month: datePart('month'),
  day: datePart('day'),
  date: ofValues({
    takes: [WHOLE, WHOLE, WHOLE],
    gives: DATE,
    calculate(year, month, day) {
      const date = computedDay(year, month, day);
      if (!date) throw new NoValue(`the calendar has no day ${day} in month ${month} of ${year}`);
      return date;
    },
    phrase: (year, month, day) => `day ${day} of month ${month} of ${year}`,
  }),
  hours_between: wholeUnits('hours', DATETIME),
  days_between: wholeUnits('days', MOMENT),
  months_between: wholeUnits('months', MOMENT),
  years_between: wholeUnits('years', MOMENT),
  weekday: ofValues({
    takes: [MOMENT],
    gives: NUMBER,
    calculate: (date) => weekdayOf(dayOf(date).count),
    phrase: (date) => `the weekday of ${date} (1 for Monday)`,
  }),
  add_working_days: ofValues({
    takes: [DATE, WHOLE, HOLIDAYS],
    gives: DATE,
    steps: ([, , holidays]) => lengthOf(holidays) / 4,
    calculate: addWorkingDays,
    phrase: (date, days, holidays) =>
      `${days.replace(/^-/, '')} working ${/^-?1$/.test(days) ? 'day' : 'days'} ${days.startsWith('-') ? 'before' : 'after'} ${date}${skipping(holidays)}`,
  }),
  working_days_between: ofValues({
    takes: [DATE, DATE, HOLIDAYS],
    gives: NUMBER,
    steps: ([, , holidays]) => lengthOf(holidays) / 4,
    calculate: workingDaysBetween,
    phrase: (from, to, holidays) => `the working days from ${from} to ${to}${skipping(holidays)}`,
  }),
  local_date: onTheClock('date', DATE, (minutes) => new Day(Math.floor(minutes / 1440))),
  hour: onTheClock('hour', NUMBER, (minutes) => modulo(Math.floor(minutes / 60), 24)),
  minute: onTheClock('minute', NUMBER, (minutes) => modulo(minutes, 60)),
};

/** What the editor shows. It is a table of its own so that the bundler can leave it out of the runtime. */
export const BUILT_IN_HELP: Record<BuiltIn, [parameters: string, about: string]> = {
  any: ['tests', 'Whether at least one test passes.'],
  all: ['tests', 'Whether every test passes.'],
  count: ['list', 'How many items a list has.'],
  sum: ['numbers', 'The numbers of a list added up.'],
  first: ['list', 'The first item of a list, or none if it is empty.'],
  min: ['a, b', 'The lowest of several values, or of a list.'],
  max: ['a, b', 'The highest of several values, or of a list.'],
  item: ['list, position', 'The item at this position, counted from 1, or none past the end of the list.'],
  distinct: ['list', 'A list without its repeats. The first of equal items is kept.'],
  flatten: ['lists', 'The items of several lists, in one list.'],
  numbers: ['from, to', 'The whole numbers from one to another, with both ends.'],
  position: ['item', 'Where the item of a `for each` stands, counted from 1 in the order of its block.'],
  before: ['item', 'The items that stand ahead of the item of a `for each`.'],
  abs: ['number', 'A number without its sign.'],
  floor: ['number', 'A number rounded down to a whole one.'],
  ceiling: ['number', 'A number rounded up to a whole one.'],
  mod: ['number, divisor', 'What is left after dividing.'],
  round: ['number, places', 'A number rounded, with halves away from zero.'],
  round_even: ['number, places', 'A number rounded, with halves to the even digit.'],
  length: ['text', 'How many characters a text has.'],
  contains: ['text, part', 'Whether a text holds another. Letter case counts only for exact text.'],
  starts_with: ['text, part', 'Whether a text starts with another.'],
  ends_with: ['text, part', 'Whether a text ends with another.'],
  format: ['number, places', 'A number as a text, with this many decimal places.'],
  join: ['texts, between', 'The texts of a list as one text, with this between them.'],
  substring: ['text, from, count', 'This many characters of a text, from a position that is counted from 1.'],
  upper: ['text', 'A text in capital letters.'],
  lower: ['text', 'A text in small letters.'],
  trim: ['text', 'A text without the spaces at its start and end.'],
  text: ['value', 'A number, a date, true or false as a text.'],
  number: ['text', 'The number that a text such as "-12.5" stands for. Any other text fails.'],
  matches: [
    'text, pattern',
    'Whether a whole text fits a pattern, in which # is a digit, @ a letter, ? any character and * any run.',
  ],
  year: ['date', 'The year of a date.'],
  month: ['date', 'The month of a date, from 1 to 12.'],
  day: ['date', 'The day of the month.'],
  date: ['year, month, day', 'The date with this year, month and day.'],
  hours_between: ['from, to', 'The whole hours from one instant to another.'],
  days_between: ['from, to', 'The whole days from one date to another.'],
  months_between: ['from, to', 'The whole months from one date to another.'],
  years_between: ['from, to', 'The whole years from one date to another, as for an age.'],
  weekday: ['date', 'The day of the week, from 1 for Monday to 7 for Sunday.'],
  add_working_days: [
    'date, days, holidays',
    'The date this many working days later. They are Monday to Friday, without the holidays in the list.',
  ],
  working_days_between: [
    'from, to, holidays',
    'The working days after one date, up to and including another. Write [] for no holidays.',
  ],
  local_date: ['instant, zone', 'The date at an instant, in a time zone such as "Europe/Berlin" or "+10:00".'],
  hour: ['instant, zone', 'The hour from 0 to 23, in a time zone such as "Europe/Berlin" or "+10:00".'],
  minute: ['instant, zone', 'The minute from 0 to 59, in a time zone such as "Europe/Berlin" or "+10:00".'],
};

export type BuiltIn = keyof typeof BUILT_INS;

export const isBuiltIn = (name: string): name is BuiltIn => Object.hasOwn(BUILT_INS, name);

interface Forms {
  values?: ValuesForm;
  list?: ListForm;
  item?: ItemForm;
  forExactText?: (exact: Type) => Forms;
}

export const formsOf = (name: BuiltIn): Forms => BUILT_INS[name];

export function arityOf(name: BuiltIn): Arity {
  const { values, list } = formsOf(name);
  if (!values) return [1, 1];
  const { takes, repeats } = values;
  return [list ? 1 : takes.filter(({ isOptional }) => !isOptional).length, repeats ? Infinity : takes.length];
}

/** The form that a call uses. The type checker and the loader have refused an unknown name and a wrong count. */
export function formOf({
  name,
  args,
  exact,
}: {
  name: string;
  args: readonly unknown[];
  exact?: Type;
}): ValuesForm | ListForm | ItemForm {
  const forms = formsOf(name as BuiltIn);
  const { values, list, item } = (exact && forms.forExactText?.(exact)) || forms;
  return item ?? (list && args.length === 1 ? list : (values as ValuesForm));
}

/** For `before(line)` or `position(line)`, the name `line`. `functions` are those that hide a built-in one. */
export function itemAskedAbout(part: Expression, functions: ReadonlyMap<string, unknown>): string | undefined {
  if (part.kind !== 'call' || functions.has(part.name) || !isBuiltIn(part.name)) return undefined;
  const [item] = part.args;
  return formsOf(part.name).item && item?.kind === 'local' ? item.name : undefined;
}
