import type { Case } from '../../cases/case.ts';
import { CaseRunner, type RunnerOptions } from '../../cases/runner.ts';
import type { Watcher } from '../../engine/evaluation/evaluator.ts';
import { Program } from '../../engine/evaluation/program.ts';
import type { Evaluate } from '../../engine/evaluation/scope.ts';
import { Day } from '../../kb/dates.ts';
import { HornbookError } from '../../kb/errors.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { CompiledKb, Expression } from '../../kb/model.ts';
import { isNum, numberText } from '../../kb/numbers.ts';
import type { RuntimeValue } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import { unlessThrown } from '../../util/catching.ts';
import { pushTo } from '../../util/collections.ts';
import { withAllAsOutputs } from '../examples/kb-analysis.ts';
import { replay } from '../examples/replay.ts';
import type { Slip } from './slips.ts';

/** The slips that would change some test or value in a decision, and the watched expressions that it evaluates. */
export type Reach = Set<Slip | Expression>;

/** A case that passes. Without a `reach`, it may notice any slip. */
export interface Guard {
  testCase: Case;
  reach: Reach | undefined;
}

/** Is called where the engine evaluates a watched expression. `valueHere` evaluates another in its place. */
type Listener = (at: Expression, valueHere: (other: Expression) => RuntimeValue) => void;

const amountOf = (value: RuntimeValue): number =>
  value instanceof Day ? value.count : isNum(value) ? Number(numberText(value)) : Number.NaN;

/** Says which cases would fail after a slip. One watched run of each case finds the few that are worth running again. */
export class Guards {
  readonly #options: RunnerOptions;
  readonly #probes = new Map<Expression, { slip: Slip; when?: Expression | undefined }[]>();
  readonly #plain: CaseRunner;
  readonly #watching: CaseRunner;
  readonly #watched: Program;
  #listener: Listener | undefined;
  #last: { slip: Slip; runner: CaseRunner } | undefined;

  constructor(kb: CompiledKb, slips: readonly Slip[], options: RunnerOptions) {
    for (const slip of slips) for (const { at, when } of slip.probes ?? []) pushTo(this.#probes, at, { slip, when });
    const watcher: Watcher = (expression, evaluate, prepare) => {
      if (!this.#probes.has(expression)) return evaluate;
      const others = new Map<Expression, Evaluate>();
      return (slots) => {
        // What the listener evaluates may hold this very expression.
        const listener = this.#listener;
        this.#listener = undefined;
        listener?.(expression, (other) => cached(others, other, () => prepare(other))(slots));
        this.#listener = listener;
        return evaluate(slots);
      };
    };
    this.#options = options;
    this.#plain = new CaseRunner(kb, options);
    this.#watching = new CaseRunner(kb, { ...options, watcher });
    this.#watched = new Program(withAllAsOutputs(kb, []), false, watcher);
  }

  #listenFor(isWanted: (slip: Slip) => boolean): Reach {
    const reach: Reach = new Set();
    this.#listener = (at, valueHere) => {
      reach.add(at);
      for (const { slip, when } of this.#probes.get(at) ?? [])
        if (!reach.has(slip) && isWanted(slip) && (!when || valueHere(when) !== false)) reach.add(slip);
    };
    return reach;
  }

  /** Undefined if the case does not pass, or expects nothing. Its reach holds only the slips that are wanted. */
  guardOf(testCase: Case, isWanted = (_: Slip) => true): Guard | undefined {
    const reach = this.#listenFor(isWanted);
    const { ok, skipped } = this.#watching.run(testCase, '');
    if (ok) return skipped ? undefined : { testCase, reach };
    // The probes spend steps too, and may have taken it past the limit.
    return this.#plain.run(testCase, '').ok ? { testCase, reach: undefined } : undefined;
  }

  reachOf(facts: JsonObject, isWanted: (slip: Slip) => boolean): Reach {
    const reach = this.#listenFor(isWanted);
    unlessThrown(HornbookError, () => replay(this.#watched, facts));
    return reach;
  }

  /** How far the subject of a limit is from each place where the slip may show, where it comes closest. Empty if it is never tested. */
  gapsAt(facts: JsonObject, { probes, edge }: Slip): number[] {
    let closest: number[] = [];
    this.#listener = (at, valueHere) => {
      if (!edge || !probes?.some((probe) => probe.at === at)) return;
      const [subject = 0, one = 0, other = 0] = [edge.subject, ...edge.between].map((each) =>
        amountOf(valueHere(each)),
      );
      const [gap, isBetween] = [Number((subject - one).toFixed(7)), (subject - one) * (subject - other) < 0];
      const gaps = one === other ? [gap] : [gap, isBetween ? 0 : subject - (one + other) / 2];
      if (Math.abs(gaps[0] as number) < Math.abs(closest[0] ?? Infinity)) closest = gaps;
    };
    unlessThrown(HornbookError, () => replay(this.#watched, facts));
    return closest;
  }

  /** Whether a case that passes would fail after the slip. */
  notices(testCase: Case, slip: Slip): boolean {
    if (this.#last?.slip !== slip) this.#last = { slip, runner: new CaseRunner(slip.apply(), this.#options) };
    return !this.#last.runner.run(testCase, '').ok;
  }

  firstToNotice<Each extends Guard>(slip: Slip, guards: readonly Each[]): Each | undefined {
    return guards.find(
      ({ testCase, reach }) => (!slip.probes || !reach || reach.has(slip)) && this.notices(testCase, slip),
    );
  }
}
