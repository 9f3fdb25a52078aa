import type { GraphNode, RuleGraph } from '../model/rule-graph.ts';

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export interface Widths {
  value: number;
  rule: number;
  gap: number;
}

export interface Layout {
  widths: Widths;
  boxes: Map<string, Box>;
  routes: Map<string, Point[]>;
}

/** Going by the average width of a letter, a label that does not fit on one line gets two. */
const LETTER = 6.9;
const PADDING = 24;
const GROUP_ICON = 20;

// Three columns leave width to spare, which buys one-line labels; a longer chain has to be thrifty.
const ROOMY = { value: 224, rule: 280, gap: 110 };
const COMPACT = { value: 132, rule: 184, gap: 40 };

export function widthsFor({ nodes, edges }: RuleGraph): Widths {
  const inputs = new Set(
    nodes.filter(({ kind, groupKind: holds }) => kind === 'input' || holds === 'inputs').map(({ id }) => id),
  );
  return edges.every(({ kind, from }) => kind !== 'reads' || inputs.has(from)) ? ROOMY : COMPACT;
}

export function sizeOf({ label, name, kind }: GraphNode, widths: Widths): Pick<Box, 'width' | 'height'> {
  const width = name === undefined ? widths.rule : widths.value;
  const room = width - PADDING - (kind === 'group' ? GROUP_ICON : 0);
  return { width, height: label.length * LETTER > room ? 60 : 44 };
}

export const rightOf = ({ x, width }: Box): number => x + width;
export const bottomOf = ({ y, height }: Box): number => y + height;
export const centreOf = ({ x, y, width, height }: Box): Point => ({ x: x + width / 2, y: y + height / 2 });
export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

export const encloses = (outer: Box, inner: Box): boolean =>
  inner.x >= outer.x && inner.y >= outer.y && rightOf(inner) <= rightOf(outer) && bottomOf(inner) <= bottomOf(outer);

export function boundsOf(boxes: readonly Box[]): Box {
  const [x, y] = [Math.min(...boxes.map(({ x }) => x)), Math.min(...boxes.map(({ y }) => y))];
  return { x, y, width: Math.max(...boxes.map(rightOf)) - x, height: Math.max(...boxes.map(bottomOf)) - y };
}

/** All that is drawn: long lines may run above or below every part. */
export const extentOf = ({ boxes, routes }: Layout): Box =>
  boundsOf([...boxes.values(), ...[...routes.values()].flat().map((point) => ({ ...point, width: 0, height: 0 }))]);

/** The first of the items that cost least. */
export function minBy<Item>(items: Iterable<Item>, costOf: (item: Item) => number): Item | undefined {
  let best: { item: Item; cost: number } | undefined;
  for (const item of items) {
    const cost = costOf(item);
    if (!best || cost < best.cost) best = { item, cost };
  }
  return best?.item;
}

/** The strips in which boxes stand above one another, from left to right. */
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
