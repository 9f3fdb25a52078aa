import { type GraphEdge, isFlowEdge, isPriorityEdge } from '../model/rule-graph.ts';
import {
  type Box,
  bottomOf,
  boxesOf,
  centreOf,
  columnsOf,
  type GraphLayout,
  minBy,
  type Point,
  rightOf,
} from './geometry.ts';

/** How far a line stays from a box that it passes, and from a line that has another source. */
const CLEARANCE = 3;

/** Leads each edge through a gap in every column between its ends. Edges from one box share their way. */
export function routesOf(edges: readonly GraphEdge[], boxes: GraphLayout['boxes']): GraphLayout['routes'] {
  const columns = columnsOf(boxes.values()).map((members) => {
    const gaps = [undefined, ...members].map((above, at) => {
      const below = members[at];
      return { top: above ? bottomOf(above) + CLEARANCE : -Infinity, bottom: below ? below.y - CLEARANCE : Infinity };
    });
    return { box: members[0] as Box, gaps, lanes: new Map<number, string>() };
  });
  const routes: GraphLayout['routes'] = new Map();
  for (const edge of edges.filter(isFlowEdge)) {
    const [from, to] = [boxes.get(edge.from), boxes.get(edge.to)];
    if (!from || !to || from.x === to.x) continue;
    const isForward = from.x < to.x;
    const [left, right] = isForward ? [from, to] : [to, from];
    // A line that runs backwards keeps off the middle, where those that run forwards meet the box.
    const offset = isForward ? 0 : 10;
    const points = [{ x: rightOf(left), y: centreOf(left).y + offset }];
    const end = { x: right.x, y: centreOf(right).y + offset };
    for (const { box, gaps, lanes } of columns.filter(({ box }) => box.x > left.x && box.x < right.x)) {
      const last = points.at(-1) as Point;
      const wanted = last.y + ((end.y - last.y) * (centreOf(box).x - last.x)) / (end.x - last.x) / 2;
      const choices = gaps.flatMap(({ top, bottom }) => {
        const nearest = Math.round(Math.max(top, Math.min(bottom, wanted)));
        return [0, 1, -1, 2, -2].map((lane) => nearest + lane * CLEARANCE).filter((y) => y >= top && y <= bottom);
      });
      const isTaken = (y: number) =>
        [...lanes].some(([lane, by]) => by !== edge.from && Math.abs(lane - y) < CLEARANCE);
      const shared = [...lanes].flatMap(([lane, by]) => (by === edge.from ? lane : []));
      const y =
        minBy(
          [...shared, ...choices],
          (y) => Math.abs(y - wanted) + (shared.includes(y) ? -30 : isTaken(y) ? 50 : 0),
        ) ?? wanted;
      lanes.set(y, edge.from);
      points.push({ x: box.x, y }, { x: rightOf(box), y });
    }
    points.push(end);
    routes.set(edge.id, isForward ? points : points.reverse());
  }
  return routes;
}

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

/** A curve out to the right, from one box to another that is above or below it. */
function sidePath(from: Box, to: Box): string {
  const [start, end] = [from.y + from.height / 4, to.y + to.height / 4];
  const reach = Math.max(rightOf(from), rightOf(to)) + Math.min(24, 16 + Math.abs(start - end) / 12);
  return `M${rightOf(from)},${start}C${reach},${start} ${reach},${end} ${rightOf(to) + 1},${end}`;
}

/** A curve from a node's right side back to itself. */
function loopPath(box: Box): string {
  const [x, top] = [rightOf(box), box.y];
  return `M${x},${top + 6}C${x + 26},${top - 4} ${x + 26},${top + 30} ${x + 1},${top + 21}`;
}

/** A straight line to the next box up or down the column, if nothing is between them. */
function uprightPath(from: Box, to: Box, { boxes }: GraphLayout): string | undefined {
  const [start, end, shift] = from.y < to.y ? [bottomOf(from), to.y, 0] : [from.y, bottomOf(to), 14];
  const isBetween = ({ x, y }: Box) => x === from.x && (y - from.y) * (y - to.y) < 0;
  return [...boxes.values()].some(isBetween) ? undefined : `M${centreOf(from).x + shift},${start}V${end}`;
}

/** The SVG path of an edge. Only an edge that does not run from left to right has an arrowhead. */
export function pathOf(edge: GraphEdge, layout: GraphLayout): { path: string; hasArrow: boolean } {
  const [from, to] = boxesOf([edge.from, edge.to], layout) as [Box, Box];
  const route = layout.routes.get(edge.id);
  if (route) return { path: smoothPath(route), hasArrow: from.x > to.x };
  if (edge.from === edge.to) return { path: loopPath(from), hasArrow: true };
  return { path: (!isPriorityEdge(edge) && uprightPath(from, to, layout)) || sidePath(from, to), hasArrow: true };
}
