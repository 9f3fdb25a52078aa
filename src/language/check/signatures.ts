import type { BuiltIn } from '../../kb/expressions.ts';
import type { Type } from '../../kb/model.ts';
import { BOOLEAN, DATE, DATETIME, NUMBER, TEXT } from './types.ts';

/** `moment` is a date or a date and time. */
export interface Signature {
  takes: (Type | 'moment')[];
  gives: Type;
}

const numeric: Signature = { takes: [NUMBER, NUMBER], gives: NUMBER };
const textTest: Signature = { takes: [TEXT, TEXT], gives: BOOLEAN };
const calendar: Signature = { takes: ['moment', 'moment'], gives: NUMBER };

/** The functions that are missing here take more than one kind of value, and are checked one by one. */
export const SIGNATURES: Record<Exclude<BuiltIn, 'count' | 'first' | 'min' | 'max' | 'length'>, Signature> = {
  any: { takes: [{ kind: 'list', item: BOOLEAN }], gives: BOOLEAN },
  all: { takes: [{ kind: 'list', item: BOOLEAN }], gives: BOOLEAN },
  sum: { takes: [{ kind: 'list', item: NUMBER }], gives: NUMBER },
  abs: numeric,
  floor: numeric,
  ceiling: numeric,
  mod: numeric,
  round: numeric,
  round_even: numeric,
  contains: textTest,
  starts_with: textTest,
  ends_with: textTest,
  format: { takes: [NUMBER, NUMBER], gives: TEXT },
  year: calendar,
  month: calendar,
  day: calendar,
  date: { takes: [NUMBER, NUMBER, NUMBER], gives: DATE },
  hours_between: { takes: [DATETIME, DATETIME], gives: NUMBER },
  days_between: calendar,
  months_between: calendar,
  years_between: calendar,
};
