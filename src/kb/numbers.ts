import { Decimal } from 'decimal.js';
import { NoValue } from './errors.ts';

/**
 * A decimal number. A JavaScript number stands for the decimal that it prints as, which makes
 * comparing two of them exact; a Decimal is used only when no JavaScript number prints that way.
 */
export type Num = number | Decimal;

const Rounded = Decimal.clone({
  defaults: true,
  precision: 34,
  rounding: Decimal.ROUND_HALF_EVEN,
  modulo: Decimal.ROUND_FLOOR,
});
const Unrounded = Decimal.clone({ defaults: true, precision: 1000 });

// Within these bounds every number also has a nearest JavaScript number to hand to callers.
const MAX_EXPONENT = 307;
const MAX_PLACES = 100;
const DECIMAL_TEXT = /^-?\d+(\.\d+)?([eE][+-]?\d+)?$/;

export const isNum = (value: unknown): value is Num => typeof value === 'number' || value instanceof Decimal;

function settle(result: Decimal): Num {
  if (result.isNaN()) throw new NoValue('the result is not a number');
  if (result.isZero()) return 0;
  if (!result.isFinite() || result.e > MAX_EXPONENT) throw new NoValue('the result is too large');
  if (result.e < -MAX_EXPONENT) throw new NoValue('the result is too close to zero');
  const nearest = result.toNumber();
  return result.sd() <= 15 || result.eq(nearest) ? nearest : result;
}

/** The exact number, or undefined when the text is not a number or is out of range. */
export function parseNumber(text: string): Num | undefined {
  if (!DECIMAL_TEXT.test(text)) return undefined;
  if (text.length <= 15 && !/e/i.test(text)) return Number(text) + 0;
  const exact = new Rounded(text);
  const underflowed = exact.isZero() && /^[^eE]*[1-9]/.test(text);
  return underflowed || !exact.isFinite() || Math.abs(exact.e) > MAX_EXPONENT ? undefined : settle(exact);
}

/** Every digit, and never an exponent. */
export function numberText(value: Num): string {
  const text = String(value);
  return text.includes('e') ? new Rounded(value).toFixed() : text;
}

export function compareNumbers(a: Num, b: Num): number {
  if (typeof a === 'number' && typeof b === 'number') return a < b ? -1 : a > b ? 1 : 0;
  return new Rounded(a).cmp(b);
}

export const isWhole = (value: Num): boolean =>
  typeof value === 'number' ? Number.isInteger(value) : value.isInteger();

const isSmallWhole = (value: Num): value is number => Number.isSafeInteger(value);

export function add(a: Num, b: Num): Num {
  if (isSmallWhole(a) && isSmallWhole(b) && isSmallWhole(a + b)) return a + b;
  return settle(Rounded.add(a, b));
}

export const negate = (value: Num): Num => (typeof value === 'number' ? 0 - value : value.neg());

export const subtract = (a: Num, b: Num): Num => add(a, negate(b));

export function multiply(a: Num, b: Num): Num {
  if (isSmallWhole(a) && isSmallWhole(b) && isSmallWhole(a * b)) return a * b + 0;
  return settle(Rounded.mul(a, b));
}

export function divide(a: Num, b: Num): Num {
  if (b === 0) throw new NoValue('division by zero');
  return settle(Rounded.div(a, b));
}

export function modulo(a: Num, b: Num): Num {
  if (b === 0) throw new NoValue('division by zero');
  return settle(Rounded.mod(a, b));
}

export function power(base: Num, exponent: Num): Num {
  if (base === 0 && compareNumbers(exponent, 0) < 0) throw new NoValue('division by zero');
  if (compareNumbers(base, 0) < 0 && !isWhole(exponent)) {
    throw new NoValue('a negative number has no fractional power');
  }
  const result = Rounded.pow(base, exponent);
  if (result.isZero() && base !== 0) throw new NoValue('the result is too close to zero');
  return settle(result);
}

/** Rounds once, at the end, so that the order of the amounts cannot change the total. */
export function total(amounts: readonly Num[]): Num {
  let sum: Num = 0;
  for (const amount of amounts) {
    if (isSmallWhole(sum) && isSmallWhole(amount) && isSmallWhole(sum + amount)) sum += amount;
    else sum = Unrounded.add(sum, amount);
  }
  return typeof sum === 'number' ? sum : settle(new Rounded(sum).toSignificantDigits());
}

export const floor = (value: Num): Num => settle(Rounded.floor(value));
export const ceiling = (value: Num): Num => settle(Rounded.ceil(value));

function checkedPlaces(places: Num): number {
  if (isSmallWhole(places) && Math.abs(places) <= MAX_PLACES) return places;
  throw new NoValue(`decimal places must be a whole number from -${MAX_PLACES} to ${MAX_PLACES}`);
}

export function round(value: Num, places: Num, halves: 'away' | 'even'): Num {
  const mode = halves === 'away' ? Decimal.ROUND_HALF_UP : Decimal.ROUND_HALF_EVEN;
  return settle(new Rounded(value).toNearest(`1e${-checkedPlaces(places)}`, mode));
}

export const formatNumber = (value: Num, places: Num): string =>
  new Rounded(round(value, places, 'away')).toFixed(Math.max(0, checkedPlaces(places)));
