import type { Decimal } from 'decimal.js';
import type { JsonObject } from '../../kb/json.ts';
import type { InconclusiveReason, Search, SearchResult } from '../examples/search.ts';
import { and, Exact, le, number, type Term } from '../solver/terms.ts';

/** A number to minimise: as a formula, and as it is read from facts. `of` is undefined for facts that are of no use. */
export interface Measure {
  term: Term;
  of(facts: JsonObject): Decimal | undefined;
}

interface Minimum {
  /** The facts with the lowest measure that was found. */
  facts: JsonObject;
  /** That measure, rounded up to a whole step. Unless the search was inconclusive, no facts are a whole step lower. */
  bound: Decimal;
  inconclusive?: InconclusiveReason | undefined;
}

export const FINEST_PLACES = 6;

export function findAtMost(search: Search, claim: Term, { term, of }: Measure, bound: Decimal): Promise<SearchResult> {
  return search.find(() => and(claim, le(term, number(bound))), {
    confirms: (facts) => of(facts)?.lte(bound) ?? false,
  });
}

/** Searches by bisection, downwards from facts that meet the claim, but not below `floor`. */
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
  let stride = Exact.max(high.abs(), new Exact(1).div(step));
  let inconclusive: InconclusiveReason | undefined;
  for (let round = 0; high.minus(low).gt(1); round++) {
    // The solver often lands on the limit itself, which one question then shows.
    const tried = round % 4 === 0 ? high.minus(1) : Exact.max(high.plus(low).div(2).floor(), high.minus(stride));
    const result = await findAtMost(search, claim, measure, tried.times(step));
    if (result.is === 'found') [facts, high, stride] = [result.facts, stepsIn(result.facts), stride.times(4)];
    else low = tried;
    if (result.is !== 'inconclusive') continue;
    inconclusive = result;
    // A question that ran out of time would do so again and again.
    if (result.bounded === undefined) break;
  }
  return { facts, bound: high.times(step), inconclusive };
}
