/** What the arithmetic operators do to values. */
import { compareMoments, isMoment, shiftMoment } from './dates.ts';
import type { Arithmetic, Operator, TimeUnit } from './model.ts';
import { add, compareNumbers, divide, multiply, negate, subtract, total } from './numbers.ts';
import { power, SMALL_POWER } from './powers.ts';
import { joinTexts } from './text-functions.ts';
import { MOMENT, NUMBER, TEXT, WHOLE } from './value-types.ts';
import type { RuntimeValue, Value } from './values.ts';

/** A calculation is charged steps by the size of the values that it is given. These say where it costs more. */
export interface CalculationCost {
  /** The result holds a copy of the values, so they take memory and not just time. */
  copiesValues?: true;
  /** How many times as long as its values the number that it gives can be. */
  growth?: (values: RuntimeValue[]) => number;
  /** It builds a text or a list whose size does not follow from that of its values. */
  buildsResult?: true;
  /** It only picks a part of a value, whatever the size of that. */
  isLookup?: true;
  /** Further steps, for work that takes longer than reading the values. */
  steps?: (values: RuntimeValue[]) => number;
}

export interface Calculation extends CalculationCost {
  /** Takes values that are all known and not none, and throws `NoValue` when there is no result. */
  calculate: (...values: RuntimeValue[]) => RuntimeValue;
  /** A gap inside a list counts as a gap in the whole of it. */
  needsEveryItem?: true;
}

const number = NUMBER.check;

/** Compares two numbers or two moments. */
export const order = (a: RuntimeValue, b: RuntimeValue): number =>
  isMoment(a) ? compareMoments(a, MOMENT.check(b)) : compareNumbers(number(a), number(b));

export const sum = (amounts: readonly RuntimeValue[]): Value => total(amounts.map(number));

/** `date + 3 days` and the like. */
export const shift = (op: '+' | '-', unit: TimeUnit): Calculation => ({
  calculate: (from, amount) => shiftMoment(MOMENT.check(from), (op === '+' ? 1 : -1) * WHOLE.check(amount), unit),
});

export type ArithmeticOperator = Arithmetic | 'negate';

export const ARITHMETIC: Record<ArithmeticOperator, Calculation> = {
  '+': {
    calculate: (a, b) => (typeof a === 'string' ? joinTexts([a, TEXT.check(b)]) : add(number(a), number(b))),
    copiesValues: true,
  },
  '-': { calculate: (a, b) => subtract(number(a), number(b)) },
  '*': { calculate: (a, b) => multiply(number(a), number(b)) },
  '/': { calculate: (a, b) => divide(number(a), number(b)) },
  '^': {
    calculate: (a, b) => power(number(a), number(b)),
    // A higher power is kept no longer than a written number.
    growth: ([, exponent]) =>
      typeof exponent === 'number' ? Math.max(1, Math.min(Math.abs(exponent), SMALL_POWER)) : SMALL_POWER,
  },
  negate: { calculate: (a) => negate(number(a)) },
};

export const isArithmetic = (op: Operator): op is ArithmeticOperator => Object.hasOwn(ARITHMETIC, op);
