/** What "This decision" takes from Try's answer. */
import { isWithin } from '../../../../src/data/values/names.ts';
import type { Why } from '../../../../src/engine/why/why.ts';
import { withoutPositions } from '../../../../src/kb/blocks.ts';
import type { Decided } from '../../../state/try/answer.ts';
import type { ItemResult, ListResult } from '../../../state/try/item-results.ts';

export interface Account {
  /** That of the question, and that of the chosen item if the first leaves it out. */
  whys: Why[];
  /** The paths of the facts that it waits for. */
  missing: string[];
  /** The path of the chosen item of each list. */
  items: string[];
}

/** The name of the list that an item is in, such as `orders[].lines` for `orders[1].lines[2]`. */
export const listOfItem = (path: string): string => withoutPositions(path).slice(0, -2);

/** The items of a list that lie inside the chosen items of the lists around it. */
export const itemsInside = ({ name, items }: ListResult, chosen: string[]): ItemResult[] =>
  items.filter(({ path }) =>
    chosen.every((outer) => !name.startsWith(`${listOfItem(outer)}[]`) || isWithin(path, outer)),
  );

/** Chooses the item that Try explains, or the one that holds it, and otherwise the first that the account tells of. */
export function accountOf({ why, itemWhy, missing, lists, explained = '' }: Decided): Account {
  const told = why.steps.flatMap(({ item }) => item ?? []);
  const chosen: string[] = [];
  for (const list of lists.toSorted((a, b) => a.name.length - b.name.length)) {
    const items = itemsInside(list, chosen);
    const item =
      items.find(({ path }) => isWithin(explained, path)) ??
      items.find(({ path }) => told.some((each) => isWithin(each, path))) ??
      items[0];
    if (item) chosen.push(item.path);
  }
  // An account tells of only a few items of a long list.
  const names = new Set(why.steps.map(({ name }) => name));
  const isLeftOut = itemWhy && !itemWhy.results.some((at) => names.has(itemWhy.steps[at]?.name ?? ''));
  return { whys: isLeftOut ? [why, itemWhy] : [why], missing: [...missing], items: chosen };
}
