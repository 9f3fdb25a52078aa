import type { GraphEdge } from '../model/rule-graph.ts';
import { type Box, centreOf, columnsOf, isInColumn, type Layout, minBy } from './geometry.ts';

export type ArrowDirection = 'left' | 'right' | 'up' | 'down';

/** Where an arrow key leads: up and down a column, and sideways along a line or else to the next column. */
export function neighbourOf(
  id: string,
  way: ArrowDirection,
  edges: readonly GraphEdge[],
  { boxes }: Layout,
): string | undefined {
  const here = boxes.get(id);
  if (!here) return undefined;
  const columns = columnsOf(boxes.values());
  const columnOf = (box: Box) => columns.findIndex((column) => isInColumn(column, box));
  const sign = way === 'left' || way === 'up' ? -1 : 1;
  const others = [...boxes].map(([other, box]) => ({
    id: other,
    across: sign * (columnOf(box) - columnOf(here)),
    along: sign * (centreOf(box).y - centreOf(here).y),
  }));
  if (way === 'up' || way === 'down') {
    const further = others.filter(({ across, along }) => across === 0 && along > 0);
    return minBy(further, ({ along }) => along)?.id;
  }
  const joined = new Set(edges.flatMap(({ from, to }) => (from === id ? to : to === id ? from : [])));
  const beside = others.filter(({ across }) => across > 0);
  const alongLines = beside.filter((other) => joined.has(other.id));
  const nearestColumn = Math.min(...(alongLines.length > 0 ? alongLines : beside).map(({ across }) => across));
  const choices = (alongLines.length > 0 ? alongLines : beside).filter(({ across }) => across === nearestColumn);
  return minBy(choices, ({ along }) => Math.abs(along))?.id;
}
