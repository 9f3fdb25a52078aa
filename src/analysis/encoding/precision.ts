/**
 * The solver's numbers are exact, and so are the engine's, but for roots, high powers and fractions past a size.
 * This finds where the engine could have to round, whatever the facts, and there lets the solver's value be off by as much.
 */
import type { Decimal } from 'decimal.js';
import { fractionOf, isRounded, type Num, SURE_DIGITS } from '../../kb/big-numbers.ts';
import { gcd } from '../../kb/fractions.ts';
import { MAX_FRACTION_DIGITS, MAX_MAGNITUDE, MAX_NUMBER_LENGTH } from '../../kb/limits.ts';
import { numberText, parseNumber, printsExactly } from '../../kb/numbers.ts';
import { absolute, minus, scaled, sumOf } from '../solver/arithmetic.ts';
import {
  and,
  anyOf,
  apply,
  eq,
  FALSE,
  ite,
  le,
  not,
  number,
  numberIn,
  shared,
  type Term,
  TRUE,
  variable,
  ZERO,
} from '../solver/terms.ts';

/** How long a number can be, for any facts. */
interface Size {
  /** Holds where it may have been rounded. There only `magnitude` says anything. */
  rounded: Term;
  /** Unless it is zero, it lies between ten to this power and its inverse. */
  magnitude: number;
  /** Digits before the point. */
  whole: number;
  /** Its denominator divides ten to the power `places`, times `divisor`, times a number of `others` digits. */
  places: number;
  divisor: bigint;
  others: number;
}

/** A JavaScript number goes down to 5e-324. */
const FACT_MAGNITUDE = 324;
const WHOLE: Size = { rounded: FALSE, magnitude: 309, whole: 309, places: 0, divisor: 1n, others: 0 };
const FACT: Size = { ...WHOLE, magnitude: FACT_MAGNITUDE, places: FACT_MAGNITUDE + MAX_NUMBER_LENGTH };

export const roundedSize = (magnitude: number): Size => ({ ...WHOLE, whole: 0, rounded: TRUE, magnitude });

/** A rounded number below ten to this power is short again once its fraction is dropped. */
const SHORT_MAGNITUDE = 300;
const LONGEST_DIVISOR = 10n ** 60n;
/** The digits that adding up the longest list can gain. */
const LIST_DIGITS = 8;
/** How much nearer to zero a rounded sum can be than its largest amount. */
const CANCELLED_DIGITS = 60;
/** The margins cover the engine's own rough count of digits, and the sums that follow a calculation. */
const MAX_DIGITS = MAX_FRACTION_DIGITS - 100;
export const SAFE_MAGNITUDE = MAX_MAGNITUDE / 2;

const lcm = (a: bigint, b: bigint): bigint => (a / gcd(a, b)) * b;
const denominatorDigits = ({ places, divisor, others }: Size): number => places + String(divisor).length + others;
const fits = (size: Size): boolean => size.whole + denominatorDigits(size) <= MAX_DIGITS;

function normalised(size: Size): Size {
  const { divisor, others, rounded, magnitude } = size;
  const tidy = divisor > LONGEST_DIVISOR ? { ...size, divisor: 1n, others: others + String(divisor).length } : size;
  return rounded === FALSE
    ? { ...tidy, magnitude: Math.min(magnitude, Math.max(tidy.whole, denominatorDigits(tidy))) }
    : tidy;
}

const eitherSize = (a: Size, b: Size): Size =>
  normalised({
    rounded: anyOf([a.rounded, b.rounded]),
    magnitude: Math.max(a.magnitude, b.magnitude),
    whole: Math.max(a.whole, b.whole),
    places: Math.max(a.places, b.places),
    divisor: lcm(a.divisor, b.divisor),
    others: Math.max(a.others, b.others),
  });

function sumSize(sizes: readonly Size[], gained: number): Size {
  const any = sizes.reduce(eitherSize);
  const divisor = sizes.reduce((common, size) => lcm(common, size.divisor), 1n);
  return normalised({
    ...any,
    magnitude: Math.max(any.magnitude, MAX_FRACTION_DIGITS) + CANCELLED_DIGITS,
    whole: any.whole + gained,
    divisor,
    others: sizes.reduce((all, { others }) => all + others, 0),
  });
}

const productSize = (a: Size, b: Size): Size =>
  normalised({
    rounded: anyOf([a.rounded, b.rounded]),
    magnitude: a.magnitude + b.magnitude,
    whole: a.whole + b.whole,
    places: a.places + b.places,
    divisor: a.divisor * b.divisor,
    others: a.others + b.others,
  });

function inverseSize(term: Term): Size {
  const size = sizeOf(term);
  const fixed = numberIn(term);
  const inverse = {
    ...size,
    whole: Math.min(size.magnitude, denominatorDigits(size)),
    places: 0,
    divisor: 1n,
    others: 0,
  };
  return fixed
    ? normalised({ ...inverse, divisor: BigInt(fixed.abs().toFixed().replace('.', '')) })
    : { ...inverse, others: size.whole + denominatorDigits(size) };
}

function constantSize(value: Decimal): Size {
  return { ...WHOLE, magnitude: Math.abs(value.e) + 1, whole: Math.max(value.e + 1, 0), places: value.decimalPlaces() };
}

