import type { Settlement } from '../../engine/evaluation/settle.ts';
import { valueAt, withValueAt } from '../../engine/facts/fact-paths.ts';
import { FIRST_DAY, LAST_DAY } from '../../kb/dates.ts';
import type { JsonObject } from '../../kb/json.ts';
import { type CompiledKb, TODAY } from '../../kb/model.ts';
import { isNum, numberText } from '../../kb/numbers.ts';
import { toJson } from '../../kb/values.ts';
import { DAY_SECONDS } from '../encoding/calendar.ts';
import { differs } from '../encoding/equality.ts';
import { hasValue, symOf, termIn } from '../encoding/symbolic.ts';
import { gapIn } from '../encoding/unseen.ts';
import { type AnalysisContext, type AnalysisOptions, withAnalysisContext } from '../examples/context.ts';
import type { PathSteps } from '../examples/fact-parts.ts';
import { answerOf, isBroken } from '../examples/replay.ts';
import type { InconclusiveReason, SearchResult } from '../examples/search.ts';
import { outcomeInWords, whenClause } from '../examples/words.ts';
import { scaled } from '../solver/arithmetic.ts';
import { allOf, and, Exact, eq, lt, not, number, numberIn, type Term } from '../solver/terms.ts';
import { isOnScale, startsWith } from './edit-set.ts';
import { GoalProblem } from './goal-problem.ts';
import { findAtMost, type Measure, minimise } from './minimise.ts';
import type { Extreme, GoalQuestion, Possibility, PossibleOutcomes } from './suggestion.ts';

const MOST_VALUES = 20;
/** An amount beyond this is as good as without limit. */
const VAST = 1e15;

const ENDS = {
  lowest: { sign: 1, number: ['at least', 'lower'], date: ['no earlier than', 'earlier'] },
  highest: { sign: -1, number: ['at most', 'higher'], date: ['no later than', 'later'] },
} as const;

/** How one variable can still come out, however the unknown facts turn out. */
class Prospects {
  readonly inconclusive = new Set<string>();
  readonly #situation: GoalProblem;
  readonly #bench: AnalysisContext;

  constructor(situation: GoalProblem, bench: AnalysisContext) {
    this.#situation = situation;
    this.#bench = bench;
  }

