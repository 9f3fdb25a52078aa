import { itemIndexIn } from '../data/values/names.ts';
import { becausesOf } from '../engine/because.ts';
import { byItem, type RowResult } from './row-result.ts';

/**
 * For each row of a case, the sentences of its own item and then those of the whole case. One about any other item
 * starts with that item's path. `list` is the list whose items the rows are.
 */
export function becauseByRow({ source, decision }: RowResult, list: string | undefined): string[][] {
  const sentences = (decision ? becausesOf(decision) : []).map(({ variable, item = variable, text }) => {
    const owner = item.slice(0, item.lastIndexOf(']') + 1);
    const isOfRow = list !== undefined && owner === `${list}[${(itemIndexIn(list, owner) ?? 0) + 1}]`;
    return { owner, text: owner === '' || isOfRow ? text : `${owner}: ${text}` };
  });
  const { ofCase, ofItem } = byItem(sentences, ({ owner }) => owner, list);
  return source.rows.map((_, index) => [...new Set([...ofItem(index), ...ofCase].map(({ text }) => text))]);
}
