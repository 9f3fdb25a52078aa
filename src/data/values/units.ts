/**
 * Checks percent and currency signs. They are dropped or turned into a factor, which is right only if the rules mean
 * the same unit.
 */
import type { Field, Type } from '../../kb/model.ts';
import { describeType } from '../../kb/print.ts';
import { quoted } from './cell-text.ts';
import { currenciesOf, currencyIn, unitsNamed } from './currencies.ts';
import type { ExampleValue } from './evidence.ts';
import { signProblem } from './marked-numbers.ts';
import { formatSymbols } from './number-formats.ts';
import { SeenValues } from './seen-values.ts';

export type NamedField = Pick<Field, 'name' | 'label' | 'assume'>;

export type NumberType = Type & { kind: 'number' };

/**
 * A ratio may exceed 1, as a loan can exceed its security. But a range that reaches this far is taken to be in
 * percentage points.
 */
const POINTS_FROM = 10;

const SAYS_PERCENT = /%|(?<!\p{L})(per ?cent(age)?|pct|prozent|procent|pourcent(age)?)(?!\p{L})/iu;

export const toPercentPoints = (share: number): number => Number((share * 100).toPrecision(15));

/** A workbook's number, with the percent sign or currency that its format shows beside it. */
export class WithUnit {
  readonly number: unknown;
  readonly unit: string;

  constructor(number: unknown, unit: string) {
    this.number = number;
    this.unit = unit;
  }
}

/**
 * The percent sign or currency that a number format shows. A percent sign in quotes is only text, and does not scale
 * the number.
 */
export function unitOfFormat(format: string): string | undefined {
  if (formatSymbols(format).includes('%')) return '%';
  // A format names its currency as `[$€-407]`, in quotes or bare, and keeps room for a sign with `_€`.
  const words = format.replace(/\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|;.*/g, ' $1 ').replace(/["\\]/g, '');
  // In brackets it is a currency even if it is not one that we know.
  return currencyIn(words) ?? /^[^;]*\[\$([^\]-]+)/.exec(format)?.[1]?.trim();
}

/** The largest absolute value that a type allows. */
export function maxMagnitude({ min, max, choices }: NumberType): number {
  const bounds = choices ?? (max === undefined ? undefined : [min ?? max, max]);
  return bounds?.reduce((most, bound) => Math.max(most, Math.abs(Number(bound))), 0) ?? Number.POSITIVE_INFINITY;
}

/** Checks that the signs in one column agree with each other, and with the name and range of the column's input. */
export class ColumnUnits {
  readonly #type: NumberType;
  readonly #magnitude: number;
  readonly #isCalledPercent: boolean;
  readonly #unitsNamed: string[];
  readonly #seen = new SeenValues();
  #percentages: ExampleValue | undefined;
  /** Numbers above 1 that have no sign. */
  #points: ExampleValue | undefined;
  /** The first value with each currency sign. */
  readonly #money = new Map<string, string>();
  /** The currencies that fit every sign so far. */
  #currencies: string[] | undefined;

  constructor(type: NumberType, named: NamedField) {
    this.#type = type;
    this.#magnitude = maxMagnitude(type);
    this.#isCalledPercent = SAYS_PERCENT.test(`${named.name} ${named.label ?? ''}`);
    this.#unitsNamed = unitsNamed(named);
  }

  /** Records a number with this sign beside it, and gives the problem with it, if there is one. */
  check(row: number, written: string, value: number | undefined, unit: string | undefined): string | undefined {
    // A declared currency or `percent` settles what the name, the range and the other cells can only suggest.
    const problem = unit && this.#type.unit ? signProblem(written, unit, this.#type) : undefined;
    if (problem || this.#type.currency || this.#type.unit === 'percent') return problem;
    if (unit === '%') return this.#checkPercentage(row, written, value);
    if (unit) return this.#checkCurrency(written, unit);
    if (this.#magnitude < Number.POSITIVE_INFINITY || Math.abs(value ?? 0) <= 1) return undefined;
    this.#points ??= { example: written, count: 0 };
    if (this.#seen.isNew(row, written)) this.#points.count++;
    if (!this.#percentages || this.#percentages.count <= this.#points.count || this.#isCalledPercent) return undefined;
    return `is ambiguous: ${quoted(written)} stands among percentages, such as ${quoted(this.#percentages.example)}; write them all with the sign, or all without`;
  }

  #checkPercentage(row: number, written: string, share: number | undefined): string | undefined {
    // Zero is the same as a ratio and in points.
    if (share === undefined || share === 0) return undefined;
    this.#percentages ??= { example: written, count: 0 };
    if (this.#seen.isNew(row, written)) this.#percentages.count++;
    const points = toPercentPoints(share);
    const why = this.#whyPoints(Math.abs(points));
    if (!why) return undefined;
    return `is ambiguous: ${quoted(written)} can be ${points} or ${share}, as ${why}; write the number that is meant, without the percent sign`;
  }

  #whyPoints(points: number): string | undefined {
    const magnitude = this.#magnitude;
    const isBounded = magnitude < Number.POSITIVE_INFINITY;
    if (this.#type.whole || (isBounded && magnitude > 1 && (magnitude >= POINTS_FROM || points <= magnitude)))
      return `it is ${describeType(this.#type)}`;
    if (isBounded) return undefined;
    if (this.#isCalledPercent) return 'the rules call it a percentage and give it no range';
    return this.#points && `its column also holds ${quoted(this.#points.example)}`;
  }

  #checkCurrency(written: string, unit: string): string | undefined {
    const meant = currenciesOf(unit);
    if (!this.#money.has(unit)) {
      this.#money.set(unit, written);
      this.#currencies = (this.#currencies ?? meant).filter((code) => meant.includes(code));
    }
    if (this.#currencies?.length === 0) {
      const other = [...this.#money].find(([sign]) => !currenciesOf(sign).some((code) => meant.includes(code)));
      const others = other ? quoted(other[1]) : 'amounts in several currencies';
      return `is ${quoted(written)}, but its column also holds ${others}; convert the amounts to one currency`;
    }
    const named = this.#unitsNamed;
    if (named.length === 0 || named.flatMap(currenciesOf).some((code) => meant.includes(code))) return undefined;
    return `is ${quoted(written)}, but the rules count it in ${named[0]?.toUpperCase()}; convert the amount`;
  }
}
