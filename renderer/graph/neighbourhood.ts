import { pushTo } from '../../src/kb/cycles.ts';
import type { GraphEdge, RuleGraph } from './rule-graph.ts';

/** Beyond these, a drawing takes seconds to lay out and nobody can follow its lines. */
export const MOST_NODES = 200;
const MOST_EDGES = 500;

export interface Neighbourhood extends RuleGraph {
  /** Whether nodes that belong here were left out for want of room. */
  isCut: boolean;
}

/** What leads to the focus, nearest first, as far as there is room. Without a focus: everything, from the outputs. */
export function neighbourhood(graph: RuleGraph, focus: string | undefined): Neighbourhood {
  if (!focus && graph.nodes.length <= MOST_NODES && graph.edges.length <= MOST_EDGES) return { ...graph, isCut: false };
  const feeding = new Map<string, GraphEdge[]>();
  for (const edge of graph.edges) if (edge.kind !== 'overrides') pushTo(feeding, edge.to, edge);

  const kept = new Set<string>();
  const lines = new Set<GraphEdge>();
  const takeAllBehind = (start: string): boolean => {
    if (kept.size >= MOST_NODES) return false;
    const queue = kept.has(start) ? [] : [start];
    kept.add(start);
    for (const id of queue) {
      for (const edge of feeding.get(id) ?? []) {
        if (kept.size >= MOST_NODES || lines.size >= MOST_EDGES) return false;
        if (!kept.has(edge.from)) queue.push(edge.from);
        kept.add(edge.from);
        lines.add(edge);
      }
    }
    return true;
  };
  const starts = focus ? [focus] : graph.nodes.filter(({ kind }) => kind === 'output').map(({ id }) => id);
  const isWhole = starts.every(takeAllBehind);
  return {
    nodes: graph.nodes.filter(({ id }) => kept.has(id)),
    edges: graph.edges.filter((edge) =>
      edge.kind === 'overrides' ? kept.has(edge.from) && kept.has(edge.to) : lines.has(edge),
    ),
    isCut: !isWhole || (!focus && kept.size < graph.nodes.length),
  };
}
