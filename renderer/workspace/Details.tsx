import { ChevronDown, ChevronUp } from 'lucide-react';
import { Boundary } from '../design/Boundary.tsx';
import { Tabs } from '../design/Tabs.tsx';
import { Problems } from '../editor/Problems.tsx';
import { ExplanationView } from '../explanation/ExplanationView.tsx';
import { useReasoning } from '../reasoning/store.ts';
import { type Detail, showDetail, useNavigation } from './navigation.ts';

export function Details() {
  const detail = useNavigation((state) => state.detail);
  const isOpen = useNavigation((state) => state.detailOpen);
  const diagnostics = useReasoning((state) => state.diagnostics);
  const count = diagnostics.length > 0 && (
    <span className="count" data-tone={diagnostics.some(({ severity }) => severity === 'error') ? 'bad' : 'open'}>
      {diagnostics.length}
    </span>
  );
  const tabs = [
    { id: 'explanation' as const, content: 'Explanation' },
    { id: 'problems' as const, content: <>Problems {count}</> },
  ];
  return (
    <section className="pane" aria-label="Details">
      <div className="pane-bar">
        <Tabs<Detail> label="Details" panel="detail" tabs={tabs} selected={detail} onSelect={showDetail} />
        <button
          type="button"
          className="icon-button pane-end"
          aria-label={isOpen ? 'Fold the details away' : 'Unfold the details'}
          onClick={() => useNavigation.setState({ detailOpen: !isOpen })}
        >
          {isOpen ? <ChevronDown /> : <ChevronUp />}
        </button>
      </div>
      <div
        key={detail}
        id="detail"
        role="tabpanel"
        aria-label={detail === 'problems' ? 'Problems' : 'Explanation'}
        className="pane-body scrolls"
        inert={!isOpen}
      >
        <Boundary name={`the ${detail}`}>{detail === 'problems' ? <Problems /> : <ExplanationView />}</Boundary>
      </div>
    </section>
  );
}
