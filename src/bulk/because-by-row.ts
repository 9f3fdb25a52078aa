import { itemIndexIn } from '../data/values/names.ts';
import { becausesOf } from '../engine/because.ts';
import { Decision } from '../engine/decision.ts';
import type { CompiledKb } from '../kb/model.ts';
import { byItem, type RowResult } from './row-result.ts';

/** The ids of the rules that have a `because`, of their own or from their table. */
export function wordedRules({ rules, tables }: CompiledKb): Set<string> {
  const worded = new Set(tables.flatMap(({ name, because }) => (because ? name : [])));
  return new Set(rules.flatMap(({ id, because, table = '' }) => (because || worded.has(table) ? id : [])));
}

/**
 * For each row of a case, the sentences of its own item and then those of the whole case. One about any other item
 * starts with that item's path. `list` is the list whose items the rows are.
 */
export function becauseByRow(
  { source, decision }: RowResult,
  list: string | undefined,
  worded: ReadonlySet<string>,
): string[][] {
  // The sentences take a full run, which most decisions that took the shortcut can be spared.
  if (!decision || Decision.traceOf(decision)?.every((ids) => ids.every((id) => !worded.has(id))))
    return source.rows.map(() => []);
  const sentences = becausesOf(decision).map(({ variable, item = variable, text }) => {
    const owner = item.slice(0, item.lastIndexOf(']') + 1);
    const isOfRow = list !== undefined && owner === `${list}[${(itemIndexIn(list, owner) ?? 0) + 1}]`;
    return { owner, text: owner === '' || isOfRow ? text : `${owner}: ${text}` };
  });
  const { ofCase, ofItem } = byItem(sentences, ({ owner }) => owner, list);
  return source.rows.map((_, index) => [...new Set([...ofItem(index), ...ofCase].map(({ text }) => text))]);
}
