import { Decision } from '../../engine/decision.ts';
import { printValue } from '../../kb/print.ts';
import { isPresenceMarker, type ResolvedFact } from '../facts/fact-set.ts';
import type { ConsultationState } from './consultation-state.ts';
import type { ConsultationGoal } from './results.ts';

const MAX_TRIES = 200;

function verdictOf(decision: Decision, { variable, value }: ConsultationGoal): string {
  if (value !== undefined || decision.message === 'MISSING_VALUES') return decision.message;
  const { status, value: result } = Decision.runOf(decision).settlementOf(variable);
  return status === 'decided' ? printValue(result) : status;
}

/**
 * Minimal sets of the given and assumed facts that lead to the same result for a goal. More facts never overturn a result, so each
 * set is a sufficient cause.
 */
export function decisiveSets(state: ConsultationState, goal: ConsultationGoal, most: number): ResolvedFact[][] {
  const factSet = state.factSetWithAssumed;
  const verdictWithout = (facts: Iterable<ResolvedFact>) =>
    verdictOf(state.decideWithoutAssuming(factSet.facts(new Set(facts)), goal), goal);
  const verdict = verdictWithout([]);
  const given = factSet.displayed.filter((each) => !isPresenceMarker(each) || each.path.field.type.optional);
  const sets: ResolvedFact[][] = [];
  // Any other set must leave out at least one fact of each set found so far.
  const exclusions: ResolvedFact[][] = [[]];
  for (const start of exclusions) {
    if (sets.length >= most || verdict === 'MISSING_VALUES') break;
    let set = sets.find((found) => !found.some((each) => start.includes(each)));
    if (!set && verdictWithout(start) !== verdict) continue;
    if (!set) {
      const unneeded = [...start];
      for (const each of given.toReversed()) if (verdictWithout([...unneeded, each]) === verdict) unneeded.push(each);
      set = given.filter((each) => !unneeded.includes(each));
      sets.push(set);
    }
    if (exclusions.length < MAX_TRIES) exclusions.push(...set.map((each) => [...start, each]));
  }
  return sets;
}
