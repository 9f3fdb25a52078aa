import {
  FilePenLine,
  GitCompareArrows,
  ListChecks,
  MessagesSquare,
  ScrollText,
  Sheet,
  ShieldCheck,
  Table2,
  Workflow,
} from 'lucide-react';
import { type ComponentType, useState } from 'react';
import { CompareView } from '../../features/analysis/compare/CompareView.tsx';
import { FindingCount, VerifyView } from '../../features/analysis/verify/VerifyView.tsx';
import { BulkView } from '../../features/bulk/BulkView.tsx';
import { CasesView } from '../../features/cases/CasesView.tsx';
import { Tally } from '../../features/cases/Tally.tsx';
import { ConsultView } from '../../features/consult/ConsultView.tsx';
import { DraftView } from '../../features/draft/DraftView.tsx';
import { GraphView } from '../../features/graph/GraphView.tsx';
import { RulesView } from '../../features/rules/RulesView.tsx';
import { TablesView } from '../../features/tables/TablesView.tsx';
import { Boundary } from '../../kit/controls/Boundary.tsx';
import { Tabs } from '../../kit/controls/Tabs.tsx';
import { showView, useNavigation, type View } from '../../state/navigation.ts';

const VIEWS: { id: View; label: string; icon: ComponentType; body: ComponentType }[] = [
  { id: 'rules', label: 'Rules', icon: ScrollText, body: RulesView },
  { id: 'tables', label: 'Tables', icon: Table2, body: TablesView },
  { id: 'graph', label: 'Graph', icon: Workflow, body: GraphView },
  { id: 'cases', label: 'Cases', icon: ListChecks, body: CasesView },
  { id: 'bulk', label: 'Bulk run', icon: Sheet, body: BulkView },
  { id: 'draft', label: 'Draft', icon: FilePenLine, body: DraftView },
  { id: 'verify', label: 'Verify', icon: ShieldCheck, body: VerifyView },
  { id: 'compare', label: 'Compare', icon: GitCompareArrows, body: CompareView },
  { id: 'consult', label: 'Consult', icon: MessagesSquare, body: ConsultView },
];

const TABS = VIEWS.map(({ id, label, icon: Icon }) => ({
  id,
  content: (
    <>
      <Icon />
      {label}
      {id === 'cases' && <Tally />}
      {id === 'verify' && <FindingCount />}
    </>
  ),
}));

/** A view stays mounted once it has been seen, so it keeps its scroll, zoom and selection. */
export function Views() {
  const view = useNavigation((state) => state.view);
  const [seen, setSeen] = useState([view]);
  if (!seen.includes(view)) setSeen([...seen, view]);
  return (
    <section className="pane" aria-label="Views">
      <div className="pane-bar view-tabs">
        <Tabs label="View" panel="view" tabs={TABS} selected={view} onSelect={showView} />
      </div>
      <div id="view" className="pane-body">
        {VIEWS.filter(({ id }) => seen.includes(id)).map(({ id, label, body: Body }) => (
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
