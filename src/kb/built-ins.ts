/**
 * The built-in functions. To add one, give it an entry in `BUILT_INS` and in `BUILT_IN_HELP` here, and its formula in
 * `analysis/encoding/built-ins.ts`. The compiler asks for whichever of these is missing.
 */
import { listed } from '../util/wording.ts';
import {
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
import { computedDay, dayOf, unitsBetween } from './dates.ts';
import { NoValue } from './errors.ts';
import type { Arity } from './expressions.ts';
import { all, any, both, either, not } from './logic.ts';
import type { Expression, Type } from './model.ts';
import { ceiling, floor, formatNumber, modulo, negate, round, total } from './numbers.ts';
import { fold } from './text.ts';
import {
  ANY,
  BOOLEAN,
  DATE,
  DATETIME,
  MOMENT,
  NUMBER,
  ORDERED,
  optional,
  TEXT,
  TEXT_OR_LIST,
  WHOLE,
} from './value-types.ts';
import { isGap, mergeGaps, type RuntimeValue, type Value } from './values.ts';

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
      calculate: (...values) => best(values) as NonNullable<Value>,
      phrase: (...values) => `the ${values.length > 2 ? ofMany : ofTwo} of ${listed(values)}`,
    }),
  };
}

const rounding = (halves: 'away' | 'even', note: string) =>
  ofValues({
    takes: [NUMBER, optional(NUMBER)],
    gives: NUMBER,
    calculate: (number, places = 0) => round(number, places, halves),
    phrase: (number, places) => `${number} rounded${places ? ` to ${places} places` : ''}${note}`,
  });

const textTest = (method: 'includes' | 'startsWith' | 'endsWith', verb: string) =>
  ofValues({
    takes: [TEXT, TEXT],
    gives: BOOLEAN,
    calculate: (text, part) => fold(text)[method](fold(part)),
    phrase: (text, part) => `${text} ${verb} ${part}`,
  });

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
      loopPhrase: (loop, test) => `for at least one ${loop}, ${test}`,
    }),
  ),
  all: running(
    ofList({
      items: BOOLEAN,
      gives: BOOLEAN,
      summarise: (members) => all(members, ({ kept, value }) => either(not(kept), value)),
      phrase: (list) => `all of ${list} are yes`,
      loopPhrase: (loop, test) => `for every ${loop}, ${test}`,
    }),
  ),
  count: ofList({
    items: 'ignored',
    gives: NUMBER,
    summarise: (members) => unsettled(members) ?? members.length,
    extend: (soFar, { kept }) =>
      kept !== true ? mergeGaps(isGap(soFar) ? soFar : undefined, kept) : isGap(soFar) ? soFar : (soFar as number) + 1,
    phrase: (list) => `the number of ${list}`,
    loopPhrase: (loop) => `the count of each ${loop}`,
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

  position: ofItem({ gives: NUMBER, phrase: (item) => `the position of this ${item}` }),
  before: ofItem({ gives: (item) => ({ kind: 'list', item }), phrase: (item) => `those before this ${item}` }),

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
  round_even: rounding('even', ', halves to even'),

  length: ofValues({
    takes: [TEXT_OR_LIST],
    gives: NUMBER,
    calculate: (value) => (typeof value === 'string' ? [...value.normalize('NFC')] : value).length,
    phrase: (value) => `the length of ${value}`,
  }),
  contains: textTest('includes', 'contains'),
  starts_with: textTest('startsWith', 'starts with'),
  ends_with: textTest('endsWith', 'ends with'),
  format: ofValues({
    takes: [NUMBER, NUMBER],
    gives: TEXT,
    calculate: formatNumber,
    phrase: (number, places) => `${number} written with ${places} places`,
  }),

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
  position: ['item', 'Where the item of a `for each` stands, counted from 1 in the order of its block.'],
  before: ['item', 'The items that stand ahead of the item of a `for each`.'],
  abs: ['number', 'A number without its sign.'],
  floor: ['number', 'A number rounded down to a whole one.'],
  ceiling: ['number', 'A number rounded up to a whole one.'],
  mod: ['number, divisor', 'What is left after dividing.'],
  round: ['number, places', 'A number rounded, with halves away from zero.'],
  round_even: ['number, places', 'A number rounded, with halves to the even digit.'],
  length: ['text', 'How many characters a text has.'],
  contains: ['text, part', 'Whether a text holds another, whatever their letter case.'],
  starts_with: ['text, part', 'Whether a text starts with another.'],
  ends_with: ['text, part', 'Whether a text ends with another.'],
  format: ['number, places', 'A number as a text, with this many decimal places.'],
  year: ['date', 'The year of a date.'],
  month: ['date', 'The month of a date, from 1 to 12.'],
  day: ['date', 'The day of the month.'],
  date: ['year, month, day', 'The date with this year, month and day.'],
  hours_between: ['from, to', 'The whole hours from one instant to another.'],
  days_between: ['from, to', 'The whole days from one date to another.'],
  months_between: ['from, to', 'The whole months from one date to another.'],
  years_between: ['from, to', 'The whole years from one date to another, as for an age.'],
};

export type BuiltIn = keyof typeof BUILT_INS;

export const isBuiltIn = (name: string): name is BuiltIn => Object.hasOwn(BUILT_INS, name);

export const formsOf = (name: BuiltIn): { values?: ValuesForm; list?: ListForm; item?: ItemForm } => BUILT_INS[name];

export function arityOf(name: BuiltIn): Arity {
  const { values, list } = formsOf(name);
  if (!values) return [1, 1];
  const { takes, repeats } = values;
  return [list ? 1 : takes.filter(({ isOptional }) => !isOptional).length, repeats ? Infinity : takes.length];
}

/** The form that a call uses. The type checker and the loader have refused an unknown name and a wrong count. */
export function formOf({ name, args }: { name: string; args: readonly unknown[] }): ValuesForm | ListForm | ItemForm {
  const { values, list, item } = formsOf(name as BuiltIn);
  return item ?? (list && args.length === 1 ? list : (values as ValuesForm));
}

/** For `before(line)` or `position(line)`, the name `line`. `functions` are those that hide a built-in one. */
export function itemAskedAbout(part: Expression, functions: ReadonlyMap<string, unknown>): string | undefined {
  if (part.kind !== 'call' || functions.has(part.name) || !isBuiltIn(part.name)) return undefined;
  const [item] = part.args;
  return formsOf(part.name).item && item?.kind === 'local' ? item.name : undefined;
}
