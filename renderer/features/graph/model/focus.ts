import { pushTo } from '../../../../src/util/collections.ts';
import { reachable } from '../../../../src/util/graph.ts';
import type { RuleGraph } from './rule-graph.ts';

export interface Focus {
  /** The id of an input, variable, rule or table. */
  on: string;
  direction: 'depends' | 'affects';
}

/** The subgraph that a node depends on, or that it affects. */
export function focusedGraph({ nodes, edges }: RuleGraph, { on, direction }: Focus): RuleGraph {
  const successors = new Map<string, string[]>();
  const isValue = nodes.some(({ id, name }) => id === on && name !== undefined);
  for (const { from, to, kind } of edges) {
    // An override applies only to variables that both rules conclude, so it adds nothing to a variable's subgraph.
    if (kind === 'overrides' && isValue) continue;
    if (direction === 'affects') pushTo(successors, from, to);
    else pushTo(successors, to, from);
  }
  const kept = reachable([on], (id) => successors.get(id) ?? []).add(on);
  return {
    nodes: nodes.filter(({ id }) => kept.has(id)),
    edges: edges.filter(({ from, to }) => kept.has(from) && kept.has(to)),
  };
}
