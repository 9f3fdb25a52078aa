import { HornbookError } from '../../../src/kb/errors.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { ticked } from '../../../src/util/wording.ts';
import type { Entry } from './entries.ts';
import { readEntries } from './read-entries.ts';

/** A variable to decide. With a value, the question is whether the variable has that value. */
export interface TryQuestion {
  variable: string;
  value: Entry;
}

export function goalOf({ variable, value: entry }: TryQuestion, kb: CompiledKb): { variable: string; value: unknown } {
  const found = kb.variables.find(({ name }) => name === variable);
  if (!found) throw new HornbookError(`the rules no longer conclude ${ticked(variable)}; pick another question`);
  // Any concluded variable may turn out to have no value, whatever its type.
  const field = { name: 'value', type: { ...found.type, optional: true as const } };
  const { facts, unreadable } = readEntries(new Map([[field.name, entry]]), [field]);
  if (unreadable[0]) throw new HornbookError(`the value in the question cannot be used. ${unreadable[0].message}`);
  return { variable, value: facts.value };
}
