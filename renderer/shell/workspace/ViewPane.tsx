import { useState } from 'react';
import { Boundary } from '../../kit/controls/Boundary.tsx';
import { Tabs } from '../../kit/controls/Tabs.tsx';
import { showView, useNavigation } from '../../state/navigation.ts';
import { VIEW_IDS, VIEWS } from './views.tsx';

const DECLARED = VIEW_IDS.map((id) => ({ id, ...VIEWS[id] }));

const TABS = DECLARED.map(({ id, label, Icon, Badge }) => ({
  id,
  content: (
    <>
      <Icon />
      {label}
      {Badge && <Badge />}
    </>
  ),
}));

/** A view stays mounted once it has been seen, so it keeps its scroll, zoom and selection. */
export function ViewPane() {
  const view = useNavigation((state) => state.view);
  const [seen, setSeen] = useState([view]);
  if (!seen.includes(view)) setSeen([...seen, view]);
  return (
    <section className="pane" aria-label="Views">
      <div className="pane-bar view-tabs">
        <Tabs label="View" panel="view" tabs={TABS} selected={view} onSelect={showView} />
      </div>
      <div id="view" className="pane-body">
        {DECLARED.filter(({ id }) => seen.includes(id)).map(({ id, label, Body }) => (
          <div key={id} role="tabpanel" aria-label={label} className="view" inert={id !== view}>
            <Boundary name={`the ${label} view`}>
              <Body />
            </Boundary>
          </div>
        ))}
      </div>
    </section>
  );
}
