/** Ways to group, count and deduplicate a list. */

export function pushTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** The items by their key, in the order given. `Map.groupBy` does the same, but Node 20 lacks it. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) pushTo(groups, keyOf(item), item);
  return groups;
}

/** One item for each key. It is the last that has the key, in the place of the first. */
export const uniqueBy = <Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[] => [
  ...new Map(items.map((item) => [keyOf(item), item])).values(),
];

/** One item of each kind and then the others, so that a list that is cut short still shows how they differ. */
export const differingFirst = <Item>(items: readonly Item[], kindOf: (item: Item) => unknown): Item[] => [
  ...new Set([...[...groupBy(items, kindOf).values()].map(([first]) => first as Item), ...items]),
];

export const startsWith = <Item>(list: ArrayLike<Item>, start: readonly Item[]): boolean =>
  start.every((item, at) => list[at] === item);

export const sortedUnique = (numbers: Iterable<number>): number[] => [...new Set(numbers)].sort((a, b) => a - b);

/** A total for each key. */
export class Counts<Key> extends Map<Key, number> {
  /** Gives the new total. */
  add(key: Key, amount = 1): number {
    const total = (this.get(key) ?? 0) + amount;
    this.set(key, total);
    return total;
  }

  get commonestFirst(): [Key, number][] {
    return [...this].sort((a, b) => b[1] - a[1]);
  }
}

/** Splits a list into groups of neighbours. An item joins the group of the one before it if `continues` says so. */
export function groupAdjacent<Item>(items: Iterable<Item>, continues: (item: Item, before: Item) => boolean) {
  const groups: [Item, ...Item[]][] = [];
  for (const item of items) {
    const group = groups.at(-1);
    if (group && continues(item, group.at(-1) as Item)) group.push(item);
    else groups.push([item]);
  }
  return groups;
}

/** Sorted whole numbers, with each run of consecutive ones written as a range: `['1-4', '7']`. */
export const numberRanges = (numbers: readonly number[], dash: string): string[] =>
  groupAdjacent(numbers, (number, before) => number === before + 1).map((run) =>
    run.length > 1 ? `${run[0]}${dash}${run.at(-1)}` : `${run[0]}`,
  );
