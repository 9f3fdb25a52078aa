/** Tries facts in the engine, which is far quicker than the solver at showing that a description is too wide. */
import type { Run } from '../../engine/evaluation/run.ts';
import { valueAt, withValueAt } from '../../engine/facts/fact-paths.ts';
import { HornbookError } from '../../kb/errors.ts';
import { pathOf } from '../../kb/expressions.ts';
import { type Json, type JsonObject, writeJson } from '../../kb/json.ts';
import type { Expression } from '../../kb/model.ts';
import { unlessThrown } from '../../util/catching.ts';
import { type PathSteps, partsOfFacts } from '../examples/fact-parts.ts';
import type { Search } from '../examples/search.ts';
import type { Aspect, Loop } from './aspect.ts';
import { type Point, Sample } from './samples.ts';

const MAX_VARIANTS = 300;
const MAX_KEPT = 1500;

const stepsIn = (name: Expression): string[] => pathOf(name) ?? pathOf(name, 'local')?.slice(1) ?? [];

/** Where a point's item of a loop stands among the facts. */
const stepsToItem = (loop: Loop | undefined, { places = [] }: Point): PathSteps =>
  loop?.chain.flatMap(({ list }, depth) => [...stepsIn(list), places[depth] ?? 0]) ?? [];

export class Trials {
  readonly #variable: string;
  readonly #search: Search;
  readonly #replay: (facts: JsonObject) => Run[] | undefined;
  readonly #samples = new Map<string, Sample | undefined>();

  constructor(variable: string, search: Search, replay: (facts: JsonObject) => Run[] | undefined) {
    this.#variable = variable;
    this.#search = search;
    this.#replay = replay;
  }

  /** Undefined if the facts are refused, or if there is no time left. */
  of(facts: JsonObject): Sample | undefined {
    const key = writeJson(facts);
    if (this.#samples.has(key) || this.#search.solver.isOutOfTime) return this.#samples.get(key);
    const runs = unlessThrown(HornbookError, () => this.#replay(facts));
    const sample = runs && new Sample(facts, runs, this.#variable);
    if (this.#samples.size < MAX_KEPT) this.#samples.set(key, sample);
    return sample;
  }

  /** Of all the facts that have been tried. */
  pointsFor(loop: Loop | undefined): Point[] {
    return [...this.#samples.values()].flatMap((sample) => sample?.pointsFor(loop) ?? []);
  }

  /** The same facts, with the one that the aspect is moved into a band. */
  withFact(point: Point, { subject, column, loop }: Aspect, band: number): Sample | undefined {
    const [{ facts }, steps] = [point.sample, [...stepsToItem(loop, point), ...stepsIn(subject)]];
    if (column.isComputed || valueAt(facts, steps) === undefined) return undefined;
    return this.of(withValueAt(facts, steps, column.examples[band]?.()) as JsonObject);
  }

  /** Most exceptions differ from the example in one fact, or in having one more item like it. */
  tryAround(example: Point, loop: Loop | undefined, aspects: readonly Aspect[]): void {
    const variants = aspects
      .filter(({ column }) => !column.isComputed)
      .flatMap((aspect) =>
        aspect.column.examples.map((_, band) => ({ aspect, band, distance: Math.abs(band - example.bandOf(aspect)) })),
      )
      .filter(({ distance }) => distance > 0)
      .sort((a, b) => a.distance - b.distance);
    const { facts } = example.sample;
    const steps = stepsToItem(loop, example);
    const list = loop && valueAt(facts, steps.slice(0, -1));
    const withItemFrom = (other: JsonObject) =>
      Array.isArray(list) &&
      this.of(withValueAt(facts, steps.slice(0, -1), [valueAt(other, steps), ...list]) as JsonObject);
    withItemFrom(facts);
    for (const { aspect, band } of variants.slice(0, MAX_VARIANTS)) {
      const variant = this.withFact(example, aspect, band);
      if (variant && aspect.loop === loop) withItemFrom(variant.facts);
    }
  }

  /** An exception that is as like the example as it can be rules out the most descriptions. */
  drawnTowards(example: JsonObject, start: Sample, isException: (sample: Sample) => boolean): Sample {
    let nearest = start;
    for (const { steps } of partsOfFacts(this.#search.space.fields, start.facts).slice(0, MAX_VARIANTS)) {
      const [own, wanted] = [nearest.facts, example].map((facts) => valueAt(facts, steps) as Json | undefined);
      if (own === undefined || wanted === undefined || writeJson(own) === writeJson(wanted)) continue;
      const singles = Array.isArray(own) && own.length > 1 ? own.slice(0, 8).map((item) => [item]) : [];
      for (const value of [wanted, ...singles]) {
        const tried = this.of(withValueAt(nearest.facts, steps, value) as JsonObject);
        if (!tried || !isException(tried)) continue;
        nearest = tried;
        break;
      }
    }
    return nearest;
  }
}
