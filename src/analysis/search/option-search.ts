import type { Decimal } from 'decimal.js';
import { meetsGoal } from '../../engine/evaluation/goal.ts';
import { BigNumber, RESULT_DIGITS } from '../../kb/big-numbers.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { Value } from '../../kb/values.ts';
import { startsWith } from '../../util/collections.ts';
import { equal, exactTextIn } from '../encoding/equality.ts';
import { symOf, termIn } from '../encoding/symbolic.ts';
import { gapIn } from '../encoding/unseen.ts';
import type { PathSteps } from '../examples/fact-parts.ts';
import type { FoundExample, SearchResult } from '../examples/search.ts';
import { absolute, minus, scaled } from '../solver/arithmetic.ts';
import { allOf, and, atMost, implies, le, lt, not, number, type Term } from '../solver/terms.ts';
import { asNumber, EditSet, isWaiting } from './edit-set.ts';
import { type FactEdit, isUsed } from './fact-edits.ts';
import { GoalProblem } from './goal-problem.ts';
import { SmallestChange } from './smallest-change.ts';
import type { Option } from './suggestion.ts';

export const MAX_OPTIONS = 10;

/** Finds the sets of edits that reach the goal, the smallest sets first. */
export class OptionSearch extends GoalProblem {
  hasMore = false;
  readonly #found: { option: Option; editSet: EditSet; size: Decimal }[] = [];

  reaches = (facts: JsonObject): boolean => {
    const outcome = this.outcomeOf(facts);
    return (
      (outcome?.status === 'decided' || outcome?.status === 'none') &&
      meetsGoal(outcome.value, this.goal.value as Value, this.goal.type) === true
    );
  };

  #goal(): Term {
    const { goalValue, goal, edits } = this;
    const later = edits
      .filter(isWaiting)
      .map(({ used, type, given, replacement }) =>
        implies(used, lt(number(asNumber(type, given) ?? 0), termIn(replacement.sym))),
      );
    const wanted = symOf(goal.value ?? null, this.context.spellings);
    // A long number is also met by what rounds to it.
    const isNear = () =>
      and(
        not(goalValue.none),
        le(
          absolute(minus(termIn(goalValue), termIn(wanted))),
          scaled(`1e-${RESULT_DIGITS - 1}`, absolute(termIn(wanted))),
        ),
      );
    const isMet =
      goal.value instanceof BigNumber
        ? isNear()
        : equal(goalValue, wanted, exactTextIn(goal.type, this.context.spellings)).value;
    return and(not(gapIn(goalValue).gap), isMet, ...later);
  }

  /** Looks for a set of at most `most` edits that contains none of the sets already found. */
  #seek(most: number): Promise<SearchResult> {
    const { search, edits } = this;
    const flags = edits.map(({ used }) => used);
    const claim = () =>
      and(
        this.#goal(),
        atMost(most, flags),
        ...this.#found.map(({ editSet }) => not(allOf(editSet.all.map(({ used }) => used)))),
      );
    return search.find(claim, { confirms: this.reaches, isShown: true });
  }

  #usedIn({ model }: FoundExample): FactEdit[] {
    return this.edits.filter((edit) => isUsed(model, edit));
  }

  async #add(found: FoundExample): Promise<void> {
    const { search, edits, simplifier } = this;
    const editSet = new EditSet(this.#usedIn(found));
    const claim = and(this.#goal(), ...edits.map((edit) => (editSet.all.includes(edit) ? edit.used : not(edit.used))));
    const smallest = new SmallestChange(search, claim, editSet, found.facts, this.reaches);
    await smallest.settle();
    if (smallest.inconclusive) this.noteInconclusive('a smaller change would do', smallest.inconclusive);
    const isMadeUp = (steps: PathSteps) =>
      editSet.all.some((edit) => {
        const place = editSet.placeOf(edit);
        if (edit.kind === 'add') return startsWith(steps, place) && Number(steps[place.length]) >= editSet.keptBy(edit);
        return edit.kind !== 'remove' && !smallest.measured.has(edit) && startsWith(steps, place);
      });
    const facts = simplifier.simplify(smallest.facts, (tried) => (this.reaches(tried) ? 0 : undefined), isMadeUp);
    const option = {
      facts: this.touched(facts, editSet.all),
      steps: editSet.steps(search.space.fields, facts, this.assumed),
    };
    this.#found.push({ option, editSet, size: smallest.size });
  }

  /** The smallest set that is left. */
  async #next(atLeast: number): Promise<FoundExample | undefined> {
    const any = await this.#seek(Infinity);
    if (any.is === 'inconclusive')
      this.noteInconclusive(this.#found.length > 0 ? 'there are other ways' : 'there is a way', any);
    if (any.is !== 'found') return undefined;
    let [best, fewest] = [any, atLeast];
    while (fewest < this.#usedIn(best).length) {
      const most = Math.floor((fewest + this.#usedIn(best).length - 1) / 2);
      const result = await this.#seek(most);
      if (result.is === 'inconclusive') this.noteInconclusive('fewer steps would do', result);
      if (result.is === 'found') best = result;
      else fewest = most + 1;
    }
    return best;
  }

  async find(): Promise<Option[]> {
    for (;;) {
      this.context.reportProgress('Looking for ways to reach the goal', this.#found.length, MAX_OPTIONS);
      const next = await this.#next(this.#found.at(-1)?.editSet.all.length ?? 1);
      this.hasMore = !!next && this.#found.length === MAX_OPTIONS;
      if (!next || this.hasMore) break;
      await this.#add(next);
    }
    return this.#found
      .toSorted((a, b) => a.editSet.all.length - b.editSet.all.length || a.size.cmp(b.size))
      .map(({ option }) => option);
  }
}
