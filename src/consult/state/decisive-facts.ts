import { Decision } from '../../engine/decision.ts';
import { printValue } from '../../kb/print.ts';
import { isPresenceMarker, type ResolvedFact } from '../facts/fact-set.ts';
import type { ConsultationState } from './consultation-state.ts';

export type ConsultationGoal = NonNullable<ConsultationState['state']['goal']>;

const MOST_TRIES = 200;

function verdictOf(decision: Decision, { variable, value }: ConsultationGoal): string {
  if (value !== undefined || decision.message === 'MISSING_VALUES') return decision.message;
  const { status, value: held } = Decision.runOf(decision).settlementOf(variable);
  return status === 'decided' ? printValue(held) : status;
}

/**
 * Sets of the given facts that settle a goal as it is settled, and from which no fact can be left out. More facts never
 * overturn a result, so each set is a full cause whatever the others are.
 */
export function decisiveSets(dossier: ConsultationState, goal: ConsultationGoal, most: number): ResolvedFact[][] {
  const { book } = dossier;
  const verdictWithout = (facts: Iterable<ResolvedFact>) =>
    verdictOf(dossier.decide(book.facts(new Set(facts)), goal), goal);
  const verdict = verdictWithout([]);
  const given = book.displayed.filter((each) => !isPresenceMarker(each) || each.path.field.type.optional);
  const sets: ResolvedFact[][] = [];
  // A further cause does without some fact of those found so far.
  const barred: ResolvedFact[][] = [[]];
  for (const start of barred) {
    if (sets.length >= most || verdict === 'MISSING_VALUES') break;
    let set = sets.find((found) => !found.some((each) => start.includes(each)));
    if (!set && verdictWithout(start) !== verdict) continue;
    if (!set) {
      const spared = [...start];
      for (const each of given.toReversed()) if (verdictWithout([...spared, each]) === verdict) spared.push(each);
      set = given.filter((each) => !spared.includes(each));
      sets.push(set);
    }
    if (barred.length < MOST_TRIES) barred.push(...set.map((each) => [...start, each]));
  }
  return sets;
}
