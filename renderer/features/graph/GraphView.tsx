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

// From the start, since the graph may first be opened when the last rules without errors are long gone.
syncGraph();

const RIVALRIES = [
  ['overrides', 'Overrides'],
  ['precedes', 'Is tried before'],
] as const;

const Drawn = memo(function Drawn() {
  const drawing = useGraph((state) => state.drawing);
  if (!drawing) return <Empty icon={Workflow} title="Drawing the graph…" />;
  const legend = RIVALRIES.filter(([kind]) => drawing.graph.edges.some((line) => line.kind === kind));
  return (
    <ReactFlowProvider>
      <Canvas drawing={drawing} />
      {legend.length > 0 && (
        <ul className="legend" aria-label="Legend">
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
  const isBehind = useGraph((state) => state.drawing !== undefined && !isUpToDate(state));
  const lacksCoverage = useCases((state) => showsCoverage && !state.working && !lastCoverage(state));
  const scene = useGraph(({ drawing }) => drawing?.graph);
  // The notes come last, so that the drawing does not shift when one appears.
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears a shortcut from the controls inside
    <div className="graph" data-out-of-date={outOfDate} tabIndex={-1} onKeyDown={searchOnFind}>
      <GraphBar />
      <div className="graph-drawing follows-edits" aria-busy={working || isBehind}>
        <Drawn />
      </div>
      {outOfDate && <Note tone="open">Out of date: this is the graph from before the rules had errors.</Note>}
      {lacksCoverage && !outOfDate && (
        <Note tone="known">There is no coverage to show until a case expects something.</Note>
      )}
      {scene && scene.omittedEdges > 0 && (
        <Note tone="open">{omittedEdgesInWords(scene)} Focus on a rule to see all of its own.</Note>
      )}
    </div>
  );
}

/** Throws when the drawing fails, and has it tried again each time that the view is mounted. */
function useFault(): void {
  const [fault, setFault] = useState<Error>();
  useEffect(() => {
    const stop = useGraph.subscribe((state) => state.error && setFault(state.error));
    useGraph.setState({ error: undefined });
    return stop;
  }, []);
  if (fault) throw fault;
}

export function GraphView() {
  useFault();
  const hasRules = useReasoning(({ rules }) => !!rules?.kb.rules.length);
  const outOfDate = useReasoning((state) => state.outOfDate);
  if (hasRules) return <Graph outOfDate={outOfDate} />;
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
