import { valueOfFact } from '../../engine/facts/facts.ts';
import { entry, isRecord, type Json, type JsonObject } from '../../kb/json.ts';
import { type Field, TODAY, type Type } from '../../kb/model.ts';
import { joined } from '../encoding/lists.ts';
import { either, listIn, NONE, type Sym, symOf, valued } from '../encoding/symbolic.ts';
import type { PathSteps } from '../examples/fact-parts.ts';
import { type FactSpace, spaceOf, wholeFact } from '../examples/fact-space.ts';
import type { FactSpaceOptions, SymbolicFact } from '../examples/free-facts.ts';
import { type SolverModel, valueIn } from '../solver/solver.ts';
import { and, anyOf, FALSE, not, or, type Term, TRUE, variable, ZERO } from '../solver/terms.ts';

/** One edit that could be made to the facts. The solver decides by `used` whether to make it. */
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
  replacement: SymbolicFact;
}

export interface EditPermissions {
  mayGive(steps: PathSteps): boolean;
  mayChange(steps: PathSteps): boolean;
  /** Whether this item may leave a list that may be changed. Without it, any may. */
  mayRemove?(steps: PathSteps): boolean;
  /** A fact that was assumed may be changed, since to give it is to give a further fact. */
  correctsAssumed?: boolean;
  /** Every unknown fact is given, rather than as few as will do. */
  givesAll?: boolean;
}

const UNKNOWN: Sym = { ...NONE, gap: TRUE };
const NOTHING: SymbolicFact = { sym: NONE, read: () => null };

export const isUsed = (model: SolverModel, { used }: FactEdit): boolean => valueIn(model, used) === true;

/** The given facts as symbolic ones, in which the solver may make each of the permitted edits. */
export class EditableFacts {
  readonly edits: FactEdit[] = [];
  readonly space: FactSpace;
  readonly #permissions: EditPermissions;
  readonly #options: FactSpaceOptions;

  constructor(fields: readonly Field[], given: JsonObject, permissions: EditPermissions, options: FactSpaceOptions) {
    this.#permissions = permissions;
    this.#options = options;
    this.space = spaceOf(fields, ({ name, type }) => this.#part(type, entry(given, name), [name]));
  }

  #addEdit(
    kind: FactEdit['kind'],
    steps: PathSteps,
    type: Type,
    given: Json | undefined,
    replacement = wholeFact(type, this.#options, steps[0] === TODAY),
  ): FactEdit {
    const edit = { kind, steps, type, given, replacement, used: this.#permissions.givesAll ? TRUE : variable('Bool') };
    this.edits.push(edit);
    return edit;
  }

  #withEdit(edit: FactEdit, kept: SymbolicFact): SymbolicFact {
    const { used, replacement } = edit;
    return {
      sym: either(used, replacement.sym, kept.sym),
      read: (model, padding) => (isUsed(model, edit) ? replacement : kept).read(model, padding),
    };
  }

  #part(type: Type, written: Json | undefined, steps: PathSteps): SymbolicFact {
    const given = written === null && !type.optional ? undefined : written;
    const { mayGive, mayChange } = this.#permissions;
    // A record or list is edited by its parts. The only edit of the whole is to make it none.
    const orNone = (kept: SymbolicFact) =>
      type.optional && mayChange(steps)
        ? this.#withEdit(this.#addEdit('change', steps, type, given, NOTHING), kept)
        : kept;
    if (type.kind === 'record' && (isRecord(given) || !type.optional))
      return orNone(this.#record(type.fields, (given ?? {}) as JsonObject, steps));
    if (given === undefined) {
      const unknown: SymbolicFact = { sym: UNKNOWN, read: () => undefined };
      if (type.kind === 'record' && !this.#permissions.givesAll) return this.#unknownRecord(type, steps);
      return mayGive(steps) ? this.#withEdit(this.#addEdit('give', steps, type, given), unknown) : unknown;
    }
    if (type.kind === 'list' && given !== null)
      return orNone(this.#list(type, Array.isArray(given) ? given : [given], steps));
    const value = valueOfFact(type, given);
    const kept: SymbolicFact = { sym: symOf(value, this.#options.spellings), read: () => given };
    return mayChange(steps) ? this.#withEdit(this.#addEdit('change', steps, type, given), kept) : kept;
  }

  #record(fields: readonly Field[], given: JsonObject, steps: PathSteps): SymbolicFact {
    const { inputs, read } = spaceOf(fields, ({ name, type }) =>
      this.#part(type, entry(given, name), [...steps, name]),
    );
    return { sym: valued({ kind: 'record', fields: inputs }), read };
  }

  /** Giving any field implies that the record is present, so that does not count as another edit. */
  #unknownRecord(type: Type & { kind: 'record' }, steps: PathSteps): SymbolicFact {
    const from = this.edits.length;
    const record = this.#record(type.fields, {}, steps);
    const fields = this.edits.slice(from);
    const hasField = anyOf(fields.map(({ used }) => used));
    const absent = variable('Bool');
    const presence: SymbolicFact = {
      sym: { ...NONE, none: absent },
      read: (model) => (model.get(absent) === false ? {} : null),
    };
    const whole = this.#permissions.mayGive(steps)
      ? this.#addEdit('give', steps, type, undefined, presence)
      : undefined;
    return {
      sym: { ...record.sym, gap: not(or(hasField, whole?.used ?? FALSE)), none: and(not(hasField), absent) },
      read(model, padding) {
        if (fields.some((field) => isUsed(model, field))) return record.read(model, padding);
        return whole && isUsed(model, whole) ? presence.read(model) : undefined;
      },
    };
  }

  #list({ item }: Type & { kind: 'list' }, given: Json[], steps: PathSteps): SymbolicFact {
    const mayChange = this.#permissions.mayChange(steps);
    const { mayRemove = () => true } = this.#permissions;
    const items = given.map((value, at) => ({
      removal:
        mayChange && mayRemove([...steps, at])
          ? this.#addEdit('remove', [...steps, at], item, value, NOTHING)
          : undefined,
      kept: this.#part(item, value, [...steps, at]),
    }));
    const more = mayChange ? this.#addEdit('add', steps, { kind: 'list', item }, given) : undefined;
    const members = items.map(({ removal, kept }) => ({
      present: not(removal?.used ?? FALSE),
      item: kept.sym,
    }));
    const lists = [{ when: TRUE, list: { kind: 'list' as const, members, unseen: ZERO } }];
    return {
      sym: valued(joined(more ? [...lists, { when: more.used, list: listIn(more.replacement.sym) }] : lists)),
      read: (model, padding) => [
        ...items.flatMap(({ removal, kept }) =>
          removal && isUsed(model, removal) ? [] : [kept.read(model, padding) ?? null],
        ),
        ...(more && isUsed(model, more) ? (more.replacement.read(model, padding) as Json[]) : []),
      ],
    };
  }
}
