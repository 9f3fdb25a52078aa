/** Exact decimal arithmetic. Short decimals take a quick path in JavaScript numbers, and all others become fractions. */
import { Decimal } from 'decimal.js';
import { BigNumber, bigSum, exactly, fractionOf, type Num, parseFraction, resultFrom } from './big-numbers.ts';
import { NoValue } from './errors.ts';
import { Fraction, tenTo } from './fractions.ts';
import { MAX_EXPONENT, MAX_NUMBER_LENGTH, withCommas } from './limits.ts';

export type { Num };

const MAX_PLACES = 100;
const DECIMAL_TEXT = /^-?\d+(\.\d+)?([eE][+-]?\d+)?$/;

export const NUMBER_RANGE = `numbers reach from 1e-307 to below 1e308, and have at most ${withCommas(MAX_NUMBER_LENGTH)} digits`;

export const isNum = (value: unknown): value is Num => typeof value === 'number' || value instanceof BigNumber;

/** The exact number, or undefined when the text is not a number or is out of range. */
export function parseNumber(text: string): Num | undefined {
  if (text.length > MAX_NUMBER_LENGTH || !DECIMAL_TEXT.test(text)) return undefined;
  if (text.length <= 15 && !/e/i.test(text)) return Number(text) + 0;
  const exact = new Decimal(text);
  const underflowed = exact.isZero() && /^[^eE]*[1-9]/.test(text);
  if (underflowed || !exact.isFinite() || Math.abs(exact.e) > MAX_EXPONENT) return undefined;
  const nearest = exact.toNumber() + 0;
  return exact.eq(nearest) ? nearest : new BigNumber(parseFraction(text), false, exact.toFixed());
}

/** The number as it leaves the engine: a worked-out one to 34 digits, a given one whole, and never with an exponent. */
export function numberText(value: Num): string {
  const text = String(value);
  return text.includes('e') ? new Decimal(text).toFixed() : text;
}

/** The number that a caller gets, to compare with what a caller expects. */
export const asResult = (value: Num): Num =>
  typeof value === 'number' ? value : exactly(parseFraction(numberText(value)));

/** False for a number that `numberText` has to round, such as a third. */
export const printsExactly = (value: Num): boolean =>
  typeof value === 'number' || (!value.isRounded && compareNumbers(asResult(value), value) === 0);

export function compareNumbers(a: Num, b: Num): number {
  if (typeof a === 'number' && typeof b === 'number') return a < b ? -1 : a > b ? 1 : 0;
  return fractionOf(a).compare(fractionOf(b));
}

export const isWhole = (value: Num): boolean =>
  typeof value === 'number' ? Number.isInteger(value) : value.value.denominator === 1n;

const isSmallWhole = (value: Num): value is number => Number.isSafeInteger(value);

const TENS = Array.from({ length: 17 }, (_, power) => Number(`1e${power}`));
const MAX_FAST_PLACES = 8;

/** A decimal of up to 15 digits survives conversion to a double, so it can be calculated with as a scaled whole number. */
const isShort = (whole: number): boolean => Math.abs(whole) < 1e15;

const shifted = (value: number, places: number): number => Math.round(value * (TENS[places] as number));
const unshifted = (whole: number, places: number): number => whole / (TENS[places] as number) + 0;

/** How many decimal places a short decimal has, or NaN for any other number. */
function placesIn(value: Num): number {
  if (typeof value !== 'number') return Number.NaN;
  for (let places = 0; places <= MAX_FAST_PLACES; places++) {
    const whole = shifted(value, places);
    if (isShort(whole) && unshifted(whole, places) === value) return places;
  }
  return Number.NaN;
}

function shortSum(a: Num, b: Num): number | undefined {
  if (isSmallWhole(a) && isSmallWhole(b) && isSmallWhole(a + b)) return a + b;
  const places = Math.max(placesIn(a), placesIn(b));
  if (Number.isNaN(places)) return undefined;
  const x = shifted(a as number, places);
  const y = shifted(b as number, places);
  return isShort(x) && isShort(y) && isShort(x + y) ? unshifted(x + y, places) : undefined;
}

function shortProduct(a: Num, b: Num): number | undefined {
  if (isSmallWhole(a) && isSmallWhole(b) && isSmallWhole(a * b)) return a * b + 0;
  const first = placesIn(a);
  const second = placesIn(b);
  if (Number.isNaN(first + second)) return undefined;
  const product = shifted(a as number, first) * shifted(b as number, second);
  return isShort(product) ? unshifted(product, first + second) : undefined;
}

export const add = (a: Num, b: Num): Num => shortSum(a, b) ?? bigSum([a, b]);

export function negate(value: Num): Num {
  if (typeof value === 'number') return 0 - value;
  const written = value.written && new Decimal(value.written).neg().toFixed();
  return new BigNumber(value.value.negated(), value.isRounded, written);
}

export const subtract = (a: Num, b: Num): Num => add(a, negate(b));

export const multiply = (a: Num, b: Num): Num =>
  shortProduct(a, b) ?? resultFrom([a, b], fractionOf(a).times(fractionOf(b)));

export function divide(a: Num, b: Num): Num {
  if (b === 0) throw new NoValue('division by zero');
  if (typeof a === 'number' && typeof b === 'number') {
    const guess = unshifted(shifted(a / b, 6), 6);
    if (shortProduct(guess, b) === a) return guess;
  }
  return resultFrom([a, b], fractionOf(a).times(fractionOf(b).inverted()));
}

export function modulo(a: Num, b: Num): Num {
  if (b === 0) throw new NoValue('division by zero');
  const [x, y] = [fractionOf(a), fractionOf(b)];
  const times = x.times(y.inverted()).digitsTo(0, 'floor');
  return resultFrom([a, b], x.plus(y.times(new Fraction(-times))));
}

export function total(amounts: readonly Num[]): Num {
  let sum = 0;
  for (const amount of amounts) {
    const next = shortSum(sum, amount);
    if (next === undefined) return bigSum(amounts);
    sum = next;
  }
  return sum;
}

export const floor = (value: Num): Num =>
  typeof value === 'number' ? Math.floor(value) + 0 : exactly(new Fraction(value.value.digitsTo(0, 'floor')));

export const ceiling = (value: Num): Num => negate(floor(negate(value)));

function checkedPlaces(places: Num): number {
  if (isSmallWhole(places) && Math.abs(places) <= MAX_PLACES) return places;
  throw new NoValue(`decimal places must be a whole number from -${MAX_PLACES} to ${MAX_PLACES}`);
}

export function round(value: Num, places: Num, halves: 'away' | 'even'): Num {
  const dropped = placesIn(value) - checkedPlaces(places);
  if (dropped <= 0) return (value as number) + 0;
  if (dropped > 0 && (places as number) >= 0) {
    const unit = TENS[dropped] as number;
    const whole = Math.abs(shifted(value as number, dropped + (places as number)));
    const kept = (whole - (whole % unit)) / unit;
    const excess = 2 * (whole % unit) - unit;
    const goesUp = excess > 0 || (excess === 0 && (halves === 'away' || kept % 2 === 1));
    return unshifted(Math.sign(value as number) * (kept + Number(goesUp)), places as number);
  }
  return exactly(Fraction.decimal(fractionOf(value).digitsTo(places as number, halves), places as number));
}

export function formatNumber(value: Num, places: Num): string {
  const shown = Math.max(0, checkedPlaces(places));
  const digits = fractionOf(value).digitsTo(places as number, 'away') * tenTo(shown - (places as number));
  return new Decimal(`${digits}e-${shown}`).toFixed(shown);
}
