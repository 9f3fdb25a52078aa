/** For a control that shows the currency or the percent sign itself. Read what is typed in it with `showsSign`. */
import { digitsOf } from '../../../src/data/values/marked-numbers.ts';
import { unmistakable } from '../../../src/data/values/written-number.ts';
import { percentDigits, signOf } from '../../../src/kb/amounts.ts';
import type { Json } from '../../../src/kb/json.ts';
import { markOf } from '../../../src/kb/marks.ts';
import type { Type } from '../../../src/kb/model.ts';

/** What stands before and after the control: `€` or `CHF` for money in a currency, and `%` for a percentage. */
export function signsOf(type: Type): { before?: string; after?: string } {
  const { unit, currency } = markOf(type);
  return unit === 'percent' ? { after: '%' } : currency ? { before: signOf(currency) } : {};
}

/** A number as it stands in such a control, so `20` for the percentage 0.2. Undefined for any other value. */
export function textBesideSign(value: Json, type: Type): string | undefined {
  const digits = digitsOf(value);
  return digits && unmistakable(markOf(type).unit === 'percent' ? percentDigits(digits) : digits);
}