  #doubt(question: string, { reason }: InconclusiveReason): void {
    this.inconclusive.add(`It is not known whether ${this.#situation.label} can ${question}: ${reason}.`);
  }

  async #seek(
    claim: () => Term,
    shows: (outcome: Settlement) => boolean,
    question?: string,
  ): Promise<JsonObject | undefined> {
    const situation = this.#situation;
    const confirms = (facts: JsonObject) => {
      const outcome = situation.outcomeOf(facts);
      return !!outcome && shows(outcome);
    };
    const sought = await situation.search.find(claim, { confirms, isShown: true });
    if (sought.is === 'doubt' && question) this.#doubt(question, sought);
    return sought.is === 'found' ? sought.facts : undefined;
  }

  #isOpen = (steps: PathSteps): boolean => this.#situation.openings.some((opening) => startsWith(steps, opening.steps));

  #possibility(found: JsonObject): Possibility {
    const situation = this.#situation;
    const { simplifier, openings, search } = situation;
    const answer = answerOf(situation.outcomeOf(found));
    const judge = (tried: JsonObject) => {
      const other = situation.outcomeOf(tried);
      return other && answerOf(other) === answer ? 0 : undefined;
    };
    const facts = simplifier.simplify(found, judge, this.#isOpen);
    const decisive = simplifier.decisive(facts, judge, this.#isOpen);
    const added = openings.reduce<unknown>((soFar, { steps }) => {
      const value = valueAt(decisive, steps);
      return value === undefined ? soFar : withValueAt(soFar, steps, value);
    }, {}) as JsonObject;
    const outcome = situation.outcomeOf(facts) as Settlement;
    return {
      value: outcome.status === 'decided' ? toJson(outcome.value) : null,
      words: outcomeInWords(outcome),
      facts: situation.touched(facts, openings),
      when: Object.keys(added).length > 0 ? whenClause(search.space.fields, added) : 'on the facts as they are',
    };
  }

  async withoutValue(): Promise<Possibility[]> {
    const situation = this.#situation;
    const gap = () => gapIn(situation.held).gap;
    const found = [
      await this.#seek(
        () => and(not(gap()), situation.held.none),
        ({ status }) => status === 'none',
        'be left without a value',
      ),
      await this.#seek(gap, isBroken, 'end in a conflict or a failure'),
    ];
    return found.flatMap((facts) => (facts ? this.#possibility(facts) : []));
  }

  /** Up to `most` different values. */
  async values(most: number): Promise<JsonObject[]> {
    const situation = this.#situation;
    const found: JsonObject[] = [];
    const seen: Settlement[] = [];
    const claim = () => {
      const { held } = situation;
      return and(
        not(gapIn(held).gap),
        not(held.none),
        allOf(seen.map((each) => differs(held, symOf(each.value, this.#bench.spellings)))),
      );
    };
    while (found.length < most) {
      this.#bench.reportProgress(`Looking for values of ${situation.label}`, found.length, MOST_VALUES);
      const isNew = (outcome: Settlement) =>
        outcome.status === 'decided' && !seen.some((each) => answerOf(each) === answerOf(outcome));
      const facts = await this.#seek(claim, isNew, `have ${found.length > 0 ? 'other values' : 'a value'}`);
      if (!facts) break;
      found.push(facts);
      seen.push(situation.outcomeOf(facts) as Settlement);
    }
    return found;
  }

  async listed(): Promise<{ options: Possibility[]; hasMore: boolean }> {
    const found = await this.values(MOST_VALUES + 1);
    const options = found.slice(0, MOST_VALUES).map((facts) => this.#possibility(facts));
    return {
      options: options.toSorted((a, b) => a.words.localeCompare(b.words, 'en', { numeric: true })),
      hasMore: found.length > MOST_VALUES,
    };
  }

  /** The highest is sought as the lowest of the opposite. */
  async #reach(
    sign: number,
    start: JsonObject,
  ): Promise<{ facts: JsonObject; standing: Extreme['standing']; doubt?: InconclusiveReason | undefined }> {
    const situation = this.#situation;
    const { held, search, program, goal } = situation;
    const { type } = program.variable(goal.variable).variable;
    const { spellings } = this.#bench;
    const claim = hasValue(held);
    const measure: Measure = {
      term: scaled(sign, termIn(held)),
      of(facts) {
        const outcome = situation.outcomeOf(facts);
        if (outcome?.status !== 'decided') return undefined;
        const { value: held } = outcome;
        const onScale = isNum(held) ? new Exact(numberText(held)) : numberIn(termIn(symOf(held, spellings)));
        return onScale?.times(sign);
      },
    };
    const lastDay = sign > 0 ? FIRST_DAY : -LAST_DAY;
    const floor = new Exact(type.kind === 'number' ? -VAST : type.kind === 'date' ? lastDay : lastDay * DAY_SECONDS);
    const beaten = (facts: JsonObject): Promise<SearchResult> => {
      const best = measure.of(facts) ?? floor;
      // Unlike `best`, this has not been rounded to 34 digits.
      const exact = scaled(sign, termIn(symOf(situation.outcomeOf(facts)?.value ?? null, spellings)));
      return search.find(() => and(claim, lt(measure.term, exact)), {
        confirms: (other) => measure.of(other)?.lt(best) ?? false,
      });
    };
    const vast = await findAtMost(search, claim, measure, floor);
    if (vast.is === 'found') {
      if ((await beaten(vast.facts)).is === 'impossible') return { facts: vast.facts, standing: 'exact' };
      const judge = (facts: JsonObject) => (measure.of(facts)?.lte(floor) ? 0 : undefined);
      return { facts: situation.simplifier.simplify(vast.facts, judge, this.#isOpen), standing: 'beyond' };
    }
    const { facts: close, bound, doubt } = await minimise(search, claim, measure, start, floor);
    // The limit is mostly at a round figure beside what was found.
    const judge = (facts: JsonObject) => (measure.of(facts)?.lte(measure.of(close) ?? floor) ? 0 : undefined);
    const near = situation.simplifier.simplify(close, judge, this.#isOpen);
    const round = await search.find(() => and(claim, eq(measure.term, number(bound))), {
      confirms: (facts) => measure.of(facts)?.eq(bound) ?? false,
    });
    if (doubt) return { facts: near, standing: 'inconclusive', doubt };
    if ((await beaten(near)).is === 'impossible') return { facts: near, standing: 'exact' };
    return { facts: round.is === 'found' ? round.facts : near, standing: 'near' };
  }

  async extreme(end: keyof typeof ENDS, start: JsonObject): Promise<Extreme> {
    const { label, program, goal } = this.#situation;
    this.#bench.reportProgress(`Looking for the ${end} value of ${label}`, end === 'lowest' ? 1 : 2, 3);
    const isNumber = program.variable(goal.variable).variable.type.kind === 'number';
    const [limit, further] = ENDS[end][isNumber ? 'number' : 'date'];
    const { facts, standing, doubt } = await this.#reach(ENDS[end].sign, start);
    if (doubt) this.#doubt(`be ${further} still`, doubt);
    const possibility = this.#possibility(facts);
    const { words, when: facing } = possibility;
    const message = {
      exact: `${label} is ${limit} ${words}, which it is ${facing}.`,
      near: `${label} can be ${words} ${facing}, and no more than a millionth ${further}.`,
      beyond: `${label} has no ${end === 'lowest' ? 'lower' : 'upper'} limit in sight: it is ${words} ${facing}.`,
      inconclusive: `${label} can be ${words} ${facing}, and perhaps ${further}.`,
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
  return withAnalysisContext(options, async (bench) => {
    const situation = new GoalProblem(
      kb,
      question,
      { mayGive: ([name]) => name !== TODAY, mayChange: () => false, givesAll: true },
      bench,
    );
    const { label, goal, program } = situation;
    const prospects = new Prospects(situation, bench);
    const result: PossibleOutcomes = {
      variable: goal.variable,
      label,
      options: [],
      inconclusive: [],
      notes: [],
    };
    if (isOnScale(program.variable(goal.variable).variable.type)) {
      for (const start of await prospects.values(1)) {
        for (const end of ['lowest', 'highest'] as const) result[end] = await prospects.extreme(end, start);
      }
    } else {
      const { options: values, hasMore } = await prospects.listed();
      result.options = values;
      if (hasMore) result.notes.push(`${label} can have more values than these ${MOST_VALUES}.`);
    }
    result.options.push(...(await prospects.withoutValue()));
    return { ...result, inconclusive: [...prospects.inconclusive] };
  });
}
