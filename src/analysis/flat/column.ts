import type { Decimal } from 'decimal.js';
import { withValueAt } from '../../engine/facts/fact-paths.ts';
import { Day, FIRST_COMPUTED_DAY, FIRST_DAY, LAST_COMPUTED_DAY, LAST_DAY, parseDay } from '../../kb/dates.ts';
import { comparableText, isExact } from '../../kb/exact-text.ts';
import type { Json, JsonObject } from '../../kb/json.ts';
import type { Expression, Type } from '../../kb/model.ts';
import { isNum, numberText } from '../../kb/numbers.ts';
import type { RuntimeValue } from '../../kb/values.ts';
import { addIntervals, type Intervals } from '../../util/intervals.ts';
import { dateFact, exactFact } from '../plain-values.ts';
import { Exact } from '../solver/terms.ts';
import type { FirstItem } from './first-items.ts';

function between(low: Decimal | undefined, high: Decimal | undefined, isWhole: boolean): Decimal | undefined {
  const fits = (value: Decimal) => (!low || value.gt(low)) && (!high || value.lt(high));
  const nearest = [new Exact(0), low?.floor().plus(1), high?.ceil().minus(1)].find((value) => value && fits(value));
  return nearest ?? (isWhole || !low || !high ? undefined : low.plus(high).div(2));
}

/** One end of a stretch of numbers or dates. */
export interface End {
  value: Json;
  isIncluded: boolean;
}

/** One value, or those between two ends. An end that is missing is no limit. */
export type Stretch = { value: Json } | { low: End | undefined; high: End | undefined };

const MAX_STRETCHES = 64;

/**
 * One tested fact, cut into numbered bands at the constants that the rows compare it with. A band that no value can
 * fall in is left out, so every band stands for real facts.
 */
export class BandedColumn {
  readonly path: string[];
  readonly type: Type;
  /** Other rules conclude it, so some of its bands may never occur. */
  readonly isComputed: boolean;
  /** A value in each band. None comes last. */
  readonly examples: (() => Json)[] = [];
  readonly #named = new Map<string, Expression>();
  /** For each constant: the first band that is not below it, and the first that is above it. */
  readonly #places = new Map<string, [number, number]>();

  /** For each band of numbers or dates, the constants that it lies between. They are the same for one value. */
  readonly ends: [Decimal | undefined, Decimal | undefined][] = [];

  constructor(path: string[], type: Type, isComputed: boolean) {
    this.path = path;
    this.type = type;
    this.isComputed = isComputed;
  }

