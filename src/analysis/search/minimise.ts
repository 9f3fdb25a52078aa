import type { Decimal } from 'decimal.js';
import type { JsonObject } from '../../kb/json.ts';
import type { InconclusiveReason, Search, SearchResult } from '../examples/search.ts';
import { and, Exact, le, number, type Term } from '../solver/terms.ts';

/** A number to be made small: as a formula, and as it is read from facts. Undefined for facts that are of no use. */
export interface Measure {
  term: Term;
  of(facts: JsonObject): Decimal | undefined;
}

export interface Minimum {
  /** The facts with the lowest measure that was found. */
  facts: JsonObject;
  /** That measure, rounded up to a whole step. Unless there is a doubt, none is a step lower or more. */
  bound: Decimal;
  step: Decimal;
  doubt?: InconclusiveReason | undefined;
}

export const FINEST_PLACES = 6;

export function findAtMost(search: Search, claim: Term, { term, of }: Measure, bound: Decimal): Promise<SearchResult> {
  return search.find(() => and(claim, le(term, number(bound))), {
    confirms: (facts) => of(facts)?.lte(bound) ?? false,
  });
}

/** Halves its way down from facts that meet the claim. Nothing is sought below `floor`. */
export async function minimise(
  search: Search,
  claim: Term,
  measure: Measure,
  start: JsonObject,
  floor: Decimal.Value,
): Promise<Minimum> {
  const step = new Exact(measure.term.sort === 'Int' ? 1 : `1e-${FINEST_PLACES}`);
  const stepsIn = (facts: JsonObject) => (measure.of(facts) as Decimal).div(step).ceil();
  let [facts, high, low] = [start, stepsIn(start), new Exact(floor).div(step).minus(1)];
  let reach = Exact.max(high.abs(), new Exact(1).div(step));
  let doubt: InconclusiveReason | undefined;
  for (let round = 0; high.minus(low).gt(1); round++) {
    // The solver often lands on the limit itself, which one question then shows.
    const tried = round % 4 === 0 ? high.minus(1) : Exact.max(high.plus(low).div(2).floor(), high.minus(reach));
    const sought = await findAtMost(search, claim, measure, tried.times(step));
    if (sought.is === 'found') [facts, high, reach] = [sought.facts, stepsIn(sought.facts), reach.times(4)];
    else low = tried;
    if (sought.is !== 'doubt') continue;
    doubt = sought;
    // A question that ran out of time would do so again and again.
    if (sought.bounded === undefined) break;
  }
  return { facts, bound: high.times(step), step, doubt };
}
