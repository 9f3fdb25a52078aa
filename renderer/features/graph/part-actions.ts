import { showPlace } from '../../state/navigation.ts';
import type { VisibleNode } from './model/visible-graph.ts';
import { focusOn, request } from './store.ts';

export interface NodeAction {
  label: string;
  /** As a keyboard event names it. */
  key: string | undefined;
  run(): void;
}

/** What can be done with a part. A click does the first. */
export function actionsFor({ id, kind, place, ancestors: within, rulesGroup: ownRules }: VisibleNode): NodeAction[] {
  const toText = { label: 'Go to its text', run: () => place && showPlace(place) };
  const own: NodeAction[] =
    kind === 'group'
      ? [
          { label: 'Expand', key: 'Enter', run: () => request({ kind: 'expand', id }) },
          { ...toText, key: undefined },
        ]
      : [
          { ...toText, key: 'Enter' },
          { label: 'Show what it depends on', key: 'D', run: () => focusOn(id, 'depends') },
          { label: 'Show what it affects', key: 'A', run: () => focusOn(id, 'affects') },
        ];
  const collapsing = [...(ownRules ? [ownRules] : []), ...within].map((group, at) => ({
    label: `Collapse “${group.label}”`,
    key: at === 0 ? 'C' : undefined,
    run: () => request({ kind: 'collapse', id: group.id }),
  }));
  return [...own, ...collapsing];
}
