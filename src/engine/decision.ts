import { type FactProblem, HornbookError } from '../kb/errors.ts';
import { type Json, type JsonObject, replaceLongNumbers, writeJson } from '../kb/json.ts';
import { MAX_EXPLAINED, pastLimit } from '../kb/limits.ts';
import type { Expression } from '../kb/model.ts';
import { toJson } from '../kb/values.ts';
import { askedValues } from './evaluation/asked.ts';
import type { CheckedGoal } from './evaluation/goal.ts';
import type { Program } from './evaluation/program.ts';
import type { OpenRequirement } from './evaluation/requirements.ts';
import type { Outcome, Result, ResultMessage } from './evaluation/result.ts';
import { Run, type SettledValue } from './evaluation/run.ts';
import type { Slots } from './evaluation/scope.ts';
import { asText, explain } from './explain/explain.ts';
import type { Explanation } from './explain/explanation.ts';
import { assumedBy, resultOf } from './result-of.ts';
import { buildWhy } from './why/build-why.ts';
import type { Why } from './why/why.ts';

function refuseLongExplanation(run: Run): void {
  let count = 0;
  for (const { target, item } of run.allValues()) {
    for (const { rule } of target.conclusions) {
      const list = run.program.dependencies.blocks.of(rule)?.itemList;
      count += (1 + rule.conditions.length) * (list ? run.itemsOf(list, item).length : 1);
    }
  }
  if (count > MAX_EXPLAINED)
    throw new HornbookError(pastLimit('this explanation', MAX_EXPLAINED, 'rules and conditions'));
}

/** @internal What made a decision, and can settle the same facts again to give the exact result. */
export interface Decider {
  readonly program: Program;
  settleAgain(slots: Slots, goal: CheckedGoal | undefined): Result | undefined;
}

/** @internal Details that most decisions never need, and so are filled in on demand. */
export interface Extras {
  /** Kept apart from the decision's own fields, which a caller may change. */
  exact?: Result | undefined;
  run?: Run;
  /** The rules that fired on the shortcut. */
  trace?: string[][];
  warnings?: FactProblem[] | undefined;
}

const { rawJSON } = JSON as { rawJSON?: (digits: string) => unknown };

/** JSON would write null for a result that is too large for a JavaScript number. */
const nearestOrDigits = (digits: string) => (Number.isFinite(Number(digits)) ? Number(digits) : { $decimal: digits });

/** What the rules say about one set of facts. */
export class Decision implements Result {
  declare readonly state: Result['state'];
  declare readonly message: ResultMessage;
  /** Numbers here are the nearest JavaScript numbers; `toExactJSON()` has every digit. */
  declare readonly values: Record<string, Json>;
  declare readonly outcomes: Record<string, Outcome>;
  declare readonly missing: string[];
  declare readonly items?: JsonObject;
  declare readonly assumed?: string[];
  declare readonly unchecked?: string[];
  readonly #decider: Decider;
  readonly #slots: Slots;
  readonly #goal: CheckedGoal | undefined;
  #extras: Extras | undefined;

  /** @internal */
  constructor(decider: Decider, slots: Slots, goal: CheckedGoal | undefined, result: Result, extras?: Extras) {
    this.#decider = decider;
    this.#slots = slots;
    this.#goal = goal;
    this.#extras = extras;
    this.state = result.state;
    this.message = result.message;
    this.values = result.values;
    this.outcomes = result.outcomes;
    this.missing = result.missing;
  }

  /** @internal Decides without the shortcut, by evaluating every rule. */
  static byFullRun(decider: Decider, slots: Slots, goal: CheckedGoal | undefined, warnings?: FactProblem[]): Decision {
    const run = new Run(decider.program, slots, goal);
    const nearest = resultOf(run, goal, (value) => replaceLongNumbers(toJson(value), Number) as Json);
    return Decision.withAll(decider, slots, goal, nearest, { run, warnings });
  }

  /** @internal The constructor leaves out the entries that only some rules have, since it is on the fastest path. */
  static withAll(
    decider: Decider,
    slots: Slots,
    goal: CheckedGoal | undefined,
    result: Result,
    extras?: Extras,
  ): Decision {
    return Object.assign(new Decision(decider, slots, goal, result, extras), result);
  }

