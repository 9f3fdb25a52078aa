import * as Menu from '@radix-ui/react-dropdown-menu';
import { useRef } from 'react';
import { showPlace } from '../../state/navigation.ts';
import type { VisibleNode } from './model/visible-graph.ts';
import { focusOn, request, useGraph } from './store.ts';

/** What can be done with a node, and the key for each. A click on the node does the first. */
export function actionsFor({ id, kind, place, ancestors, rulesGroup }: VisibleNode) {
  const goToText = { label: 'Go to its text', key: undefined, run: () => place && showPlace(place) };
  const own =
    kind === 'group'
      ? [{ label: 'Expand', key: 'Enter', run: () => request({ kind: 'expand', id }) }, goToText]
      : [
          { ...goToText, key: 'Enter' },
          { label: 'Show what it depends on', key: 'D', run: () => focusOn(id, 'depends') },
          { label: 'Show what it affects', key: 'A', run: () => focusOn(id, 'affects') },
        ];
  const collapses = (rulesGroup ? [rulesGroup, ...ancestors] : ancestors).map((group, at) => ({
    label: `Collapse “${group.label}”`,
    key: at === 0 ? 'C' : undefined,
    run: () => request({ kind: 'collapse', id: group.id }),
  }));
  return [...own, ...collapses];
}

/** Gives a node the keyboard focus. Returns false if the node is not on the page. */
export function focusNode(id = ''): boolean {
  const button = document.querySelector<HTMLElement>(`.part[data-part="${CSS.escape(id)}"]`);
  button?.focus({ preventScroll: true });
  return !!button;
}

export function openMenu(id: string, anchor: Element): void {
  const { left, bottom } = anchor.getBoundingClientRect();
  useGraph.setState({ menu: { id, x: left, y: bottom } });
}

/** All nodes share one menu. It is rendered outside the drawing, so that it is not zoomed with it. */
export function NodeMenu() {
  const menu = useGraph((state) => state.menu);
  const node = useGraph(({ drawing }) => drawing?.graph.nodes.find(({ id }) => id === menu?.id));
  const closedFromOutside = useRef(false);
  if (!menu || !node) return null;
  const style = { position: 'fixed', left: menu.x, top: menu.y } as const;
  return (
    <Menu.Root open modal={false} onOpenChange={() => useGraph.setState({ menu: undefined })}>
      <Menu.Trigger tabIndex={-1} aria-label={`Actions for ${node.label}`} style={style} />
      <Menu.Content
        className="menu part-menu"
        align="start"
        sideOffset={4}
        onInteractOutside={() => {
          closedFromOutside.current = true;
        }}
        onCloseAutoFocus={(event) => {
          event.preventDefault();
          if (!closedFromOutside.current && document.activeElement === document.body) focusNode(node.id);
          closedFromOutside.current = false;
        }}
      >
        {actionsFor(node).map(({ label, key, run }) => (
          <Menu.Item key={label} onSelect={run}>
            <span className="truncated">{label}</span> {key && <kbd>{key}</kbd>}
          </Menu.Item>
        ))}
      </Menu.Content>
    </Menu.Root>
  );
}
