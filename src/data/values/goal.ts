import { type Goal, NAME_AND_VALUE } from '../../engine/evaluation/goal.ts';
import { withoutPositions } from '../../kb/blocks.ts';
import { HornbookError } from '../../kb/errors.ts';
import type { Field } from '../../kb/model.ts';
import { ticked } from '../../util/wording.ts';
import { pathsNamed } from './names.ts';
import { HOW_TO_SETTLE, type ReadingOptions } from './options.ts';
import { readTyped } from './typed-value.ts';

/** A variable of the case by its name or label, or a field of one item by a path such as `lines[2].paid`. */
function variableNamed(variables: readonly Field[], name: string): { variable: string; field: Field } | undefined {
  const ofItem = variables.find((each) => each.name !== name && each.name === withoutPositions(name));
  if (ofItem) return { variable: name, field: ofItem };
  const [path, other] = pathsNamed(variables, name).paths;
  return path && !other && path.steps.length === 1 ? { variable: path.field.name, field: path.field } : undefined;
}

/**
 * Reads `name` or `name=value` as a person types it. A goal that matches no single variable is left for the engine to
 * read or refuse.
 */
export function readGoal(goal: string, variables: readonly Field[], options: ReadingOptions): Goal {
  if (variables.some(({ name }) => name === goal)) return goal;
  const [, name = '', written] = NAME_AND_VALUE.exec(goal.trim()) ?? [];
  const found = variableNamed(variables, name.trim().replace(/^`(.*)`$/, '$1'));
  if (!found) return goal;
  const { variable, field } = found;
  if (written === undefined) return { variable };
  const text = written.trim();
  // Text in quotes is taken literally, and `none` is a keyword of the language.
  if (/^(".*"|['‘“].*['’”]|none|null|)$/s.test(text)) return `\`${variable}\`=${text}`;
  const read = readTyped(text, field.type, { ...options, field, isLiteral: true });
  if ('value' in read) return { variable, value: read.value };
  const help = read.settledBy ? `; ${HOW_TO_SETTLE[read.settledBy]}` : '';
  throw new HornbookError(`the goal cannot be read: ${ticked(variable)} ${read.problem}${help}`);
}
