import type { Rect as Box, XYPosition as Point, Dimensions as Size } from '@xyflow/react';
import { groupBy } from '../../../../src/util/collections.ts';

export type { Box, Point, Size };

export interface GraphLayout {
  boxes: Map<string, Box>;
  /** The points of each edge that leads from one column to another. */
  routes: Map<string, Point[]>;
  /** What surrounds the members of the open group. */
  frame?: Box | undefined;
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

export const extentOf = ({ boxes, frame }: GraphLayout): Box =>
  boundsOf([...boxes.values(), ...(frame ? [frame] : [])]);

/** The item with the lowest value, or the first of several. */
export const minBy = <Item>(items: Iterable<Item>, value: (item: Item) => number): Item | undefined =>
  [...items].sort((a, b) => value(a) - value(b))[0];

/** The boxes of each column from the top down, and the columns from left to right. */
export const columnsOf = (boxes: Iterable<Box>): Box[][] => [
  ...groupBy(
    [...boxes].sort((a, b) => a.x - b.x || a.y - b.y),
    ({ x }) => x,
  ).values(),
];

/** The y nearest to `wanted` at which something of this height stays `spacing` clear of every box. */
export function nearestFreeY(wanted: number, height: number, boxes: Box[], spacing: number): number {
  const candidates = [wanted, ...boxes.flatMap((box) => [bottomOf(box) + spacing, box.y - spacing - height])];
  const clears = (y: number, box: Box) => y > bottomOf(box) + spacing - 0.5 || y + height < box.y - spacing + 0.5;
  const free = candidates.filter((y) => boxes.every((box) => clears(y, box)));
  return minBy(free, (y) => Math.abs(y - wanted)) ?? wanted;
}
