import { type Json, type JsonObject, setEntry } from '../../kb/json.ts';
import type { Field, Type } from '../../kb/model.ts';
import { fieldsOf, itemOrSelf } from '../../kb/types.ts';
import { isGap, type RuntimeValue, toJson } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import type { Run } from '../evaluation/run.ts';
import { hasAssumptions, UNKNOWN_FACT } from '../facts/assumed.ts';
import type { MarkedRecord } from '../facts/marked-record.ts';
import type { Path } from './working.ts';

const wouldBeAssumed = ({ assume, type }: Field): boolean =>
  assume !== undefined || (type.kind === 'record' && !type.optional && type.fields.some(wouldBeAssumed));

/** Which parts of a fact were read. A list that is here has its length known, and a record that it is not none. */
export class UsedFacts {
  readonly #parts = new Map<Path[number], UsedFacts>();
  #isWhole = false;

  /** Notes that the list or record at this path was looked into. */
  open(path: Path): UsedFacts {
    return path.reduce<UsedFacts>(
      (used, step) => (used.#isWhole ? used : cached(used.#parts, step, () => new UsedFacts())),
      this,
    );
  }

  addWhole(path: Path): void {
    this.open(path).#isWhole = true;
  }

  has(name: string): boolean {
    return this.#part(name) !== undefined;
  }

  #part(step: Path[number]): UsedFacts | undefined {
    return this.#isWhole ? this : this.#parts.get(step);
  }

  /** Those of the run's facts that were used, as `decide` takes them. One that was assumed is left out, to be assumed again. */
  of({ program, slots }: Run): JsonObject {
    const { inputs } = program.kb;
    const assumed = new Set(program.evaluator.assumptions.assumedIn(slots));
    return this.#record(inputs, new Map(inputs.map(({ name }, slot) => [name, slots[slot] as RuntimeValue])), assumed);
  }

  #record(fields: readonly Field[], values: Map<string, RuntimeValue>, assumed?: { has(name: string): boolean }) {
    const facts: JsonObject = {};
    for (const field of fields) {
      const value = values.get(field.name) ?? null;
      // To leave out a fact that has an `assume` would give it another value.
      const used = this.#part(field.name) ?? (wouldBeAssumed(field) ? new UsedFacts() : undefined);
      if (used && !assumed?.has(field.name) && (!isGap(value) || hasAssumptions([field])))
        setEntry(facts, field.name, used.#fact(value, field.type));
    }
    return facts;
  }

  #fact(value: RuntimeValue, type: Type): Json {
    if (isGap(value)) return { ...UNKNOWN_FACT };
    if (value instanceof Map) return this.#record(fieldsOf(type), value, (value as MarkedRecord).assumed);
    if (!Array.isArray(value)) return toJson(value);
    return value.map((item, at) => (this.#part(at) ?? new UsedFacts()).#fact(item, itemOrSelf(type)));
  }
}
