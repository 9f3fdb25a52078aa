import type { Source } from '../../../src/language/syntax/diagnostic.ts';
import { graphWorker } from './graph-client.ts';
import { layOut } from './layout/elk-layout.ts';
import { boundsOf, centreOf, type Point } from './layout/geometry.ts';
import { alignLayout, nearestTo, patchLayout } from './layout/stable-layout.ts';
import type { ExpandedGroups } from './model/group-tree.ts';
import type { ViewOptions, VisibleGraph } from './model/visible-graph.ts';
import type { Drawing, GraphRequest } from './store.ts';

interface Task {
  sources: Source[];
  /** None when only the rules have changed. */
  request: GraphRequest | undefined;
  before: Drawing | undefined;
  middle: Point;
  /** How the whole graph was left, for when a focus ends. */
  wholeFolds: ExpandedGroups | undefined;
}

const idsOf = ({ nodes }: VisibleGraph): string[] => nodes.map(({ id }) => id);

/** The group itself if it is collapsed, and otherwise what came out of it. */
const drawnFor = (group: string, { nodes }: VisibleGraph): string[] =>
  nodes
    .filter(({ id, ancestors: within }) => id === group || within.some((outer) => outer.id === group))
    .map(({ id }) => id);

function wishFor({ request, before, wholeFolds }: Task): ViewOptions {
  if (request?.kind === 'focus') return request.focus ? { focus: request.focus } : { expanded: wholeFolds };
  const { focus, expanded: folds } = before?.graph ?? {};
  return {
    focus,
    expanded: folds,
    visibleBefore: before && idsOf(before.graph),
    change: request?.kind === 'tidy' ? undefined : request,
  };
}

/** The next drawing, which moves as little of the one before as it can. */
export async function draw(task: Task): Promise<Drawing> {
  const { sources, request, before, middle } = task;
  const scene = await graphWorker.call('visibleGraph', sources, wishFor(task));
  const asked = request && 'id' in request ? request : undefined;
  const marked = asked ? drawnFor(asked.id, scene) : [];
  const shared = { sources, graph: scene, marked, resetsView: false, target: marked[0] };

  const isSameSubject = scene.focus?.on === before?.graph.focus?.on;
  const staysPut =
    before && isSameSubject && (!request || asked) && idsOf(scene).some((id) => before.layout.boxes.has(id));
  if (!staysPut) {
    const subject = [marked[0], scene.focus?.on, before?.graph.focus?.on].find((id) => id && idsOf(scene).includes(id));
    return { ...shared, layout: await layOut(scene), resetsView: true, target: subject };
  }

  const isReshaped = asked && idsOf(scene).join() !== idsOf(before.graph).join();
  const kept = isReshaped ? undefined : patchLayout(before.layout, scene);
  if (kept) return { ...shared, layout: kept };

  const fresh = await layOut(scene, before.layout);
  if (!asked || asked.kind === 'reveal') {
    const anchor = [nearestTo(middle, idsOf(scene), before.layout) ?? ''];
    return { ...shared, layout: alignLayout(fresh, anchor, before.layout, anchor) };
  }
  const layout = alignLayout(fresh, marked, before.layout, drawnFor(asked.id, before.graph));
  const spot = centreOf(boundsOf(marked.flatMap((id) => layout.boxes.get(id) ?? [])));
  return { ...shared, layout, target: nearestTo(spot, marked, layout) };
}
