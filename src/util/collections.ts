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
