import type { Settlement } from '../../engine/evaluation/settle.ts';
import { valueAt } from '../../engine/facts/fact-paths.ts';
import { typeToShow } from '../../kb/amounts.ts';
import { FIRST_DAY, LAST_DAY } from '../../kb/dates.ts';
import type { Json, JsonObject } from '../../kb/json.ts';
import { type CompiledKb, TODAY } from '../../kb/model.ts';
import { isNum, numberText } from '../../kb/numbers.ts';
import { isOrdered } from '../../kb/types.ts';
import { toJson } from '../../kb/values.ts';
import { startsWith } from '../../util/collections.ts';
import { DAY_SECONDS } from '../encoding/calendar.ts';
import { differs } from '../encoding/equality.ts';
import { hasValue, symOf, termIn } from '../encoding/symbolic.ts';
import { gapIn } from '../encoding/unseen.ts';
import { type AnalysisOptions, withAnalysisContext } from '../examples/context.ts';
import type { PathSteps } from '../examples/fact-parts.ts';
import { isBroken, valueKey } from '../examples/replay.ts';
import type { InconclusiveReason, SearchResult } from '../examples/search.ts';
import { factLabel, outcomeInWords, phrasesFor, someOf } from '../examples/words.ts';
import { scaled } from '../solver/arithmetic.ts';
import { allOf, and, Exact, eq, lt, not, number, numberIn, type Term } from '../solver/terms.ts';
import type { EditPermissions } from './fact-edits.ts';
import { GoalProblem } from './goal-problem.ts';
import { findAtMost, type Measure, minimise } from './minimise.ts';
import type { Extreme, GoalQuestion, Possibility, PossibleOutcomes } from './suggestion.ts';

const MAX_VALUES = 20;
/** An amount beyond this is reported as having no limit. */
const UNLIMITED = 1e15;

const GIVE_ALL: EditPermissions = { mayGive: ([name]) => name !== TODAY, mayChange: () => false, givesAll: true };

const ENDS = {
  lowest: { sign: 1, number: ['at least', 'lower'], date: ['no earlier than', 'earlier'] },
  highest: { sign: -1, number: ['at most', 'higher'], date: ['no later than', 'later'] },
} as const;

