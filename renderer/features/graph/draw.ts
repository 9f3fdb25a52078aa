import type { Source } from '../../../src/language/syntax/diagnostic.ts';
import { askForScene } from './graph-client.ts';
import { layOut } from './layout/elk-layout.ts';
import { boundsOf, centreOf, type Point } from './layout/geometry.ts';
import { aligned, nearestTo, patched } from './layout/stable-layout.ts';
import type { Folds } from './model/group-tree.ts';
import type { Scene, Wish } from './model/visible-graph.ts';
import type { Drawing, Request } from './store.ts';

interface Task {
  sources: Source[];
  /** None when only the rules have changed. */
  request: Request | undefined;
  before: Drawing | undefined;
  middle: Point;
  /** How the whole graph was left, for when a focus ends. */
  wholeFolds: Folds | undefined;
}

const idsOf = ({ nodes }: Scene): string[] => nodes.map(({ id }) => id);

/** The group itself if it is collapsed, and otherwise what came out of it. */
const drawnFor = (group: string, { nodes }: Scene): string[] =>
  nodes.filter(({ id, within }) => id === group || within.some((outer) => outer.id === group)).map(({ id }) => id);

function wishFor({ request, before, wholeFolds }: Task): Wish {
  if (request?.kind === 'focus') return request.focus ? { focus: request.focus } : { folds: wholeFolds };
  const { focus, folds } = before?.scene ?? {};
  return { focus, folds, drawn: before && idsOf(before.scene), change: request?.kind === 'tidy' ? undefined : request };
}

/** The next drawing, which moves as little of the one before as it can. */
export async function draw(task: Task): Promise<Drawing> {
  const { sources, request, before, middle } = task;
  const scene = await askForScene(sources, wishFor(task));
  const asked = request && 'id' in request ? request : undefined;
  const marked = asked ? drawnFor(asked.id, scene) : [];
  const shared = { sources, scene, marked, isFresh: false, target: marked[0] };

  const isSameSubject = scene.focus?.on === before?.scene.focus?.on;
  const staysPut =
    before && isSameSubject && (!request || asked) && idsOf(scene).some((id) => before.layout.boxes.has(id));
  if (!staysPut) {
    const subject = [marked[0], scene.focus?.on, before?.scene.focus?.on].find((id) => id && idsOf(scene).includes(id));
    return { ...shared, layout: await layOut(scene), isFresh: true, target: subject };
  }

  const isReshaped = asked && idsOf(scene).join() !== idsOf(before.scene).join();
  const kept = isReshaped ? undefined : patched(before.layout, scene);
  if (kept) return { ...shared, layout: kept };

  const fresh = await layOut(scene, before.layout);
  if (!asked || asked.kind === 'reveal') {
    const anchor = [nearestTo(middle, idsOf(scene), before.layout) ?? ''];
    return { ...shared, layout: aligned(fresh, anchor, before.layout, anchor) };
  }
  const layout = aligned(fresh, marked, before.layout, drawnFor(asked.id, before.scene));
  const spot = centreOf(boundsOf(marked.flatMap((id) => layout.boxes.get(id) ?? [])));
  return { ...shared, layout, target: nearestTo(spot, marked, layout) };
}
