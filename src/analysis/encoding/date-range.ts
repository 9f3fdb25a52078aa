import { FIRST_DAY, FIRST_WORKED_DAY, LAST_DAY, LAST_WORKED_DAY } from '../../kb/dates.ts';
import { and, le, lt, number, numberIn, type Term, TRUE } from '../solver/terms.ts';

/** How many days a date can lie outside the years in which dates are given. */
const margins = new WeakMap<Term, number>();

const ROOM = Math.min(FIRST_DAY - FIRST_WORKED_DAY, LAST_WORKED_DAY - LAST_DAY);
const MOST_BRANCHES = 6;

export const markAsGiven = (date: Term): void => void margins.set(date, 0);

/** The most that `measure` gives for any branch of a term. */
function most(term: Term, measure: (branch: Term) => number | undefined, depth = MOST_BRANCHES): number {
  const isBranching = term.op === 'ite' && depth > 0;
  return (
    measure(term) ??
    (isBranching ? Math.max(...term.args.slice(1).map((arg) => most(arg, measure, depth - 1))) : Infinity)
  );
}

export interface Move {
  from: Term;
  to: Term;
  amount: Term;
  /** The most days that one of `amount` can be. */
  unitDays: number;
  /** What a day is in `from` and `to`. */
  perDay: number;
}

/** Holds where the engine can work out the moved date. A fixed term from a given date always can, which spares the solver. */
export function staysInRange({ from, to, amount, unitDays, perDay }: Move): Term {
  const margin =
    most(from, (date) => margins.get(date)) + unitDays * most(amount, (each) => numberIn(each)?.abs().toNumber());
  if (margin >= ROOM)
    return and(le(number(FIRST_WORKED_DAY * perDay), to), lt(to, number((LAST_WORKED_DAY + 1) * perDay)));
  margins.set(to, margin);
  return TRUE;
}
