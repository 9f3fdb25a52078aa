import { flowOf } from '../model/rule-graph.ts';
import type { VisibleGraph, VisibleNode } from '../model/visible-graph.ts';
import { type Columns, FRAME_PADDING, fitted, MIN_SPACING, stackHeight, unbounded } from './columns.ts';
import { routesOf } from './edge-paths.ts';
import { type Box, boundsOf, centreOf, type GraphLayout, type Size } from './geometry.ts';
import { untangled } from './untangle.ts';

const MAX_SPACING = 20;
const PASSES = 12;

/** Moves a column's boxes as near to where they are wanted as they can be, in their order and within the height. */
function stack(boxes: Box[], wantedY: (box: Box) => number, spacing: number, height: number): void {
  /** Boxes that touch move as one. `sum` adds up where each of them wants the top of the first to be. */
  const runs: { boxes: Box[]; sum: number; size: number }[] = [];
  const total = boxes.reduce((sum, box) => sum + box.height + spacing, -spacing);
  for (const box of boxes) {
    let run = { boxes: [box], sum: wantedY(box), size: box.height + spacing };
    for (let last = runs.at(-1); last; last = runs.at(-1)) {
      if (last.sum / last.boxes.length + last.size <= run.sum / run.boxes.length) break;
      runs.pop();
      const sum = last.sum + run.sum - last.size * run.boxes.length;
      run = { boxes: [...last.boxes, ...run.boxes], sum, size: last.size + run.size };
    }
    runs.push(run);
  }
  let above = 0;
  for (const run of runs) {
    const shift = Math.max(0, Math.min(height - total, run.sum / run.boxes.length - above));
    for (const box of run.boxes) {
      box.y = Math.round(above + shift);
      above += box.height + spacing;
    }
  }
}

/** Puts each box level with what it is joined to. With `reorders`, it may pass others in its column to get there. */
function placed(graph: VisibleGraph, order: VisibleNode[][], columns: Columns, reorders: boolean): Map<string, Box> {
  const { width, gap, height, heights } = columns;
  const { sourcesOf, targetsOf } = flowOf({ ...graph, edges: graph.edges.filter(({ isImplied }) => !isImplied) });
  const boxes = new Map<string, Box>();
  const neighbours = new Map<Box, string[]>();
  const stacks = order
    .filter(({ length }) => length > 0)
    .map((nodes, at) => {
      const spare = (height - stackHeight(nodes, heights)) / Math.max(1, nodes.length - 1);
      const members = nodes.map((node) => {
        const box = { x: at * (width + gap), y: 0, width, height: heights.get(node) ?? 0 };
        boxes.set(node.id, box);
        neighbours.set(
          box,
          [...sourcesOf(node.id), ...targetsOf(node.id)].map(({ id }) => id),
        );
        return box;
      });
      const spacing = Math.floor(Math.min(MAX_SPACING, MIN_SPACING + spare));
      stack(members, (box) => (height - box.height) / 2, spacing, height);
      return { members, spacing };
    });
  const wantedY = (box: Box) => {
    const others = (neighbours.get(box) ?? []).flatMap((id) => boxes.get(id) ?? []).filter(({ x }) => x !== box.x);
    return others.length === 0
      ? box.y
      : others.reduce((sum, other) => sum + centreOf(other).y, 0) / others.length - box.height / 2;
  };
  for (let pass = 0; pass < PASSES; pass++) {
    for (const { members, spacing } of pass % 2 ? stacks : stacks.toReversed()) {
      if (reorders) members.sort((a, b) => wantedY(a) - wantedY(b));
      stack(members, wantedY, spacing, height);
    }
  }
  return boxes;
}

/** Adds the lines and the frame to boxes that have their places. */
export function layoutWith(graph: VisibleGraph, boxes: Map<string, Box>): GraphLayout {
  const members = graph.nodes.flatMap(({ id, outside }) => (!outside && boxes.get(id)) || []);
  const { x, y, width, height } = boundsOf(members);
  const frame = {
    x: x - FRAME_PADDING,
    y: y - FRAME_PADDING,
    width: width + 2 * FRAME_PADDING,
    height: height + 2 * FRAME_PADDING,
  };
  return { boxes, routes: routesOf(graph.edges, boxes), frame: members.length < boxes.size ? frame : undefined };
}

/** Lays a graph out from left to right, within the room if one is given and the graph fits it. */
export function layOut(graph: VisibleGraph, room: Size | undefined): GraphLayout {
  const inRoom = room && fitted(graph, room);
  const columns = inRoom ?? unbounded(graph);
  const order = inRoom ? untangled(graph, inRoom) : [columns.before, ...columns.inner, columns.after];
  return layoutWith(graph, placed(graph, order, columns, !inRoom));
}
