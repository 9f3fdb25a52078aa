import { ReactFlowProvider } from '@xyflow/react';
import '@xyflow/react/base.css';
import { Workflow } from 'lucide-react';
import { useMemo, useState } from 'react';
import { labelOf } from '../../src/kb/text.ts';
import { lastCoverage, useCases } from '../cases/store.ts';
import { Empty } from '../design/Empty.tsx';
import { Note } from '../design/Note.tsx';
import { Segments } from '../design/Segments.tsx';
import { Status } from '../design/Status.tsx';
import type { Rules } from '../reasoning/reasoner.ts';
import { useReasoning } from '../reasoning/store.ts';
import { useNavigation } from '../workspace/navigation.ts';
import { Canvas } from './Canvas.tsx';
import './graph.css';
import { neighbourhood } from './neighbourhood.ts';
import { ruleGraph, valueId } from './rule-graph.ts';
import { useLayout } from './use-layout.ts';

const LEGENDS = {
  try: ['applied', 'not-met', 'open', 'failed', 'overridden'],
  coverage: ['covered', 'partly-covered', 'unfired'],
} as const;

const MODES = [
  { value: 'try', label: 'Try', quiet: true },
  { value: 'coverage', label: 'Coverage' },
] as const;

function Graph({ rules, isVisible }: { rules: Rules; isVisible: boolean }) {
  const outOfDate = useReasoning((state) => state.outOfDate);
  const working = useReasoning((state) => state.working);
  const mode = useNavigation((state) => state.graphMode);
  const lacksCoverage = useCases((state) => !state.working && !lastCoverage(state));
  const [picked, setPicked] = useState('');
  const focus = rules.kb.variables.some(({ name }) => name === picked) ? picked : '';
  const whole = useMemo(() => ruleGraph(rules), [rules]);
  const shown = useMemo(() => neighbourhood(whole, focus ? valueId(focus) : undefined), [whole, focus]);
  const { drawing, isCurrent } = useLayout(shown, focus, isVisible);
  return (
    <div className="graph" data-out-of-date={outOfDate}>
      {outOfDate && <Note tone="open">Out of date: this is the graph from before the rules had errors.</Note>}
      {mode === 'coverage' && lacksCoverage && !outOfDate && (
        <Note tone="known">There is no coverage to show until a case expects something.</Note>
      )}
      {shown.isCut && (
        <Note tone="known">
          Showing {shown.nodes.length} of {whole.nodes.length} parts, nearest the conclusion first. Pick a conclusion
          below to see what leads to it.
        </Note>
      )}
      <div className="graph-drawing follows-edits" aria-busy={working || (drawing && !isCurrent)}>
        {drawing ? (
          <ReactFlowProvider>
            <Canvas drawing={drawing} isLit={isVisible && isCurrent && !outOfDate} />
          </ReactFlowProvider>
        ) : (
          <Empty icon={Workflow} title="Drawing the graph…" />
        )}
      </div>
      <footer>
        <Segments
          label="Light the graph by"
          segments={MODES}
          chosen={mode}
          onChoose={(graphMode) => useNavigation.setState({ graphMode })}
        />
        <select
          className="control"
          aria-label="Part of the graph to show"
          value={focus}
          onChange={({ target }) => setPicked(target.value)}
        >
          <option value="">Show everything</option>
          {rules.kb.variables.map((variable) => (
            <option key={variable.name} value={variable.name}>
              What leads to {labelOf(variable)}
            </option>
          ))}
        </select>
        <ul className="legend" aria-label="Legend">
          {LEGENDS[mode].map((name) => (
            <li key={name}>
              <Status name={name} />
            </li>
          ))}
          <li className="legend-overrides">Overrides</li>
        </ul>
      </footer>
    </div>
  );
}

export function GraphView() {
  const isVisible = useNavigation(({ view }) => view === 'graph');
  const latest = useReasoning((state) => state.rules);
  const outOfDate = useReasoning((state) => state.outOfDate);
  // A hidden graph does no work while the rules are being typed.
  const [rules, setRules] = useState(latest);
  if (isVisible && rules !== latest) setRules(latest);
  if (rules?.kb.rules.length) return <Graph rules={rules} isVisible={isVisible} />;
  return (
    <Empty icon={Workflow} title="Nothing to draw yet">
      <p>
        {outOfDate
          ? 'Mend the errors listed under Problems, and the graph appears.'
          : 'Write a rule, and it appears here.'}
      </p>
    </Empty>
  );
}
