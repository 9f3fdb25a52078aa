import { shallow } from 'zustand/shallow';
import { messageOf } from '../../../src/util/catching.ts';
import { notify } from '../../kit/controls/notices.tsx';
import { lastCoverage, useCases } from '../../state/cases/store.ts';
import { useNavigation } from '../../state/navigation.ts';
import { sourcesOf, useProject } from '../../state/project/store.ts';
import { useReasoning } from '../../state/reasoning/store.ts';
import { draw } from './draw.ts';
import { coverageStatus, decisionStatus } from './node-status.ts';
import { isUpToDate, useGraph } from './store.ts';

let isDrawing = false;
/** The drawing, decision and coverage from which the statuses were last computed. */
let statusInputs: unknown[] = [];

function updateSources(): void {
  const { rules, working, outOfDate } = useReasoning.getState();
  if (!rules || working || outOfDate) return;
  const [now, stored] = [sourcesOf(useProject.getState(), 'rules'), useGraph.getState().sources];
  const isSame = stored?.length === now.length && stored.every((source, at) => shallow(source, now[at]));
  if (!isSame) useGraph.setState({ sources: now });
}

async function redraw(): Promise<void> {
  const state = useGraph.getState();
  const { sources, error } = state;
  if (isDrawing || error || !sources || isUpToDate(state) || !useReasoning.getState().rules?.kb.rules.length) return;
  const [request] = state.requests;
  const { opening } = useProject.getState();
  isDrawing = true;
  const drawing = await draw(sources, state).catch((cause) => new Error(messageOf(cause)));
  isDrawing = false;
  if (opening !== useProject.getState().opening) return updateIfVisible();
  if (drawing instanceof Error) return useGraph.setState({ error: drawing, requests: [] });
  const { graph, layout, target } = drawing;
  useGraph.setState(({ requests, tabStop }) => ({
    drawing,
    requests: requests.filter((other) => other !== request),
    tabStop: [target, tabStop, graph.nodes[0]?.id].find((id) => id !== undefined && layout.boxes.has(id)),
    ...(!graph.focus && { expandedWithoutFocus: graph.expanded }),
  }));
  if (request?.kind === 'expand-all' && graph.nodes.some(({ kind }) => kind === 'group')) {
    notify('graph', 'known', 'There is too much to draw at once. Expand one group, or focus on a variable.');
  }
}

function updateStatuses(): void {
  const { drawing, sources } = useGraph.getState();
  const { answer, outOfDate } = useReasoning.getState();
  const cases = useCases.getState();
  const showsTry = useNavigation.getState().graphMode === 'try';
  const isCurrent = drawing?.sources === sources && !outOfDate;
  const decided = isCurrent && showsTry && answer?.kind === 'decided' ? answer : undefined;
  const coverage = isCurrent && !showsTry && !cases.working ? lastCoverage(cases) : undefined;
  if (shallow(statusInputs, [drawing, decided, coverage])) return;
  statusInputs = [drawing, decided, coverage];
  const statusOf = decided ? decisionStatus(decided) : coverage && coverageStatus(coverage);
  const statuses = statusOf && new Map(drawing?.graph.nodes.map((node) => [node.id, statusOf(node)]));
  useGraph.setState({ statuses, showsDecision: decided !== undefined });
}

/** A hidden graph does no work while the rules are being typed. */
function updateIfVisible(): void {
  if (useNavigation.getState().view !== 'graph') return;
  void redraw();
  updateStatuses();
}

/** Keeps the drawing and the nodes' statuses in step with the rules, the facts and the cases. */
export function syncGraph(): void {
  useReasoning.subscribe(updateSources);
  for (const store of [useReasoning, useCases, useNavigation, useGraph]) store.subscribe(updateIfVisible);
  updateSources();
}
