import { pushTo } from '../../../../src/util/graph.ts';
import { type GroupMember, isGroup, type NodeGroup, nodesIn } from './groups.ts';
import { type GraphEdge, isPriorityEdge } from './rule-graph.ts';

export interface SizeLimit {
  nodes: number;
  edges: number;
}

/** Beyond this, a drawing takes seconds to lay out and nobody can follow its lines. */
export const MAX_SIZE: SizeLimit = { nodes: 200, edges: 500 };
/** How much is expanded without being asked for. */
export const DEFAULT_SIZE: SizeLimit = { nodes: 100, edges: 220 };
/** Swapping a few groups for many smaller ones shows nothing new, so it has to leave a small drawing. */
const MOST_GROUPS = 24;

/** Whether each group is expanded, the one decided longest ago first. */
export type ExpandedGroups = ReadonlyMap<string, boolean>;

/** Which groups are expanded, and so what is drawn. */
export class GroupTree {
  readonly folds: Map<string, boolean>;
  readonly #top: GroupMember[];
  readonly #edges: readonly GraphEdge[];
  readonly #groups = new Map<string, NodeGroup>();
  readonly #parents = new Map<string, NodeGroup>();

  constructor(top: GroupMember[], edges: readonly GraphEdge[], folds: ExpandedGroups) {
    this.#top = top;
    this.#edges = edges;
    const pending = top.filter(isGroup);
    for (const group of pending) {
      this.#groups.set(group.id, group);
      for (const member of group.members) this.#parents.set(member.id, group);
      pending.push(...group.members.filter(isGroup));
    }
    this.folds = new Map([...folds].filter(([id]) => this.#groups.has(id)));
  }

  get groups(): NodeGroup[] {
    return [...this.#groups.values()];
  }

  /** The groups that hold a part or a group, the innermost first. */
  around(id: string): NodeGroup[] {
    const parent = this.#parents.get(id);
    return parent ? [parent, ...this.around(parent.id)] : [];
  }

  drawn(members = this.#top): GroupMember[] {
    return members.flatMap((member) =>
      isGroup(member) && this.folds.get(member.id) ? this.drawn(member.members) : member,
    );
  }

  /** The lines between what is drawn. Those of a collapsed group's members are merged. */
  lines(): Omit<GraphEdge, 'id'>[] {
    const drawnAs = new Map<string, string>();
    for (const member of this.drawn()) for (const { id } of nodesIn(member)) drawnAs.set(id, member.id);
    const lines = new Map<string, Omit<GraphEdge, 'id'>>();
    for (const edge of this.#edges) {
      const [from = '', to = ''] = [drawnAs.get(edge.from), drawnAs.get(edge.to)];
      if (from !== to) lines.set(`${from}\0${to}\0${isPriorityEdge(edge) && edge.kind}`, { from, to, kind: edge.kind });
    }
    return [...lines.values()];
  }

  set(id: string, isExpanded: boolean): void {
    this.folds.delete(id);
    if (this.#groups.has(id)) this.folds.set(id, isExpanded);
  }

  reveal(id: string): void {
    for (const group of this.around(id)) this.set(group.id, true);
  }

  /** Expands all of those that are not decided yet, or none of them if they would not fit. */
  expandWithin(room: SizeLimit, groups: NodeGroup[]): boolean {
    // One inside a collapsed group would seem to take no room.
    const isHidden = (id: string) => this.around(id).some((outer) => this.folds.get(outer.id) === false);
    const undecided = [...new Set(groups)].filter(({ id }) => !this.folds.has(id) && !isHidden(id));
    if (undecided.length === 0) return false;
    for (const { id } of undecided) this.folds.set(id, true);
    if (this.drawn().length <= room.nodes && this.lines().length <= room.edges) return true;
    for (const { id } of undecided) this.folds.delete(id);
    return false;
  }

  /** Decides the groups that are drawn and not decided yet. Those of one kind go together, so the drawing stays even. */
  settle(room: SizeLimit): void {
    const expandAKind = () => {
      const kinds = new Map<string, NodeGroup[]>();
      const collapsed = this.drawn().filter(isGroup);
      // Nearly every input leads to any large group, so a line from each would only crowd the drawing.
      const isOverview =
        room !== MAX_SIZE && collapsed.some(({ groupKind: holds }) => holds !== 'inputs' && holds !== 'rules');
      for (const group of collapsed.filter(({ groupKind: holds }) => holds !== 'inputs' || !isOverview)) {
        if (!this.folds.has(group.id)) pushTo(kinds, `${group.groupKind} ${group.members.every(isGroup)}`, group);
      }
      return [...kinds.values()].some((groups) => {
        const showsParts = room === MAX_SIZE || groups.some(({ members }) => !members.every(isGroup));
        return this.expandWithin(showsParts ? room : { ...room, nodes: MOST_GROUPS }, groups);
      });
    };
    if (!this.expandWithin(room, this.groups)) while (expandAKind());
    for (const { id } of this.drawn().filter(isGroup)) if (!this.folds.has(id)) this.folds.set(id, false);
  }

  /** Collapses what was expanded longest ago until the rest can be drawn, but never hides `kept`. */
  makeRoom(kept: string | undefined): void {
    const spared = new Set([kept, ...this.around(kept ?? '').map(({ id }) => id)]);
    const isOpen = ({ id }: GroupMember) => this.folds.get(id) === true;
    const canGo = (group: NodeGroup | undefined) =>
      group && !spared.has(group.id) && [group, ...this.around(group.id)].every(isOpen) && !group.members.some(isOpen);
    while (this.drawn().length > MAX_SIZE.nodes || this.lines().length > MAX_SIZE.edges) {
      const oldest = [...this.folds.keys()].find((id) => canGo(this.#groups.get(id)));
      if (oldest === undefined) return;
      this.folds.set(oldest, false);
    }
  }
}
