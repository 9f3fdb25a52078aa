import { ChevronDown, ChevronsDownUp, ChevronsUpDown, ChevronUp } from 'lucide-react';
import { Suggestions } from '../../features/analysis/suggest/Suggestions.tsx';
import { CaseDetail } from '../../features/cases/CaseDetail.tsx';
import { CoverageList } from '../../features/cases/CoverageList.tsx';
import { StrengthList } from '../../features/cases/StrengthList.tsx';
import { Problems } from '../../features/rules/problems/Problems.tsx';
import { Reference } from '../../features/rules/reference/Reference.tsx';
import { ExplanationView } from '../../features/try/explanation/ExplanationView.tsx';
import { Boundary } from '../../kit/controls/Boundary.tsx';
import { IconButton } from '../../kit/controls/Button.tsx';
import { Tabs } from '../../kit/controls/Tabs.tsx';
import { type Detail, showDetail, useNavigation } from '../../state/navigation.ts';
import { useReasoning } from '../../state/reasoning/store.ts';

const DETAILS = {
  explanation: { label: 'Explanation', Body: ExplanationView },
  suggestions: { label: 'Suggestions', Body: Suggestions },
  problems: { label: 'Problems', Body: Problems },
  case: { label: 'Selected case', Body: CaseDetail },
  coverage: { label: 'Coverage', Body: CoverageList },
  strength: { label: 'Strength', Body: StrengthList },
  reference: { label: 'Reference', Body: Reference },
};

export function DetailPane() {
  const detail = useNavigation((state) => state.detail);
  const isOpen = useNavigation((state) => state.detailOpen);
  const isTall = useNavigation((state) => state.detailTall && state.detailOpen);
  const diagnostics = useReasoning((state) => state.diagnostics);
  const checking = useReasoning((state) => state.checking);
  const count = diagnostics.length > 0 && (
    <span className="count" data-tone={diagnostics.some(({ severity }) => severity === 'error') ? 'bad' : 'open'}>
      {diagnostics.length}
    </span>
  );
  const tabs = (Object.keys(DETAILS) as Detail[]).map((id) => ({
    id,
    content: (
      <>
        {DETAILS[id].label} {id === 'problems' && count}
      </>
    ),
  }));
  const { label, Body } = DETAILS[detail];
  return (
    <section className="pane" aria-label="Details">
      <div className="pane-bar">
        <Tabs<Detail> label="Details" panel="detail" tabs={tabs} selected={detail} onSelect={showDetail} />
        {checking && <span className="checking soft small">Checking everything…</span>}
        <IconButton
          icon={isTall ? ChevronsDownUp : ChevronsUpDown}
          label={isTall ? 'Make the details smaller' : 'Make the details taller'}
          className="pane-end"
          onClick={() => useNavigation.setState({ detailOpen: true, detailTall: !isTall })}
        />
        <IconButton
          icon={isOpen ? ChevronDown : ChevronUp}
          label={isOpen ? 'Fold the details away' : 'Unfold the details'}
          onClick={() => useNavigation.setState({ detailOpen: !isOpen })}
        />
      </div>
      <div key={detail} id="detail" role="tabpanel" aria-label={label} className="pane-body scrolls" inert={!isOpen}>
        <Boundary name={`the ${detail}`}>
          <Body />
        </Boundary>
      </div>
    </section>
  );
}
