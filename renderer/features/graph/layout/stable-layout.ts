// Keeps nodes where they are while the rules are edited. ELK can keep their order, but not their positions.
import { type GraphEdge, type GraphNode, isFlowEdge, type RuleGraph } from '../model/rule-graph.ts';
import type { Box, GraphLayout, Point } from './geometry.ts';
import { bottomOf, boundsOf, boxesOf, centreOf, columnsOf, isInColumn, minBy, rightOf, sizeOf } from './geometry.ts';

const SPACING = 8;
/** After a larger change, a new layout reads better than a patched one. */
const MAX_CHANGED_NODES = 12;

/** The y nearest to `wanted` at which a box of this height overlaps no obstacle. */
function nearestFreeY(wanted: number, height: number, obstacles: Box[], spacing: number): number {
  const candidates = [wanted, ...obstacles.flatMap((box) => [bottomOf(box) + spacing, box.y - spacing - height])];
  const clears = (y: number, box: Box) => y > bottomOf(box) + spacing - 0.5 || y + height < box.y - spacing + 0.5;
  const free = candidates.filter((y) => obstacles.every((box) => clears(y, box)));
  return minBy(free, (y) => Math.abs(y - wanted)) ?? wanted;
}

const boxesIn = (column: Box, { boxes }: GraphLayout): Box[] =>
  [...boxes.values()].filter((box) => isInColumn(column, box));

/** The places where edges cross a column, as boxes without height. */
function edgesAcross(column: Box, { routes }: GraphLayout): Box[] {
  const middle = centreOf(column).x;
  return [...routes.values()].flatMap((points) => {
    const at = points.findIndex(({ x }) => x > middle);
    const [from, to] = [points[at - 1], points[at]];
    return from && to ? { ...column, y: (from.y + to.y) / 2, height: 0 } : [];
  });
}

/** A free box for a new node, to the right of its sources and to the left of its targets, if there is one. */
function findBox(node: GraphNode, edges: GraphEdge[], layout: GraphLayout, vacated: Box[]): Box | undefined {
  const size = sizeOf(node, layout.widths);
  const sources = edges.flatMap(({ from, to }) => (to === node.id && layout.boxes.get(from)) || []);
  const targets = edges.flatMap(({ from, to }) => (from === node.id && layout.boxes.get(to)) || []);
  const isBetween = (column: Box) =>
    sources.every((box) => rightOf(box) < column.x) && targets.every((box) => box.x > rightOf(column));

  // A renamed node has a new id, so it is treated as new. It takes the box that its old id left empty.
  const isEmpty = (box: Box) => nearestFreeY(box.y, box.height, boxesIn(box, layout), 0) === box.y;
  const reused = vacated.find(
    (box) => box.width === size.width && box.height >= size.height && isBetween(box) && isEmpty(box),
  );
  if (reused) return reused;

  const columns = columnsOf([...layout.boxes.values(), ...vacated]);
  const all = boundsOf(columns);
  const newColumn = { ...size, x: rightOf(all) + layout.widths.gap, y: 0 };
  const fitting = [...columns, newColumn].filter((column) => column.width >= size.width && isBetween(column));
  const column = sources.length === 0 && targets.length > 0 && node.kind !== 'input' ? fitting.at(-1) : fitting[0];
  if (!column) return undefined;
  const neighbours = targets.length > 0 ? targets : sources;
  const wanted = neighbours.length > 0 ? centreOf(boundsOf(neighbours)).y - size.height / 2 : bottomOf(all);
  const obstacles = [...boxesIn(column, layout), ...edgesAcross(column, layout)];
  return { ...size, x: column.x, y: nearestFreeY(wanted, size.height, obstacles, SPACING) };
}

/** The points of an edge that passes through a gap in each column between its ends. */
function routeBetween(from: Box, to: Box, layout: GraphLayout): Point[] {
  const start = { x: rightOf(from), y: centreOf(from).y };
  const end = { x: to.x, y: centreOf(to).y };
  const between = columnsOf(layout.boxes.values()).filter((column) => column.x > start.x && rightOf(column) < end.x);
  const bends = between.flatMap((column) => {
    const straight = start.y + ((end.y - start.y) * (centreOf(column).x - start.x)) / (end.x - start.x);
    const y = nearestFreeY(straight, 0, boxesIn(column, layout), SPACING / 2);
    return [column.x, rightOf(column)].map((x) => ({ x, y }));
  });
  return [start, ...bends, end];
}

/** Fits the new nodes and edges into the old layout without moving anything. Gives undefined if they do not fit. */
export function patchLayout(before: GraphLayout, graph: RuleGraph): GraphLayout | undefined {
  const edges = graph.edges.filter(isFlowEdge);
  const ids = new Set([...graph.nodes, ...edges].map(({ id }) => id));
  const boxes = new Map([...before.boxes].filter(([id]) => ids.has(id)));
  const routes = new Map([...before.routes].filter(([id]) => ids.has(id)));
  const vacated = [...before.boxes].flatMap(([id, box]) => (ids.has(id) ? [] : box));
  const layout = { widths: before.widths, boxes, routes };

  const unplaced = new Set(graph.nodes.filter(({ id }) => !boxes.has(id)));
  if (boxes.size === 0 || Math.max(unplaced.size, vacated.length) > MAX_CHANGED_NODES) return undefined;
  const hasGrown = (node: GraphNode) => sizeOf(node, before.widths).height > (boxes.get(node.id)?.height ?? Infinity);
  if (graph.nodes.some(hasGrown)) return undefined;

  // A node's sources are placed before it.
  const unplacedSources = ({ id }: GraphNode) => edges.filter(({ from, to }) => to === id && !boxes.has(from)).length;
  while (unplaced.size > 0) {
    const node = minBy(unplaced, unplacedSources) as GraphNode;
    const box = findBox(node, edges, layout, vacated);
    if (!box) return undefined;
    boxes.set(node.id, box);
    unplaced.delete(node);
  }
  for (const { id, from, to } of edges.filter((edge) => !routes.has(edge.id))) {
    const [start, end] = boxesOf([from, to], layout) as [Box, Box];
    if (rightOf(start) >= end.x) return undefined;
    routes.set(id, routeBetween(start, end, layout));
  }
  return layout;
}

/** Shifts a new layout so that the nodes `idsAfter` are centred where the nodes `idsBefore` were. */
export function alignLayout(
  after: GraphLayout,
  idsAfter: string[],
  before: GraphLayout,
  idsBefore: string[],
): GraphLayout {
  const [these, those] = [boxesOf(idsAfter, after), boxesOf(idsBefore, before)];
  if (these.length === 0 || those.length === 0) return after;
  const [from, to] = [centreOf(boundsOf(these)), centreOf(boundsOf(those))];
  const shift = <At extends Point>(at: At): At => ({ ...at, x: at.x + to.x - from.x, y: at.y + to.y - from.y });
  return {
    widths: after.widths,
    boxes: new Map([...after.boxes].map(([id, box]) => [id, shift(box)])),
    routes: new Map([...after.routes].map(([id, points]) => [id, points.map(shift)])),
  };
}
