import type { Decimal } from 'decimal.js';
import { attempt, CALCULATIONS } from '../../kb/calculations.ts';
import { isNum, parseNumber } from '../../kb/numbers.ts';
import { fold } from '../../kb/text.ts';
import type { RuntimeValue } from '../../kb/values.ts';
import {
  absolute,
  floorOf,
  isWhole,
  minus,
  negated,
  over,
  plus,
  remainder,
  scaled,
  times,
} from '../solver/arithmetic.ts';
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

/** What the engine gives for these constants, or null where it fails. Undefined if they cannot be given to it. */
export function engineResult(name: keyof typeof CALCULATIONS, args: readonly Constant[]): RuntimeValue | undefined {
  const values = args.flatMap((arg) => parseNumber((arg as Decimal).toFixed()) ?? []);
  if (values.length < args.length) return undefined;
  return attempt<RuntimeValue>(
    () => CALCULATIONS[name](...values),
    () => null,
  );
}

/** Stands for a calculation that the engine can do for any given numbers, but the solver cannot for all. */
export const approximately = (name: keyof typeof CALCULATIONS, what: string): Approximation => ({
  what,
  exactly(args) {
    const result = engineResult(name, args);
    return typeof result === 'string' ? foldedText(fold(result)) : isNum(result) ? termOfNumber(result) : undefined;
  },
});

export function modulo(a: Term, b: Term): Term {
  return minus(a, times(b, floorOf(over(a, b))));
}

export const arePlaces = (places: Term): Term => and(isWhole(places), within(places, -100, 100));

function nearestWhole(value: Term, halves: 'round' | 'round_even'): Term {
  if (value.sort === 'Int') return value;
  const half = number('0.5');
  if (halves === 'round') {
    const size = floorOf(plus(absolute(value), half));
    return ite(le(ZERO, value), size, negated(size));
  }
  const up = floorOf(plus(value, half));
  return ite(and(eq(up, plus(value, half)), eq(remainder(up, 2), ONE)), minus(up, ONE), up);
}

export function rounded(value: Term, places: Term, halves: 'round' | 'round_even', what: string): Term {
  const count = numberIn(places);
  if (!count) {
    const size = sizeOf(plus(floorOf(value), number('1e100'), number('1e-100')));
    return withSize(opaque('Real', halves, [value, places], approximately(halves, what)), size);
  }
  if (!count.isInteger() || count.abs().gt(100) || (value.sort === 'Int' && count.gte(0))) return value;
  return scaled(`1e${count.neg()}`, nearestWhole(scaled(`1e${count}`, value), halves));
}
