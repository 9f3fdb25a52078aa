import type { Program } from '../../engine/evaluation/program.ts';
import type { JsonObject } from '../../kb/json.ts';
import { type Field, TODAY, type Type } from '../../kb/model.ts';
import { Encoding } from '../encoding/encoding.ts';
import type { Spellings } from '../encoding/spellings.ts';
import type { Sym } from '../encoding/symbolic.ts';
import type { SolverModel } from '../solver/solver.ts';
import { type Term, TRUE } from '../solver/terms.ts';
import { type FactSpaceOptions, freeFact, orPlain, type Padding, type SymbolicFact } from './free-facts.ts';

/** The sets of facts that a search ranges over. */
export interface FactSpace {
  fields: readonly Field[];
  inputs: ReadonlyMap<string, Sym>;
  read(model: SolverModel, padding?: Padding): JsonObject;
}

export function spaceOf(fields: readonly Field[], factOf: (field: Field) => SymbolicFact): FactSpace {
  const facts = fields.map((field) => ({ name: field.name, fact: factOf(field) }));
  return {
    fields,
    inputs: new Map(facts.map(({ name, fact }) => [name, fact.sym])),
    read(model, padding) {
      const values = facts.map(({ name, fact }) => [name, fact.read(model, padding)]);
      return Object.fromEntries(values.filter(([, value]) => value !== undefined));
    },
  };
}

/** A symbolic fact that has a value even where the solver's model leaves it open. */
export function wholeFact(type: Type, options: FactSpaceOptions, isToday: boolean): SymbolicFact {
  const free = freeFact(type, options, isToday);
  return { sym: free.sym, read: (model, padding) => orPlain(free.read(model, padding), type, options.today) };
}

/** Every complete set of facts. */
export const completeFacts = (fields: readonly Field[], options: FactSpaceOptions): FactSpace =>
  spaceOf(fields, ({ name, type }) => wholeFact(type, options, name === TODAY));

/** For a `Search` among complete facts: holds for those that meet every `require` of these rules. */
export const meetingRequirements =
  (program: Program, spellings: Spellings) =>
  ({ inputs }: FactSpace): Term =>
    program.kb.requirements ? new Encoding(program, inputs, spellings).required : TRUE;
