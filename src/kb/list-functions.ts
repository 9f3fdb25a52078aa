/** What the built-in functions that give a list do. */
import { HornbookError } from './errors.ts';
import { MAX_LIST_LENGTH, pastLimit } from './limits.ts';
import { equalityKey } from './logic.ts';
import type { Type } from './model.ts';
import { add, type Num, subtract } from './numbers.ts';
import type { RuntimeValue } from './values.ts';

function withinLimit(length: number): number {
  if (length > MAX_LIST_LENGTH)
    throw new HornbookError(pastLimit('a list that the rules build', MAX_LIST_LENGTH, 'items'));
  return length;
}

/** Both ends are included. It never counts down, so that `numbers(1, count(xs))` is empty when `xs` is. */
export const numbersBetween = (from: Num, to: Num): Num[] =>
  Array.from({ length: withinLimit(Number(subtract(to, from)) + 1) }, (_, at) => add(from, at));

export function flatten(lists: readonly RuntimeValue[][]): RuntimeValue[] {
  withinLimit(lists.reduce((length, list) => length + list.length, 0));
  return lists.flat();
}

/** The first of each set of equal items, which may have no gaps. */
export function distinct(items: readonly RuntimeValue[], exact?: Type): RuntimeValue[] {
  const seen = new Set<string>();
  return items.filter((item) => seen.size < seen.add(equalityKey(item, exact)).size);
}
