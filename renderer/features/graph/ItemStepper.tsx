import { ChevronLeft, ChevronRight } from 'lucide-react';
import { withCommas } from '../../../src/kb/limits.ts';
import { IconButton } from '../../kit/controls/Button.tsx';
import { openItems, stepItem } from './items.ts';
import { useGraph } from './store.ts';

/** Steps through the items of the open `for each`. */
export function ItemStepper() {
  const open = openItems({
    drawing: useGraph(({ drawing }) => drawing),
    decision: useGraph(({ decision }) => decision),
  });
  const item = open?.items[open.at];
  if (!open || !item) return null;
  const { items, at } = open;
  // A button that is disabled would drop the keyboard focus at the last item.
  return (
    <div className="item-stepper row">
      <IconButton
        icon={ChevronLeft}
        label="Previous item"
        title="Previous item (Page Up)"
        aria-disabled={at === 0}
        onClick={() => stepItem(-1, false)}
      />
      <output aria-label="Item">
        {item.label} of {withCommas(items.length)}
      </output>
      <IconButton
        icon={ChevronRight}
        label="Next item"
        title="Next item (Page Down)"
        aria-disabled={at === items.length - 1}
        onClick={() => stepItem(1, false)}
      />
      <span className="soft truncated">{item.summary}</span>
    </div>
  );
}
