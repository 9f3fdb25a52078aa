/** Makes up complete facts that lie on and around the values which the rules mention. The same rules get the same facts. */
import { withValueAt } from '../../engine/facts/fact-paths.ts';
import { parseDay } from '../../kb/dates.ts';
import { expressionsIn, walk } from '../../kb/expressions.ts';
import type { Json, JsonObject } from '../../kb/json.ts';
import type { CompiledKb, Expression, Field, Type } from '../../kb/model.ts';
import { testsOfCell } from '../../kb/sheets.ts';
import { pushTo } from '../../util/collections.ts';
import { dateFact, exactFact, plainValue } from '../plain-values.ts';
import { Exact } from '../solver/terms.ts';
import { partsOfFacts } from './fact-parts.ts';

const LENGTHS = { outer: [0, 1, 1, 2, 2, 3, 4, 5], inner: [0, 1, 1, 2, 3] };
/** The numbers of one case are of a kind: small ones, as of a parcel, or large ones, as of a tax return. */
const DIGITS = [1.5, 2, 2, 3, 4, 5, 6];
/** The share of them that are not left plain. */
const SHARES = [0.15, 0.5, 0.9, 1];
const MOST_DAYS = 36_500;

const nameOf = (part: Expression | undefined): string | undefined =>
  part?.kind === 'variable' || part?.kind === 'field' || part?.kind === 'local' ? part.name : undefined;

/** The values that are written in the rules: by their kind, and by their kind and the name that they are tested against. */
function valuesIn(kb: CompiledKb): Map<string, string[]> {
  const values = new Map<string, string[]>();
  const note = (part: Expression, name = '') => {
    if (part.kind === 'list' && name) for (const item of part.items) note(item, name);
    else if ('value' in part && typeof part.value === 'string') pushTo(values, `${part.kind} ${name}`, part.value);
  };
  const visit = (part: Expression) => {
    note(part);
    if (part.kind === 'operation') {
      const name = nameOf(part.args[0]) ?? nameOf(part.args[1]);
      if (name) for (const arg of part.args) note(arg, name);
    } else if (part.kind === 'lookup' && part.column === 1) {
      const tests = kb.tables.find(({ name }) => name === part.table)?.sheet?.tests ?? [];
      for (const [at, { type, cells }] of tests.entries())
        for (const [, ...texts] of cells.flatMap(testsOfCell))
          for (const text of texts) pushTo(values, `${type.kind} ${nameOf(part.keys[at]) ?? ''}`, text);
    }
  };
  for (const expression of expressionsIn(kb)) walk(expression, visit);
  return values;
}

export class RandomFacts {
  readonly #inputs: readonly Field[];
  readonly #today: string;
  readonly #written: Map<string, string[]>;
  #seed = 20_250_601;
  #digits = 0;
  #share = 0;

  constructor(kb: CompiledKb, today: string) {
    this.#inputs = kb.inputs;
    this.#today = today;
    this.#written = valuesIn(kb);
  }

  /** From 0 up to 1. */
  #roll(): number {
    this.#seed = (this.#seed * 48_271) % 2_147_483_647;
    return this.#seed / 2_147_483_647;
  }

  #oneOf<Item>(items: readonly Item[]): Item | undefined {
    return items[Math.floor(this.#roll() * items.length)];
  }

  /** Mostly a value that this name is tested against, and sometimes any other of the rules, or none of them. */
  #writtenValue(kind: string, name: string): string | undefined {
    const roll = this.#roll();
    const own = roll < 0.6 ? this.#written.get(`${kind} ${name}`) : undefined;
    const isAny = kind === 'text' ? roll < 0.8 : roll > 0.6 && roll < 0.7;
    return this.#oneOf(own ?? ((isAny && this.#written.get(`${kind} `)) || []));
  }

  #number(type: Type & { kind: 'number' }, name: string): Json {
    const steps = type.whole ? [0, 0, 1, -1] : [0, 0, 0, 1, -1, 0.5, -0.5];
    const written = this.#oneOf(type.choices ?? []) ?? this.#writtenValue('number', name);
    const [low, high] = [Number(type.min ?? -Infinity), Number(type.max ?? Infinity)];
    const size = 10 ** (this.#roll() * this.#digits) * (this.#roll() < 0.05 ? -1 : 1);
    const from = low > -Infinity ? low : Math.min(high, 0) - Math.abs(size);
    // It goes a little past both ends, so that they come up too.
    const spread = from + (1.2 * this.#roll() - 0.1) * (high < Infinity ? high - from : Math.abs(size));
    const fits = size >= low && size <= high && (high === Infinity || this.#roll() < 0.5);
    const value = written
      ? new Exact(written).plus(type.choices ? 0 : (this.#oneOf(steps) as number))
      : new Exact(fits ? size : spread).toSignificantDigits(2).toDecimalPlaces(high - low > 10 ? 0 : 2);
    const fitting = value.clampedTo(type.min ?? -Infinity, type.max ?? Infinity);
    return exactFact(type.whole ? fitting.round() : fitting);
  }

  #date(name: string): string {
    const written = parseDay(this.#writtenValue('date', name) ?? '');
    const days = written
      ? this.#oneOf([0, 1, -1])
      : Math.round(MOST_DAYS ** this.#roll()) * (this.#oneOf([-1, -1, -1, 1]) as number);
    return dateFact(new Exact((written ?? parseDay(this.#today))?.count ?? 0).plus(days as number));
  }

  #value(type: Type, name: string, isInList: boolean): Json {
    if (type.optional && this.#roll() < 0.25) return null;
    if (type.kind === 'record')
      return Object.fromEntries(
        type.fields.map((field) => [field.name, this.#value(field.type, field.name, isInList)]),
      );
    if (type.kind === 'list') {
      const length = this.#oneOf(isInList ? LENGTHS.inner : LENGTHS.outer) as number;
      return Array.from({ length }, () => this.#value(type.item, name, true));
    }
    // A number has too many values for its plain one to come up by chance, and the rest have few.
    if (type.kind === 'number')
      return this.#roll() < this.#share ? this.#number(type, name) : plainValue(type, this.#today);
    if (type.kind === 'boolean') return this.#roll() < 0.5;
    if (type.kind === 'text') return this.#oneOf(type.choices ?? []) ?? this.#writtenValue('text', name) ?? 'other';
    if (type.kind === 'open') return null;
    return type.kind === 'date'
      ? this.#date(name)
      : (this.#writtenValue('datetime', name) ?? `${this.#date(name)}T00:00:00Z`);
  }

  /** The same case with one fact, field or list made up again. */
  varied(facts: JsonObject): JsonObject {
    const part = this.#oneOf(partsOfFacts(this.#inputs, facts));
    if (!part) return facts;
    this.#digits = this.#oneOf(DIGITS) as number;
    this.#share = 0.9;
    const name = part.steps.findLast((step) => typeof step === 'string') as string;
    return withValueAt(facts, part.steps, this.#value(part.type, name, true)) as JsonObject;
  }

  next(): JsonObject {
    this.#digits = this.#oneOf(DIGITS) as number;
    this.#share = this.#oneOf(SHARES) as number;
    return Object.fromEntries(this.#inputs.map(({ name, type }) => [name, this.#value(type, name, false)]));
  }
}
