import type { Program } from '../../engine/evaluation/program.ts';
import type { Run, SettledValue } from '../../engine/evaluation/run.ts';
import { type JsonObject, setEntry, writeJson } from '../../kb/json.ts';
import { type Rule, TODAY } from '../../kb/model.ts';
import { toJson } from '../../kb/values.ts';
import { Counts, groupBy } from '../../util/collections.ts';
import { withDependencies } from '../encoding/dependents.ts';
import { Encoding } from '../encoding/encoding.ts';
import { type Claim, KbAnalysis } from '../examples/kb-analysis.ts';
import { firedIn, isBroken, replay, valuesKey } from '../examples/replay.ts';
import type { InconclusiveReason } from '../examples/search.ts';
import { and, anyOf, not, type Term, TRUE } from '../solver/terms.ts';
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
  readonly #facts = new Map<string, JsonObject>();
  readonly #names = new Counts<string>();

  /** A case must expect something, and never a conflict or a failure. */
  isSound(run: Run): boolean {
    const values = this.expected.flatMap((name) => run.valuesOf(name));
    return values.length > 0 && !values.some(({ settlement }) => isBroken(settlement));
  }

  soundnessIn(encoding: Encoding): Term {
    const { expected, program } = this;
    const areAllOfItems = expected.every((name) => program.variable(name).list);
    return and(
      not(anyOf(expected.map((name) => encoding.gapAmongValues(name).gap))),
      areAllOfItems ? anyOf(expected.map((name) => encoding.someValue(name, () => TRUE))) : TRUE,
    );
  }

  /** Holds where a mutant of the rules gives one of these variables another value, for the case or for some item. */
  tellsApart(mutant: Program, names: readonly string[]): Claim {
    return (encoding, { inputs }) => {
      const other = new Encoding(mutant, inputs, this.context.spellings);
      return and(this.soundnessIn(encoding), anyOf(names.map((name) => encoding.differsFrom(other, name))));
    };
  }

  /** The same for given facts, by the engine. */
  detects(mutant: Program, facts: JsonObject, names: readonly string[]): boolean {
    const [run, other] = [this.program, mutant].map((program) => replay(program, facts));
    if (!run || !other || !this.isSound(run)) return false;
    return names.some((name) => valuesKey(run, name) !== valuesKey(other, name));
  }

  get factsOfCases(): JsonObject[] {
    return [...this.#facts.values()];
  }

  /** Facts for a case, made as plain as `confirms` allows. */
  async findFacts(
    claim: Claim,
    confirms: (facts: JsonObject) => boolean,
  ): Promise<{ facts: JsonObject } | InconclusiveReason | undefined> {
    const result = await this.findSmallFirst(claim, { confirms, isShown: true });
    if (result.is !== 'found') return result.is === 'inconclusive' ? result : undefined;
    return { facts: this.#simplified(result.facts, confirms) };
  }

  /** The same, among lists of one or two items. */
  async findShortFacts(claim: Claim, confirms: (facts: JsonObject) => boolean): Promise<JsonObject | undefined> {
    const criteria = { confirms, isShown: true };
    const found = (await this.findAmongFew(1, claim, criteria)) ?? (await this.findAmongFew(2, claim, criteria));
    return found && this.#simplified(found.facts, confirms);
  }

  #simplified(found: JsonObject, confirms: (facts: JsonObject) => boolean): JsonObject {
    return this.simplifier.simplify(found, (facts) => (confirms(facts) ? 0 : undefined));
  }

  add(title: string, given: JsonObject): void {
    if (this.#facts.has(writeJson(given))) return;
    this.#facts.set(writeJson(given), given);
    const count = this.#names.add(title);
    const run = replay(this.program, given) as Run;
    const { [TODAY]: today, ...facts } = given;
    const numbered = count > 1 ? `${title} (${count})` : title;
    const made: GeneratedCase = { name: numbered, generated: true, facts, expect: {}, status: {} };
    const values = this.expected.flatMap((name) => run.valuesOf(name));
    // Those of the whole case come first, and then each item's together.
    const itemOf = ({ item }: SettledValue) => item?.path ?? '';
    for (const { path, settlement } of [
      ...groupBy(
        values.toSorted((a, b) => Number(!!a.item) - Number(!!b.item)),
        itemOf,
      ).values(),
    ].flat()) {
      const { value, status } = settlement;
      setEntry(made.expect, path, toJson(value));
      // "No value" alone would also hold once the rules fail or conflict.
      if (value === null) setEntry(made.status, path, status);
    }
    this.cases.push(typeof today === 'string' ? { ...made, today } : made);
    for (const rule of firedIn(run)) this.fired.add(rule);
  }
}
