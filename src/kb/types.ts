import type { Type } from './model.ts';
import { parseNumber } from './numbers.ts';
import type { RuntimeValue } from './values.ts';

/** Every value of a type that has only a few. */
export function choicesOf(type: Type): RuntimeValue[] | undefined {
  if (type.kind === 'boolean') return [true, false];
  if (type.kind === 'number') return type.choices?.flatMap((choice) => parseNumber(choice) ?? []);
  return type.kind === 'text' ? type.choices : undefined;
}
