import * as Menu from '@radix-ui/react-dropdown-menu';
import { type ReactNode, useRef } from 'react';
import { attempt } from './notices.tsx';

export interface MenuItem {
  label: string;
  keys?: string;
  run(): unknown;
}

interface Props {
  label: string;
  icon: ReactNode;
  /** Shown before the icon. */
  word?: string;
  /** What the items act on. */
  heading?: string;
  items(): (MenuItem | false)[];
  open?: boolean;
  onOpenChange?(open: boolean): void;
  /** Puts the focus somewhere other than the menu's button. */
  refocus?(): void;
}

/** Runs the chosen item only once its menu has closed, or the menu would take the focus from what the item opens. */
export function useMenuChoice() {
  const chosen = useRef<() => unknown>(undefined);
  function choose(run: () => unknown): void {
    chosen.current = run;
  }
  function runChosen(): void {
    const run = chosen.current;
    chosen.current = undefined;
    if (run) setTimeout(() => attempt(run));
  }
  return { choose, runChosen };
}

/** A component of its own, so that `items` is called only while the menu is open. */
function Items({ items, onChoose }: Pick<Props, 'items'> & { onChoose(run: () => unknown): void }) {
  return items()
    .filter((item) => item !== false)
    .map(({ label, keys, run }) => (
      <Menu.Item key={label} onSelect={() => onChoose(run)}>
        {label} {keys && <kbd>{keys}</kbd>}
      </Menu.Item>
    ));
}

export function ItemMenu({ label, icon, word, heading, items, refocus, ...state }: Props) {
  const { choose, runChosen } = useMenuChoice();
  function closed(event: Event): void {
    if (refocus) event.preventDefault();
    refocus?.();
    runChosen();
  }
  return (
    <Menu.Root modal={false} {...state}>
      <Menu.Trigger className={word ? 'button' : 'icon-button'} aria-label={label} title={label}>
        {word}
        {icon}
      </Menu.Trigger>
      <Menu.Content className="menu" align="start" onCloseAutoFocus={closed}>
        {heading && <Menu.Label className="menu-heading">{heading}</Menu.Label>}
        <Items items={items} onChoose={choose} />
      </Menu.Content>
    </Menu.Root>
  );
}
