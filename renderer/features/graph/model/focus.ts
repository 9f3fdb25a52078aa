import { pushTo, reachable } from '../../../../src/util/graph.ts';
import type { RuleGraph } from './rule-graph.ts';

export interface Focus {
  /** The id of an input, variable, rule or table. */
  on: string;
  direction: 'depends' | 'affects';
}

/** Just what the part depends on, or just what it affects, and the parts of that which are at most two lines away. */
export function focusedGraph(
  { nodes, edges }: RuleGraph,
  { on, direction }: Focus,
): { graph: RuleGraph; near: string[] } {
  const onward = new Map<string, string[]>();
  const isValue = nodes.some(({ id, name }) => id === on && name !== undefined);
  for (const { from, to, kind } of edges) {
    // An override holds only for what both rules conclude, so it tells nothing more about a variable.
    if (kind === 'overrides' && isValue) continue;
    if (direction === 'affects') pushTo(onward, from, to);
    else pushTo(onward, to, from);
  }
  const next = (id: string) => onward.get(id) ?? [];
  const kept = reachable([on], next).add(on);
  return {
    graph: {
      nodes: nodes.filter(({ id }) => kept.has(id)),
      edges: edges.filter(({ from, to }) => kept.has(from) && kept.has(to)),
    },
    near: next(on).flatMap((id) => [id, ...next(id)]),
  };
}
