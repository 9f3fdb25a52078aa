import type { Decimal } from 'decimal.js';
import { meetsGoal } from '../../engine/evaluation/goal.ts';
import { BigNumber, RESULT_DIGITS } from '../../kb/big-numbers.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { Value } from '../../kb/values.ts';
import { equal } from '../encoding/equality.ts';
import { symOf, termIn } from '../encoding/symbolic.ts';
import { gapIn } from '../encoding/unseen.ts';
import type { AnalysisContext } from '../examples/context.ts';
import type { PathSteps } from '../examples/fact-parts.ts';
import type { FoundExample, InconclusiveReason, SearchResult } from '../examples/search.ts';
import { absolute, minus, scaled } from '../solver/arithmetic.ts';
import { allOf, and, atMost, implies, le, lt, not, number, type Term } from '../solver/terms.ts';
import { EditSet, isWaiting, onScale, startsWith } from './edit-set.ts';
import { type FactEdit, isUsed } from './fact-edits.ts';
import type { GoalProblem } from './goal-problem.ts';
import { SmallestChange } from './smallest-change.ts';
import type { Option } from './suggestion.ts';

export const MOST_OPTIONS = 10;

/** Finds sets of openings that reach the goal, the fewest first. */
export class OptionSearch {
  readonly doubts = new Set<string>();
  hasMore = false;
  readonly #situation: GoalProblem;
  readonly #bench: AnalysisContext;
  readonly #found: { option: Option; moves: EditSet; size: Decimal }[] = [];

  constructor(situation: GoalProblem, bench: AnalysisContext) {
    this.#situation = situation;
    this.#bench = bench;
  }

  reaches = (facts: JsonObject): boolean => {
    const outcome = this.#situation.outcomeOf(facts);
    return (
      (outcome?.status === 'decided' || outcome?.status === 'none') &&
      meetsGoal(outcome.value, this.#situation.goal.value as Value) === true
    );
  };

  #goal(): Term {
    const { held, goal, openings } = this.#situation;
    const later = openings
      .filter(isWaiting)
      .map(({ used, type, given, free }) => implies(used, lt(number(onScale(type, given) ?? 0), termIn(free.sym))));
    const wanted = symOf(goal.value ?? null, this.#bench.spellings);
    // A long number is also met by what rounds to it.
    const isNear = () =>
      and(
        not(held.none),
        le(absolute(minus(termIn(held), termIn(wanted))), scaled(`1e-${RESULT_DIGITS - 1}`, absolute(termIn(wanted)))),
      );
    const isMet = goal.value instanceof BigNumber ? isNear() : equal(held, wanted).value;
    return and(not(gapIn(held).gap), isMet, ...later);
  }

  /** A set of at most `most` that holds none of those already found. */
  #seek(most: number): Promise<SearchResult> {
    const { search, openings } = this.#situation;
    const flags = openings.map(({ used }) => used);
    const claim = () =>
      and(
        this.#goal(),
        atMost(most, flags),
        ...this.#found.map(({ moves }) => not(allOf(moves.all.map(({ used }) => used)))),
      );
    return search.find(claim, { confirms: this.reaches, isShown: true });
  }

  #doubt(question: string, { reason }: InconclusiveReason): void {
    this.doubts.add(`It is not known whether ${question}: ${reason}.`);
  }

  #usedIn({ model }: FoundExample): FactEdit[] {
    return this.#situation.openings.filter((opening) => isUsed(model, opening));
  }

  async #add(found: FoundExample): Promise<void> {
    const situation = this.#situation;
    const { search, openings, simplifier } = situation;
    const moves = new EditSet(this.#usedIn(found));
    const claim = and(
      this.#goal(),
      ...openings.map((opening) => (moves.all.includes(opening) ? opening.used : not(opening.used))),
    );
    const smallest = new SmallestChange(search, claim, moves, found.facts, this.reaches);
    await smallest.settle();
    if (smallest.doubt) this.#doubt('a smaller change would do', smallest.doubt);
    const isMadeUp = (steps: PathSteps) =>
      moves.all.some((opening) => {
        const place = moves.placeOf(opening);
        if (opening.kind === 'add')
          return startsWith(steps, place) && Number(steps[place.length]) >= moves.keptBy(opening);
        return opening.kind !== 'remove' && !smallest.measured.has(opening) && startsWith(steps, place);
      });
    const facts = simplifier.simplify(smallest.facts, (tried) => (this.reaches(tried) ? 0 : undefined), isMadeUp);
    const option = { facts: situation.touched(facts, moves.all), steps: moves.steps(search.space.fields, facts) };
    this.#found.push({ option, moves, size: smallest.size });
  }

  /** The smallest set that is left. */
  async #next(atLeast: number): Promise<FoundExample | undefined> {
    const any = await this.#seek(Infinity);
    if (any.is === 'doubt') this.#doubt(this.#found.length > 0 ? 'there are other ways' : 'there is a way', any);
    if (any.is !== 'found') return undefined;
    let [best, fewest] = [any, atLeast];
    while (fewest < this.#usedIn(best).length) {
      const most = Math.floor((fewest + this.#usedIn(best).length - 1) / 2);
      const sought = await this.#seek(most);
      if (sought.is === 'doubt') this.#doubt('fewer steps would do', sought);
      if (sought.is === 'found') best = sought;
      else fewest = most + 1;
    }
    return best;
  }

  async find(): Promise<Option[]> {
    for (;;) {
      this.#bench.reportProgress('Looking for ways to reach the goal', this.#found.length, MOST_OPTIONS);
      const next = await this.#next(this.#found.at(-1)?.moves.all.length ?? 1);
      this.hasMore = !!next && this.#found.length === MOST_OPTIONS;
      if (!next || this.hasMore) break;
      await this.#add(next);
    }
    return this.#found
      .toSorted((a, b) => a.moves.all.length - b.moves.all.length || a.size.cmp(b.size))
      .map(({ option }) => option);
  }
}
