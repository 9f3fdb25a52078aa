/** Which item of each list "This decision" shows. */
import { isWithin } from '../../../src/data/values/names.ts';
import { useReasoning } from '../../state/reasoning/store.ts';
import type { ItemResult, ListResult } from '../../state/try/item-results.ts';
import { listOfItem } from './model/decision-graph.ts';
import { blockId } from './model/groupings.ts';
import { type GraphState, useGraph } from './store.ts';

/** The items of a list that lie inside the chosen items of the lists around it. */
const itemsInside = ({ name, items }: ListResult, chosen: string[]): ItemResult[] =>
  items.filter(({ path }) =>
    chosen.every((outer) => !name.startsWith(`${listOfItem(outer)}[]`) || isWithin(path, outer)),
  );

/** The item that is or holds the wanted one, and otherwise the first. */
export function chosenItems(lists: ListResult[], wanted = ''): string[] {
  const chosen: string[] = [];
  for (const list of lists.toSorted((a, b) => a.name.length - b.name.length)) {
    const items = itemsInside(list, chosen);
    const item = items.find(({ path }) => isWithin(wanted, path)) ?? items[0];
    if (item) chosen.push(item.path);
  }
  return chosen;
}

/** The items of the innermost `for each` that is open, and the place of the one that is shown. */
export function openItems({ drawing, decision }: Pick<GraphState, 'drawing' | 'decision'>) {
  const { answer } = useReasoning.getState();
  if (!decision || answer?.kind !== 'decided') return undefined;
  const list = drawing?.trail.flatMap(({ id }) => answer.lists.filter(({ name }) => blockId(name) === id)).at(-1);
  const items = list ? itemsInside(list, decision.items) : [];
  const at = items.findIndex(({ path }) => decision.items.includes(path));
  return at < 0 ? undefined : { items, at };
}

export function stepItem(by: number, takesKeyboard: boolean): void {
  const { items = [], at = 0 } = openItems(useGraph.getState()) ?? {};
  const next = items[at + by];
  if (next) useGraph.setState({ item: next.path, wantsKeyboard: takesKeyboard });
}
