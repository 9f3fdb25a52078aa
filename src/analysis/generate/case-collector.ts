import type { Run } from '../../engine/evaluation/run.ts';
import { type JsonObject, setEntry, writeJson } from '../../kb/json.ts';
import { type Rule, TODAY } from '../../kb/model.ts';
import { toJson } from '../../kb/values.ts';
import { withDependencies } from '../encoding/dependents.ts';
import { gapIn } from '../encoding/unseen.ts';
import type { KbAnalysis } from '../examples/kb-analysis.ts';
import { firedIn, isBroken, replay } from '../examples/replay.ts';
import { anyOf, not, type Term } from '../solver/terms.ts';
import type { GeneratedCase } from './generated.ts';

/** The cases that have been made so far, and the rules that fire in them. */
export class CaseCollector {
  readonly cases: GeneratedCase[] = [];
  readonly fired = new Set<Rule>();
  /** The outputs, and any variable that no output needs: its rules would otherwise never be run. */
  readonly expected: string[];
  readonly #survey: KbAnalysis;
  readonly #facts = new Set<string>();
  readonly #names = new Map<string, number>();

  constructor(survey: KbAnalysis) {
    this.#survey = survey;
    const needed = withDependencies(survey.program, survey.outputs);
    this.expected = survey.kb.variables
      .filter(({ name, output }) => output || !needed.has(name))
      .map(({ name }) => name);
  }

  /** A case must not expect a conflict or a failure. */
  isSound(run: Run): boolean {
    return !this.expected.some((name) => isBroken(run.settlementOf(name)));
  }

  get soundness(): Term {
    return not(anyOf(this.expected.map((name) => gapIn(this.#survey.encoding.settled(name).value).gap)));
  }

  add(title: string, given: JsonObject): void {
    if (this.#facts.has(writeJson(given))) return;
    this.#facts.add(writeJson(given));
    const count = (this.#names.get(title) ?? 0) + 1;
    this.#names.set(title, count);
    const run = replay(this.#survey.program, given) as Run;
    const { [TODAY]: today, ...facts } = given;
    const made: GeneratedCase = {
      name: count > 1 ? `${title} (${count})` : title,
      generated: true,
      facts,
      expect: {},
      status: {},
    };
    for (const name of this.expected) {
      const { value: held, status } = run.settlementOf(name);
      setEntry(made.expect, name, toJson(held));
      // "No value" alone would also hold once the rules fail or conflict.
      if (held === null) setEntry(made.status, name, status);
    }
    this.cases.push(typeof today === 'string' ? { ...made, today } : made);
    for (const rule of firedIn(run)) this.fired.add(rule);
  }
}
