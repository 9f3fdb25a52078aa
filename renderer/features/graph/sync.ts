import { shallow } from 'zustand/shallow';
import { messageOf } from '../../../src/util/catching.ts';
import { notify } from '../../kit/controls/notices.tsx';
import { lastCoverage, useCases } from '../../state/cases/store.ts';
import { useNavigation } from '../../state/navigation.ts';
import { projectGuard, sameSources, sourcesOf, useProject } from '../../state/project/store.ts';
import { useReasoning } from '../../state/reasoning/store.ts';
import type { Decided } from '../../state/try/answer.ts';
import { graphWorker } from './graph-client.ts';
import { accountOf } from './model/account.ts';
import { coverageStatus, decisionStatus } from './node-status.ts';
import { isUpToDate, useGraph } from './store.ts';
import { roomIn } from './use-view-controls.ts';

let isDrawing = false;
/** The drawing, decision and coverage from which the statuses were last computed. */
let statusInputs: unknown[] = [];
let lastDecided: Decided | undefined;

function updateSources(): void {
  const { rules, working, outOfDate } = useReasoning.getState();
  if (!rules || working || outOfDate) return;
  const project = useProject.getState();
  const texts = { rules: sourcesOf(project, 'rules'), policies: sourcesOf(project, 'policy') };
  const stored = useGraph.getState().texts;
  const isSame = stored && sameSources(stored.rules, texts.rules) && sameSources(stored.policies, texts.policies);
  if (!isSame) useGraph.setState({ texts });
}

/** While Try is working or the rules have errors, the last decision stays. */
function updateDecision(): void {
  const { answer, working, outOfDate } = useReasoning.getState();
  const isWanted = useNavigation.getState().graphMode === 'decision';
  if (isWanted && (working || outOfDate)) return;
  const decided = isWanted && answer?.kind === 'decided' ? answer : undefined;
  if (decided === lastDecided) return;
  lastDecided = decided;
  useGraph.setState({ decision: decided && accountOf(decided) });
}

async function redraw(): Promise<void> {
  const state = useGraph.getState();
  const { texts, canvas, view, decision, drawn, drawing: last, error } = state;
  if (isDrawing || error || !texts || !canvas || isUpToDate(state)) return;
  if (!useReasoning.getState().rules?.kb.rules.length) return;
  const isSameProject = projectGuard();
  const before = last && { layout: last.layout, trail: last.trail };
  const keepsPlaces = drawn?.canvas === canvas && (drawn.view === view || view.reveal !== undefined);
  isDrawing = true;
  const drawing = await graphWorker
    .call('draw', texts, { view, room: roomIn(canvas), before, keepsPlaces }, decision)
    .catch((cause) => new Error(messageOf(cause)));
  isDrawing = false;
  if (!isSameProject()) return updateIfVisible();
  if (drawing instanceof Error) {
    if (!decision) return useGraph.setState({ error: drawing });
    notify('graph', 'bad', `This decision could not be drawn: ${drawing.message}.`);
    return useNavigation.setState({ graphMode: 'try' });
  }
  const { graph, layout, target, revealed, focus } = drawing;
  // What was searched for, but played no part in the decision, is shown among all the rules.
  if (decision && drawn?.view !== view && (view.reveal ? !revealed : view.focus?.on !== focus?.on))
    return useNavigation.setState({ graphMode: 'try' });
  useGraph.setState(({ tabStop }) => ({
    drawing,
    drawn: { texts, canvas, view, decision },
    tabStop: [target, tabStop, graph.nodes[0]?.id].find((id) => id !== undefined && layout.boxes.has(id)),
  }));
}

function updateStatuses(): void {
  const { drawing, drawn, texts } = useGraph.getState();
  const { answer, outOfDate } = useReasoning.getState();
  const cases = useCases.getState();
  const showsTry = useNavigation.getState().graphMode !== 'coverage';
  const isCurrent = drawn?.texts === texts && !outOfDate;
  const decided = isCurrent && showsTry && answer?.kind === 'decided' ? answer : undefined;
  const coverage = isCurrent && !showsTry && !cases.working ? lastCoverage(cases) : undefined;
  if (shallow(statusInputs, [drawing, decided, coverage])) return;
  statusInputs = [drawing, decided, coverage];
  const statusOf = decided ? decisionStatus(decided) : coverage && coverageStatus(coverage);
  const statuses = statusOf && new Map(drawing?.graph.nodes.map((node) => [node.id, statusOf(node)]));
  useGraph.setState({ statuses, showsDecision: decided !== undefined && !drawn?.decision });
}

/** A hidden graph does no work while the rules are being typed. */
function updateIfVisible(): void {
  if (useNavigation.getState().view !== 'graph') return;
  updateDecision();
  void redraw();
  updateStatuses();
}

/** Keeps the drawing and the nodes' statuses in step with the rules, the facts and the cases. */
export function syncGraph(): void {
  useReasoning.subscribe(updateSources);
  for (const store of [useReasoning, useCases, useNavigation, useGraph]) store.subscribe(updateIfVisible);
  updateSources();
}
