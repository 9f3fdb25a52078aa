import { type GraphEdge, isPriorityEdge } from '../model/rule-graph.ts';
import { type Box, boxesOf, centreOf, type GraphLayout, type Point, rightOf } from './geometry.ts';

/** A curve that is horizontal at each of the points, so that it reads from left to right. */
function smoothPath(points: readonly Point[]): string {
  const segments = points.map(({ x, y }, at) => {
    const previous = points[at - 1];
    if (!previous) return `M${x},${y}`;
    const middle = (previous.x + x) / 2;
    return `C${middle},${previous.y} ${middle},${y} ${x},${y}`;
  });
  return segments.join('');
}

/** A curve out to the right, from one rule to another that is above or below it. */
function sidePath(from: Box, to: Box): string {
  const [start, end] = [from.y + from.height / 4, to.y + to.height / 4];
  const reach = Math.max(rightOf(from), rightOf(to)) + Math.min(44, 18 + Math.abs(start - end) / 8);
  return `M${rightOf(from)},${start}C${reach},${start} ${reach},${end} ${rightOf(to) + 1},${end}`;
}

/** A curve from a node's right side back to itself. */
function loopPath(box: Box): string {
  const [x, top] = [rightOf(box), box.y];
  return `M${x},${top + 6}C${x + 30},${top - 4} ${x + 30},${top + 30} ${x + 1},${top + 21}`;
}

/** In a cycle, one edge runs from right to left. It arches over the nodes, so that it is not read the wrong way. */
function backwardPath(from: Box, to: Box): string {
  const [start, end] = [centreOf(from).x, centreOf(to).x];
  const top = Math.min(from.y, to.y) - 48;
  return `M${start},${from.y}C${start},${top} ${end},${top} ${end},${to.y - 1}`;
}

/** The SVG path of an edge. Only an edge that does not run from left to right has an arrowhead. */
export function pathOf(edge: GraphEdge, layout: GraphLayout): { path: string; hasArrow: boolean } {
  const [from, to] = boxesOf([edge.from, edge.to], layout) as [Box, Box];
  if (edge.from === edge.to) return { path: loopPath(from), hasArrow: true };
  if (isPriorityEdge(edge)) return { path: sidePath(from, to), hasArrow: true };
  if (from.x > to.x) return { path: backwardPath(from, to), hasArrow: true };
  return { path: smoothPath(layout.routes.get(edge.id) ?? []), hasArrow: false };
}
