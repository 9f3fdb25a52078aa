// Keeps boxes where they are while the rules or the facts change.
import { flowOf } from '../model/rule-graph.ts';
import type { VisibleGraph } from '../model/visible-graph.ts';
import { heightOf } from './box-size.ts';
import { MIN_SPACING } from './columns.ts';
import {
  type Box,
  bottomOf,
  boundsOf,
  boxesOf,
  centreOf,
  extentOf,
  type GraphLayout,
  minBy,
  nearestFreeY,
  type Size,
} from './geometry.ts';
import { layoutWith } from './lay-out.ts';

/** After a larger change, a new layout reads better than a patched one. */
const MAX_CHANGED_NODES = 4;

/** Fits the new nodes into the old layout without moving anything. Gives undefined if they do not fit. */
export function patchLayout(before: GraphLayout, graph: VisibleGraph, room: Size | undefined): GraphLayout | undefined {
  const { inOrder, sourcesOf, targetsOf } = flowOf(graph);
  const ids = new Set(inOrder.map(({ id }) => id));
  const boxes = new Map([...before.boxes].filter(([id]) => ids.has(id)));
  const vacated = [...before.boxes].flatMap(([id, box]) => (ids.has(id) ? [] : box));
  const added = inOrder.filter(({ id }) => !boxes.has(id));
  const [{ width } = { width: 0 }] = boxes.values();
  if (boxes.size <= added.length || Math.max(added.length, vacated.length) > MAX_CHANGED_NODES) return undefined;
  if (inOrder.some((node) => heightOf(node, width) > (boxes.get(node.id)?.height ?? Infinity))) return undefined;

  const placed = (nodes: { id: string }[]) =>
    boxesOf(
      nodes.map(({ id }) => id),
      { ...before, boxes },
    );
  for (const node of added) {
    const [sources, targets] = [placed(sourcesOf(node.id)), placed(targetsOf(node.id))];
    const height = heightOf(node, width);
    const alike = placed(inOrder.filter(({ outside }) => outside?.side === node.outside?.side));
    const neighbours = [...sources, ...targets];
    const middle = neighbours.length > 0 ? centreOf(boundsOf(neighbours)) : { x: 0, y: bottomOf(extentOf(before)) };
    // A renamed node has a new id. It takes the box that its old id left empty.
    const reusable = vacated.filter((box) => alike.some(({ x }) => x === box.x) || !before.frame);
    const spots = [...reusable, ...alike.map(({ x }) => ({ x, y: middle.y - height / 2 }))]
      .filter(({ x }) => sources.every((box) => box.x < x) && targets.every((box) => box.x > x))
      .map(({ x, y }): Box => {
        const column = [...boxes.values()].filter((box) => box.x === x);
        return { x, y: nearestFreeY(y, height, column, MIN_SPACING), width, height };
      });
    const isVacated = ({ x, y }: Box) => vacated.some((box) => box.x === x && box.y === y);
    const spot = minBy(spots, (box) => (isVacated(box) ? -1 : Math.abs(centreOf(box).x - middle.x)));
    if (!spot) return undefined;
    boxes.set(node.id, spot);
  }
  const layout = layoutWith(graph, boxes);
  const { width: across, height } = extentOf(layout);
  return !room || (across <= room.width && height <= room.height) ? layout : undefined;
}
