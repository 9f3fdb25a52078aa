import { withoutPositions } from '../../../src/kb/blocks.ts';
import { HornbookError } from '../../../src/kb/errors.ts';
import type { CompiledKb, Variable } from '../../../src/kb/model.ts';
import { ownNameOf } from '../../../src/kb/text.ts';
import { ticked } from '../../../src/util/wording.ts';
import type { Entry } from './entries.ts';
import { readEntries } from './read-entries.ts';

/** A variable to decide. With a value, the question is whether the variable has that value. */
export interface TryQuestion {
  /** A field of items is `lines[].paid` for every item, and `lines[2].paid` for one. */
  variable: string;
  value: Entry;
}

/** The variable that a question is about, with the path of the item if it is about one. */
export function subjectOf(
  { variable: path }: TryQuestion,
  variables: readonly Variable[],
): { variable: Variable; item?: string } | undefined {
  const exact = variables.find(({ name }) => name === path);
  if (exact) return { variable: exact };
  const variable = variables.find(({ name, list }) => list !== undefined && name === withoutPositions(path));
  return variable && { variable, item: path.slice(0, -`.${ownNameOf(variable)}`.length) };
}

export function goalOf(asked: TryQuestion, kb: CompiledKb): { variable: string; value: unknown } {
  const { variable, value: entry } = asked;
  const found = subjectOf(asked, kb.variables)?.variable;
  if (!found) throw new HornbookError(`the rules no longer conclude ${ticked(variable)}; pick another question`);
  // Any concluded variable may turn out to have no value, whatever its type.
  const field = { name: 'value', type: { ...found.type, optional: true as const } };
  const { facts, unreadable } = readEntries(new Map([[field.name, entry]]), [field]);
  if (unreadable[0]) throw new HornbookError(`the value in the question cannot be used. ${unreadable[0].message}`);
  return { variable, value: facts.value };
}
