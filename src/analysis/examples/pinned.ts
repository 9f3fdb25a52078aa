import { valueAt, withValueAt } from '../../engine/facts/fact-paths.ts';
import { valueOfFact } from '../../engine/facts/facts.ts';
import { entry, type JsonObject } from '../../kb/json.ts';
import type { Spellings } from '../encoding/spellings.ts';
import { NONE, type Sym, symOf } from '../encoding/symbolic.ts';
import type { FactSpace } from './fact-space.ts';

function withPartOf(sym: Sym, fixed: Sym, [step, ...rest]: readonly string[]): Sym {
  if (step === undefined || sym.body.kind !== 'record' || fixed.body.kind !== 'record') return fixed;
  const field = withPartOf(sym.body.fields.get(step) ?? NONE, fixed.body.fields.get(step) ?? NONE, rest);
  return { ...sym, body: { kind: 'record', fields: new Map(sym.body.fields).set(step, field) } };
}

/**
 * The space with some of its facts fixed as in an example. A table that tests only those then simplifies to one value,
 * where the solver would take seconds to search a thousand rows.
 */
export function pinned(
  space: FactSpace,
  example: JsonObject,
  paths: readonly string[][],
  spellings: Spellings,
): FactSpace {
  const inputs = new Map(space.inputs);
  for (const { name, type } of space.fields) {
    for (const [, ...steps] of paths.filter(([first]) => first === name)) {
      const fixed = symOf(valueOfFact(type, entry(example, name)), spellings);
      inputs.set(name, withPartOf(inputs.get(name) ?? NONE, fixed, steps));
    }
  }
  const laidOver = (facts: unknown, path: string[]) => withValueAt(facts, path, valueAt(example, path));
  return {
    fields: space.fields,
    inputs,
    read: (model, padding) => paths.reduce(laidOver, space.read(model, padding)) as JsonObject,
  };
}
