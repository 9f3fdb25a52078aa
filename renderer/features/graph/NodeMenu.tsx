import * as Menu from '@radix-ui/react-dropdown-menu';
import { useRef } from 'react';
import { showPlace } from '../../state/navigation.ts';
import type { VisibleNode } from './model/visible-graph.ts';
import { focusOn, goBack, openGroup, show, useGraph } from './store.ts';

/** What can be done with a node, and the key for each. A click on the node does the first. */
export function actionsFor({ id: own, kind, place, head, outside }: VisibleNode) {
  const id = outside?.id ?? own;
  const subject = kind === 'group' ? head?.id : id;
  const actions: ({ label: string; key?: string; run(): void } | false | '' | undefined)[] = [
    kind === 'group' && (id ? { label: 'Open', run: () => openGroup(id) } : { label: 'Go back', run: goBack }),
    outside && kind !== 'group' && { label: 'Show where it is', run: () => show({ reveal: id }) },
    place && { label: 'Go to its text', run: () => showPlace(place) },
    subject && { label: 'Show what it depends on', key: 'D', run: () => focusOn(subject, 'depends') },
    subject && { label: 'Show what it affects', key: 'A', run: () => focusOn(subject, 'affects') },
  ];
  return actions
    .flatMap((action) => action || [])
    .map((action, at) => (at === 0 ? { ...action, key: 'Enter' } : action));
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
