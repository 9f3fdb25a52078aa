/**
 * Parts of a long claim that may be enough to rule it out, with any values at all for what they read. Two rules that
 * exclude each other do so however their facts were worked out, and the solver can get lost in that working.
 */
import { hasSummary } from './summaries.ts';
import { isConstant, looksInsideText, partsOfAll, type Term } from './terms.ts';

/** A claim with fewer parts is asked whole. */
const LONG = 150;
const NEAREST = 70;

const cannotBeKept = (term: Term): boolean => hasSummary(term) || looksInsideText(term) || term.sort === 'RegLan';

/** Rounding, and what is not linear, make most of the solver's work. */
function isHard({ op, args }: Term): boolean {
  if (op === '*') return !args.some(isConstant);
  return op === '/' ? !isConstant(args[1] as Term) : op === 'div' || op === 'to_int';
}

/** Each slice is the terms that keep their meaning. All others count as free variables. */
export function slicesOf(claim: Term): Set<Term>[] {
  const nearestFirst = [...partsOfAll([claim], cannotBeKept)].filter((term) => !cannotBeKept(term));
  if (nearestFirst.length < LONG) return [];
  const nearest = new Set(nearestFirst.slice(0, NEAREST));
  if (!nearestFirst.some(isHard)) return [nearest];
  const isLeftOut = (term: Term) => cannotBeKept(term) || isHard(term);
  return [nearest, new Set([...partsOfAll([claim], isLeftOut)].filter((term) => !isLeftOut(term)))];
}
