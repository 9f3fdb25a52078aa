// Shares the boxes out among the columns that the window has room for. A layered layout would give each step of a chain a
// column of its own, and so outgrow any window. Here a chain may also run down a column.
import { groupBy } from '../../../../src/util/collections.ts';
import type { Capacity } from '../model/levels.ts';
import { flowOf } from '../model/rule-graph.ts';
import { isInput, type VisibleGraph, type VisibleNode } from '../model/visible-graph.ts';
import { heightOf, isCut } from './box-size.ts';
import type { Size } from './geometry.ts';

const MIN_WIDTH = 122;
const MAX_WIDTH = 250;
const MIN_GAP = 30;
const MAX_GAP = 100;
export const MIN_SPACING = 7;
/** Between the frame of the open group and its members. */
export const FRAME_PADDING = 6;
/** The room for each box when there are as many as a reader can take in. It gives 22 in a window of 1280 by 720. */
const AREA_PER_BOX = 14_500;

export interface Columns {
  /** The members of the open group, or of the overview. */
  inner: VisibleNode[][];
  before: VisibleNode[];
  after: VisibleNode[];
  width: number;
  gap: number;
  /** How tall a column may be. */
  height: number;
  heights: Map<VisibleNode, number>;
  /** How many columns the longest chain would like. */
  depth: number;
}

export const stackHeight = (nodes: VisibleNode[], heights: Columns['heights']): number =>
  nodes.reduce((sum, node) => sum + (heights.get(node) ?? 0) + MIN_SPACING, -MIN_SPACING);

/** The nodes by how many steps they are from the end, the last first. */
function layersOf(graph: VisibleGraph): VisibleNode[][] {
  const nodes = graph.nodes.filter(({ outside }) => !outside);
  const { inOrder, targetsOf } = flowOf({ nodes, edges: graph.edges });
  const steps = new Map<VisibleNode, number>();
  for (const node of inOrder.toReversed())
    steps.set(node, Math.max(0, ...targetsOf(node.id).map((target) => (steps.get(target) ?? -1) + 1)));
  // An input that nothing reads is no last step.
  const first = Math.max(...steps.values());
  for (const node of nodes) if (isInput(node) && steps.get(node) === 0) steps.set(node, first);
  return [...groupBy(nodes, (node) => steps.get(node) ?? 0)].sort(([a], [b]) => a - b).map(([, layer]) => layer);
}

/** Fills columns from the right, and starts another for each of the `parts`. */
function filled(parts: VisibleNode[][], heights: Columns['heights'], height: number): VisibleNode[][] {
  const columns: VisibleNode[][] = [];
  for (const part of parts) {
    columns.unshift([]);
    for (const node of part) {
      const [column = []] = columns;
      if (column.length > 0 && stackHeight([node, ...column], heights) > height) columns.unshift([node]);
      else column.unshift(node);
    }
  }
  return columns;
}

function inColumns(graph: VisibleGraph, layers: VisibleNode[][], width: number, gap: number) {
  const on = (side: string) => graph.nodes.filter(({ outside }) => outside?.side === side);
  const heights = new Map(graph.nodes.map((node) => [node, heightOf(node, width)]));
  return { before: on('before'), after: on('after'), width, gap, heights, depth: layers.length };
}

/** A column for each step, as large as that turns out. */
export function unbounded(graph: VisibleGraph): Columns {
  const layers = layersOf(graph);
  const columns = inColumns(graph, layers, 180, 60);
  const height = Math.max(
    ...[...layers, columns.before, columns.after].map((nodes) => stackHeight(nodes, columns.heights)),
  );
  return { ...columns, inner: layers.toReversed(), height: height * 1.3 };
}

const innerHeight = ({ height }: Size): number => height - 2 * FRAME_PADDING;

/** The best way to fit the boxes into the room, if there is any. */
export function fitted(graph: VisibleGraph, room: Size): Columns | undefined {
  const layers = layersOf(graph);
  const sides = new Set(graph.nodes.flatMap(({ outside }) => outside?.side ?? [])).size;
  const height = sides > 0 ? innerHeight(room) : room.height;
  const across = room.width - (sides > 0 ? FRAME_PADDING : 0);
  const ways: (Columns & { cost: number })[] = [];
  for (let count = sides + 1; count * (MIN_WIDTH + MIN_GAP) <= across + MIN_GAP; count++) {
    const gap = Math.floor(Math.min(MAX_GAP, Math.max(MIN_GAP, across / count ** 2)));
    const width = Math.floor(Math.min(MAX_WIDTH, (across + gap) / count - gap));
    const columns = inColumns(graph, layers, width, gap);
    const { heights, before, after } = columns;
    if ([before, after].some((nodes) => stackHeight(nodes, heights) > height)) continue;
    const free = count - sides;
    const lastFirst = layers.map((layer) => layer.toReversed());
    const byStep = groupBy(lastFirst, (layer) => Math.floor((lastFirst.indexOf(layer) * free) / layers.length));
    const inner = [[...byStep.values()].map((part) => part.flat()), [lastFirst.flat()]]
      .map((parts) => filled(parts, heights, height))
      .find(({ length }) => length <= free);
    if (!inner) continue;
    while (inner.length < Math.min(free, layers.length)) inner.unshift([]);
    const fill = stackHeight(layers.flat(), heights) / (free * height);
    const cuts = graph.nodes.filter((node) => isCut(node, width)).length;
    const cost = 10 * cuts + Math.max(0, layers.length - free) + 10 * Math.max(0, fill - 0.7) + (width < 140 ? 1.2 : 0);
    ways.push({
      ...columns,
      inner,
      height,
      cost: cost + (filled(lastFirst, heights, height).length > free ? 0.5 : 0) + count / 100,
    });
  }
  return ways.sort((a, b) => a.cost - b.cost)[0];
}

export function capacityOf(room: Size): Capacity {
  const comfortable = (room.width * room.height) / AREA_PER_BOX;
  return {
    boxes: comfortable * 1.3,
    fitOf(graph) {
      const columns = fitted(graph, room);
      if (!columns) return 'no';
      const { inner, heights, height, depth } = columns;
      const fill = stackHeight(inner.flat(), heights) / (inner.length * height);
      const isLayered = inner.length >= depth;
      const isEasy = isLayered ? fill <= 0.9 : fill <= 0.7 && depth <= 3 * inner.length;
      return isEasy && graph.nodes.length <= comfortable && graph.edges.length <= 2 * comfortable ? 'easy' : 'tight';
    },
    fitsInColumn: (nodes) =>
      stackHeight(nodes, new Map(nodes.map((node) => [node, heightOf(node, 140)]))) <= innerHeight(room),
  };
}
