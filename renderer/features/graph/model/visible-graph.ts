import { pushTo } from '../../../../src/util/collections.ts';
import { counted } from '../../../../src/util/wording.ts';
import { type Focus, focusedGraph } from './focus.ts';
import { DEFAULT_SIZE, type ExpandedGroups, GroupTree, MAX_SIZE } from './group-tree.ts';
import { groupNodes, isGroup, type NodeGroup, nodesIn } from './groups.ts';
import { edgeOf, fullLabel, type GraphEdge, type GraphNode, isReadEdge, type RuleGraph } from './rule-graph.ts';

type GroupName = Pick<NodeGroup, 'id' | 'label'>;

export interface VisibleNode extends GraphNode {
  /** The expanded groups that contain it, the innermost first. */
  ancestors: GroupName[];
  /** For a conclusion: the expanded group of its rules. */
  rulesGroup: GroupName | undefined;
  /** The labels of the nodes that it overrides. */
  overrides: string[];
}

export interface VisibleEdge extends GraphEdge {
  /** The id of the node whose status colours the edge. */
  rule: string | undefined;
}

/** The part of a graph that is drawn: what is in focus, with each collapsed group as one node. */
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
  /** The ids of the nodes that were visible before an edit. A new group that contains one of them starts expanded. */
  visibleBefore?: string[] | undefined;
  change?: GroupChange | undefined;
}

function collapsedNode(group: NodeGroup): GraphNode {
  const { id, groupKind, label } = group;
  const nodes = nodesIn(group);
  const rules = nodes.flatMap((node) => node.rules);
  const names = nodes.flatMap(({ name }) => name ?? []);
  const noun = groupKind === 'inputs' ? 'input' : 'value';
  const caption = rules.length > 0 ? counted(rules.length, 'rule') : counted(names.length, noun);
  const { place } = nodes.find((node) => node.rules.length > 0) ?? nodes[0] ?? {};
  const each = nodes.every((node) => node.each?.list === nodes[0]?.each?.list) ? nodes[0]?.each : undefined;
  return { id, kind: 'group', groupKind, label, rules, names, caption, place, each };
}

/** Applies the user's change, and then expands or collapses other groups so that the drawing has a readable size. */
function chooseExpanded(tree: GroupTree, { visibleBefore = [], change }: ViewOptions, nearFocus: string[]): void {
  const groupsAround = (ids: string[]) => ids.flatMap((id) => tree.ancestorsOf(id));
  for (const { id } of groupsAround(visibleBefore)) if (!tree.expanded.has(id)) tree.setExpanded(id, true);
  if (change?.kind === 'reveal') for (const { id } of tree.ancestorsOf(change.id)) tree.setExpanded(id, true);
  else if (change && 'id' in change) tree.setExpanded(change.id, change.kind === 'expand');
  else if (change) {
    tree.expanded.clear();
    for (const { id, conclusionId } of tree.groups.values()) {
      const collapses = change.kind === 'collapse-all' || (change.kind === 'collapse-rules' && conclusionId);
      if (collapses) tree.setExpanded(id, false);
    }
  }
  tree.tryExpanding(groupsAround(nearFocus), DEFAULT_SIZE);
  tree.expandUpTo(change?.kind === 'expand-all' ? MAX_SIZE : DEFAULT_SIZE);
  tree.collapseToFit(change && 'id' in change ? change.id : undefined);
}

export function visibleGraph(whole: RuleGraph, options: ViewOptions): VisibleGraph {
  const { change } = options;
  const subject = whole.nodes.find(({ id }) => id === options.focus?.on);
  const focus = subject && options.focus && { ...options.focus, label: fullLabel(subject) };
  const { graph, near } = focus ? focusedGraph(whole, focus) : { graph: whole, near: [] };
  // A focus ends when its node is gone, or when a node outside it is to be revealed.
  const isOutside = change?.kind === 'reveal' && !graph.nodes.some(({ id }) => id === change.id);
  if (options.focus && (!focus || isOutside)) return visibleGraph(whole, { change });

  const tree = new GroupTree(groupNodes(graph, focus?.on), graph.edges, options.expanded);
  chooseExpanded(tree, options, near);
  const byId = new Map(tree.visibleMembers().map((each) => [each.id, isGroup(each) ? collapsedNode(each) : each]));

  const allEdges = tree.visibleEdges();
  // When there are too many edges, the `reads` edges go first, so that every rule still leads to its conclusion.
  const readsLast = allEdges.toSorted((a, b) => Number(isReadEdge(a)) - Number(isReadEdge(b)));
  const kept = allEdges.length > MAX_SIZE.edges ? readsLast.slice(0, MAX_SIZE.edges) : allEdges;
  const edges = kept.map(({ from, to, kind }): VisibleEdge => {
    const rule = byId.get(isReadEdge({ kind }) ? to : from);
    // A group's status may come from another of its rules than the one behind this edge, unless all share the edge.
    const sharesStatus = rule?.kind !== 'group' || (rule.groupKind === 'rules' && kind === 'concludes');
    return { ...edgeOf(from, to, kind), rule: sharesStatus && kind !== 'precedes' ? rule?.id : undefined };
  });

  const losers = new Map<string, string[]>();
  for (const { from, to, kind } of allEdges) if (kind === 'overrides') pushTo(losers, from, byId.get(to)?.label ?? to);
  const openGroups = [...byId.keys()].flatMap((id) => tree.ancestorsOf(id));
  const rulesGroups = new Map(openGroups.map(({ id, label, conclusionId }) => [conclusionId, { id, label }]));
  const nodes = [...byId.values()].map((node) => ({
    ...node,
    ancestors: tree.ancestorsOf(node.id).map(({ id, label }) => ({ id, label })),
    rulesGroup: rulesGroups.get(node.id),
    overrides: losers.get(node.id) ?? [],
  }));
  return { nodes, edges, focus, expanded: tree.expanded, omittedEdges: allEdges.length - edges.length };
}

export const captionOf = ({ kind, caption, overrides }: VisibleNode): string | undefined =>
  overrides.length > 0 && kind !== 'table' && kind !== 'group' ? 'overrides' : caption;

export const omittedEdgesInWords = ({ omittedEdges }: VisibleGraph): string =>
  `${counted(omittedEdges, 'line')} of this crowded graph could not be drawn.`;

/** The words in the band across the top of a node that is worked out for each item. */
export const bandOf = ({ each, groupKind }: GraphNode): string | undefined =>
  groupKind === 'block' ? undefined : each?.heading;
