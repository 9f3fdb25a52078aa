import type { RuntimeValue } from '../kb/values.ts';
import { Decision } from './decision.ts';
import type { CheckedGoal } from './evaluation/goal.ts';
import type { Program } from './evaluation/program.ts';
import type { Result } from './evaluation/result.ts';
import type { Slots } from './evaluation/scope.ts';
import type { Facts } from './facts/facts.ts';
import { Layout, type Way } from './quick/layout.ts';
import type { PlainFacts } from './quick/plain-facts.ts';

/**
 * The fast path. It decides when every rule is known to apply or not and none conflict, as is usual with complete facts.
 * It gives the same result as a `Run`, but records no reasons. In any other case it falls back to a `Run`.
 *
 * Its working arrays are reused for every decision, since none of the caller's code can run once the facts are read.
 */
export class Shortcut {
  readonly program: Program;
  readonly #traces: boolean;
  readonly #layout: Layout;
  readonly #facts: PlainFacts;
  /** The entries that a result has when nothing is assumed or unchecked. Undefined for rules without `assume` and `require`. */
  readonly #noneOpen: (() => Partial<Result>) | undefined;
  readonly #toGoals = new Map<string, Way | null>();
  #toOutputs: Way | null | undefined;

  /** With `traces`, each decision also keeps which rules fired. */
  constructor(program: Program, traces: boolean) {
    this.program = program;
    this.#traces = traces;
    this.#layout = new Layout(program);
    this.#facts = this.#layout.facts;
    const [assumes, requires] = [program.evaluator.assumptions.isNeeded, program.kb.requirements];
    if (assumes || requires)
      this.#noneOpen = () => ({ ...(assumes && { assumed: [] }), ...(requires && { unchecked: [] }) });
  }

  #wayTo(goal: string | undefined): Way | null {
    if (goal === undefined) {
      if (this.#toOutputs === undefined) this.#toOutputs = this.#layout.wayTo(goal);
      return this.#toOutputs;
    }
    if (!this.#toGoals.has(goal)) this.#toGoals.set(goal, this.#layout.wayTo(goal));
    return this.#toGoals.get(goal) ?? null;
  }

  decide(facts: Facts, today: string | undefined, goal: CheckedGoal | undefined): Decision {
    const slots = this.#noneOpen ? undefined : this.#facts.read(facts, today);
    const way = goal === undefined ? this.#toOutputs : undefined;
    if (slots === undefined || !way || this.#traces) return this.#decideInFull(facts, today, goal, slots);
    if (!way.isFlat && !way.route.follow(slots)) return Decision.byFullRun(this, slots, goal);
    const result = way.form.filledIn(slots, undefined);
    if (result) return new Decision(this, slots, goal, result);
    return way.isFlat ? this.#decideInFull(facts, today, goal, slots) : Decision.byFullRun(this, slots, goal);
  }

  /** Kept out of `decide`, so that `decide` stays small enough for V8 to inline. */
  #decideInFull(facts: Facts, today: string | undefined, goal: CheckedGoal | undefined, plain?: Slots): Decision {
    const {
      values: slots,
      warnings,
      isPlain = true,
    } = plain ? { values: plain } : this.program.facts.read(facts, today);
    if (!isPlain) return Decision.byFullRun(this, slots, goal, warnings);
    if (!plain) this.#facts.encode(slots);
    const way = this.#wayTo(goal?.variable);
    const result = way && this.#settle(way, slots, goal?.value);
    if (!result) return Decision.byFullRun(this, slots, goal, warnings);
    // Only our own code sees a decision with a trace, and changes nothing in it.
    const extras = this.#traces ? { warnings, exact: result, trace: way.route.trace() } : warnings && { warnings };
    return this.#noneOpen
      ? Decision.withAll(this, slots, goal, result, extras)
      : new Decision(this, slots, goal, result, extras);
  }

  #settle({ route, form }: Way, slots: Slots, wanted: RuntimeValue | undefined): Result | undefined {
    const result = route.follow(slots) ? form.filledIn(slots, wanted) : undefined;
    return result && this.#noneOpen ? { ...result, ...this.#noneOpen() } : result;
  }

  /** Settling again on demand costs less than keeping a copy of every result. */
  settleAgain(slots: Slots, goal: CheckedGoal | undefined): Result | undefined {
    const way = this.#wayTo(goal?.variable);
    this.program.evaluator.steps.begin(slots);
    this.#facts.encode(slots);
    return way ? this.#settle(way, slots, goal?.value) : undefined;
  }
}
