/** Numbers that need more than a JavaScript number: exact fractions, and approximations where no fraction will do. */
import { Decimal } from 'decimal.js';
import { NoValue } from './errors.ts';
import { Fraction, gcd, tenTo } from './fractions.ts';
import { MAX_FRACTION_DIGITS, MAX_MAGNITUDE } from './limits.ts';

/** The significant digits of a worked-out number where it leaves the engine. */
export const RESULT_DIGITS = 34;

/** What cannot be kept exactly is kept to this many digits, of which the last ten may be off. */
const KEPT_DIGITS = 60;
export const SURE_DIGITS = 50;

/** A number that a JavaScript number cannot stand for, such as a third. */
export class BigNumber {
  readonly value: Fraction;
  /** It stands for a number that no fraction within the limit is equal to, such as the root of 2. */
  readonly isRounded: boolean;
  /** Every digit, if it was given or written in the rules rather than worked out. */
  readonly written: string | undefined;

  constructor(value: Fraction, isRounded = false, written?: string) {
    this.value = value;
    this.isRounded = isRounded;
    this.written = written;
  }

  toString(): string {
    if (this.written !== undefined) return this.written;
    const { digits, places } = this.value.significant(RESULT_DIGITS);
    return new Decimal(`${digits}e${-places}`).toFixed();
  }
}

/** A JavaScript number stands for the decimal that it prints as, which makes comparing two of them exact. */
export type Num = number | BigNumber;

/** The exact value of a decimal, with or without an exponent. */
export function parseFraction(text: string): Fraction {
  const [, whole = '', fraction = '', exponent = 0] = /^(-?\d+)(?:\.(\d+))?(?:e(.+))?$/i.exec(text) ?? [];
  return Fraction.decimal(BigInt(whole + fraction), fraction.length - Number(exponent));
}

export const fractionOf = (value: Num): Fraction =>
  typeof value !== 'number'
    ? value.value
    : Number.isSafeInteger(value)
      ? new Fraction(BigInt(value))
      : parseFraction(String(value));

export const isRounded = (value: Num): boolean => typeof value !== 'number' && value.isRounded;

/** The JavaScript number that prints as this fraction, if there is one. */
function asDouble(fraction: Fraction): number | undefined {
  const { numerator, denominator } = fraction;
  const places = fraction.digits > 345 ? undefined : [0, 22, 340].find((each) => tenTo(each) % denominator === 0n);
  if (places === undefined) return undefined;
  const nearest = Number(`${numerator * (tenTo(places) / denominator)}e-${places}`);
  return Number.isFinite(nearest) && fractionOf(nearest).compare(fraction) === 0 ? nearest : undefined;
}

const isTooLong = ({ digits }: Fraction): boolean => digits > MAX_FRACTION_DIGITS;

/** The number for an exact result. Past the limit on a fraction's size, it is rounded. */
export const exactly = (result: Fraction): Num =>
  isTooLong(result) ? approximately(result) : (asDouble(result) ?? new BigNumber(result));

/**
 * The number for a result that is only nearly right. One whose sure digits are those of a short decimal is taken to be
 * that decimal, so that the square of the root of 2 is 2 again.
 */
export function approximately(result: Fraction): Num {
  if (result.numerator === 0n) return 0;
  const { magnitude } = result;
  if (magnitude > MAX_MAGNITUDE) throw new NoValue('the result is too large');
  if (magnitude < -MAX_MAGNITUDE) throw new NoValue('the result is too close to zero');
  const sure = result.significant(SURE_DIGITS);
  const isShort = sure.digits % tenTo(SURE_DIGITS - RESULT_DIGITS) === 0n;
  const { digits, places } = isShort ? sure : result.significant(KEPT_DIGITS);
  const kept = Fraction.decimal(digits, places);
  return isShort && !isTooLong(kept) ? exactly(kept) : new BigNumber(kept, true);
}

/** A result is as exact as the numbers that it was worked out from. */
export const resultFrom = (operands: readonly Num[], result: Fraction): Num =>
  operands.some(isRounded) ? approximately(result) : exactly(result);

function approximateSum(amounts: readonly Fraction[]): Num {
  const largest = amounts.reduce((most, { magnitude }) => Math.max(most, magnitude), -Infinity);
  const places = KEPT_DIGITS + 10 - largest;
  const digits = amounts.reduce((sum, amount) => sum + amount.digitsTo(places, 'even'), 0n);
  // When nearly equal amounts cancel, only their unsure digits are left.
  const unsure = tenTo(KEPT_DIGITS + 7 - SURE_DIGITS);
  return -unsure < digits && digits < unsure ? 0 : approximately(Fraction.decimal(digits, places));
}

/** Goes over one common denominator, so that the order of the amounts cannot change the sum. */
export function bigSum(amounts: readonly Num[]): Num {
  const fractions = amounts.filter((amount) => amount !== 0).map(fractionOf);
  if (amounts.some(isRounded)) return approximateSum(fractions);
  const [first, second] = fractions;
  if (first && second && fractions.length === 2) return exactly(first.plus(second));
  let common = 1n;
  for (const { denominator } of fractions) {
    if (common % denominator === 0n) continue;
    common *= denominator / gcd(common, denominator);
    if (isTooLong(new Fraction(common))) return approximateSum(fractions);
  }
  const sum = fractions.reduce((soFar, { numerator, denominator }) => soFar + numerator * (common / denominator), 0n);
  return exactly(Fraction.reduced(sum, common));
}
