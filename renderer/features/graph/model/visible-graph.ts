import { pushTo } from '../../../../src/util/graph.ts';
import { counted } from '../../../../src/util/wording.ts';
import { type Focus, focusedGraph } from './focus.ts';
import { DEFAULT_SIZE, type ExpandedGroups, GroupTree, MAX_SIZE } from './group-tree.ts';
import { groupNodes, isGroup, type NodeGroup, nodesIn } from './groups.ts';
import { edgeOf, type GraphEdge, type GraphNode, type RuleGraph } from './rule-graph.ts';

export type GroupName = Pick<NodeGroup, 'id' | 'label'>;

export interface VisibleNode extends GraphNode {
  /** The expanded groups that it came out of, the innermost first. */
  ancestors: GroupName[];
  /** For a conclusion: the expanded group of its rules. */
  rulesGroup: GroupName | undefined;
  /** The labels of what it overrides. */
  overrides: string[];
}

export interface VisibleEdge extends GraphEdge {
  /** The part whose result the line shows. */
  rule: string | undefined;
}

/** What is drawn of a graph. */
export interface VisibleGraph {
  nodes: VisibleNode[];
  edges: VisibleEdge[];
  focus: (Focus & { label: string }) | undefined;
  expanded: ExpandedGroups;
  omittedEdges: number;
}

export type GroupChange =
  { kind: 'expand' | 'collapse' | 'reveal'; id: string } | { kind: 'expand-all' | 'collapse-rules' | 'collapse-all' };

export interface ViewOptions {
  focus?: Focus | undefined;
  expanded?: ExpandedGroups | undefined;
  /** What was drawn before an edit. A group that the edit forms around any of it starts expanded. */
  visibleBefore?: string[] | undefined;
  change?: GroupChange | undefined;
}

function collapsed(group: NodeGroup): GraphNode {
  const { id, groupKind: holds, label } = group;
  const parts = nodesIn(group);
  const rules = parts.flatMap((part) => part.rules);
  const names = parts.flatMap(({ name }) => name ?? []);
  const caption =
    rules.length > 0 ? counted(rules.length, 'rule') : counted(names.length, holds === 'inputs' ? 'input' : 'value');
  const { place } = parts.find((part) => part.rules.length > 0) ?? parts[0] ?? {};
  return { id, kind: 'group', groupKind: holds, label, rules, names, caption, place };
}

function fold(folding: GroupTree, { visibleBefore: drawn = [], change }: ViewOptions, near: string[]): void {
  for (const { id } of drawn.flatMap((part) => folding.around(part))) if (!folding.folds.has(id)) folding.set(id, true);
  if (change && 'id' in change) {
    if (change.kind === 'reveal') folding.reveal(change.id);
    else folding.set(change.id, change.kind === 'expand');
  } else if (change) {
    folding.folds.clear();
    for (const { id, conclusionId: leadsTo } of folding.groups) {
      if (change.kind === 'collapse-all' || (change.kind === 'collapse-rules' && leadsTo)) folding.set(id, false);
    }
  }
  const aroundNear = near.flatMap((id) => folding.around(id));
  folding.expandWithin(DEFAULT_SIZE, aroundNear);
  folding.settle(change?.kind === 'expand-all' ? MAX_SIZE : DEFAULT_SIZE);
  folding.makeRoom(change && 'id' in change ? change.id : undefined);
}

/** A focus ends when its part is gone, or when a part outside it is asked for. */
export function visibleGraph(whole: RuleGraph, wish: ViewOptions): VisibleGraph {
  const { change } = wish;
  const subject = whole.nodes.find(({ id }) => id === wish.focus?.on);
  const focus = subject && wish.focus && { ...wish.focus, label: subject.label };
  const { graph, near } = focus ? focusedGraph(whole, focus) : { graph: whole, near: [] };
  const isOutside = change?.kind === 'reveal' && !graph.nodes.some(({ id }) => id === change.id);
  if (wish.focus && (!focus || isOutside)) return visibleGraph(whole, { change });

  const folding = new GroupTree(groupNodes(graph, focus?.on), graph.edges, wish.expanded ?? new Map());
  fold(folding, wish, near);
  const nodes = new Map(folding.drawn().map((member) => [member.id, isGroup(member) ? collapsed(member) : member]));

  const lines = folding.lines();
  // Where lines must go, every rule keeps the one to its conclusion.
  const kept = lines
    .toSorted((a, b) => Number(a.kind === 'reads') - Number(b.kind === 'reads'))
    .slice(0, MAX_SIZE.edges);
  const edges = (lines.length > MAX_SIZE.edges ? kept : lines).map(({ from, to, kind }): VisibleEdge => {
    const end = nodes.get(kind === 'reads' ? to : from);
    const speaksForAll = end?.kind !== 'group' || (end.groupKind === 'rules' && kind === 'concludes');
    return { ...edgeOf(from, to, kind), rule: speaksForAll && kind !== 'precedes' ? end?.id : undefined };
  });

  const losers = new Map<string, string[]>();
  for (const { from, to, kind } of lines) if (kind === 'overrides') pushTo(losers, from, nodes.get(to)?.label ?? to);
  const expanded = [...nodes.keys()].flatMap((id) => folding.around(id));
  const rulesOf = new Map(expanded.map(({ id, label, conclusionId: leadsTo }) => [leadsTo, { id, label }]));
  const parts = [...nodes.values()].map((node) => ({
    ...node,
    ancestors: folding.around(node.id).map(({ id, label }) => ({ id, label })),
    rulesGroup: rulesOf.get(node.id),
    overrides: losers.get(node.id) ?? [],
  }));
  return { nodes: parts, edges, focus, expanded: folding.folds, omittedEdges: lines.length - edges.length };
}

export const focusInWords = ({ label, direction }: NonNullable<VisibleGraph['focus']>): string =>
  `What ${label} ${direction === 'depends' ? 'depends on' : 'affects'}`;

export const captionOf = ({ kind, caption, overrides }: VisibleNode): string | undefined =>
  overrides.length > 0 && kind !== 'table' && kind !== 'group' ? 'overrides' : caption;

export const omittedEdgesInWords = ({ omittedEdges: linesLeftOut }: VisibleGraph): string =>
  `${counted(linesLeftOut, 'line')} of this crowded graph could not be drawn.`;
