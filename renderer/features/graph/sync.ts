import { notify, reasonOf } from '../../kit/controls/notices.tsx';
import { lastCoverage, useCases } from '../../state/cases/store.ts';
import { useNavigation } from '../../state/navigation.ts';
import { sourcesOf, useProject } from '../../state/project/store.ts';
import { useReasoning } from '../../state/reasoning/store.ts';
import { coverageStatus } from './coverage-lighting.ts';
import { draw } from './draw.ts';
import type { ExpandedGroups } from './model/group-tree.ts';
import { decisionStatus } from './node-status.ts';
import { isUpToDate, useGraph } from './store.ts';

const isVisible = (): boolean => useNavigation.getState().view === 'graph';

let wholeFolds: ExpandedGroups | undefined;
let isDrawing = false;
let litBy: unknown[] = [];

function noteSources(): void {
  const { rules, working, outOfDate } = useReasoning.getState();
  if (!rules || working || outOfDate) return;
  const [now, known] = [sourcesOf(useProject.getState(), 'rules'), useGraph.getState().sources];
  const isKnown =
    known?.length === now.length &&
    known.every(({ path, text }, at) => path === now[at]?.path && text === now[at].text);
  if (!isKnown) useGraph.setState({ sources: now });
}

async function redraw(): Promise<void> {
  const state = useGraph.getState();
  const { sources, requests, drawing: before, viewCentre: middle, error: fault } = state;
  if (isDrawing || fault || !sources || isUpToDate(state) || !useReasoning.getState().rules?.kb.rules.length) return;
  const [request] = requests;
  const { opening } = useProject.getState();
  isDrawing = true;
  const outcome = await draw({ sources, request, before, middle, wholeFolds }).catch(
    (error) => new Error(reasonOf(error)),
  );
  isDrawing = false;
  if (opening !== useProject.getState().opening) return catchUp();
  if (outcome instanceof Error) return useGraph.setState({ error: outcome, requests: [] });
  const { graph: scene, layout, target } = outcome;
  if (!scene.focus) wholeFolds = scene.expanded;
  useGraph.setState(({ requests, tabStop: current }) => ({
    drawing: outcome,
    requests: requests.filter((other) => other !== request),
    tabStop: [target, current, scene.nodes[0]?.id].find((id) => id !== undefined && layout.boxes.has(id)),
  }));
  if (request?.kind === 'expand-all' && scene.nodes.some(({ kind }) => kind === 'group')) {
    notify('graph', 'known', 'There is too much to draw at once. Expand one group, or focus on a variable.');
  }
}

function relight(): void {
  const { drawing, sources } = useGraph.getState();
  const { answer, outOfDate } = useReasoning.getState();
  const cases = useCases.getState();
  const byTry = useNavigation.getState().graphMode === 'try';
  const isCurrent = drawing?.sources === sources && !outOfDate;
  const decided = isCurrent && byTry && answer?.kind === 'decided' ? answer : undefined;
  const coverage = isCurrent && !byTry && !cases.working ? lastCoverage(cases) : undefined;
  const causes = [drawing, decided, coverage];
  if (causes.every((cause, at) => cause === litBy[at])) return;
  litBy = causes;
  const lightOf = decided ? decisionStatus(decided) : coverage && coverageStatus(coverage);
  const lights = lightOf && new Map(drawing?.graph.nodes.map((node) => [node.id, lightOf(node)]));
  useGraph.setState({ statuses: lights, showsDecision: decided !== undefined });
}

/** A hidden graph does no work while the rules are being typed. */
function catchUp(): void {
  if (!isVisible()) return;
  void redraw();
  relight();
}

/** Keeps the drawing and its lights in step with the rules, the facts and the cases. */
export function syncGraph(): void {
  useProject.subscribe((now, before) => {
    if (now.opening === before.opening) return;
    wholeFolds = undefined;
    useGraph.setState(useGraph.getInitialState());
  });
  useReasoning.subscribe(noteSources);
  for (const store of [useReasoning, useCases, useNavigation, useGraph]) store.subscribe(catchUp);
  noteSources();
}
