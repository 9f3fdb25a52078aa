import type { Type } from '../kb/model.ts';
import { parseNumber } from '../kb/numbers.ts';
import type { RuntimeValue } from '../kb/values.ts';

/** Every value of a type that has only a few. */
export function choicesOf(type: Type): RuntimeValue[] | undefined {
  if (type.kind === 'boolean') return [true, false];
  if (type.kind === 'number') return type.choices?.flatMap((choice) => parseNumber(choice) ?? []);
  return type.kind === 'text' ? type.choices : undefined;
}
