import type { Json, JsonObject } from '../../kb/json.ts';
import { type Field, TODAY } from '../../kb/model.ts';
import type { Sym } from '../encoding/symbolic.ts';
import type { SolverModel } from '../solver/solver.ts';
import { type FactSpaceOptions, freeFact, orPlain, type Padding, type SymbolicFact } from './free-facts.ts';

/** The sets of facts that a search ranges over. */
export interface FactSpace {
  fields: readonly Field[];
  inputs: ReadonlyMap<string, Sym>;
  read(model: SolverModel, padding?: Padding): JsonObject;
}

export function spaceOf(fields: readonly Field[], facts: readonly SymbolicFact[]): FactSpace {
  return {
    fields,
    inputs: new Map(fields.map(({ name }, at) => [name, (facts[at] as SymbolicFact).sym])),
    read: (model, padding) =>
      Object.fromEntries(
        fields
          .map(({ name }, at) => [name, facts[at]?.read(model, padding)])
          .filter(([, value]) => value !== undefined) as [string, Json][],
      ),
  };
}

/** A symbolic fact that has a value even where the solver's model leaves it open. */
function wholeFact({ name, type }: Field, options: FactSpaceOptions): SymbolicFact {
  const free = freeFact(type, options, name === TODAY);
  return { sym: free.sym, read: (model, padding) => orPlain(free.read(model, padding), type, options.today) };
}

/** Every complete set of facts. */
export const completeFacts = (fields: readonly Field[], options: FactSpaceOptions): FactSpace =>
  spaceOf(
    fields,
    fields.map((field) => wholeFact(field, options)),
  );
