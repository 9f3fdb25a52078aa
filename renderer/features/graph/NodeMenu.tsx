import * as Menu from '@radix-ui/react-dropdown-menu';
import { useRef } from 'react';
import { actionsFor } from './part-actions.ts';
import { useGraph } from './store.ts';

export function openMenu(id: string, beside: Element): void {
  const { left, bottom } = beside.getBoundingClientRect();
  useGraph.setState({ menu: { id, x: left, y: bottom } });
}

/** One menu for all parts, outside the drawing so that it is not zoomed with it. */
export function NodeMenu({ goTo }: { goTo(id: string): void }) {
  const menu = useGraph((state) => state.menu);
  const part = useGraph(({ drawing }) => drawing?.graph.nodes.find(({ id }) => id === menu?.id));
  const wasLeft = useRef(false);
  if (!menu || !part) return null;
  return (
    <Menu.Root open modal={false} onOpenChange={() => useGraph.setState({ menu: undefined })}>
      <Menu.Trigger
        className="part-menu-anchor"
        tabIndex={-1}
        aria-label={`Actions for ${part.label}`}
        style={{ left: menu.x, top: menu.y }}
      />
      <Menu.Content
        className="menu part-menu"
        align="start"
        sideOffset={4}
        onInteractOutside={() => {
          wasLeft.current = true;
        }}
        onCloseAutoFocus={(event) => {
          event.preventDefault();
          if (!wasLeft.current && document.activeElement === document.body) goTo(part.id);
          wasLeft.current = false;
        }}
      >
        {actionsFor(part).map(({ label, key, run }) => (
          <Menu.Item key={label} onSelect={run}>
            <span>{label}</span> {key && <kbd>{key}</kbd>}
          </Menu.Item>
        ))}
      </Menu.Content>
    </Menu.Root>
  );
}
