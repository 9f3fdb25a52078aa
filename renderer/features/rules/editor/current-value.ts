import type { Description } from '../../../../src/language/editing/description.ts';
import type { Answer } from '../../../state/reasoning/reasoner.ts';
import { type Entries, type Entry, fieldsOf } from '../../../state/try/entries.ts';

function entered([name, ...fields]: string[], entries: Entries): Entry {
  const entry = entries.get(name ?? '');
  return fields.length === 0 || entry?.kind === 'none' ? entry : entered(fields, fieldsOf(entry));
}

/** The current value in Try of a variable or a field, or the status of a rule, in words. */
export function currentValue(
  { path, rule }: Description,
  answer: Answer | undefined,
  entries: Entries,
): string | undefined {
  if (!answer || (!path && !rule)) return undefined;
  if (answer.kind !== 'decided') return answer.kind === 'refused' ? undefined : 'nothing, until the errors are mended';
  const { variables, facts } = answer.explanation;
  if (!path) return variables.flatMap(({ rules }) => rules).find(({ id }) => id === rule)?.sentence;

  const variable = variables.find(({ name }) => name === path[0]);
  const whole = variable ?? facts.find(({ name }) => name === path[0]);
  if (whole && path.length === 1) return variable && variable.status !== 'decided' ? variable.sentence : whole.value;
  if (variable) return `${path[0]} is ${variable.value}`;
  // An explanation leaves out the fields of a fact, and whatever the question does not rest on.
  const entry = entered(path, entries);
  if (entry?.kind === 'typed') return entry.text;
  if (entry?.kind === 'none') return 'none';
  return whole ? (entry ? undefined : 'unknown') : 'not needed for this answer';
}
