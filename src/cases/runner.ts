import { readGoal } from '../data/values/goal.ts';
import type { ReadingOptions } from '../data/values/options.ts';
import { Decision } from '../engine/decision.ts';
import type { Goal } from '../engine/evaluation/goal.ts';
import type { Settlement } from '../engine/evaluation/settle.ts';
import type { Facts } from '../engine/facts/facts.ts';
import { KnowledgeBase } from '../engine/knowledge-base.ts';
import { HornbookError } from '../kb/errors.ts';
import type { Json } from '../kb/json.ts';
import { type CompiledKb, TODAY, type Variable } from '../kb/model.ts';
import { Unknown } from '../kb/values.ts';
import { ticked } from '../util/wording.ts';
import { type Case, type CaseDifference, type CaseResult, expectsSomething, VERDICTS } from './case.ts';
import { type Coverage, CoverageMeter } from './coverage.ts';
import { judgeMissing, judgeNoValue, judgeStatus, judgeValue, numberOf, whyNoValue } from './judge.ts';

interface RunnerOptions {
  /** For cases that do not pin their own. */
  today: string;
  tolerance?: Json | undefined;
  coverage?: boolean | undefined;
  /** For the value in a case's goal, which is read only when the case is run. */
  reading?: ReadingOptions | undefined;
}

/** A case's own question, and a further decision for each variable it expects that the question does not reach. */
class CaseDecisions {
  readonly all: [Decision, ...Decision[]];
  readonly #decide: (goal: Goal | undefined) => Decision;

  constructor(kb: KnowledgeBase, facts: Facts, goal: Goal | undefined, today: string | undefined) {
    this.#decide = (asked) => kb.decide(facts, { today, goal: asked });
    this.all = [this.#decide(goal)];
  }

  settlementOf(variable: string): Settlement {
    let decision = this.all.find((made) => Decision.runOf(made).settlements.has(variable));
    if (!decision) {
      decision = this.#decide({ variable });
      this.all.push(decision);
    }
    return Decision.runOf(decision).settlementOf(variable);
  }
}

/** Runs cases against one knowledge base, and adds up their coverage if asked to. */
export class CaseRunner {
  readonly #kb: KnowledgeBase;
  readonly #variables: Variable[];
  readonly #readsToday: boolean;
  readonly #options: RunnerOptions;
  readonly #meter: CoverageMeter | undefined;

  constructor(kb: CompiledKb, options: RunnerOptions) {
    this.#kb = new KnowledgeBase(kb);
    this.#readsToday = kb.inputs.some(({ name }) => name === TODAY);
    this.#variables = kb.variables;
    this.#options = options;
    this.#meter = options.coverage ? new CoverageMeter(kb) : undefined;
  }

  run(testCase: Case, file: string): CaseResult {
    const { name, line, problems, generated } = testCase;
    const unjudged = { name, file, line, ok: false, differences: [], ...(generated && { generated }) };
    if (problems.length > 0) return { ...unjudged, error: problems.join('\n') };
    if (!expectsSomething(testCase)) return { ...unjudged, ok: true, skipped: true };
    try {
      const today = testCase.today ?? this.#options.today;
      const { differences, notes } = this.#judge(testCase, today);
      return {
        ...unjudged,
        ok: differences.length === 0,
        differences,
        ...(notes.length > 0 && { notes }),
        ...(testCase.today === undefined && this.dependsOnToday(testCase) && { unpinnedToday: today }),
      };
    } catch (error) {
      if (error instanceof HornbookError) return { ...unjudged, error: error.message };
      throw error;
    }
  }

  /** More facts never overturn a decision, so whatever is settled without the date holds on every day. */
  dependsOnToday(testCase: Case): boolean {
    if (!this.#readsToday) return false;
    const decisions = this.#decide(testCase, undefined);
    const judgesMissing = testCase.missing !== undefined || testCase.verdict !== undefined;
    const gaps = Object.keys({ ...testCase.expect, ...testCase.status }).map(
      (name) => decisions.settlementOf(name).gap,
    );
    return (
      (judgesMissing && decisions.all[0].missing.includes(TODAY)) ||
      gaps.some((gap) => gap instanceof Unknown && gap.missing.has(TODAY))
    );
  }

  coverage(): Coverage | undefined {
    return this.#meter?.report();
  }

  #decide({ facts, goal }: Case, today: string | undefined): CaseDecisions {
    return new CaseDecisions(this.#kb, facts, goal === undefined ? undefined : this.#read(goal), today);
  }

  #read(goal: string): Goal {
    const { reading = {} } = this.#options;
    // The studio and YAML's own numbers write a point, whatever mark the option states.
    const isPlain = /=\s*-?\d+\.\d+\s*$/.test(goal);
    return readGoal(goal, this.#variables, isPlain ? { ...reading, decimal: undefined } : reading);
  }

  #judge(testCase: Case, today: string): { differences: CaseDifference[]; notes: string[] } {
    const { expect, status, missing, goal, verdict, misspelt = [] } = testCase;
    const decisions = this.#decide(testCase, today);
    const [decision] = decisions.all;
    const tolerance = numberOf(testCase.tolerance ?? this.#options.tolerance) ?? 0;
    const found: (CaseDifference | undefined)[] = [];
    const notes: string[] = [];
    for (const [variable, expected] of Object.entries(expect)) {
      const settlement = decisions.settlementOf(variable);
      // Where the case gives a status, that is judged instead, as it says why there is no value.
      const expectsNoValue = expected === null && !Object.hasOwn(status, variable);
      const difference =
        judgeValue(variable, expected, settlement, tolerance) ??
        (expectsNoValue ? judgeNoValue(variable, settlement, misspelt) : undefined);
      found.push(difference);
      if (expectsNoValue && !difference && settlement.status === 'undetermined')
        notes.push(`${ticked(variable)} has no value because it ${whyNoValue(settlement)}`);
    }
    for (const [variable, expected] of Object.entries(status)) {
      // A wrong value already tells what happened instead.
      if (found.some((difference) => difference?.variable === variable)) continue;
      found.push(judgeStatus(variable, expected, decisions.settlementOf(variable)));
    }
    if (missing) found.push(judgeMissing(missing, decision.missing));
    const actual = VERDICTS[decision.message] ?? 'error';
    if (verdict && verdict !== actual) {
      const came = actual === 'error' ? 'its variable is in conflict or failed' : `it is ${actual}`;
      found.push({
        kind: 'verdict',
        expected: verdict,
        actual,
        message: `expected ${ticked(goal ?? '')} to be ${verdict}, but ${came}`,
      });
    }
    this.#meter?.record(decisions.all);
    return { differences: found.filter((difference) => difference !== undefined), notes };
  }
}
