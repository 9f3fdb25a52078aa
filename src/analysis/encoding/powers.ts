/** Formulas for `^`. A small whole power is a product. Any other is opaque, and the solver is given laws about it. */
import { ARITHMETIC } from '../../kb/calculations.ts';
import { MAX_EXPONENT } from '../../kb/limits.ts';
import { SMALL_POWER } from '../../kb/powers.ts';
import { absolute, dividedBy, isWhole, scaled, times } from '../solver/arithmetic.ts';
import {
  and,
  anyOf,
  eq,
  FALSE,
  implies,
  ite,
  le,
  lt,
  not,
  number,
  numberIn,
  ONE,
  opaque,
  or,
  type Term,
  truth,
  within,
  ZERO,
} from '../solver/terms.ts';
import { approximately, engineResult } from './numbers.ts';
import { mayBeOutOfRange, roundedSize, SAFE_MAGNITUDE, sizeOf, withRoundingError, withSize } from './precision.ts';

/** Bases for which the solver is told which exponents keep a power in range. */
const BASES = [1.001, 1.01, 1.1, 2, 10, 1e3, 1e10, 1e43];

/** Rounding never takes a power past 1, but may take it to 1 when the base is nearer than this, or the exponent to 0. */
const MARGIN = '1e-20';
const [OVER_ONE, UNDER_ONE] = [number('1.00000000000000000001'), number('0.99999999999999999999')];

/** Any other power stays this far from 1, which is farther than rounding can take what is worked out from it. */
const [JUST_OVER, JUST_UNDER] = [`1.${'0'.repeat(40)}1`, `0.${'9'.repeat(41)}`];

const hasNoPower = (base: Term, exponent: Term): Term =>
  or(and(eq(base, ZERO), lt(exponent, ZERO)), and(lt(base, ZERO), not(isWhole(exponent))));

function lawsOf(result: Term, base: Term, exponent: Term): Term[] {
  const isPositive = lt(ZERO, base);
  const [isLarge, isSmall] = [le(ONE, base), and(isPositive, le(base, ONE))];
  const [rises, falls] = [le(ZERO, exponent), le(exponent, ZERO)];
  const isClearOfOne = and(
    isPositive,
    or(le(OVER_ONE, base), le(base, UNDER_ONE)),
    le(number(MARGIN), absolute(exponent)),
  );
  return [
    implies(isPositive, lt(ZERO, result)),
    implies(eq(exponent, ONE), eq(result, base)),
    implies(eq(exponent, ZERO), eq(result, ONE)),
    implies(lt(ZERO, exponent), eq(eq(base, ZERO), eq(result, ZERO))),
    implies(or(and(isLarge, rises), and(isSmall, falls)), le(ONE, result)),
    implies(or(and(isLarge, falls), and(isSmall, rises)), le(result, ONE)),
    implies(isClearOfOne, not(within(result, JUST_UNDER, JUST_OVER))),
  ];
}

/** The largest power of ten that a small power can magnitude. Higher powers fail outside the range of written numbers. */
function smallPowerMagnitude(base: Term, exponent: Term): number {
  const height = numberIn(exponent)?.abs().toNumber() ?? SMALL_POWER;
  return height > SMALL_POWER ? 0 : height * sizeOf(base).magnitude;
}

/** Holds where the engine finds a power too large or too close to zero. */
function isOutOfRange(base: Term, exponent: Term, what: string): Term {
  const [size, height] = [absolute(base), absolute(exponent)];
  const isModest = smallPowerMagnitude(base, exponent) <= SAFE_MAGNITUDE;
  const fixed = numberIn(size)?.toNumber() ?? 0;
  const bases = [Math.max(fixed, 1 / fixed) * 1.0001, ...BASES].filter(Number.isFinite);
  const exponentFor = (each: number, digits: number) => number(Math.floor(digits / Math.log10(each)));
  const isSafe = anyOf([
    eq(size, ZERO),
    eq(size, ONE),
    isModest ? le(height, number(SMALL_POWER)) : FALSE,
    ...bases.map((each) => and(within(size, 1 / each, each), le(height, exponentFor(each, MAX_EXPONENT - 1)))),
  ]);
  const isSure = anyOf(
    BASES.map((each) => and(not(within(size, 1 / each, each)), lt(exponentFor(each, MAX_EXPONENT + 2), height))),
  );
  const exactly = (args: Parameters<typeof engineResult>[1]) => {
    const result = engineResult(ARITHMETIC['^'], args);
    return result === undefined ? undefined : truth(result === null);
  };
  const flag = opaque('Bool', 'range', [base, exponent], { what, exactly });
  flag.usually = implies(flag, or(isSure, isSafe));
  return and(not(isSafe), flag);
}

/**
 * What follows for an amount that is multiplied or divided by a power. The solver could work it out, but takes far too
 * long over so thin a margin.
 */
export function noteGrowth(result: Term, amount: Term, factor: Term, op: '*' | '/'): void {
  if (factor.op !== 'opaque power' || result.op !== op) return;
  const [before, after] = [absolute(amount), absolute(result)];
  const [low, high] = op === '*' ? [before, after] : [after, before];
  result.laws ??= [
    implies(le(number(JUST_OVER), factor), le(scaled(JUST_OVER, low), high)),
    implies(and(lt(ZERO, factor), le(factor, number(JUST_UNDER))), le(high, scaled(JUST_UNDER, low))),
    implies(eq(factor, ONE), eq(result, amount)),
  ];
}

export function power(base: Term, exponent: Term, what: string): { term: Term; fails: Term } {
  const count = numberIn(exponent);
  if (count?.isInteger() && count.abs().lte(SMALL_POWER)) {
    const product = Array.from({ length: count.abs().toNumber() }, () => base).reduce(times, ONE);
    const exact = count.lt(0) ? dividedBy(ONE, product) : product;
    return {
      term: withRoundingError(exact, () => what),
      fails: or(
        hasNoPower(base, exponent),
        mayBeOutOfRange(exact, () => what),
      ),
    };
  }
  const result = opaque('Real', 'power', [base, exponent], approximately(ARITHMETIC['^'], what));
  result.laws ??= lawsOf(result, base, exponent);
  const size = roundedSize(Math.max(MAX_EXPONENT + 1, smallPowerMagnitude(base, exponent)));
  // A power that comes to 1 is exact, so an amount is just what it was after no years of interest.
  withSize(result, { ...size, whole: 1, rounded: not(eq(result, ONE)) });
  return {
    // The engine rounds the power of a rounded base, even where that of an equal exact one is exact.
    term: ite(
      sizeOf(base).rounded,
      withRoundingError(result, () => what),
      result,
    ),
    fails: or(hasNoPower(base, exponent), isOutOfRange(base, exponent, what)),
  };
}
