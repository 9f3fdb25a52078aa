/** The `^` operator: exact where the result is a short enough fraction, and otherwise approximate. */
import { Decimal } from 'decimal.js';
import { approximately, exactly, fractionOf, isRounded, type Num, parseFraction, resultFrom } from './big-numbers.ts';
import { NoValue } from './errors.ts';
import { Fraction } from './fractions.ts';
import { MAX_EXPONENT } from './limits.ts';

/** A power up to this one is as exact as the product that it stands for, and may be as large. */
export const SMALL_POWER = 6;

/** A higher power is exact up to this many digits. Interest over 360 months would otherwise slow all that follows. */
const EXACT_DIGITS = 1000;

const DIGITS = 70;
const Wide = Decimal.clone({ defaults: true, precision: DIGITS });

function wholeRoot(whole: bigint, degree: bigint): bigint | undefined {
  const guess = Math.round(Number(whole) ** (1 / Number(degree)));
  return Number.isSafeInteger(guess) && BigInt(guess) ** degree === whole ? BigInt(guess) : undefined;
}

/** Undefined where the power is no fraction, or too long a one. */
function exactPower(base: Fraction, { numerator: times, denominator: degree }: Fraction): Fraction | undefined {
  if (degree > EXACT_DIGITS) return undefined;
  const [above, below] = [base.numerator, base.denominator].map((part) =>
    degree === 1n ? part : wholeRoot(part, degree),
  );
  if (above === undefined || below === undefined) return undefined;
  const root = new Fraction(above, below);
  const digits = root.digits || Math.log10(Math.max(Math.abs(Number(above)), Number(below)));
  return digits * Math.abs(Number(times)) <= EXACT_DIGITS ? root.toPower(times) : undefined;
}

function decimalOf(value: Fraction, count: number): Decimal {
  const { digits, places } = value.significant(count);
  return new Wide(`${digits}e${-places}`);
}

function nearPower(base: Fraction, exponent: Fraction): Decimal {
  const size = base.numerator < 0n ? base.negated() : base;
  const sign = base.numerator < 0n && exponent.numerator % 2n !== 0n ? -1 : 1;
  const excess = size.plus(new Fraction(-1n));
  // This near to 1, ln(x) equals x - 1 in every digit that is kept.
  if (excess.magnitude < -2 * DIGITS)
    return decimalOf(excess, DIGITS).times(decimalOf(exponent, DIGITS)).exp().times(sign);
  // Each digit of the exponent magnifies an error in the base tenfold. With more than these, the power is out of range.
  const digits = DIGITS + Math.min(Math.max(0, exponent.magnitude), 3 * DIGITS);
  return decimalOf(size, digits).pow(decimalOf(exponent, digits)).times(sign);
}

export function power(base: Num, exponent: Num): Num {
  const [x, y] = [fractionOf(base), fractionOf(exponent)];
  if (base === 0 && y.numerator < 0n) throw new NoValue('division by zero');
  if (x.numerator < 0n && y.denominator !== 1n) throw new NoValue('a negative number has no fractional power');
  if (exponent === 0 || base === 1) return 1;
  if (base === 0) return 0;
  if (base === -1) return y.numerator % 2n === 0n ? 1 : -1;
  const limit = BigInt(SMALL_POWER) * y.denominator;
  const isSmall = -limit <= y.numerator && y.numerator <= limit;
  if (isSmall && y.denominator === 1n) return resultFrom([base], x.toPower(y.numerator));

  const exact = isRounded(base) ? undefined : exactPower(x, y);
  const near = exact ? decimalOf(exact, DIGITS) : nearPower(x, y);
  if (!isSmall && (!near.isFinite() || near.e > MAX_EXPONENT)) throw new NoValue('the result is too large');
  if (!isSmall && (near.isZero() || near.e < -MAX_EXPONENT)) throw new NoValue('the result is too close to zero');
  return exact ? exactly(exact) : approximately(parseFraction(near.toExponential()));
}
