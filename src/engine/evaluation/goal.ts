import { BigNumber } from '../../kb/big-numbers.ts';
import { withoutPositions } from '../../kb/blocks.ts';
import { type FactProblem, HornbookError } from '../../kb/errors.ts';
import { exactNumber, isObject, parseJson } from '../../kb/json.ts';
import { equal, type Truth } from '../../kb/logic.ts';
import type { Type, Variable } from '../../kb/model.ts';
import { asResult, parseNumber } from '../../kb/numbers.ts';
import { closestNameHint } from '../../kb/text.ts';
import { gapIn, type RuntimeValue } from '../../kb/values.ts';
import { ticked } from '../../util/wording.ts';
import { findFact, NO_SUCH_POSITION } from '../facts/fact-paths.ts';
import { readerOf } from '../facts/facts.ts';
import type { Program } from './program.ts';

/** One variable to settle, or with a value a hypothesis: `"fee"`, `"fee=0"` or `{ variable: "fee", value: 0 }`. */
export type Goal = string | { variable: string; value?: unknown };

export interface CheckedGoal {
  variable: string;
  /** For a field of one item, such as `lines[2].paid`. Without it, a field is settled for every item. */
  path?: string;
  /** Undefined when the variable is only to be settled. */
  value: RuntimeValue | undefined;
  /** That of `value`. */
  type?: Type;
}

/** A third cannot be written in full, so a goal is also met by a number that is rounded to it in the result. */
export const meetsGoal = (value: RuntimeValue, wanted: RuntimeValue, type: Type | undefined): Truth =>
  (wanted instanceof BigNumber && value instanceof BigNumber && equal(asResult(value), wanted)) ||
  equal(value, wanted, type);

/** Splits a goal at its `=`. A name that holds one is written in backticks. */
export const NAME_AND_VALUE = /^(`.*?`\s*|[^=]*)(?:==?(.*))?$/s;

/** Reads a value as a person would type it after `=`: text needs no quotes. */
function typedValue(text: string, type: Type): unknown {
  const isChoice = type.kind === 'text' && type.choices?.some((choice) => choice.toLowerCase() === text.toLowerCase());
  if (/^(none|null)$/.test(text) && !isChoice) return null;
  if (/^["[{]/.test(text) && (type.kind !== 'text' || text.startsWith('"'))) return parseJson(text);
  const unquoted = text.replace(/^['‘“](.*)['’”]$/s, '$1');
  switch (type.kind) {
    case 'list':
      return typedValue(text, type.item);
    case 'boolean':
      return /^(true|false)$/i.test(text) ? text.toLowerCase() === 'true' : unquoted;
    case 'number':
      return parseNumber(text) === undefined ? unquoted : exactNumber(text);
    case 'text':
    case 'date':
    case 'datetime':
    case 'record':
    case 'open':
      return unquoted;
  }
}

function variableNamed(program: Program, written: string): Variable & { path?: string } {
  const name = written.replace(/^`(.*)`$/, '$1').normalize('NFC');
  const found = program.variables.get(name);
  if (found) return found.variable;
  const field = program.variables.get(withoutPositions(name));
  if (field?.list && !/\[(0\d*)?\]/.test(name)) return { ...field.variable, path: name };
  if (field?.list) throw new HornbookError(`the goal ${ticked(name)} ${NO_SUCH_POSITION}`);
  if (findFact(program.kb.inputs, name)) {
    throw new HornbookError(`the goal ${ticked(name)} is an input; a goal is something that the rules conclude`);
  }
  const names = [...program.variables.keys()].map((each) => each.replaceAll('[]', '[1]'));
  throw new HornbookError(`no rule concludes the goal ${ticked(name)}${closestNameHint(name, names)}`);
}

function parseGoal(program: Program, goal: string): { variable: string; value?: unknown } {
  const [, name = '', text] = program.variables.has(goal) ? ['', goal] : (NAME_AND_VALUE.exec(goal.trim()) ?? []);
  const { name: own, path, type } = variableNamed(program, name.trim());
  const variable = path ?? own;
  if (text?.trim() === '') throw new HornbookError(`the goal has no value after \`=\``);
  return text === undefined ? { variable } : { variable, value: typedValue(text.trim(), type) };
}

export function checkGoal(program: Program, goal: Goal): CheckedGoal {
  const asked = typeof goal === 'string' ? parseGoal(program, goal) : goal;
  if (!isObject(asked) || typeof asked.variable !== 'string') {
    throw new HornbookError('a goal is written "name", "name=value" or { "variable": "name", "value": value }');
  }
  const { name: variable, type, list, path } = variableNamed(program, asked.variable);
  const name = path ?? variable;
  const subject = { variable, type, ...(path && { path }) };
  if (list && !path && asked.value !== undefined)
    throw new HornbookError(`say which item the goal is about, as in ${ticked(name.replaceAll('[]', '[1]'))}`);
  if (asked.value === undefined || asked.value === null) return { ...subject, value: asked.value };
  const problems: FactProblem[] = [];
  const value = readerOf(type)(asked.value, name, { problems, warnings: problems });
  const problem = problems[0]?.message ?? (gapIn(value) && `${ticked(name)} needs a value for every field`);
  if (problem) throw new HornbookError(`the goal can never hold: ${problem}`);
  return { ...subject, value };
}
