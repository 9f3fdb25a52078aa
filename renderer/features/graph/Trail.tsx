import { ChevronRight, LayoutDashboard } from 'lucide-react';
import { IconButton } from '../../kit/controls/Button.tsx';
import { Select } from '../../kit/controls/inputs.tsx';
import { ItemStepper } from './ItemStepper.tsx';
import type { Grouping } from './model/groupings.ts';
import { openIds, show, useGraph } from './store.ts';

const GROUPINGS: Record<Grouping, string> = {
  section: 'Grouped by policy section',
  file: 'Grouped by file',
  feeds: 'Grouped by what they feed',
  none: 'Not grouped',
};

const FROM_BAR = { takesKeyboard: false };

/** The way back from the open group to the overview, and the choice of how to group. */
export function Trail() {
  const drawing = useGraph((state) => state.drawing);
  const chosen = useGraph(({ view }) => view.grouping);
  const { trail = [], groupings = [], grouping } = drawing ?? {};
  return (
    <div className="graph-trail row small">
      <nav aria-label="Open groups" className="row">
        {trail.map(({ id, label }, at) => (
          <span key={id} className="row">
            {at > 0 && <ChevronRight />}
            <button
              type="button"
              className="truncated"
              title={label}
              aria-current={at === trail.length - 1 ? 'location' : undefined}
              onClick={() => show({ open: openIds().slice(0, at + 1) })}
            >
              {label}
            </button>
          </span>
        ))}
      </nav>
      <ItemStepper />
      {drawing && (
        <>
          <Select
            aria-label="Grouping"
            value={groupings.find((each) => each === chosen) ?? grouping}
            onChange={(value) => show({ grouping: value as Grouping }, FROM_BAR)}
          >
            {Object.entries(GROUPINGS).map(([value, label]) => (
              <option key={value} value={value} disabled={!groupings.includes(value as Grouping)}>
                {label}
              </option>
            ))}
          </Select>
          <IconButton icon={LayoutDashboard} label="Tidy up" onClick={() => show({ open: openIds() }, FROM_BAR)} />
        </>
      )}
    </div>
  );
}
