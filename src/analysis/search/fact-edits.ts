import { readerOf } from '../../engine/facts/facts.ts';
import { entry, isRecord, type Json, type JsonObject } from '../../kb/json.ts';
import { type Field, TODAY, type Type } from '../../kb/model.ts';
import { joined } from '../encoding/lists.ts';
import { either, listIn, NONE, type Sym, symOf, valued } from '../encoding/symbolic.ts';
import type { PathSteps } from '../examples/fact-parts.ts';
import { type FactSpace, spaceOf } from '../examples/fact-space.ts';
import { type FactSpaceOptions, freeFact, orPlain, type SymbolicFact } from '../examples/free-facts.ts';
import { type SolverModel, valueIn } from '../solver/solver.ts';
import { and, anyOf, FALSE, not, or, type Term, TRUE, variable, ZERO } from '../solver/terms.ts';

/** One thing that could be done to the facts. */
export interface FactEdit {
  /** To give an unknown fact, to change a known one, or to take an item out of a list or put more in. */
  kind: 'give' | 'change' | 'remove' | 'add';
  /** Positions are those in the given facts. */
  steps: PathSteps;
  type: Type;
  used: Term;
  /** What was there. */
  given: Json | undefined;
  /** What comes in its place; for `add`, the new items. */
  free: SymbolicFact;
}

export interface EditPermissions {
  mayGive(steps: PathSteps): boolean;
  mayChange(steps: PathSteps): boolean;
  /** Every unknown fact is given, rather than as few as will do. */
  givesAll?: boolean;
}

const UNKNOWN: Sym = { ...NONE, gap: TRUE };
const NOTHING: SymbolicFact = { sym: NONE, read: () => null };

export const isUsed = (model: SolverModel, { used }: FactEdit): boolean => valueIn(model, used) === true;

/** The given facts, with room for the solver to add to them or change them where it is allowed to. */
export class EditableFacts {
  readonly openings: FactEdit[] = [];
  readonly space: FactSpace;
  readonly #latitude: EditPermissions;
  readonly #setting: FactSpaceOptions;

  constructor(fields: readonly Field[], given: JsonObject, latitude: EditPermissions, setting: FactSpaceOptions) {
    this.#latitude = latitude;
    this.#setting = setting;
    this.space = spaceOf(
      fields,
      fields.map(({ name, type }) => this.#part(type, entry(given, name), [name])),
    );
  }

  #open(
    kind: FactEdit['kind'],
    steps: PathSteps,
    type: Type,
    given: Json | undefined,
    free = this.#anyValue(type, steps),
  ): FactEdit {
    const opening = { kind, steps, type, given, free, used: this.#latitude.givesAll ? TRUE : variable('Bool') };
    this.openings.push(opening);
    return opening;
  }

  #anyValue(type: Type, steps: PathSteps): SymbolicFact {
    const { sym, read } = freeFact(type, this.#setting, steps[0] === TODAY);
    return { sym, read: (model, padding) => orPlain(read(model, padding), type, this.#setting.today) };
  }

  #instead(opening: FactEdit, kept: SymbolicFact): SymbolicFact {
    const { used, free } = opening;
    return {
      sym: either(used, free.sym, kept.sym),
      read: (model, padding) => (isUsed(model, opening) ? free : kept).read(model, padding),
    };
  }

  #part(type: Type, written: Json | undefined, steps: PathSteps): SymbolicFact {
    const given = written === null && !type.optional ? undefined : written;
    const { mayGive, mayChange } = this.#latitude;
    if (type.kind === 'record' && (isRecord(given) || !type.optional)) {
      const record = this.#record(type.fields, (given ?? {}) as JsonObject, steps);
      return type.optional && mayChange(steps)
        ? this.#instead(this.#open('change', steps, type, given, NOTHING), record)
        : record;
    }
    if (given === undefined) {
      const unknown: SymbolicFact = { sym: UNKNOWN, read: () => undefined };
      if (type.kind === 'record' && !this.#latitude.givesAll) return this.#unknownRecord(type, steps);
      return mayGive(steps) ? this.#instead(this.#open('give', steps, type, given), unknown) : unknown;
    }
    if (type.kind === 'list' && given !== null) {
      const list = this.#list(type, Array.isArray(given) ? given : [given], steps);
      return type.optional && mayChange(steps)
        ? this.#instead(this.#open('change', steps, type, given, NOTHING), list)
        : list;
    }
    const held = readerOf(type)(given, '', { problems: [], warnings: [] });
    const kept: SymbolicFact = { sym: symOf(held, this.#setting.spellings), read: () => given };
    return mayChange(steps) ? this.#instead(this.#open('change', steps, type, given), kept) : kept;
  }

  #record(fields: readonly Field[], given: JsonObject, steps: PathSteps): SymbolicFact {
    const { inputs, read } = spaceOf(
      fields,
      fields.map(({ name, type }) => this.#part(type, entry(given, name), [...steps, name])),
    );
    return { sym: valued({ kind: 'record', fields: inputs }), read };
  }

  /** Giving any field says that the record is there, so that costs nothing more. */
  #unknownRecord(type: Type & { kind: 'record' }, steps: PathSteps): SymbolicFact {
    const from = this.openings.length;
    const record = this.#record(type.fields, {}, steps);
    const fields = this.openings.slice(from);
    const hasField = anyOf(fields.map(({ used }) => used));
    const absent = variable('Bool');
    const presence: SymbolicFact = {
      sym: { ...NONE, none: absent },
      read: (model) => (model.get(absent) === false ? {} : null),
    };
    const whole = this.#latitude.mayGive(steps) ? this.#open('give', steps, type, undefined, presence) : undefined;
    return {
      sym: { ...record.sym, gap: not(or(hasField, whole?.used ?? FALSE)), none: and(not(hasField), absent) },
      read(model, padding) {
        if (fields.some((field) => isUsed(model, field))) return record.read(model, padding);
        return whole && isUsed(model, whole) ? presence.read(model) : undefined;
      },
    };
  }

  #list({ item }: Type & { kind: 'list' }, given: Json[], steps: PathSteps): SymbolicFact {
    const mayChange = this.#latitude.mayChange(steps);
    const items = given.map((value, at) => ({
      removal: mayChange ? this.#open('remove', [...steps, at], item, value, NOTHING) : undefined,
      free: this.#part(item, value, [...steps, at]),
    }));
    const more = mayChange ? this.#open('add', steps, { kind: 'list', item }, given) : undefined;
    const members = items.map(({ removal, free }) => ({ present: not(removal?.used ?? FALSE), item: free.sym }));
    const lists = [{ when: TRUE, list: { kind: 'list' as const, members, unseen: ZERO } }];
    return {
      sym: valued(joined(more ? [...lists, { when: more.used, list: listIn(more.free.sym) }] : lists)),
      read: (model, padding) => [
        ...items.flatMap(({ removal, free }) =>
          removal && isUsed(model, removal) ? [] : [free.read(model, padding) ?? null],
        ),
        ...(more && isUsed(model, more) ? (more.free.read(model, padding) as Json[]) : []),
      ],
    };
  }
}
