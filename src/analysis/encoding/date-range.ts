/** Most dates cannot leave the engine's range, whatever the facts. Seeing that here spares the solver a hard question. */
import { FIRST_COMPUTED_DAY, LAST_COMPUTED_DAY, LAST_COMPUTED_YEAR } from '../../kb/dates.ts';
import { and, le, lt, number, numberIn, type Term, TRUE, within } from '../solver/terms.ts';

const bounds = new WeakMap<Term, number>();

/** The formula of a long table goes deeper than the call stack. */
const MAX_DEPTH = 200;

/** Covers the rounding of the bounds themselves, which are JavaScript numbers. */
const MARGIN = 1.001;

/** For a term whose bound does not follow from its parts. Terms are shared, so it must hold wherever this one is used. */
export function withBound(term: Term, bound: number): Term {
  bounds.set(term, Math.min(bound, bounds.get(term) ?? Infinity));
  return term;
}

function workOutBound({ op, args }: Term, of: (part: Term) => number): number {
  const [a, b, c] = args as [Term, Term, Term];
  switch (op) {
    case 'ite':
      return Math.max(of(b), of(c));
    case '+':
      return args.reduce((sum, arg) => sum + of(arg), 0);
    case '*':
      return of(a) * of(b);
    case 'to_int':
      return of(a) + 1;
    case '/':
    case 'div':
      return of(a) / (numberIn(b)?.abs().toNumber() ?? 0) + 1;
    default:
      return Infinity;
  }
}

/** The farthest from zero that a term can be, or Infinity if that is not known. */
export function boundOf(term: Term, depth = 0): number {
  const known = numberIn(term)?.abs().toNumber() ?? bounds.get(term);
  if (known !== undefined || depth > MAX_DEPTH) return known ?? Infinity;
  // Parts count as at least 1, so that no product is of zero and Infinity.
  const bound = workOutBound(term, (part) => Math.max(1, boundOf(part, depth + 1))) || Infinity;
  bounds.set(term, bound);
  return bound;
}

export const yearBound = (count: Term): number => 1971 + boundOf(count) / 365;
export const countBound = (year: Term): number => (1971 + boundOf(year)) * 366;

export const isYearInRange = (year: Term): Term =>
  boundOf(year) * MARGIN < LAST_COMPUTED_YEAR ? TRUE : within(year, -LAST_COMPUTED_YEAR, LAST_COMPUTED_YEAR);

/** `perDay` is what a day is in `moment`. */
export const isMomentInRange = (moment: Term, perDay: number): Term =>
  boundOf(moment) * MARGIN < LAST_COMPUTED_DAY * perDay
    ? TRUE
    : and(le(number(FIRST_COMPUTED_DAY * perDay), moment), lt(moment, number((LAST_COMPUTED_DAY + 1) * perDay)));
