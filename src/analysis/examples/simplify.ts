import type { Decimal } from 'decimal.js';
import { valueAt, withValueAt } from '../../engine/facts/fact-paths.ts';
import { allParts, expressionsIn } from '../../kb/expressions.ts';
import { type Json, type JsonObject, writeJson } from '../../kb/json.ts';
import type { CompiledKb, Expression, Field } from '../../kb/model.ts';
import { numberFact, numberInFact, plainValue } from '../plain-values.ts';
import { Exact } from '../solver/terms.ts';
import { type FactPart, type PathSteps, partsOfFacts } from './fact-parts.ts';
import { movedInTime } from './moved-in-time.ts';

/**
 * Undefined if the facts do not show what is sought. Otherwise a count of other faults that they show; fewer is better.
 */
type Judge = (facts: JsonObject) => number | undefined;

const NEAREST_FIGURES = 6;
const MAX_TRIES = 2000;
const FEWEST_TRIES = 4;
/** Above this many rules a try is slow, so all examples share one budget of rule runs, and the first get the most. */
const LARGE = 200;
const WORK = 20_000;
const MAX_FACTS = 200;

/** The candidates that are plainer than the value. They are listed plainest first. */
const listedBefore = <T>(value: T, all: T[]): T[] => (all.includes(value) ? all.slice(0, all.indexOf(value)) : all);

const plainness = (value: Decimal): number[] => [
  value.isZero() ? 0 : value.sd(),
  Number(value.lt(0)),
  value.decimalPlaces(),
  value.abs().toNumber(),
];

function byPlainness(a: Decimal, b: Decimal): number {
  const others = plainness(b);
  const differences = plainness(a).map((measure, at) => measure - (others[at] as number));
  return differences.find((difference) => difference !== 0) ?? 0;
}

const rounderInstants = (instant: string): string[] => [
  `${instant.slice(0, 10)}T00:00:00Z`,
  `${instant.slice(0, 13)}:00:00Z`,
  ...['00', '59', instant.slice(17, 19)].map((seconds) => `${instant.slice(0, 17)}${seconds}Z`),
];

/** Makes an example plain and small by trying simpler values in the engine. */
export class Simplifier {
  readonly #fields: readonly Field[];
  readonly #today: string;
  readonly #kbs: readonly CompiledKb[];
  readonly #rules: number;
  #examples = 0;
  #figures: number[] | undefined;

  constructor(fields: readonly Field[], kbs: readonly CompiledKb[], today: string) {
    this.#fields = fields;
    this.#kbs = kbs;
    this.#today = today;
    this.#rules = Math.max(...kbs.map(({ rules }) => rules.length));
  }

