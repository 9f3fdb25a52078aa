const SHORT = 1n << 128n;

const abs = (whole: bigint): bigint => (whole < 0n ? -whole : whole);

/** To within two digits. Counting decimal digits would take time by the square of their number. */
const digitsIn = (whole: bigint): number => Math.ceil(abs(whole).toString(16).length * Math.log10(16));

const SMALL_TENS = Array.from({ length: 400 }, (_, power) => 10n ** BigInt(power));

export const tenTo = (power: number): bigint => SMALL_TENS[power] ?? 10n ** BigInt(power);

/** As many leading bits as JavaScript numbers can take through Euclid's steps exactly. */
const LEADING_BITS = 48;

/**
 * Lehmer's method: Euclid's steps are taken on the leading bits alone, for as long as those settle each quotient, and
 * then on the whole numbers at once. `a` is the larger, and has `shift` bits behind the leading ones.
 */
function manySteps(a: bigint, b: bigint, shift: bigint): [bigint, bigint] {
  let [x, y] = [Number(a >> shift), Number(b >> shift)];
  let [p, q, r, s] = [1, 0, 0, 1];
  while (y + r !== 0 && y + s !== 0) {
    const quotient = Math.floor((x + p) / (y + r));
    if (quotient !== Math.floor((x + q) / (y + s))) break;
    [p, q, x, r, s, y] = [r, s, y, p - quotient * r, q - quotient * s, x - quotient * y];
  }
  return q === 0 ? [b, a % b] : [a * BigInt(p) + b * BigInt(q), a * BigInt(r) + b * BigInt(s)];
}

export function gcd(first: bigint, second: bigint): bigint {
  let [a, b] = [abs(first), abs(second)];
  if (a < b) [a, b] = [b, a];
  if (b !== 0n) [a, b] = [b, a % b];
  for (let bits = b < SHORT ? 0 : 4 * a.toString(16).length; b >= SHORT; ) {
    const shift = BigInt(bits - LEADING_BITS);
    const unused = LEADING_BITS - Math.ceil(Math.log2(Number(a >> shift) + 1));
    if (unused > 1) bits -= unused;
    else [a, b] = manySteps(a, b, shift);
  }
  while (b !== 0n) {
    const rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

/** `floor` goes towards minus infinity. The others go to the nearest, and say where a half goes. */
type Rounding = 'floor' | 'away' | 'even';

/** `denominator` is positive. */
function roundedQuotient(numerator: bigint, denominator: bigint, how: Rounding): bigint {
  const [quotient, rest] = [numerator / denominator, numerator % denominator];
  if (how === 'floor') return rest < 0n ? quotient - 1n : quotient;
  const excess = 2n * abs(rest) - denominator;
  const goesOut = excess > 0n || (excess === 0n && (how === 'away' || quotient % 2n !== 0n));
  return goesOut ? quotient + (numerator < 0n ? -1n : 1n) : quotient;
}

/** A fraction in lowest terms, with a positive denominator. */
export class Fraction {
  readonly numerator: bigint;
  readonly denominator: bigint;
  #digits: number | undefined;

  constructor(numerator: bigint, denominator = 1n) {
    this.numerator = numerator;
    this.denominator = denominator;
  }

  static reduced(numerator: bigint, denominator: bigint): Fraction {
    const common = gcd(numerator, denominator);
    return new Fraction(numerator / common, denominator / common);
  }

  /** The decimal that has these digits, with the last `places` of them after the point. */
  static decimal(digits: bigint, places: number): Fraction {
    if (digits === 0n) return new Fraction(0n);
    if (places <= 0) return new Fraction(digits * tenTo(-places));
    let [numerator, common] = [digits, 1n];
    for (const prime of [2n, 5n])
      for (let count = 0; count < places && numerator % prime === 0n; count++) {
        numerator /= prime;
        common *= prime;
      }
    return new Fraction(numerator, tenTo(places) / common);
  }

  /** About how many digits the longer of its two parts has. Up to 38 count as none. */
  get digits(): number {
    this.#digits ??=
      abs(this.numerator) < SHORT && this.denominator < SHORT
        ? 0
        : Math.max(digitsIn(this.numerator), digitsIn(this.denominator));
    return this.#digits;
  }

  /** Its power of ten, to within two. */
  get magnitude(): number {
    return digitsIn(this.numerator) - digitsIn(this.denominator);
  }

  // Sums and products cancel before they multiply, so a long fraction meets a short one in linear time.
  plus(other: Fraction): Fraction {
    const common = gcd(this.denominator, other.denominator);
    const sum = this.numerator * (other.denominator / common) + other.numerator * (this.denominator / common);
    const left = gcd(sum, common);
    return sum === 0n
      ? new Fraction(0n)
      : new Fraction(sum / left, (this.denominator / common) * (other.denominator / left));
  }

  times(other: Fraction): Fraction {
    const [first, second] = [gcd(this.numerator, other.denominator), gcd(other.numerator, this.denominator)];
    return new Fraction(
      (this.numerator / first) * (other.numerator / second),
      (this.denominator / second) * (other.denominator / first),
    );
  }

  negated(): Fraction {
    return new Fraction(-this.numerator, this.denominator);
  }

  /** Not for zero. */
  inverted(): Fraction {
    return new Fraction(this.numerator < 0n ? -this.denominator : this.denominator, abs(this.numerator));
  }

  toPower(exponent: bigint): Fraction {
    const { numerator, denominator } = exponent < 0n ? this.inverted() : this;
    return new Fraction(numerator ** abs(exponent), denominator ** abs(exponent));
  }

  compare(other: Fraction): number {
    const [a, b] = [this.numerator * other.denominator, other.numerator * this.denominator];
    return a < b ? -1 : a > b ? 1 : 0;
  }

  /** Its digits as one whole number, when it is rounded to so many places. */
  digitsTo(places: number, how: Rounding): bigint {
    return places >= 0
      ? roundedQuotient(this.numerator * tenTo(places), this.denominator, how)
      : roundedQuotient(this.numerator, this.denominator * tenTo(-places), how);
  }

  /** Rounded, half to even, to so many significant digits. */
  significant(count: number): { digits: bigint; places: number } {
    const plenty = count + 3 - this.magnitude;
    const found = String(abs(this.digitsTo(plenty, 'even'))).length;
    const places = plenty - (found - count);
    return { digits: this.digitsTo(places, 'even'), places };
  }
}