function floorSize(term: Term): Size {
  const { rounded, magnitude, whole } = sizeOf(term);
  if (rounded === FALSE) return normalised({ ...WHOLE, magnitude, whole: whole + 1 });
  const isVast = magnitude < SHORT_MAGNITUDE ? FALSE : le(number(`1e${SHORT_MAGNITUDE}`), absolute(term));
  return { ...WHOLE, rounded: and(rounded, isVast), magnitude, whole: Math.max(whole, SHORT_MAGNITUDE) + 1 };
}

/** The size of a term, once those of its arguments are known. */
function workOutSize(term: Term): Size {
  const [a, b, c] = term.args as [Term, Term, Term];
  switch (term.op) {
    case 'ite':
      return { ...eitherSize(sizeOf(b), sizeOf(c)), rounded: ite(a, sizeOf(b).rounded, sizeOf(c).rounded) };
    case '+':
      return sumSize(term.args.map(sizeOf), Math.log10(term.args.length));
    case '*':
      return productSize(sizeOf(a), sizeOf(b));
    case '/':
      return productSize(sizeOf(a), inverseSize(b));
    case 'to_int':
    case 'div':
      return floorSize(a);
    default: {
      const value = numberIn(term);
      return value ? constantSize(value) : term.sort === 'Int' ? WHOLE : FACT;
    }
  }
}

const sizes = new WeakMap<Term, Size>();

export function sizeOf(term: Term): Size {
  // The formula of a long table goes deeper than the call stack.
  for (const waiting = [term]; !sizes.has(term); ) {
    const last = waiting.at(-1) as Term;
    const unsized = last.args.filter((arg) => (arg.sort === 'Int' || arg.sort === 'Real') && !sizes.has(arg));
    if (unsized.length > 0) for (const arg of unsized) waiting.push(arg);
    else if (!sizes.has(waiting.pop() as Term)) sizes.set(last, workOutSize(last));
  }
  return sizes.get(term) as Size;
}

/** For a term whose size does not follow from its parts. */
export function withSize(term: Term, size: Size): Term {
  sizes.set(term, size);
  return term;
}

/** The size of any item of a list whose members are these. */
export function itemSize(members: readonly Term[]): Size {
  const size = members.map(sizeOf).reduce(eitherSize, sizeOf(ZERO));
  return size.rounded === FALSE ? size : roundedSize(size.magnitude);
}

/** The size of the sum of any number of such items, which is zero unless `hasAny`. */
export function restSize(members: readonly Term[], hasAny: Term): Size {
  const item = itemSize(members);
  if (item.rounded === FALSE && item.others === 0) return sumSize([item], LIST_DIGITS);
  return { ...roundedSize(Math.max(item.magnitude, MAX_FRACTION_DIGITS) + CANCELLED_DIGITS), rounded: hasAny };
}

/**
 * What the engine gets for a calculation whose exact value this is. `what` names it. Its error is a tiny share of
 * `amounts`, which for a sum are what is added up, since those may cancel.
 */
export function withRoundingError(exact: Term, what: () => string, amounts: readonly Term[] = [exact]): Term {
  const size = sizeOf(exact);
  const rounded = fits(size) ? size.rounded : TRUE;
  if (rounded === FALSE) return exact;
  const near = shared(`near ${amounts.map(({ id }) => id).sort()}`, [exact, FRACTIONS], () => {
    const value = variable(exact.sort);
    value.laws = [le(absolute(minus(value, exact)), scaled(`1e-${SURE_DIGITS - 2}`, sumOf(amounts.map(absolute))))];
    value.usually = eq(value, exact);
    value.approximation = { what: what() };
    return withSize(value, roundedSize(Math.min(size.magnitude + 1, MAX_MAGNITUDE)));
  });
  return ite(rounded, near, exact);
}

export const totalOf = (amounts: readonly Term[]): Term => withRoundingError(sumOf(amounts), () => 'sum', amounts);

/** Holds where the engine may find the result too large or too close to zero. Only deeply nested products can be. */
export function mayBeOutOfRange(exact: Term, what: () => string): Term {
  if (sizeOf(exact).magnitude <= SAFE_MAGNITUDE) return FALSE;
  return shared('out of range', [exact, FRACTIONS], () => {
    const flag = variable('Bool');
    return Object.assign(flag, { usually: not(flag), approximation: { what: what() } });
  });
}

/** `shared` keeps a term on its newest part, and a constant has none. Terms of constants alone are kept on this one. */
const FRACTIONS = variable('Bool');
const fractions = new WeakMap<Term, Num>();

export function termOfNumber(value: Num): Term {
  if (printsExactly(value)) return number(numberText(value));
  const { numerator, denominator, magnitude } = fractionOf(value);
  return shared(`${numerator}/${denominator} ${isRounded(value)}`, [FRACTIONS], () => {
    const term = apply('Real', '/', [number(String(numerator)), number(String(denominator))]);
    fractions.set(term, value);
    return isRounded(value) ? withSize(term, roundedSize(Math.abs(magnitude) + 3)) : term;
  });
}

/** The engine's number for a term that is the same for all facts. */
export const numberOfTerm = (term: Term): Num | undefined =>
  fractions.get(term) ?? parseNumber(numberIn(term)?.toFixed() ?? '');
