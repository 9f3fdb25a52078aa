import type { Run } from '../../engine/evaluation/run.ts';
import { type JsonObject, setEntry, writeJson } from '../../kb/json.ts';
import { type Rule, TODAY } from '../../kb/model.ts';
import { toJson } from '../../kb/values.ts';
import { Counts } from '../../util/collections.ts';
import { withDependencies } from '../encoding/dependents.ts';
import { gapIn } from '../encoding/unseen.ts';
import { KbAnalysis } from '../examples/kb-analysis.ts';
import { firedIn, isBroken, replay } from '../examples/replay.ts';
import { anyOf, not, type Term } from '../solver/terms.ts';
import type { GeneratedCase } from './generated.ts';

/** The analysis of a knowledge base, with the cases that have been generated so far and the rules that fire in them. */
export class CaseCollector extends KbAnalysis {
  readonly cases: GeneratedCase[] = [];
  readonly fired = new Set<Rule>();
  readonly #needed = withDependencies(this.program, this.outputs);
  /** The outputs, and any variable that no output needs: its rules would otherwise never be run. */
  readonly expected = this.kb.variables
    .filter(({ name, output }) => output || !this.#needed.has(name))
    .map(({ name }) => name);
  readonly #facts = new Set<string>();
  readonly #names = new Counts<string>();

  /** A case must not expect a conflict or a failure. */
  isSound(run: Run): boolean {
    return !this.expected.some((name) => isBroken(run.settlementOf(name)));
  }

  get soundness(): Term {
    return not(anyOf(this.expected.map((name) => gapIn(this.encoding.settled(name).value).gap)));
  }

  add(title: string, given: JsonObject): void {
    if (this.#facts.has(writeJson(given))) return;
    this.#facts.add(writeJson(given));
    const count = this.#names.add(title);
    const run = replay(this.program, given) as Run;
    const { [TODAY]: today, ...facts } = given;
    const numbered = count > 1 ? `${title} (${count})` : title;
    const made: GeneratedCase = { name: numbered, generated: true, facts, expect: {}, status: {} };
    for (const name of this.expected) {
      const { value, status } = run.settlementOf(name);
      setEntry(made.expect, name, toJson(value));
      // "No value" alone would also hold once the rules fail or conflict.
      if (value === null) setEntry(made.status, name, status);
    }
    this.cases.push(typeof today === 'string' ? { ...made, today } : made);
    for (const rule of firedIn(run)) this.fired.add(rule);
  }
}
