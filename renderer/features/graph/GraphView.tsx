import { ReactFlowProvider } from '@xyflow/react';
import '@xyflow/react/base.css';
import { Workflow } from 'lucide-react';
import { type KeyboardEvent, memo, useEffect, useState } from 'react';
import { shallow } from 'zustand/shallow';
import { Empty } from '../../kit/controls/Empty.tsx';
import { isShortcut } from '../../kit/controls/keys.ts';
import { Note } from '../../kit/controls/Note.tsx';
import { lastCoverage, useCases } from '../../state/cases/store.ts';
import { useNavigation } from '../../state/navigation.ts';
import { useProject } from '../../state/project/store.ts';
import { useReasoning } from '../../state/reasoning/store.ts';
import { Canvas } from './Canvas.tsx';
import { GraphBar } from './GraphBar.tsx';
import { syncGraph } from './sync.ts';
import './graph.css';
import { isUpToDate, useGraph } from './store.ts';
import { Trail } from './Trail.tsx';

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

/** While a panel is being dragged, the drawing is only zoomed. */
const RESIZE_PAUSE_MS = 150;

function measureCanvas(area: HTMLDivElement): () => void {
  let pause: ReturnType<typeof setTimeout> | undefined;
  const measure = () => {
    const canvas = { width: area.clientWidth, height: area.clientHeight };
    if (!shallow(canvas, useGraph.getState().canvas)) useGraph.setState({ canvas });
  };
  const observer = new ResizeObserver(() => {
    clearTimeout(pause);
    pause = setTimeout(measure, useGraph.getState().drawing ? RESIZE_PAUSE_MS : 0);
  });
  observer.observe(area);
  return () => {
    clearTimeout(pause);
    observer.disconnect();
  };
}

function Graph({ outOfDate }: { outOfDate: boolean }) {
  const isVisible = useNavigation(({ view }) => view === 'graph');
  const showsCoverage = useNavigation(({ graphMode }) => graphMode === 'coverage');
  const working = useReasoning((state) => isVisible && state.working);
  const isRedrawing = useGraph((state) => state.drawing !== undefined && !isUpToDate(state));
  const showsDecision = useNavigation(({ graphMode }) => graphMode === 'decision');
  const lacksDecision = useReasoning(({ answer }) => showsDecision && !outOfDate && answer?.kind === 'refused');
  const lacksCoverage = useCases((state) => showsCoverage && !state.working && !lastCoverage(state));
  // Another project starts with an empty store, so the area is measured anew for it.
  const opening = useProject((state) => state.opening);
  // The notes share the measured area, so that one that appears makes the drawing a little smaller but no different.
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only catches a shortcut that bubbles up from its controls
    <div className="graph column" data-out-of-date={outOfDate} tabIndex={-1} onKeyDown={searchOnFind}>
      <GraphBar />
      <Trail />
      <div key={opening} className="graph-area column" ref={measureCanvas}>
        <div className="graph-drawing follows-edits" aria-busy={working || isRedrawing}>
          <CanvasWithLegend />
        </div>
        {outOfDate && <Note tone="open">Out of date: this is the graph from before the rules had errors.</Note>}
        {lacksDecision && <Note tone="known">Try has no decision for these facts, so all the rules are shown.</Note>}
        {lacksCoverage && !outOfDate && (
          <Note tone="known">There is no coverage to show until a case expects something.</Note>
        )}
      </div>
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
