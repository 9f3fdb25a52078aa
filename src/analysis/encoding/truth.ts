/** The logic of `kb/logic.ts` as formulas. */
import { allOf, and, FALSE, not, type Term, TRUE } from '../solver/terms.ts';
import { firstGap, gapWhen, NO_GAP, type Sym, type SymbolicGap } from './symbolic.ts';

/** True, false or a gap. `value` means something only without a gap. */
export interface SymbolicTruth extends SymbolicGap {
  value: Term;
}

export const certain = (value: Term): SymbolicTruth => ({ ...NO_GAP, value });
export const ALWAYS = certain(TRUE);
export const NEVER = certain(FALSE);

export const isYes = ({ value, gap }: SymbolicTruth): Term => and(value, not(gap));
export const isNo = ({ value, gap }: SymbolicTruth): Term => and(not(value), not(gap));

/** None is not true. */
export const truthOf = ({ gap, cause, none, body }: Sym): SymbolicTruth => ({
  gap,
  cause,
  value: body.kind === 'boolean' ? and(not(none), body.term) : FALSE,
});

export const asSym = ({ gap, cause, value }: SymbolicTruth): Sym => ({
  gap,
  cause,
  none: FALSE,
  body: { kind: 'boolean', term: value },
});

export const opposite = (truth: SymbolicTruth): SymbolicTruth => ({ ...truth, value: not(truth.value) });

/** False beats a gap. */
export function every(parts: readonly SymbolicTruth[]): SymbolicTruth {
  const value = allOf(parts.map((part) => not(isNo(part))));
  return { ...gapWhen(value, firstGap(parts)), value };
}

export const some = (parts: readonly SymbolicTruth[]): SymbolicTruth => opposite(every(parts.map(opposite)));

export const truthWithGaps = (truth: SymbolicTruth, ...earlier: SymbolicGap[]): SymbolicTruth => ({
  ...truth,
  ...firstGap([...earlier, truth]),
});
