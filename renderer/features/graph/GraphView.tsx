import { ReactFlowProvider } from '@xyflow/react';
import '@xyflow/react/base.css';
import { Workflow } from 'lucide-react';
import { type KeyboardEvent, memo, useEffect, useState } from 'react';
import { Empty } from '../../kit/controls/Empty.tsx';
import { isShortcut } from '../../kit/controls/keys.ts';
import { Note } from '../../kit/controls/Note.tsx';
import { lastCoverage, useCases } from '../../state/cases/store.ts';
import { useNavigation } from '../../state/navigation.ts';
import { useReasoning } from '../../state/reasoning/store.ts';
import { Canvas } from './Canvas.tsx';
import { GraphBar } from './GraphBar.tsx';
import { syncGraph } from './sync.ts';
import './graph.css';
import { omittedEdgesInWords } from './model/visible-graph.ts';
import { isUpToDate, useGraph } from './store.ts';

// This starts at once, so that the last rules without errors are known even if the view first opens after an error.
syncGraph();

const LEGEND = [
  ['overrides', 'Overrides'],
  ['precedes', 'Is tried before'],
  ['earlier', 'From earlier items'],
] as const;

const CanvasWithLegend = memo(function CanvasWithLegend() {
  const drawing = useGraph((state) => state.drawing);
  if (!drawing) return <Empty icon={Workflow} title="Drawing the graph…" />;
  const legend = LEGEND.filter(([kind]) => drawing.graph.edges.some((edge) => edge.kind === kind));
  return (
    <ReactFlowProvider>
      <Canvas drawing={drawing} />
      {legend.length > 0 && (
        <ul className="legend row small" aria-label="Legend">
          {legend.map(([kind, words]) => (
            <li key={kind} data-kind={kind}>
              {words}
            </li>
          ))}
        </ul>
      )}
    </ReactFlowProvider>
  );
});

function searchOnFind(event: KeyboardEvent): void {
  if (!isShortcut(event.nativeEvent, 'f')) return;
  event.preventDefault();
  useGraph.setState({ wantsSearch: true });
}

function Graph({ outOfDate }: { outOfDate: boolean }) {
  const isVisible = useNavigation(({ view }) => view === 'graph');
  const showsCoverage = useNavigation(({ graphMode }) => graphMode === 'coverage');
  const working = useReasoning((state) => isVisible && state.working);
  const isRedrawing = useGraph((state) => state.drawing !== undefined && !isUpToDate(state));
  const lacksCoverage = useCases((state) => showsCoverage && !state.working && !lastCoverage(state));
  const omitted = useGraph(({ drawing }) => !!drawing?.graph.omittedEdges && omittedEdgesInWords(drawing.graph));
  // The notes come last, so that the drawing does not shift when one appears.
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only catches a shortcut that bubbles up from its controls
    <div className="graph column" data-out-of-date={outOfDate} tabIndex={-1} onKeyDown={searchOnFind}>
      <GraphBar />
      <div className="graph-drawing follows-edits" aria-busy={working || isRedrawing}>
        <CanvasWithLegend />
      </div>
      {outOfDate && <Note tone="open">Out of date: this is the graph from before the rules had errors.</Note>}
      {lacksCoverage && !outOfDate && (
        <Note tone="known">There is no coverage to show until a case expects something.</Note>
      )}
      {omitted && <Note tone="open">{omitted} Focus on a rule to see all of its own.</Note>}
    </div>
  );
}

/** Throws a drawing's error to the view's error boundary. Mounting the view again clears it, which retries. */
function useDrawingError(): void {
  const [error, setError] = useState<Error>();
  useEffect(() => {
    const stop = useGraph.subscribe((state) => state.error && setError(state.error));
    useGraph.setState({ error: undefined });
    return stop;
  }, []);
  if (error) throw error;
}

export function GraphView() {
  useDrawingError();
  const hasRules = useReasoning(({ rules }) => !!rules?.kb.rules.length);
  const outOfDate = useReasoning((state) => state.outOfDate);
  if (hasRules) return <Graph outOfDate={outOfDate} />;
  const advice = outOfDate
    ? 'Mend the errors listed under Problems, and the graph appears.'
    : 'Write a rule, and it appears here.';
  return <Empty icon={Workflow} title="Nothing to draw yet" text={advice} />;
}
