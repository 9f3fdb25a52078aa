import type { Type } from './model.ts';
import { compareNumbers, isWhole, type Num, parseNumber } from './numbers.ts';

/** Tests a number against its type's range, choices and wholeness. */
export function numberFits(type: Type & { kind: 'number' }): (value: Num) => boolean {
  const [min, max] = [type.min, type.max].map((bound) => parseNumber(bound ?? ''));
  const choices = type.choices?.flatMap((choice) => parseNumber(choice) ?? []);
  return (value) =>
    (!type.whole || isWhole(value)) &&
    (min === undefined || compareNumbers(value, min) >= 0) &&
    (max === undefined || compareNumbers(value, max) <= 0) &&
    (!choices || choices.some((choice) => compareNumbers(value, choice) === 0));
}