  #keyOf(constant: Expression): string {
    if (constant.kind === 'text') return `"${comparableText(constant.value, isExact(this.type))}`;
    return 'value' in constant ? String(constant.value) : 'none';
  }

  /** Records a constant to cut at. False if it is neither none nor of this column's kind. */
  note(constant: Expression): boolean {
    if (constant.kind === this.type.kind) this.#named.set(this.#keyOf(constant), constant);
    return constant.kind === this.type.kind || constant.kind === 'none';
  }

  get all(): Intervals {
    return this.examples.length > 0 ? [0, this.examples.length] : [];
  }

  get constants(): Expression[] {
    return [...this.#named.values()];
  }

  /** The band of all the texts that are not named, or -1. */
  get otherTexts(): number {
    return this.type.kind === 'text' && !this.type.choices ? this.#named.size : -1;
  }

  /** It is -1 for a value that is in no band, such as a failure. */
  bandOf(value: RuntimeValue | undefined): number {
    const { type, ends } = this;
    if (value === null) return type.optional ? this.examples.length - 1 : type.kind === 'boolean' ? 0 : -1;
    if (typeof value === 'boolean') return Number(value);
    if (typeof value === 'string')
      return this.#places.get(this.#keyOf({ kind: 'text', value }))?.[0] ?? this.otherTexts;
    if (!(value instanceof Day) && !isNum(value)) return -1;
    const at = new Exact(value instanceof Day ? value.count : numberText(value));
    for (let [from, past] = [0, ends.length]; from < past; ) {
      const band = (from + past) >> 1;
      const [low, high] = ends[band] ?? [];
      if (low === high ? low?.gt(at) : low?.gte(at)) past = band;
      else if (low === high ? high?.lt(at) : high?.lte(at)) from = band + 1;
      else return band;
    }
    return -1;
  }

  placeOf(constant: Expression): [from: number, past: number] {
    return this.#places.get(this.#keyOf(constant)) ?? [0, 0];
  }

  among(constants: readonly Expression[]): Intervals {
    const places = constants.map((constant) => this.placeOf(constant)).filter(([from, past]) => from < past);
    return places.reduce<Intervals>((values, place) => addIntervals(values, place), []);
  }

  /** The values in these bands. Undefined if they are too many to list. */
  stretchesIn(bands: Intervals): Stretch[] | undefined {
    const { type } = this;
    const stretches: Stretch[] = [];
    const endAt = (band: number, side: 0 | 1): End | undefined => {
      const ends = this.ends[band] ?? [];
      const value = ends[side];
      return (
        value && { value: (type.kind === 'number' ? exactFact : dateFact)(value), isIncluded: ends[0] === ends[1] }
      );
    };
    for (let at = 0; at < bands.length; at += 2) {
      const [from, past] = [bands[at] as number, bands[at + 1] as number];
      const pastLine = Math.min(past, this.ends.length);
      if (from < pastLine) stretches.push({ low: endAt(from, 0), high: endAt(pastLine - 1, 1) });
      for (let band = Math.max(from, pastLine); band < past; band++) {
        if (band === this.otherTexts || stretches.length > MAX_STRETCHES) return undefined;
        stretches.push({ value: this.examples[band]?.() as Json });
      }
    }
    return stretches;
  }

  #add(key: string | undefined, example: (() => Json) | undefined): void {
    const from = this.examples.length;
    if (example) this.examples.push(example);
    if (key !== undefined) this.#places.set(key, [from, this.examples.length]);
  }

  /** To be called once every value has been noted. */
  cut(): void {
    const { type } = this;
    if (type.kind === 'boolean') for (const value of [false, true]) this.#add(String(value), () => value);
    else if (type.kind === 'text') {
      const texts =
        type.choices ?? [...this.#named.values()].map((constant) => String('value' in constant && constant.value));
      for (const value of texts) this.#add(this.#keyOf({ kind: 'text', value }), () => value);
      let other = 'other';
      while (this.#places.has(this.#keyOf({ kind: 'text', value: other }))) other = `an${other}`;
      if (!type.choices) this.#add(undefined, () => other);
    } else this.#cutLine();
    if (type.optional) this.#add('none', () => null);
  }

  #cutLine(): void {
    const { type } = this;
    const [earliest, latest] = this.isComputed ? [FIRST_COMPUTED_DAY, LAST_COMPUTED_DAY] : [FIRST_DAY, LAST_DAY];
    const limits =
      type.kind === 'number' ? type : { whole: true, min: String(earliest), max: String(latest), choices: undefined };
    const asFact = type.kind === 'number' ? exactFact : dateFact;
    const [min, max] = [limits.min, limits.max].map((limit) => (limit === undefined ? undefined : new Exact(limit)));
    const choices = limits.choices?.map((choice) => new Exact(choice));
    const points: { key?: string; value: Decimal }[] = [
      ...[...this.#named.keys()].map((key) => ({
        key,
        value: new Exact(type.kind === 'date' ? (parseDay(key)?.count ?? 0) : key),
      })),
      ...[min, max, ...(choices ?? [])].flatMap((value) => (value ? { value } : [])),
    ].sort((a, b) => a.value.cmp(b.value));
    const isAllowed = (value: Decimal | undefined): value is Decimal =>
      !!value &&
      !min?.gt(value) &&
      !max?.lt(value) &&
      (!limits.whole || value.isInteger()) &&
      (choices?.some((choice) => choice.eq(value)) ?? true);
    const add = (value: Decimal | undefined, low: Decimal | undefined, high: Decimal | undefined) => {
      if (!isAllowed(value)) return;
      this.#add(undefined, () => asFact(value));
      this.ends.push([low, high]);
    };
    let last: Decimal | undefined;
    let from = 0;
    for (const { key, value } of points) {
      if (!last?.eq(value)) {
        add(between(last, value, !!limits.whole), last, value);
        from = this.examples.length;
        add(value, value, value);
        last = value;
      }
      if (key !== undefined) this.#places.set(key, [from, this.examples.length]);
    }
    add(between(last, undefined, !!limits.whole), last, undefined);
  }
}

/** The facts `others`, with each input among the columns set to a value in its band of the point. */
export function factsAt(
  columns: readonly BandedColumn[],
  point: readonly number[],
  others: JsonObject,
  items: readonly FirstItem[] = [],
): JsonObject {
  return columns.reduce((facts, { path: [name = '', ...fields], examples, isComputed }, at) => {
    const steps = [...(items.find((item) => item.name === name)?.steps ?? [name]), ...fields];
    return isComputed ? facts : (withValueAt(facts, steps, examples[point[at] as number]?.()) as JsonObject);
  }, others);
}
