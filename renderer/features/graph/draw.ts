import type { Source } from '../../../src/language/syntax/diagnostic.ts';
import { graphWorker } from './graph-client.ts';
import { layOut } from './layout/elk-layout.ts';
import { boundsOf, boxesOf, centreOf, nearestTo } from './layout/geometry.ts';
import { alignLayout, patchLayout } from './layout/stable-layout.ts';
import type { ViewOptions, VisibleGraph } from './model/visible-graph.ts';
import type { Drawing, GraphState } from './store.ts';

const idsOf = ({ nodes }: VisibleGraph): string[] => nodes.map(({ id }) => id);

/** The visible nodes that stand for an id: the node or collapsed group itself, or the members of an expanded group. */
const idsShowing = (id: string, { nodes }: VisibleGraph): string[] =>
  nodes.filter((node) => [node, ...node.ancestors].some((each) => each.id === id)).map((node) => node.id);

function viewOptions({ requests: [request], drawing, expandedWithoutFocus }: GraphState): ViewOptions {
  if (request?.kind === 'focus') return request.focus ? { focus: request.focus } : { expanded: expandedWithoutFocus };
  const { focus, expanded } = drawing?.graph ?? {};
  const change = request?.kind === 'tidy' ? undefined : request;
  return { focus, expanded, visibleBefore: drawing && idsOf(drawing.graph), change };
}

/** Draws the sources with the oldest request applied, if there is one. It moves as few of the nodes as it can. */
export async function draw(sources: Source[], state: GraphState): Promise<Drawing> {
  const { requests, drawing: before, viewCentre } = state;
  const [request] = requests;
  const graph = await graphWorker.call('visibleGraph', sources, viewOptions(state));
  const ids = idsOf(graph);
  const nodeRequest = request && 'id' in request ? request : undefined;
  const marked = nodeRequest ? idsShowing(nodeRequest.id, graph) : [];
  const shared = { sources, graph, marked, resetsView: false, target: marked[0] };

  const isSameFocus = graph.focus?.on === before?.graph.focus?.on;
  const keepsView = before && isSameFocus && (!request || nodeRequest) && ids.some((id) => before.layout.boxes.has(id));
  if (!keepsView) {
    const target = [marked[0], graph.focus?.on, before?.graph.focus?.on].find((id) => id && ids.includes(id));
    return { ...shared, layout: await layOut(graph), resetsView: true, target };
  }

  const isRegrouped = nodeRequest && ids.join() !== idsOf(before.graph).join();
  const patched = isRegrouped ? undefined : patchLayout(before.layout, graph);
  if (patched) return { ...shared, layout: patched };

  // The new layout is shifted so that what the user was looking at stays put: the middle of the view, or the group.
  const unaligned = await layOut(graph, before.layout);
  if (!nodeRequest || nodeRequest.kind === 'reveal') {
    const anchor = [nearestTo(viewCentre, ids, before.layout) ?? ''];
    return { ...shared, layout: alignLayout(unaligned, anchor, before.layout, anchor) };
  }
  const layout = alignLayout(unaligned, marked, before.layout, idsShowing(nodeRequest.id, before.graph));
  return { ...shared, layout, target: nearestTo(centreOf(boundsOf(boxesOf(marked, layout))), marked, layout) };
}
