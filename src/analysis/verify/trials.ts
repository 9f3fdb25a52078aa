import type { Program } from '../../engine/evaluation/program.ts';
import type { Run } from '../../engine/evaluation/run.ts';
import { HornbookError } from '../../kb/errors.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { Rule } from '../../kb/model.ts';
import { unlessThrown } from '../../util/catching.ts';
import { pushTo } from '../../util/collections.ts';
import type { RunTest } from '../examples/kb-analysis.ts';
import { RandomFacts } from '../examples/random-facts.ts';
import { firedIn, replay } from '../examples/replay.ts';

export interface Trial {
  facts: JsonObject;
  run: Run;
}

/** The number of made-up cases falls with the number of rules, so that they take about the same time. */
const RULE_RUNS = 30_000;
const CASES = { fewest: 10, most: 200 };
const STEPS_FOR_EACH_CASE = 3;
const MAX_MS = 2000;

/**
 * Complete facts that the engine has decided: made-up ones, and every example that the solver has found. Deciding a
 * case costs far less than a question to the solver, and one case answers many questions. It never proves anything.
 */
export class Trials {
  readonly all: Trial[] = [];
  readonly #program: Program;
  readonly #firings = new Map<Rule, Trial[]>();
  readonly #random: RandomFacts;
  readonly #count: number;

  constructor(program: Program, today: string) {
    this.#program = program;
    this.#random = new RandomFacts(program.kb, today);
    this.#count = Math.max(CASES.fewest, Math.min(CASES.most, RULE_RUNS / program.kb.rules.length));
  }

  /** Undefined if the facts are refused, or are past one of the engine's limits. */
  run(facts: JsonObject, without?: Rule): Run | undefined {
    return unlessThrown(HornbookError, () => replay(this.#program, facts, undefined, without));
  }

  /** False if the facts are refused, or are not wanted. */
  add(facts: JsonObject, isWanted: RunTest = () => true): boolean {
    const run = this.run(facts);
    if (!run || !isWanted(run)) return false;
    const trial = { facts, run };
    this.all.push(trial);
    for (const rule of firedIn(run)) pushTo(this.#firings, rule, trial);
    return true;
  }

  /** `plain` meets every `require`. */
  makeUp(plain: JsonObject): void {
    const until = performance.now() + MAX_MS;
    this.add(plain);
    for (let made = 0; made < this.#count && performance.now() < until; made++) {
      const facts = this.#random.next();
      if (this.add(facts)) continue;
      // Few cases meet many a `require` by chance, so one that does takes over some of these facts.
      const taken = Object.entries(facts).filter((_, at) => (at + made) % 3 === 0);
      this.add({ ...this.all.at(-1)?.facts, ...Object.fromEntries(taken) });
    }
  }

  /** Changes a case a little at a time, and keeps each change that scores no worse, until the score is infinite. */
  climb(start: JsonObject, scoreOf: (facts: JsonObject) => number): JsonObject | undefined {
    let [facts, score] = [start, scoreOf(start)];
    const until = performance.now() + MAX_MS;
    for (
      let step = 0;
      score < Infinity && step < STEPS_FOR_EACH_CASE * this.#count && performance.now() < until;
      step++
    ) {
      const next = this.#random.varied(this.#random.varied(facts));
      const nextScore = scoreOf(next);
      if (nextScore >= score) [facts, score] = [next, nextScore];
    }
    return score === Infinity ? facts : undefined;
  }

  showing(test: RunTest): JsonObject | undefined {
    return this.all.find(({ run }) => test(run))?.facts;
  }

  firing(rule: Rule): readonly Trial[] {
    return this.#firings.get(rule) ?? [];
  }
}
