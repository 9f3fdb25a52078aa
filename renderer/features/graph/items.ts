/** Steps through the items of the open `for each` in "This decision". */
import { useReasoning } from '../../state/reasoning/store.ts';
import { useTry } from '../../state/try/store.ts';
import { itemsInside } from './model/account.ts';
import { blockId } from './model/groupings.ts';
import { type GraphState, useGraph } from './store.ts';

/** The items of the innermost `for each` that is open, and the place of the one that is shown. */
export function openItems({ drawing, decision }: Pick<GraphState, 'drawing' | 'decision'>) {
  const { answer } = useReasoning.getState();
  if (!decision || answer?.kind !== 'decided') return undefined;
  const list = drawing?.trail.flatMap(({ id }) => answer.lists.filter(({ name }) => blockId(name) === id)).at(-1);
  const items = list ? itemsInside(list, decision.items) : [];
  const at = items.findIndex(({ path }) => decision.items.includes(path));
  return at < 0 ? undefined : { items, at };
}

/** Try's explanation goes to the same item. */
export function stepItem(by: number, takesKeyboard: boolean): void {
  const { items = [], at = 0 } = openItems(useGraph.getState()) ?? {};
  // The drawing may be a step or two behind a key that is held down.
  const wanted = items.findIndex(({ path }) => path === useTry.getState().explained);
  const next = items[(wanted < 0 ? at : wanted) + by];
  if (!next) return;
  useGraph.setState({ wantsKeyboard: takesKeyboard });
  useTry.setState({ explained: next.path });
}
