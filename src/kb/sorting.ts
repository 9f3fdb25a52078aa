/** How `order by` sorts. */
import { order } from './calculations.ts';
import { comparableText } from './exact-text.ts';
import type { SortKey } from './model.ts';
import { byCodePoint } from './text.ts';
import type { RuntimeValue } from './values.ts';

/** Sorts entries by their keys, which must all be known and not none. Ties keep their order, and no comes before yes. */
export function sortedByKeys<Entry extends { keys: readonly RuntimeValue[] }>(
  entries: readonly Entry[],
  sortKeys: readonly SortKey[],
): Entry[] {
  const comparable = (key: RuntimeValue, at: number) => {
    if (typeof key !== 'string') return typeof key === 'boolean' ? Number(key) : key;
    return comparableText(key, sortKeys[at]?.exact);
  };
  return entries
    .map((entry) => ({ entry, keys: entry.keys.map(comparable) }))
    .sort((a, b) => {
      for (let at = 0; at < sortKeys.length; at++) {
        const [x, y] = [a.keys[at] as RuntimeValue, b.keys[at] as RuntimeValue];
        const sign = typeof x === 'string' && typeof y === 'string' ? byCodePoint(x, y) : order(x, y);
        if (sign !== 0) return sortKeys[at]?.descending ? -sign : sign;
      }
      return 0;
    })
    .map(({ entry }) => entry);
}
