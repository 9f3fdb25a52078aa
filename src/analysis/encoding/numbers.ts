/** Formulas for rounding, and stand-ins for calculations that the solver cannot do. */
import type { Decimal } from 'decimal.js';
import { BUILT_INS } from '../../kb/built-ins.ts';
import type { Calculation } from '../../kb/calculations.ts';
import { attempt } from '../../kb/errors.ts';
import { isNum, parseNumber } from '../../kb/numbers.ts';
import { fold } from '../../kb/text.ts';
import type { RuntimeValue } from '../../kb/values.ts';
import { absolute, floorOf, isWhole, minus, negated, plus, remainder, scaled } from '../solver/arithmetic.ts';
import {
  type Approximation,
  and,
  type Constant,
  eq,
  foldedText,
  ite,
  le,
  number,
  numberIn,
  ONE,
  opaque,
  type Term,
  within,
  ZERO,
} from '../solver/terms.ts';
import { sizeOf, termOfNumber, withSize } from './precision.ts';

/** What the engine gives for these values, or null where it fails. */
export const resultOrNone = ({ calculate }: Calculation, values: RuntimeValue[]): RuntimeValue =>
  attempt<RuntimeValue>(
    () => calculate(...values),
    () => null,
  );

/** The same for numbers in the solver's form. Undefined if one is outside the engine's range. */
export function engineResult(calculation: Calculation, args: readonly Constant[]): RuntimeValue | undefined {
  const values = args.flatMap((arg) => parseNumber((arg as Decimal).toFixed()) ?? []);
  return values.length < args.length ? undefined : resultOrNone(calculation, values);
}

/** Stands for a calculation that the engine can do for any given numbers, but the solver cannot for all. */
export const approximately = (calculation: Calculation, what: string): Approximation => ({
  what,
  exactly(args) {
    const result = engineResult(calculation, args);
    return typeof result === 'string' ? foldedText(fold(result)) : isNum(result) ? termOfNumber(result) : undefined;
  },
});

export const extreme = (name: 'min' | 'max', a: Term, b: Term): Term => ite(name === 'min' ? le(a, b) : le(b, a), a, b);

export const isValidPlaces = (places: Term): Term => and(isWhole(places), within(places, -100, 100));

function nearestWhole(value: Term, name: 'round' | 'round_even'): Term {
  if (value.sort === 'Int') return value;
  const half = number('0.5');
  if (name === 'round') {
    const size = floorOf(plus(absolute(value), half));
    return ite(le(ZERO, value), size, negated(size));
  }
  const up = floorOf(plus(value, half));
  return ite(and(eq(up, plus(value, half)), eq(remainder(up, 2), ONE)), minus(up, ONE), up);
}

export function rounded(value: Term, places: Term, name: 'round' | 'round_even', what: string): Term {
  const count = numberIn(places);
  if (!count) {
    const size = sizeOf(plus(floorOf(value), number('1e100'), number('1e-100')));
    return withSize(opaque('Real', name, [value, places], approximately(BUILT_INS[name].values, what)), size);
  }
  if (!count.isInteger() || count.abs().gt(100) || (value.sort === 'Int' && count.gte(0))) return value;
  return scaled(`1e${count.neg()}`, nearestWhole(scaled(`1e${count}`, value), name));
}