  /** @internal What the goal or the outputs came to, with one entry for each field of each item. */
  static valuesOf(decision: Decision): SettledValue[] {
    return askedValues(Decision.runOf(decision), decision.#goal);
  }

  /** @internal Each `require` in `unchecked`, with the facts that it waits for. */
  static openRequirementsOf(decision: Decision): OpenRequirement[] {
    return decision.#decider.program.checkRequirements(decision.#slots).open;
  }

  /** @internal For a tracing knowledge base: each `yes` or `no` of an `if` in a function that has been taken. Ask before explaining. */
  static branchesOf(decision: Decision): Expression[] {
    return [...(decision.#decider.program.evaluator.branches?.get(decision.#slots) ?? [])];
  }

  /** @internal The full run. A decision that took the shortcut gets one only when it must be explained. */
  static runOf(decision: Decision): Run {
    decision.#extras ??= {};
    decision.#extras.run ??= new Run(decision.#decider.program, decision.#slots, decision.#goal);
    return decision.#extras.run;
  }

  /** @internal */
  static traceOf(decision: Decision): string[][] | undefined {
    return decision.#extras?.trace;
  }

  /** @internal The result with every digit of its long numbers. */
  static exactOf(decision: Decision): Result {
    decision.#extras ??= {};
    decision.#extras.exact ??=
      (decision.#extras.run ? undefined : decision.#decider.settleAgain(decision.#slots, decision.#goal)) ??
      resultOf(Decision.runOf(decision), decision.#goal);
    return decision.#extras.exact;
  }

  /** Keys among the facts that name no input. */
  get warnings(): FactProblem[] {
    this.#extras ??= {};
    this.#extras.warnings ??= [];
    return this.#extras.warnings;
  }

  /** The result, and only what decided it. Built on each call, so deciding never pays for it. */
  why(): Why {
    return buildWhy(Decision.runOf(this), this.#goal, Decision.exactOf(this));
  }

  /** @internal The same for some of its values, such as those of one item. */
  static whyOf(decision: Decision, values: readonly SettledValue[]): Why {
    const [run, result] = [Decision.runOf(decision), Decision.exactOf(decision)];
    return buildWhy(run, undefined, { ...result, assumed: result.assumed ? assumedBy(run, values, []) : [] }, values);
  }

  /** Why, and why not. Built on each call, so deciding never pays for it. */
  explain(): Explanation {
    refuseLongExplanation(Decision.runOf(this));
    const explanation = Decision.explainInPart(this, undefined);
    return { ...explanation, text: asText(explanation, this.#goal?.value !== undefined) };
  }

  /**
   * @internal Gives details for about `mostInFull` rules, as a screen has no use for those of ten thousand. `isDetailed`
   * picks, by their paths, the items whose rules get any. The empty path is the whole case.
   */
  static explainInPart(
    decision: Decision,
    mostInFull: number | undefined,
    isDetailed?: (item: string) => boolean,
  ): Omit<Explanation, 'text'> {
    const [result, run] = [Decision.exactOf(decision), Decision.runOf(decision)];
    return explain(run, decision.#goal, result, mostInFull, isDetailed);
  }

  /** `JSON.stringify` can write every digit only where the platform has `JSON.rawJSON`. */
  toJSON(): Result {
    return replaceLongNumbers(Decision.exactOf(this), rawJSON ?? nearestOrDigits) as Result;
  }

  /** JSON text with every digit of every number, on any platform. `extra` adds entries. */
  toExactJSON(extra: object = {}, indent = ''): string {
    const exact = Decision.exactOf(this);
    const keys = Object.keys(extra);
    if (indent !== '' || keys.some((key) => key in exact)) return writeJson({ ...exact, ...extra }, indent);
    const more = keys.length === 0 ? '{}' : writeJson({ ...extra });
    return `{${this.#decider.program.resultText.entriesOf(exact)}${more === '{}' ? '}' : `,${more.slice(1)}`}`;
  }
}
