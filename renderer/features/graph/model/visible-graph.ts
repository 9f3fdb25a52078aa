import { groupBy, pushTo } from '../../../../src/util/collections.ts';
import { reachable } from '../../../../src/util/graph.ts';
import { counted } from '../../../../src/util/wording.ts';
import { type GroupMember, isGroup, type NodeGroup, nodesIn } from './groups.ts';
import {
  edgeOf,
  type GraphEdge,
  type GraphNode,
  isFlowEdge,
  isPriorityEdge,
  isReadEdge,
  type RuleGraph,
} from './rule-graph.ts';

export interface VisibleNode extends GraphNode {
  /** For a group: the node that it is named after, the inputs and variables in it, and the labels of its members. */
  head?: GraphNode | undefined;
  names?: string[];
  contents?: string[];
  /** The words in a band across its top, such as "For each line". */
  band?: string | undefined;
  /** For what is outside the open group: whether it feeds that group or is fed by it, and the id of the node or group. */
  outside?: { side: 'before' | 'after'; id: string };
  /** The labels of the nodes that it overrides. */
  overrides: string[];
}

export interface VisibleEdge extends GraphEdge {
  /** The id of the node whose status colours the edge. */
  rule: string | undefined;
  /** Other edges lead the same way through further boxes, so this one is drawn faintly. */
  isImplied: boolean;
}

/** The boxes and lines that are drawn. A group that is not open is one node. */
export interface VisibleGraph {
  nodes: VisibleNode[];
  edges: VisibleEdge[];
}

function captionFor({ nodes }: NodeGroup): string {
  const count = (...kinds: string[]) => nodes.filter(({ kind }) => kinds.includes(kind)).length;
  if (count('input') === nodes.length) return counted(nodes.length, 'input');
  if (count('output') > 1) return counted(count('output'), 'output');
  const statements = nodes.filter(({ rules }) => rules.length > 0).length;
  if (statements < 2 && count('input') > 0) return counted(count('input'), 'input');
  return statements > 0 ? counted(statements, 'rule') : counted(nodes.length, 'value');
}

/** Those of a group that come first in this list speak for it. */
const OUTCOMES = ['conflict', 'failed', 'undetermined', 'open', 'decided', 'applied', 'none', 'not-met'];

/** In the graph of one decision: what a group came to. It may hold one item, so Try's counts of all items will not do. */
function outcomeOf(nodes: GraphNode[], head: GraphNode | undefined): GraphNode['outcome'] {
  const worked = nodes.filter(({ kind }) => kind !== 'input');
  if (!worked.every(({ outcome }) => outcome)) return undefined;
  const statuses = worked.flatMap(({ outcome }) => outcome?.status ?? []);
  const [status] = statuses.sort((a, b) => OUTCOMES.indexOf(a) - OUTCOMES.indexOf(b));
  return head && status !== 'conflict' && status !== 'failed' ? head.outcome : status && { status };
}

/** `open` is the group that is being drawn. What its own name says is not repeated in a band. */
function boxFor(member: GroupMember, open: NodeGroup): VisibleNode {
  const bandFor = (each: GraphNode['each']) =>
    each && open.nodes.some((node) => node.each?.list !== each.list) ? each.heading : undefined;
  if (!isGroup(member)) return { ...member, band: bandFor(member.each), overrides: [] };
  const { id, groupKind, label, nodes, result, head = result, within, members } = member;
  const main = head ?? nodes.findLast(({ rules }) => rules.length > 0) ?? nodes[0];
  const each = head || nodes.every((node) => node.each?.list === main?.each?.list) ? main?.each : undefined;
  const isLifted = groupKind !== 'block' && within !== undefined && within !== open.label;
  return {
    id,
    kind: 'group',
    groupKind,
    label: result?.label ?? label,
    head,
    each,
    rules: nodes.flatMap(({ rules }) => rules),
    names: nodes.flatMap(({ name }) => name ?? []),
    contents: members.filter((other) => other !== member.head).map((other) => other.label),
    caption: captionFor(member),
    band: result ? label : groupKind === 'block' ? undefined : isLifted ? within : bandFor(each),
    place: main?.place,
    outcome: outcomeOf(nodes, head),
    overrides: [],
  };
}

/** A box, with the nodes of the whole graph that it stands for. */
export type Shown = { box: VisibleNode; nodes: GraphNode[] };

export const shownAs = (member: GroupMember, open: NodeGroup): Shown => ({
  box: boxFor(member, open),
  nodes: nodesIn(member),
});

/** Joins the boxes by the edges of their nodes. Of those outside the open group, only the edges to and from it count. */
export function joined(shown: Shown[], allEdges: RuleGraph['edges']): VisibleGraph {
  const [starts, ends] = [new Map<string, VisibleNode>(), new Map<string, VisibleNode>()];
  for (const { box, nodes } of shown) {
    for (const { id } of nodes) {
      if (box.outside?.side !== 'after') starts.set(id, box);
      if (box.outside?.side !== 'before') ends.set(id, box);
    }
  }
  const merged = new Map<string, VisibleEdge>();
  const losers = new Map<string, string[]>();
  for (const edge of allEdges) {
    const [from, to, { kind }] = [starts.get(edge.from), ends.get(edge.to), edge];
    if (!from || !to || (from.outside && to.outside)) continue;
    // A value that is carried from item to item keeps its loop, unless it is inside a group.
    if (from === to && from.kind === 'group') continue;
    const hasGroup = from.kind === 'group' || to.kind === 'group';
    if (isPriorityEdge(edge) && (from.outside || to.outside || (hasGroup && kind === 'precedes'))) continue;
    const key = `${from.id}\0${to.id}\0${isPriorityEdge(edge) && kind}`;
    if (merged.has(key) && (kind === 'earlier' || isPriorityEdge(edge))) continue;
    if (kind === 'overrides') pushTo(losers, from.id, to.label);
    const rule = isReadEdge(edge) ? to : from;
    // A group's status may come from another of its rules than the one behind this edge.
    const sharesStatus = rule.kind !== 'group' || (kind === 'concludes' && rule.groupKind !== 'section');
    const coloured = sharesStatus && kind !== 'precedes' ? rule.id : undefined;
    merged.set(key, { ...edgeOf(from.id, to.id, kind), rule: coloured, isImplied: false });
  }
  const nodes = shown.map(({ box }) => ({ ...box, overrides: losers.get(box.id) ?? [] }));
  return { nodes, edges: [...merged.values()] };
}

/** Groups and the rules for items have many edges. This marks those that say nothing about the order of the steps, so that the main lines stand out. */
export function withImpliedMarked({ nodes, edges }: VisibleGraph): VisibleGraph {
  const busy = new Set(nodes.filter(({ kind, each }) => kind === 'group' || each).map(({ id }) => id));
  const marked = edges.map((edge) => ({ ...edge }));
  const leaving = groupBy(marked.filter(isFlowEdge), ({ from }) => from);
  for (const edge of [...leaving.values()].flat()) {
    if (!busy.has(edge.from) && !busy.has(edge.to)) continue;
    const next = (id: string) =>
      (leaving.get(id) ?? []).flatMap((other) => (other === edge || other.isImplied ? [] : other.to));
    edge.isImplied = reachable([edge.from], next).has(edge.to);
  }
  return { nodes, edges: marked };
}

export const isInput = ({ kind, groupKind }: GraphNode): boolean => kind === 'input' || groupKind === 'inputs';

export const captionOf = ({ kind, caption, overrides }: VisibleNode): string | undefined =>
  overrides.length > 0 && kind !== 'table' && kind !== 'group' ? 'overrides' : caption;
