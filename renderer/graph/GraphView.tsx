import { ReactFlowProvider } from '@xyflow/react';
import '@xyflow/react/base.css';
import { Workflow } from 'lucide-react';
import { useMemo, useState } from 'react';
import { labelOf } from '../../src/kb/text.ts';
import { Empty } from '../design/Empty.tsx';
import { Note } from '../design/Note.tsx';
import { Status } from '../design/Status.tsx';
import type { Rules } from '../reasoning/reasoner.ts';
import { useReasoning } from '../reasoning/store.ts';
import { useNavigation } from '../workspace/navigation.ts';
import { Canvas } from './Canvas.tsx';
import './graph.css';
import { neighbourhood } from './neighbourhood.ts';
import { ruleGraph, valueId } from './rule-graph.ts';
import { useLayout } from './use-layout.ts';

const LEGEND = ['applied', 'not-met', 'open', 'failed', 'overridden'] as const;

function Graph({ rules, isVisible }: { rules: Rules; isVisible: boolean }) {
  const outOfDate = useReasoning((state) => state.outOfDate);
  const working = useReasoning((state) => state.working);
  const [picked, setPicked] = useState('');
  const focus = rules.kb.variables.some(({ name }) => name === picked) ? picked : '';
  const whole = useMemo(() => ruleGraph(rules), [rules]);
  const shown = useMemo(() => neighbourhood(whole, focus ? valueId(focus) : undefined), [whole, focus]);
  const { drawing, isCurrent } = useLayout(shown, focus, isVisible);
  return (
    <div className="graph" data-out-of-date={outOfDate}>
      {outOfDate && <Note tone="open">Out of date: this is the graph from before the rules had errors.</Note>}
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
          {LEGEND.map((name) => (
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
