import { type GraphEdge, isPriorityEdge } from '../model/rule-graph.ts';
import type { Box, Layout, Point } from './geometry.ts';

/** A line through the points that leaves and reaches each one level, so it reads from left to right. */
function smoothPath(points: readonly Point[]): string {
  return points
    .map(({ x, y }, at) => {
      const previous = points[at - 1];
      if (!previous) return `M${x},${y}`;
      const middle = (previous.x + x) / 2;
      return `C${middle},${previous.y} ${middle},${y} ${x},${y}`;
    })
    .join('');
}

/** A bow from one rule to another that stands above or below it. */
function bowPath(from: Box, to: Box): string {
  const [start, end] = [from, to].map(({ x, y, width, height }) => ({ x: x + width, y: y + height / 4 })) as [
    Point,
    Point,
  ];
  const reach = Math.max(start.x, end.x) + Math.min(44, 18 + Math.abs(start.y - end.y) / 8);
  return `M${start.x},${start.y}C${reach},${start.y} ${reach},${end.y} ${end.x + 1},${end.y}`;
}

/** In a ring one line runs back. It arches over the top: drawn like the others, it would read the wrong way. */
function archPath(from: Box, to: Box): string {
  const [start, end] = [from.x + from.width / 2, to.x + to.width / 2];
  const top = Math.min(from.y, to.y) - 48;
  return `M${start},${from.y}C${start},${top} ${end},${top} ${end},${to.y - 1}`;
}

export function pathOf(edge: GraphEdge, { boxes, routes }: Layout): { path: string; hasArrow: boolean } {
  const ends = [boxes.get(edge.from), boxes.get(edge.to)] as [Box, Box];
  const bend = isPriorityEdge(edge) ? bowPath : ends[0].x > ends[1].x ? archPath : undefined;
  return { path: bend ? bend(...ends) : smoothPath(routes.get(edge.id) ?? []), hasArrow: bend !== undefined };
}
