import type { Rect as Box, Dimensions, XYPosition as Point } from '@xyflow/react';
import { type GraphNode, isReadEdge, type RuleGraph } from '../model/rule-graph.ts';
import { bandOf } from '../model/visible-graph.ts';

export type { Box, Point };

// A graph of three columns has room for wide nodes with one-line labels. A longer chain needs narrow ones.
const WIDE = { value: 224, rule: 280, gap: 110 };
const NARROW = { value: 132, rule: 184, gap: 40 };

export interface GraphLayout {
  /** The widths of a value's node, of a rule's node, and of the gap between columns. */
  widths: typeof WIDE;
  boxes: Map<string, Box>;
  routes: Map<string, Point[]>;
}

const AVERAGE_LETTER_WIDTH = 6.9;
const PADDING = 24;
const GROUP_ICON_WIDTH = 20;
/** Room for a status such as "Passed over: 3 of 5 items". */
const MIN_ITEM_WIDTH = 200;
export const BAND_HEIGHT = 17;

export const isInput = ({ kind, groupKind }: GraphNode): boolean => kind === 'input' || groupKind === 'inputs';

export function widthsFor({ nodes, edges }: RuleGraph): GraphLayout['widths'] {
  const inputs = new Set(nodes.filter(isInput).map(({ id }) => id));
  return edges.every((edge) => !isReadEdge(edge) || inputs.has(edge.from)) ? WIDE : NARROW;
}

/** A node is taller if its label is likely to need two lines. */
export function sizeOf(node: GraphNode, widths: GraphLayout['widths']): Dimensions {
  const { label, name, kind, each } = node;
  const width = Math.max(name === undefined ? widths.rule : widths.value, each ? MIN_ITEM_WIDTH : 0);
  const labelWidth = width - PADDING - (kind === 'group' ? GROUP_ICON_WIDTH : 0);
  return {
    width,
    height: (label.length * AVERAGE_LETTER_WIDTH > labelWidth ? 60 : 44) + (bandOf(node) ? BAND_HEIGHT : 0),
  };
}

export const rightOf = ({ x, width }: Box): number => x + width;
export const bottomOf = ({ y, height }: Box): number => y + height;
export const centreOf = ({ x, y, width, height }: Box): Point => ({ x: x + width / 2, y: y + height / 2 });
export const boxesOf = (ids: string[], { boxes }: GraphLayout): Box[] => ids.flatMap((id) => boxes.get(id) ?? []);

export const encloses = (outer: Box, inner: Box): boolean =>
  inner.x >= outer.x && inner.y >= outer.y && rightOf(inner) <= rightOf(outer) && bottomOf(inner) <= bottomOf(outer);

export function boundsOf(boxes: readonly Box[]): Box {
  const [x, y] = [Math.min(...boxes.map(({ x }) => x)), Math.min(...boxes.map(({ y }) => y))];
  return { x, y, width: Math.max(...boxes.map(rightOf)) - x, height: Math.max(...boxes.map(bottomOf)) - y };
}

/** The bounds of the nodes and the edges. A long edge may run above or below every node. */
export const extentOf = ({ boxes, routes }: GraphLayout): Box =>
  boundsOf([...boxes.values(), ...[...routes.values()].flat().map((point) => ({ ...point, width: 0, height: 0 }))]);

/** The item with the lowest value, or the first of several. */
export const minBy = <Item>(items: Iterable<Item>, value: (item: Item) => number): Item | undefined =>
  [...items].sort((a, b) => value(a) - value(b))[0];

/** Of these nodes, the one whose centre is nearest to a point. */
export function nearestTo(point: Point, ids: Iterable<string>, { boxes }: GraphLayout): string | undefined {
  const distanceTo = ({ x, y }: Point) => Math.hypot(x - point.x, y - point.y);
  const placed = [...ids].filter((id) => boxes.has(id));
  return minBy(placed, (id) => distanceTo(centreOf(boxes.get(id) as Box)));
}

/** The bounds of each column of boxes, from left to right. */
export function columnsOf(boxes: Iterable<Box>): Box[] {
  const columns: Box[] = [];
  for (const box of [...boxes].sort((a, b) => a.x - b.x)) {
    const last = columns.at(-1);
    if (last && box.x < rightOf(last)) columns[columns.length - 1] = boundsOf([last, box]);
    else columns.push(box);
  }
  return columns;
}

export const isInColumn = (column: Box, box: Box): boolean => box.x < rightOf(column) && rightOf(box) > column.x;
