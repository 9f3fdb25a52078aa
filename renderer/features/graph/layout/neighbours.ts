import type { GraphEdge } from '../model/rule-graph.ts';
import { centreOf, type GraphLayout, minBy } from './geometry.ts';

export type ArrowDirection = 'left' | 'right' | 'up' | 'down';

/** The node that an arrow key leads to: up or down a column, and sideways along an edge or else to the next column. */
export function neighbourOf(
  id: string,
  direction: ArrowDirection,
  edges: readonly GraphEdge[],
  { boxes }: GraphLayout,
) {
  const here = boxes.get(id);
  if (!here) return undefined;
  const sign = direction === 'left' || direction === 'up' ? -1 : 1;
  const others = [...boxes].map(([other, box]) => ({
    id: other,
    dx: sign * (box.x - here.x),
    dy: sign * (centreOf(box).y - centreOf(here).y),
  }));
  others.sort((a, b) => Math.abs(a.dy) - Math.abs(b.dy));
  if (direction === 'up' || direction === 'down') return others.find((each) => !each.dx && each.dy > 0)?.id;
  const linkedIds = new Set(edges.flatMap(({ from, to }) => (from === id ? to : to === id ? from : [])));
  const beside = others.filter(({ dx }) => dx > 0);
  const linked = beside.filter((other) => linkedIds.has(other.id));
  return minBy(linked.length > 0 ? linked : beside, ({ dx }) => dx)?.id;
}
