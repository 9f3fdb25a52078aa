import { type FactProblem, HornbookError } from '../kb/errors.ts';
import { type Json, type JsonObject, replaceLongNumbers, setEntry, writeJson } from '../kb/json.ts';
import { MAX_EXPLAINED, pastLimit } from '../kb/limits.ts';
import { Failure, type Gap, mergeAll, type RuntimeValue, toJson, Unknown } from '../kb/values.ts';
import type { Slots } from './evaluation/evaluator.ts';
import { type CheckedGoal, meetsGoal } from './evaluation/goal.ts';
import { stillNeededFor } from './evaluation/hypothesis.ts';
import type { Program } from './evaluation/program.ts';
import type { Outcome, Result, ResultMessage } from './evaluation/result.ts';
import { Run } from './evaluation/run.ts';
import { ruleIdsOf, type Settlement } from './evaluation/settle.ts';
import { asText, explain } from './explain/explain.ts';
import type { Explanation } from './explain/explanation.ts';

const missingFrom = (run: Run, gap: Gap | undefined): string[] =>
  gap instanceof Unknown ? run.mostInformativeFirst(gap.missing) : [];

function outcomeOf(run: Run, { status, cited, gap, soFar }: Settlement): Outcome {
  const rules = ruleIdsOf(cited);
  if (gap instanceof Failure) return { status: 'failed', cause: gap.cause };
  if (status === 'decided' || status === 'conflict') return { status, rules };
  if (status === 'none') return { status };
  const outcome = { status: 'undetermined' as const, missing: missingFrom(run, gap) };
  return soFar === undefined ? outcome : { ...outcome, soFar: toJson(soFar), rules };
}

function resultOf(run: Run, goal: CheckedGoal | undefined): Result {
  const values: JsonObject = {};
  const outcomes: Record<string, Outcome> = {};
  const gaps: (Gap | undefined)[] = [];
  const wanted: RuntimeValue | undefined = goal?.value;
  let passed = false;
  let hasError = false;
  for (const name of goal ? [goal.variable] : run.program.outputs) {
    const settlement = run.settlementOf(name);
    const { status, value, gap } = settlement;
    let outcome = outcomeOf(run, settlement);
    if (status === 'conflict' || status === 'failed') hasError = true;
    else if (status === 'undetermined') gaps.push(wanted === undefined ? gap : stillNeededFor(run, name, wanted));
    else if (wanted === undefined ? status === 'decided' : meetsGoal(value, wanted) === true) {
      passed = true;
      if (status === 'decided') setEntry(values, name, toJson(value));
    } else if (outcome.status === 'decided') outcome = { ...outcome, value: toJson(value) };
    setEntry(outcomes, name, outcome);
  }
  const missing = missingFrom(run, mergeAll(gaps));
  const message = hasError ? 'ERROR' : missing.length > 0 ? 'MISSING_VALUES' : passed ? 'PASSED' : 'FAILED';
  return { state: message === 'MISSING_VALUES' ? 'STOPPED' : 'FINISHED', message, values, outcomes, missing };
}

function refuseLongExplanation({ program, settlements }: Run): void {
  let count = 0;
  for (const name of settlements.keys())
    for (const { rule } of program.variable(name).conclusions) count += 1 + rule.conditions.length;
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
    const run = new Run(decider.program, slots, goal?.variable);
    const exact = resultOf(run, goal);
    return new Decision(decider, slots, goal, replaceLongNumbers(exact, Number) as Result, { exact, run, warnings });
  }

  /** @internal The full run. A decision that took the shortcut gets one only when it must be explained. */
  static runOf(decision: Decision): Run {
    decision.#extras ??= {};
    decision.#extras.run ??= new Run(decision.#decider.program, decision.#slots, decision.#goal?.variable);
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
      decision.#decider.settleAgain(decision.#slots, decision.#goal) ??
      resultOf(Decision.runOf(decision), decision.#goal);
    return decision.#extras.exact;
  }

  /** Keys among the facts that name no input. */
  get warnings(): FactProblem[] {
    this.#extras ??= {};
    this.#extras.warnings ??= [];
    return this.#extras.warnings;
  }

  /** Why, and why not. Built on each call, so deciding never pays for it. */
  explain(): Explanation {
    refuseLongExplanation(Decision.runOf(this));
    const explanation = Decision.explainInPart(this, undefined);
    return { ...explanation, text: asText(explanation, this.#goal?.value !== undefined) };
  }

  /** @internal Gives details for about `mostInFull` rules, as a screen has no use for those of ten thousand. */
  static explainInPart(decision: Decision, mostInFull: number | undefined): Omit<Explanation, 'text'> {
    const [result, run] = [Decision.exactOf(decision), Decision.runOf(decision)];
    run.program.evaluator.steps.beginExplaining(run.slots);
    return explain(run, decision.#goal, result, mostInFull);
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
