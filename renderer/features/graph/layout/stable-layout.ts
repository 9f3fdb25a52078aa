import { type GraphEdge, type GraphNode, isPriorityEdge, type RuleGraph } from '../model/rule-graph.ts';
import {
  type Box,
  bottomOf,
  boundsOf,
  centreOf,
  columnsOf,
  distance,
  isInColumn,
  type Layout,
  minBy,
  type Point,
  rightOf,
  sizeOf,
} from './geometry.ts';

const SPACING = 8;
/** After a larger change, a drawing made afresh reads better than a patched one. */
const MOST_NEW_PARTS = 12;

const boxesOf = (ids: string[], boxes: Layout['boxes']): Box[] => ids.flatMap((id) => boxes.get(id) ?? []);

/** The top nearest to `wanted` at which something of this height clears everything in the way. */
function freeTop(wanted: number, height: number, taken: Box[], spacing: number): number {
  const tops = [wanted, ...taken.flatMap((box) => [bottomOf(box) + spacing, box.y - spacing - height])];
  const clears = (top: number, box: Box) => top > bottomOf(box) + spacing - 0.5 || top + height < box.y - spacing + 0.5;
  const free = tops.filter((top) => taken.every((box) => clears(top, box)));
  return minBy(free, (top) => Math.abs(top - wanted)) ?? wanted;
}

/** The stretches of line that cross a column, as boxes without height. */
function linesAcross(column: Box, routes: Layout['routes']): Box[] {
  const middle = centreOf(column).x;
  return [...routes.values()].flatMap((points) => {
    const at = points.findIndex(({ x }) => x > middle);
    const [from, to] = [points[at - 1], points[at]];
    return from && to ? { ...column, y: (from.y + to.y) / 2, height: 0 } : [];
  });
}

function placeFor(node: GraphNode, lines: GraphEdge[], layout: Layout, vacated: Box[]): Box | undefined {
  const { boxes, routes, widths } = layout;
  const size = sizeOf(node, widths);
  const behind = boxesOf(
    lines.flatMap(({ from, to }) => (to === node.id ? from : [])),
    boxes,
  );
  const ahead = boxesOf(
    lines.flatMap(({ from, to }) => (from === node.id ? to : [])),
    boxes,
  );
  const isInLine = (strip: Box) =>
    behind.every((box) => rightOf(box) < strip.x) && ahead.every((box) => box.x > rightOf(strip));
  const takenIn = (strip: Box) => [...boxes.values()].filter((box) => isInColumn(strip, box));

  // A part that is renamed comes as a new one, and takes the place that the old one left.
  const left = vacated.find(
    (box) =>
      box.width === size.width &&
      box.height >= size.height &&
      isInLine(box) &&
      freeTop(box.y, box.height, takenIn(box), 0) === box.y,
  );
  if (left) return left;

  const columns = columnsOf([...boxes.values(), ...vacated]);
  const all = boundsOf(columns);
  const beyond = { ...size, x: rightOf(all) + widths.gap, y: 0 };
  const fitting = [...columns, beyond].filter((strip) => strip.width >= size.width && isInLine(strip));
  const column = behind.length === 0 && ahead.length > 0 && node.kind !== 'input' ? fitting.at(-1) : fitting[0];
  if (!column) return undefined;
  const neighbours = ahead.length > 0 ? ahead : behind;
  const wanted = neighbours.length > 0 ? centreOf(boundsOf(neighbours)).y - size.height / 2 : bottomOf(all);
  const taken = [...takenIn(column), ...linesAcross(column, routes)];
  return { ...size, x: column.x, y: freeTop(wanted, size.height, taken, SPACING) };
}

/** From one part to another, through the gaps of the columns between. */
function routeBetween(from: Box, to: Box, boxes: Box[]): Point[] {
  const [start, end] = [
    { x: rightOf(from), y: centreOf(from).y },
    { x: to.x, y: centreOf(to).y },
  ];
  const between = columnsOf(boxes).filter((column) => column.x > start.x && rightOf(column) < end.x);
  const bends = between.flatMap((column) => {
    const straight = start.y + ((end.y - start.y) * (centreOf(column).x - start.x)) / (end.x - start.x);
    const y = freeTop(
      straight,
      0,
      boxes.filter((box) => isInColumn(column, box)),
      SPACING / 2,
    );
    return [
      { x: column.x, y },
      { x: rightOf(column), y },
    ];
  });
  return [start, ...bends, end];
}

/** The old layout with the new parts and lines fitted in and nothing moved, if the new shape allows that. */
export function patchLayout(before: Layout, { nodes, edges }: RuleGraph): Layout | undefined {
  const lines = edges.filter((edge) => !isPriorityEdge(edge));
  const [nodeIds, lineIds] = [new Set(nodes.map(({ id }) => id)), new Set(lines.map(({ id }) => id))];
  const boxes = new Map([...before.boxes].filter(([id]) => nodeIds.has(id)));
  const routes = new Map([...before.routes].filter(([id]) => lineIds.has(id)));
  const vacated = [...before.boxes].flatMap(([id, box]) => (nodeIds.has(id) ? [] : box));
  const layout = { widths: before.widths, boxes, routes };

  const added = nodes.filter(({ id }) => !boxes.has(id));
  const hasOutgrown = (node: GraphNode) =>
    sizeOf(node, before.widths).height > (boxes.get(node.id)?.height ?? Infinity);
  if (boxes.size === 0 || Math.max(added.length, vacated.length) > MOST_NEW_PARTS || nodes.some(hasOutgrown)) return;

  while (added.length > 0) {
    // What feeds a part is placed before it.
    const unplacedBehind = ({ id }: GraphNode) => lines.filter(({ from, to }) => to === id && !boxes.has(from)).length;
    const node = minBy(added, unplacedBehind) as GraphNode;
    added.splice(added.indexOf(node), 1);
    const box = placeFor(node, lines, layout, vacated);
    if (!box) return undefined;
    boxes.set(node.id, box);
  }
  for (const { id, from, to } of lines.filter((line) => !routes.has(line.id))) {
    const [start, end] = boxesOf([from, to], boxes) as [Box, Box];
    if (rightOf(start) >= end.x) return undefined;
    routes.set(id, routeBetween(start, end, [...boxes.values()]));
  }
  return layout;
}

/** Slides a new layout so that the parts `now` stand where the parts `were` stood. */
export function alignLayout(after: Layout, now: string[], before: Layout, were: string[]): Layout {
  const [these, those] = [boxesOf(now, after.boxes), boxesOf(were, before.boxes)];
  if (these.length === 0 || those.length === 0) return after;
  const [from, to] = [centreOf(boundsOf(these)), centreOf(boundsOf(those))];
  const slide = <At extends Point>(at: At): At => ({ ...at, x: at.x + to.x - from.x, y: at.y + to.y - from.y });
  return {
    widths: after.widths,
    boxes: new Map([...after.boxes].map(([id, box]) => [id, slide(box)])),
    routes: new Map([...after.routes].map(([id, points]) => [id, points.map(slide)])),
  };
}

/** Of these parts, the one that stands nearest to a point. */
export function nearestTo(point: Point, ids: Iterable<string>, { boxes }: Layout): string | undefined {
  const drawn = [...ids].filter((id) => boxes.has(id));
  return minBy(drawn, (id) => distance(centreOf(boxes.get(id) as Box), point));
}
