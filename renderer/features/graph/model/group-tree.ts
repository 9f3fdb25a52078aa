import { pushTo } from '../../../../src/util/collections.ts';
import { type GroupMember, isGroup, type NodeGroup, nodesIn } from './groups.ts';
import { type GraphEdge, isPriorityEdge } from './rule-graph.ts';

/** Beyond this, a drawing takes seconds to lay out and nobody can follow its edges. */
export const MAX_SIZE = { nodes: 200, edges: 500 };
/** Groups are expanded up to this size without the user asking. */
export const DEFAULT_SIZE = { nodes: 100, edges: 220 };
/** Expanding a group that holds only groups shows no rule, so it is done only while the drawing stays this small. */
const MAX_GROUPS = 24;

type SizeLimit = typeof MAX_SIZE;

/** Whether each group is expanded, in the order in which that was set. A group that is not listed is undecided. */
export type ExpandedGroups = ReadonlyMap<string, boolean>;

/** The nested groups of a graph. It tracks which are expanded, and gives the nodes and edges that are then visible. */
export class GroupTree {
  readonly groups = new Map<string, NodeGroup>();
  readonly expanded: Map<string, boolean>;
  readonly #roots: GroupMember[];
  readonly #edges: readonly GraphEdge[];
  readonly #parents = new Map<string, NodeGroup>();

  constructor(roots: GroupMember[], edges: readonly GraphEdge[], expanded: ExpandedGroups = new Map()) {
    this.#roots = roots;
    this.#edges = edges;
    const pending = roots.filter(isGroup);
    for (const group of pending) {
      this.groups.set(group.id, group);
      for (const member of group.members) this.#parents.set(member.id, group);
      pending.push(...group.members.filter(isGroup));
    }
    this.expanded = new Map([...expanded].filter(([id]) => this.groups.has(id)));
  }

  /** The groups that contain a node or a group, the innermost first. */
  ancestorsOf(id: string): NodeGroup[] {
    const parent = this.#parents.get(id);
    return parent ? [parent, ...this.ancestorsOf(parent.id)] : [];
  }

  visibleMembers(members = this.#roots): GroupMember[] {
    return members.flatMap((member) =>
      isGroup(member) && this.expanded.get(member.id) ? this.visibleMembers(member.members) : member,
    );
  }

  /** The edges of a collapsed group's members are merged into edges of the group. */
  visibleEdges(): Omit<GraphEdge, 'id'>[] {
    const shownAs = new Map<string, string>();
    for (const member of this.visibleMembers()) for (const { id } of nodesIn(member)) shownAs.set(id, member.id);
    const edges = new Map<string, Omit<GraphEdge, 'id'>>();
    for (const edge of this.#edges) {
      const [from = '', to = ''] = [shownAs.get(edge.from), shownAs.get(edge.to)];
      // A value that is carried from item to item keeps its loop, unless it is inside a collapsed group.
      if (from === to && (from !== edge.from || from !== edge.to)) continue;
      const key = `${from}\0${to}\0${isPriorityEdge(edge) && edge.kind}`;
      if (edge.kind !== 'earlier' || !edges.has(key)) edges.set(key, { from, to, kind: edge.kind });
    }
    return [...edges.values()];
  }

  setExpanded(id: string, isExpanded: boolean): void {
    // Deleting it first moves the group to the end of the map's order.
    this.expanded.delete(id);
    if (this.groups.has(id)) this.expanded.set(id, isExpanded);
  }

  #fits(limit: SizeLimit): boolean {
    return this.visibleMembers().length <= limit.nodes && this.visibleEdges().length <= limit.edges;
  }

  /** Expands all of these groups that are undecided, or none of them if the result would not fit. */
  tryExpanding(groups: Iterable<NodeGroup>, limit: SizeLimit): boolean {
    // Expanding a group inside a collapsed one changes nothing that is visible, so it would always seem to fit.
    const isHidden = (id: string) => this.ancestorsOf(id).some((outer) => this.expanded.get(outer.id) === false);
    const undecided = [...new Set(groups)].filter(({ id }) => !this.expanded.has(id) && !isHidden(id));
    if (undecided.length === 0) return false;
    for (const { id } of undecided) this.expanded.set(id, true);
    if (this.#fits(limit)) return true;
    for (const { id } of undecided) this.expanded.delete(id);
    return false;
  }

  /** Expands all the undecided visible groups of one kind, so that the drawing has the same detail throughout. */
  #expandOneKind(limit: SizeLimit): boolean {
    const collapsed = this.visibleMembers().filter(isGroup);
    // Nearly every input leads to any large group, so inputs stay grouped for as long as a large group is visible.
    const keepsInputsGrouped =
      limit !== MAX_SIZE && collapsed.some(({ groupKind }) => groupKind !== 'inputs' && groupKind !== 'rules');
    const byKind = new Map<string, NodeGroup[]>();
    for (const group of collapsed) {
      if (this.expanded.has(group.id) || (group.groupKind === 'inputs' && keepsInputsGrouped)) continue;
      pushTo(byKind, `${group.groupKind} ${group.members.every(isGroup)}`, group);
    }
    return [...byKind.values()].some((groups) => {
      const showsOnlyGroups = limit !== MAX_SIZE && groups.every(({ members }) => members.every(isGroup));
      return this.tryExpanding(groups, showsOnlyGroups ? { ...limit, nodes: MAX_GROUPS } : limit);
    });
  }

  /** Expands as many of the undecided groups as fit, and marks the other visible ones as collapsed. */
  expandUpTo(limit: SizeLimit): void {
    if (!this.tryExpanding(this.groups.values(), limit)) while (this.#expandOneKind(limit));
    for (const { id } of this.visibleMembers().filter(isGroup)) this.expanded.set(id, false);
  }

  /** Collapses the groups that were expanded first until the rest can be drawn, but never hides `keptId`. */
  collapseToFit(keptId = ''): void {
    const spared = new Set([keptId, ...this.ancestorsOf(keptId).map(({ id }) => id)]);
    const isExpanded = ({ id }: GroupMember) => this.expanded.get(id) === true;
    const canCollapse = (group: NodeGroup | undefined) =>
      group && [group, ...this.ancestorsOf(group.id)].every(isExpanded) && !group.members.some(isExpanded);
    while (!this.#fits(MAX_SIZE)) {
      const oldest = [...this.expanded.keys()].find((id) => !spared.has(id) && canCollapse(this.groups.get(id)));
      if (oldest === undefined) return;
      this.expanded.set(oldest, false);
    }
  }
}
