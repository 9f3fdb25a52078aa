import * as Menu from '@radix-ui/react-dropdown-menu';
import { type ReactNode, useRef } from 'react';
import { attempt } from './notices.tsx';

export interface Item {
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
  items(): (Item | false)[];
  open?: boolean;
  onOpenChange?(open: boolean): void;
  /** Puts the focus somewhere other than the menu's button. */
  refocus?(): void;
}

function Items({ items, onChoose }: Pick<Props, 'items'> & { onChoose(item: Item): void }) {
  return items()
    .filter((item) => item !== false)
    .map((item) => (
      <Menu.Item key={item.label} onSelect={() => onChoose(item)}>
        {item.label} {item.keys && <kbd>{item.keys}</kbd>}
      </Menu.Item>
    ));
}

export function ItemMenu({ label, icon, word, heading, items, refocus, ...state }: Props) {
  const chosen = useRef<Item>(undefined);
  function closed(event: Event): void {
    if (refocus) event.preventDefault();
    refocus?.();
    const item = chosen.current;
    chosen.current = undefined;
    // A dialog opened any sooner would lose the focus to the closing menu.
    if (item) setTimeout(() => attempt(item.run));
  }
  return (
    <Menu.Root modal={false} {...state}>
      <Menu.Trigger className={word ? 'button' : 'icon-button'} aria-label={label} title={label}>
        {word}
        {icon}
      </Menu.Trigger>
      <Menu.Content className="menu" align="start" onCloseAutoFocus={closed}>
        {heading && <Menu.Label className="menu-heading">{heading}</Menu.Label>}
        <Items
          items={items}
          onChoose={(item) => {
            chosen.current = item;
          }}
        />
      </Menu.Content>
    </Menu.Root>
  );
}
