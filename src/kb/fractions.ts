const SHORT = 1n << 128n;

const size = (whole: bigint): bigint => (whole < 0n ? -whole : whole);

/** To within two digits. Counting decimal digits would take time by the square of their number. */
const digitsIn = (whole: bigint): number => Math.ceil(size(whole).toString(16).length * Math.log10(16));

const SMALL_TENS = Array.from({ length: 400 }, (_, power) => 10n ** BigInt(power));

export const tenTo = (power: number): bigint => SMALL_TENS[power] ?? 10n ** BigInt(power);

export function gcd(first: bigint, second: bigint): bigint {
  let [a, b] = [size(first), size(second)];
  while (b !== 0n) {
    const rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

/** `floor` goes towards minus infinity. The others go to the nearest, and say where a half goes. */
export type Rounding = 'floor' | 'away' | 'even';

/** `denominator` is positive. */
function roundedQuotient(numerator: bigint, denominator: bigint, how: Rounding): bigint {
  const [quotient, rest] = [numerator / denominator, numerator % denominator];
  if (how === 'floor') return rest < 0n ? quotient - 1n : quotient;
  const excess = 2n * size(rest) - denominator;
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
    return places > 0 ? Fraction.reduced(digits, tenTo(places)) : new Fraction(digits * tenTo(-places));
  }

  /** About how many digits the longer of its two parts has. Up to 38 count as none. */
  get digits(): number {
    const isShort = size(this.numerator) < SHORT && this.denominator < SHORT;
    this.#digits ??= isShort ? 0 : Math.max(digitsIn(this.numerator), digitsIn(this.denominator));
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
    return new Fraction(this.numerator < 0n ? -this.denominator : this.denominator, size(this.numerator));
  }

  toPower(exponent: bigint): Fraction {
    const { numerator, denominator } = exponent < 0n ? this.inverted() : this;
    return new Fraction(numerator ** size(exponent), denominator ** size(exponent));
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
    const found = String(size(this.digitsTo(plenty, 'even'))).length;
    const places = plenty - (found - count);
    return { digits: this.digitsTo(places, 'even'), places };
  }
}
