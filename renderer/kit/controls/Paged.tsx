import { type ComponentProps, type ReactNode, useState } from 'react';
import { fewOf } from '../../../src/util/wording.ts';
import { LinkButton } from './Button.tsx';

interface Props<Item> {
  items: readonly Item[];
  /** How many to draw at first. */
  first: number;
  children(item: Item, at: number): ReactNode;
}

/** The items of a list, a page at a time: drawing thousands on each keystroke would freeze the window. */
export function Paged<Item>({ items, first, children }: Props<Item>) {
  const [shown, setShown] = useState(first);
  const few = fewOf(items, shown);
  const hidden = items.length - few.length;
  return (
    <>
      {few.map(children)}
      {hidden > 0 && (
        <li className="more">
          <LinkButton
            label={
              fewOf(items, shown + 100).length < items.length ? `Show 100 of ${hidden} more` : `Show ${hidden} more`
            }
            onClick={() => setShown(shown + 100)}
          />
        </li>
      )}
    </>
  );
}

interface ListProps<Item> extends Props<Item>, Omit<ComponentProps<'ul'>, 'children'> {
  /** Needed when an item holds state or the focus. Without it, items are keyed by position. */
  keyOf?(item: Item): string;
}

/** A `ul` drawn a page at a time. The children give the content of each `li`. */
export function PagedList<Item>({ items, first, keyOf, children, ...rest }: ListProps<Item>) {
  return (
    <ul {...rest}>
      <Paged items={items} first={first}>
        {(item, at) => <li key={keyOf?.(item) ?? at}>{children(item, at)}</li>}
      </Paged>
    </ul>
  );
}
