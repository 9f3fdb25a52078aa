import { readGoal } from '../data/values/goal.ts';
import { numberOf } from '../data/values/marked-numbers.ts';
import type { ReadingOptions } from '../data/values/options.ts';
import { refuseRespeltKeys } from '../data/values/respelt-keys.ts';
import { Decision } from '../engine/decision.ts';
import type { Watcher } from '../engine/evaluation/evaluator.ts';
import type { Goal } from '../engine/evaluation/goal.ts';
import { Program } from '../engine/evaluation/program.ts';
import { RequirementError } from '../engine/evaluation/requirements.ts';
import type { Why } from '../engine/why/why.ts';
import { HornbookError } from '../kb/errors.ts';
import type { Json } from '../kb/json.ts';
import { type CompiledKb, TODAY, type Variable } from '../kb/model.ts';
import { Unknown } from '../kb/values.ts';
import { ticked } from '../util/wording.ts';
import { type Case, type CaseDifference, type CaseResult, expectsSomething, VERDICTS } from './case.ts';
import { CaseDecisions } from './case-decisions.ts';
import { judgedBy } from './case-fields.ts';
import type { Coverage } from './coverage.ts';
import { CoverageMeter } from './coverage-meter.ts';
import { judgeRefusal } from './expected-refusal.ts';
import { judgeMissing, judgeNoValue, judgeStatus, judgeValue, noSuchItem, whyNoValue } from './judge.ts';

export interface RunnerOptions {
  /** For cases that do not pin their own. */
  today: string;
  tolerance?: Json | undefined;
  coverage?: boolean | undefined;
  /** For the value in a case's goal, which is read only when the case is run. */
  reading?: ReadingOptions | undefined;
  watcher?: Watcher;
}

/** Runs cases against one knowledge base, and adds up their coverage if asked to. */
export class CaseRunner {
  readonly #program: Program;
  readonly #variables: Variable[];
  readonly #readsToday: boolean;
  readonly #options: RunnerOptions;
  readonly #meter: CoverageMeter | undefined;

  constructor(kb: CompiledKb, options: RunnerOptions) {
    this.#program = new Program(kb, options.coverage, options.watcher);
    this.#readsToday = kb.inputs.some(({ name }) => name === TODAY);
    this.#variables = kb.variables;
    this.#options = options;
    this.#meter = options.coverage ? new CoverageMeter(this.#program) : undefined;
  }

  run(testCase: Case, file: string): CaseResult {
    const { name, line, problems, generated } = testCase;
    const unjudged = { name, file, line, ok: false, differences: [], ...(generated && { generated }) };
    if (problems.length > 0) return { ...unjudged, error: problems.join('\n') };
    if (!expectsSomething(testCase)) return { ...unjudged, ok: true, skipped: true };
    try {
      refuseRespeltKeys(this.#program.kb, testCase.facts);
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

  /** Why the rules gave what a case did not expect. There is none for a refusal of its facts, or an item that is not there. */
  why(testCase: Case, { differences }: CaseResult): Why | undefined {
    const explicable = differences.filter(({ kind, noSuchItem }) => kind !== 'refused' && !noSuchItem);
    if (explicable.length === 0) return undefined;
    const decisions = this.#decide(testCase, testCase.today ?? this.#options.today);
    return decisions.why(explicable.flatMap(({ variable }) => variable ?? []));
  }

  /** Why the rules give what a case expects. There is none for a refusal of its facts. */
  whyPassed(testCase: Case): Why | undefined {
    if (testCase.refused || !expectsSomething(testCase)) return undefined;
    return this.#decide(testCase, testCase.today ?? this.#options.today).why(judgedBy([testCase]));
  }

  /** More facts never overturn a decision, so whatever is settled without the date holds on every day. */
  dependsOnToday(testCase: Case): boolean {
    if (!this.#readsToday) return false;
    if (testCase.refused) return judgeRefusal(testCase.refused, this.#brokenBy(testCase, undefined)) !== undefined;
    const decisions = this.#decide(testCase, undefined);
    const judgesMissing = testCase.missing !== undefined || testCase.verdict !== undefined;
    const waitsForToday = (path: string) => {
      const found = decisions.at(path);
      // A list that the rules build may wait for the date.
      if ('lacking' in found) return decisions.all.some(({ missing }) => missing.includes(TODAY));
      return found.settlement.gap instanceof Unknown && found.settlement.gap.missing.has(TODAY);
    };
    return (
      (judgesMissing && decisions.all[0].missing.includes(TODAY)) ||
      judgedBy([testCase]).some(waitsForToday) ||
      Decision.openRequirementsOf(decisions.all[0]).some(({ missing }) => missing.has(TODAY))
    );
  }

  /** The titles of the requirements that refuse the facts. */
  #brokenBy({ facts }: Case, today: string | undefined): string[] {
    try {
      this.#program.facts.read(facts, today);
      return [];
    } catch (error) {
      if (error instanceof RequirementError) return error.broken.map(({ requirement }) => requirement.title ?? '');
      throw error;
    }
  }

  coverage(): Coverage | undefined {
    return this.#meter?.report();
  }

  #decide({ facts, goal }: Case, today: string | undefined): CaseDecisions {
    return new CaseDecisions(this.#program, facts, goal === undefined ? undefined : this.#read(goal), today);
  }

  #read(goal: string): Goal {
    const { reading = {} } = this.#options;
    // The studio and YAML's own numbers write a point, whatever mark the option states.
    const isPlain = /=\s*-?\d+\.\d+\s*$/.test(goal);
    return readGoal(goal, this.#variables, isPlain ? { ...reading, decimal: undefined } : reading);
  }

  #judge(testCase: Case, today: string): { differences: CaseDifference[]; notes: string[] } {
    const { expect, status, missing, goal, verdict, misspelt = [] } = testCase;
    if (testCase.refused) {
      const difference = judgeRefusal(testCase.refused, this.#brokenBy(testCase, today));
      return { differences: difference ? [difference] : [], notes: [] };
    }
    const decisions = this.#decide(testCase, today);
    const [decision] = decisions.all;
    const asked = decisions.goal?.path && decisions.at(decisions.goal.path);
    if (asked && 'lacking' in asked) throw new HornbookError(`the goal names no item, as ${asked.lacking}`);
    const tolerance = numberOf(testCase.tolerance ?? this.#options.tolerance) ?? 0;
    const found: (CaseDifference | undefined)[] = [];
    const notes: string[] = [];
    for (const [variable, expected] of Object.entries(expect)) {
      const judged = decisions.at(variable);
      if ('lacking' in judged) {
        found.push(noSuchItem(variable, expected, judged.lacking));
        continue;
      }
      const { settlement } = judged;
      // Where the case gives a status, that is judged instead, as it says why there is no value.
      const expectsNoValue = expected === null && !Object.hasOwn(status, variable);
      const difference =
        judgeValue(variable, expected, judged, tolerance) ??
        (expectsNoValue ? judgeNoValue(variable, judged, misspelt) : undefined);
      found.push(difference);
      if (expectsNoValue && !difference && settlement.status === 'undetermined')
        notes.push(`${ticked(variable)} has no value because it ${whyNoValue(settlement)}`);
    }
    for (const [variable, expected] of Object.entries(status)) {
      // A wrong value already tells what happened instead.
      if (found.some((difference) => difference?.variable === variable)) continue;
      const judged = decisions.at(variable);
      found.push(
        'lacking' in judged ? noSuchItem(variable, null, judged.lacking) : judgeStatus(variable, expected, judged),
      );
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