  #figuresNear(value: number): number[] {
    const figureIn = (part: Expression) => (part.kind === 'number' ? Number(part.value) : []);
    this.#figures ??= [...new Set(allParts(this.#kbs.flatMap(expressionsIn)).flatMap(figureIn))];
    return this.#figures.toSorted((a, b) => Math.abs(a - value) - Math.abs(b - value)).slice(0, NEAREST_FIGURES);
  }

  #plainerNumbers(value: Decimal): Decimal[] {
    const roundings = Array.from({ length: Math.min(value.sd() - 1, 12) }, (_, at) =>
      [Exact.ROUND_DOWN, Exact.ROUND_UP].map((mode) => value.toSignificantDigits(at + 1, mode)),
    ).flat();
    const figures = this.#figuresNear(value.toNumber()).flatMap((figure) => [figure, figure + 1, figure - 1]);
    const round = [0, 1, 2, 5, 10, 100, 1000, 10_000, 100_000, -1];
    const all = [...[...round, ...figures].map((each) => new Exact(each)), ...roundings, value.abs()];
    return all.filter((each) => byPlainness(each, value) < 0).sort(byPlainness);
  }

  #plainerDates(value: string): string[] {
    const now = Number(this.#today.slice(0, 4));
    const year = Number(value.slice(0, 4));
    const newYears = Array.from(
      { length: Math.min(100, Math.abs(year - now)) + 2 },
      (_, at) => `${now + (year > now ? at : -at)}-01-01`,
    );
    const nextMonth = String(Math.min(12, Number(value.slice(5, 7)) + 1)).padStart(2, '0');
    const all = [this.#today, ...newYears, `${value.slice(0, 8)}01`, `${value.slice(0, 5)}${nextMonth}-01`];
    return listedBefore(value, all);
  }

  #plainerThan({ type, value }: FactPart): Json[] {
    if (value === null) return [];
    const plainest = type.optional ? [null] : [];
    if (Array.isArray(value)) {
      const halves = value.length > 3 ? [value.slice(0, value.length >> 1), value.slice(value.length >> 1)] : [];
      const lessOne = [0, 1, 2, 3, value.length - 1]
        .filter((at) => at >= 0 && at < value.length)
        .map((at) => value.toSpliced(at, 1));
      return [...plainest, ...(value.length > 1 ? [[]] : []), ...halves, ...lessOne];
    }
    if (type.kind === 'number') return [...plainest, ...this.#plainerNumbers(numberInFact(value)).map(numberFact)];
    if (type.kind === 'date') return [...plainest, ...this.#plainerDates(value as string)];
    if (type.kind === 'record') return plainest;
    const { optional: _, ...required } = type;
    const usual = plainValue(required, this.#today);
    const rounder = type.kind === 'datetime' ? rounderInstants(String(value)) : [];
    return [...plainest, ...listedBefore(value, [usual, ...rounder])];
  }

  /** `mayChange` keeps the facts that a person gave as they are. */
  simplify(example: JsonObject, judge: Judge, mayChange: (steps: PathSteps) => boolean = () => true): JsonObject {
    let facts = example;
    let noise = judge(facts) ?? 0;
    let tries = this.#rules > LARGE ? Math.max(FEWEST_TRIES, WORK / this.#rules / ++this.#examples) : MAX_TRIES;
    const attempt = (steps: PathSteps, value: Json, most: number): boolean => {
      const tried = withValueAt(facts, steps, value) as JsonObject;
      const verdict = tries-- > 0 ? judge(tried) : undefined;
      if (verdict === undefined || verdict > most) return false;
      [facts, noise] = [tried, verdict];
      return true;
    };
    // Few tries would be spent on the first facts, and leave the rest as they came.
    if (this.#rules > LARGE)
      for (const { steps, type, value, isLeaf } of partsOfFacts(this.#fields, facts).slice(0, MAX_FACTS)) {
        const plain = plainValue(type, this.#today);
        if (!isLeaf || value === plain || !mayChange(steps) || valueAt(facts, steps) === undefined) continue;
        tries++;
        attempt(steps, plain, noise);
      }
    movedInTime(this.#fields, facts, this.#today, mayChange).some((moved) => attempt([], moved, noise));
    for (let before = ''; tries > 0 && before !== writeJson(facts); ) {
      before = writeJson(facts);
      for (const { steps, type } of partsOfFacts(this.#fields, facts).filter((part) => mayChange(part.steps))) {
        for (let isPlainer = true; isPlainer && tries > 0; ) {
          const value = valueAt(facts, steps) as Json | undefined;
          if (value === undefined) break;
          const candidates = this.#plainerThan({ steps, type, value, isLeaf: true });
          // Zero is the plainest number, but is often what makes something else fail.
          if (value === 0 && noise > 0) attempt(steps, 1, noise - 1);
          isPlainer = candidates.some((candidate) => attempt(steps, candidate, noise)) && Array.isArray(value);
        }
      }
    }
    return facts;
  }

  /** Drops every fact without which the example still shows what is sought. */
  decisive(example: JsonObject, judge: Judge, mayDrop: (steps: PathSteps) => boolean = () => true): JsonObject {
    let facts = example;
    const fields = partsOfFacts(this.#fields, example).filter(
      ({ steps }) => typeof steps.at(-1) === 'string' && mayDrop(steps),
    );
    for (const { steps } of fields.slice(0, MAX_FACTS)) {
      if (valueAt(facts, steps) === undefined) continue;
      const tried = withValueAt(facts, steps, undefined) as JsonObject;
      if (judge(tried) !== undefined) facts = tried;
    }
    return facts;
  }
}