/** Finds the values that one variable can still have, however the unknown facts turn out. */
class OutcomeSearch extends GoalProblem {
  async #seek(
    claim: () => Term,
    shows: (outcome: Settlement) => boolean,
    question: string,
  ): Promise<JsonObject | undefined> {
    const confirms = (facts: JsonObject) => {
      const outcome = this.outcomeOf(facts);
      return !!outcome && shows(outcome);
    };
    const found = await this.search.find(claim, { confirms, isShown: true });
    if (found.is === 'inconclusive') this.noteInconclusive(`${this.label} can ${question}`, found);
    return found.is === 'found' ? found.facts : undefined;
  }

  #isOpen = (steps: PathSteps): boolean => this.edits.some((edit) => startsWith(steps, edit.steps));

  #possibility(found: JsonObject): Possibility {
    const { simplifier, edits, search } = this;
    const answer = valueKey(this.outcomeOf(found));
    const judge = (tried: JsonObject) => {
      const other = this.outcomeOf(tried);
      return other && valueKey(other) === answer ? 0 : undefined;
    };
    const facts = simplifier.simplify(found, judge, this.#isOpen);
    const decisive = simplifier.decisive(facts, judge, this.#isOpen);
    const added = edits.flatMap(({ steps, type }) => {
      const name = factLabel(search.space.fields, steps);
      return phrasesFor(name, typeToShow({ name, type }), valueAt(decisive, steps) as Json | undefined);
    });
    const outcome = this.outcomeOf(facts) as Settlement;
    return {
      value: outcome.status === 'decided' ? toJson(outcome.value) : null,
      words: outcomeInWords(outcome, this.type),
      facts: this.touched(decisive, edits),
      when: added.length > 0 ? `when ${someOf(added)}` : 'on the facts as they are',
    };
  }

  async withoutValue(): Promise<Possibility[]> {
    const gap = () => gapIn(this.goalValue).gap;
    const found = [
      await this.#seek(
        () => and(not(gap()), this.goalValue.none),
        ({ status }) => status === 'none',
        'be left without a value',
      ),
      await this.#seek(gap, isBroken, 'end in a conflict or a failure'),
    ];
    return found.flatMap((facts) => (facts ? this.#possibility(facts) : []));
  }

  /** Up to `most` different values. */
  async values(most: number): Promise<JsonObject[]> {
    const found: JsonObject[] = [];
    const seen: Settlement[] = [];
    const claim = () => {
      const { goalValue } = this;
      return and(
        not(gapIn(goalValue).gap),
        not(goalValue.none),
        allOf(seen.map((each) => differs(goalValue, symOf(each.value, this.context.spellings)))),
      );
    };
    while (found.length < most) {
      this.context.reportProgress(`Looking for values of ${this.label}`, found.length, MAX_VALUES);
      const isNew = (outcome: Settlement) =>
        outcome.status === 'decided' && !seen.some((each) => valueKey(each) === valueKey(outcome));
      const facts = await this.#seek(claim, isNew, `have ${found.length > 0 ? 'other values' : 'a value'}`);
      if (!facts) break;
      found.push(facts);
      seen.push(this.outcomeOf(facts) as Settlement);
    }
    return found;
  }

  async listed(): Promise<{ options: Possibility[]; hasMore: boolean }> {
    const found = await this.values(MAX_VALUES + 1);
    const options = found.slice(0, MAX_VALUES).map((facts) => this.#possibility(facts));
    return {
      options: options.toSorted((a, b) => a.words.localeCompare(b.words, 'en', { numeric: true })),
      hasMore: found.length > MAX_VALUES,
    };
  }

  /** Finds the lowest value, or with a `sign` of -1 the highest. */
  async #findExtreme(
    sign: number,
    start: JsonObject,
  ): Promise<{ facts: JsonObject; standing: Extreme['standing']; inconclusive?: InconclusiveReason | undefined }> {
    const { goalValue, search, type } = this;
    const { spellings } = this.context;
    const claim = hasValue(goalValue);
    const measure: Measure = {
      term: scaled(sign, termIn(goalValue)),
      of: (facts) => {
        const outcome = this.outcomeOf(facts);
        if (outcome?.status !== 'decided') return undefined;
        const { value } = outcome;
        const asNumber = isNum(value) ? new Exact(numberText(value)) : numberIn(termIn(symOf(value, spellings)));
        return asNumber?.times(sign);
      },
    };
    const lastDay = sign > 0 ? FIRST_DAY : -LAST_DAY;
    const floor = new Exact(
      type.kind === 'number' ? -UNLIMITED : type.kind === 'date' ? lastDay : lastDay * DAY_SECONDS,
    );
    const findBetter = (facts: JsonObject): Promise<SearchResult> => {
      const best = measure.of(facts) ?? floor;
      // Unlike `best`, this has not been rounded to 34 digits.
      const exact = scaled(sign, termIn(symOf(this.outcomeOf(facts)?.value ?? null, spellings)));
      return search.find(() => and(claim, lt(measure.term, exact)), {
        confirms: (other) => measure.of(other)?.lt(best) ?? false,
      });
    };
    const unlimited = await findAtMost(search, claim, measure, floor);
    if (unlimited.is === 'found') {
      if ((await findBetter(unlimited.facts)).is === 'impossible') return { facts: unlimited.facts, standing: 'exact' };
      const judge = (facts: JsonObject) => (measure.of(facts)?.lte(floor) ? 0 : undefined);
      return { facts: this.simplifier.simplify(unlimited.facts, judge, this.#isOpen), standing: 'beyond' };
    }
    const { facts: close, bound, inconclusive } = await minimise(search, claim, measure, start, floor);
    // The true limit is usually a round figure close to what was found.
    const judge = (facts: JsonObject) => (measure.of(facts)?.lte(measure.of(close) ?? floor) ? 0 : undefined);
    const near = this.simplifier.simplify(close, judge, this.#isOpen);
    const round = await search.find(() => and(claim, eq(measure.term, number(bound))), {
      confirms: (facts) => measure.of(facts)?.eq(bound) ?? false,
    });
    if (inconclusive) return { facts: near, standing: 'inconclusive', inconclusive };
    if ((await findBetter(near)).is === 'impossible') return { facts: near, standing: 'exact' };
    return { facts: round.is === 'found' ? round.facts : near, standing: 'near' };
  }

  async extreme(end: keyof typeof ENDS, start: JsonObject): Promise<Extreme> {
    const { label } = this;
    this.context.reportProgress(`Looking for the ${end} value of ${label}`, end === 'lowest' ? 1 : 2, 3);
    const [limit, further] = ENDS[end][this.type.kind === 'number' ? 'number' : 'date'];
    const { facts, standing, inconclusive } = await this.#findExtreme(ENDS[end].sign, start);
    if (inconclusive) this.noteInconclusive(`${label} can be ${further} still`, inconclusive);
    const possibility = this.#possibility(facts);
    const { words, when } = possibility;
    const message = {
      exact: `${label} is ${limit} ${words}, which it is ${when}.`,
      near: `${label} can be ${words} ${when}, and no more than a millionth ${further}.`,
      beyond: `${label} has no ${end === 'lowest' ? 'lower' : 'upper'} limit in sight: it is ${words} ${when}.`,
      inconclusive: `${label} can be ${words} ${when}, and perhaps ${further}.`,
    }[standing];
    return { ...possibility, standing, message };
  }
}

/** The best and worst case for a variable while facts are unknown, or else the values that it can still take. */
export function possibleOutcomes(
  kb: CompiledKb,
  question: GoalQuestion,
  options: AnalysisOptions,
): Promise<PossibleOutcomes> {
  return withAnalysisContext(options, async (context) => {
    const outcomeSearch = new OutcomeSearch(kb, question, GIVE_ALL, context);
    const { label, goal, type } = outcomeSearch;
    const result: PossibleOutcomes = {
      variable: goal.path ?? goal.variable,
      label,
      options: [],
      inconclusive: [],
      notes: [],
    };
    if (isOrdered(type)) {
      for (const start of await outcomeSearch.values(1)) {
        for (const end of ['lowest', 'highest'] as const) result[end] = await outcomeSearch.extreme(end, start);
      }
    } else {
      const { options: values, hasMore } = await outcomeSearch.listed();
      result.options = values;
      if (hasMore) result.notes.push(`${label} can have more values than these ${MAX_VALUES}.`);
    }
    result.options.push(...(await outcomeSearch.withoutValue()));
    const assumed = outcomeSearch.assumed.map((steps) => factLabel(kb.inputs, steps));
    if (assumed.length > 0)
      result.notes.push(`These facts were not given, and have their assumed values: ${someOf(assumed)}.`);
    if (!result.lowest && result.options.length + outcomeSearch.inconclusive.size === 0)
      result.notes.push(
        `However the unknown facts turn out, they break a requirement${goal.path ? ' or have no such item' : ''}.`,
      );
    return { ...result, inconclusive: [...outcomeSearch.inconclusive] };
  });
}
