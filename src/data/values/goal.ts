import { type Goal, NAME_AND_VALUE } from '../../engine/evaluation/goal.ts';
import { HornbookError } from '../../kb/errors.ts';
import type { Field } from '../../kb/model.ts';
import { ticked } from '../../util/wording.ts';
import { pathsNamed } from './names.ts';
import { HOW_TO_SETTLE, type ReadingOptions } from './options.ts';
import { readTyped } from './typed-value.ts';

/**
 * Reads `name` or `name=value` as a person types it. A goal that matches no single variable is left for the engine to
 * read or refuse.
 */
export function readGoal(goal: string, variables: readonly Field[], options: ReadingOptions): Goal {
  if (variables.some(({ name }) => name === goal)) return goal;
  const [, name = '', written] = NAME_AND_VALUE.exec(goal.trim()) ?? [];
  const [path, other] = pathsNamed(variables, name.trim().replace(/^`(.*)`$/, '$1')).paths;
  if (!path || other || path.steps.length > 1) return goal;
  const { name: variable, type } = path.field;
  if (written === undefined) return { variable };
  const text = written.trim();
  // Text in quotes is taken literally, and `none` is a keyword of the language.
  if (/^(".*"|['‘“].*['’”]|none|null|)$/s.test(text)) return `\`${variable}\`=${text}`;
  const read = readTyped(text, type, { ...options, field: path.field, isLiteral: true });
  if ('value' in read) return { variable, value: read.value };
  const help = read.settledBy ? `; ${HOW_TO_SETTLE[read.settledBy]}` : '';
  throw new HornbookError(`the goal cannot be read: ${ticked(variable)} ${read.problem}${help}`);
}
