import { groupBy, pushTo } from '../../../../src/util/collections.ts';
import { listed } from '../../../../src/util/wording.ts';
import type { Heading } from './groupings.ts';
import { flowOf, type GraphNode, type GroupKind, type RuleGraph, valueId } from './rule-graph.ts';

export interface NodeGroup {
  id: string;
  groupKind: GroupKind;
  label: string;
  members: GroupMember[];
  /** Every node in it, however deep. */
  nodes: GraphNode[];
  /** The node that all the others feed, if the group is named after one. */
  head?: GraphNode;
  list?: Heading['list'];
  /** For a section: the one that it is part of. */
  within?: string | undefined;
  /** For a section or a file in one decision: the value that it gives to the rest, if it gives only one. */
  result?: GraphNode | undefined;
}

export type GroupMember = NodeGroup | GraphNode;

export const isGroup = (member: GroupMember): member is NodeGroup => 'members' in member;

export const nodesIn = (member: GroupMember): GraphNode[] => (isGroup(member) ? member.nodes : [member]);

export const headOf = (member: GroupMember): GraphNode | undefined => (isGroup(member) ? member.head : member);

const groupOf = (about: Omit<NodeGroup, 'members' | 'nodes'>, members: GroupMember[]): NodeGroup => ({
  ...about,
  members,
  nodes: members.flatMap(nodesIn),
});

/** A longer chain is cut into its steps. Nested one in the other, they would take too many clicks to reach. */
const MAX_NESTING = 30;

const byName = new Intl.Collator('en', { numeric: true }).compare;

type Flow = ReturnType<typeof flowOf>;

/** For each node, the nearest one that everything it feeds leads through, if that is among them: its post-dominator. */
function ownersOf(nodes: GraphNode[], { targetsOf }: Flow, standsAlone: (node: GraphNode) => boolean) {
  const owners = new Map<GraphNode, GraphNode | undefined>();
  const depths = new Map<GraphNode | undefined, number>();
  const depthOf = (node: GraphNode | undefined) => depths.get(node) ?? 0;
  function meetingOf(a: GraphNode | undefined, b: GraphNode | undefined) {
    while (a && b && a !== b) [a, b] = depthOf(a) > depthOf(b) ? [owners.get(a), b] : [a, owners.get(b)];
    return a === b ? a : undefined;
  }
  for (const node of nodes.toReversed()) {
    const targets = targetsOf(node.id).map((target) => (owners.has(target) ? target : undefined));
    const owner = standsAlone(node) ? undefined : targets.reduce(meetingOf, targets[0]);
    owners.set(node, owner);
    depths.set(node, depthOf(owner) + 1);
  }
  return owners;
}

/**
 * Arranges a graph in nested groups, first by the headings of each node. Under one heading, a node forms a group with all
 * that feed nothing but it. The nodes `onTop` are in no group but their own.
 */
export function groupNodes(graph: RuleGraph, headings: Map<string, Heading[]>, onTop: Set<GraphNode>): NodeGroup {
  const flow = flowOf(graph);
  const ranks = new Map(flow.inOrder.map((node, at) => [node, at]));
  const labels = new Map(graph.nodes.map(({ id, label }) => [id, label]));
  const readersOf = ({ id }: GroupMember) => flow.targetsOf(id).length;

  /** Puts several inputs in a group, and so too several rules for one variable. `owner` keeps the ids apart. */
  function together(members: GroupMember[], owner: string): GroupMember[] {
    const byKind = groupBy(members, (member) => {
      const node = headOf(member);
      if (node?.kind === 'input') return readersOf(node) > 0 ? 'read' : 'unread';
      return node?.conclusion === undefined ? member : valueId(node.conclusion);
    });
    return [...byKind].flatMap(([key, alike]): GroupMember | GroupMember[] => {
      if (typeof key !== 'string' || alike.length < (key === 'read' ? 3 : 2)) return alike;
      const named = (groupKind: GroupKind, label: string) =>
        groupOf({ id: JSON.stringify([owner, key]), groupKind, label }, alike);
      if (key === 'unread') return named('inputs', 'Facts that no rule reads');
      if (key === 'read')
        return named('inputs', `Facts: ${namesInBrief(alike.toSorted((a, b) => readersOf(b) - readersOf(a)))}`);
      return named('rules', `Rules for ${labels.get(key) ?? 'other results'}`);
    });
  }

  function byWhatTheyFeed(nodes: GraphNode[]): GroupMember[] {
    const owners = ownersOf(nodes, flow, (node) => node.kind === 'output' || onTop.has(node));
    const owned = groupBy(nodes, (node) => owners.get(node));
    const deepest = new Map<GraphNode | undefined, { node: GraphNode; depth: number }>();
    for (const node of nodes) {
      const [owner, depth] = [owners.get(node), (deepest.get(node)?.depth ?? 0) + 1];
      if (depth > (deepest.get(owner)?.depth ?? 0)) deepest.set(owner, { node, depth });
    }
    const ownedBy = (owner: GraphNode) => (owned.get(owner) ?? []).filter((node) => owners.get(node) === owner);
    function withOwned(head: GraphNode): GroupMember {
      const chain: GraphNode[] = [];
      for (let at = head, next = deepest.get(at); next && owners.get(next.node) === at; next = deepest.get(at)) {
        at = next.node;
        chain.push(at);
      }
      for (const step of chain.length > MAX_NESTING ? chain : []) {
        if (step.name === undefined || step.kind === 'input' || owners.get(step) === head) continue;
        owners.set(step, head);
        pushTo(owned, head, step);
      }
      const feeders = ownedBy(head).sort((a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0));
      if (feeders.length === 0) return head;
      const id = `feeds:${head.id}`;
      const members = feeders.map(withOwned);
      const gathered = together(members, id);
      // A group inside this one that held all the feeders would only cost another click.
      return groupOf({ id, groupKind: 'feeds', label: head.label, head }, [
        ...(gathered.length > 1 ? gathered : members),
        head,
      ]);
    }
    return (owned.get(undefined) ?? []).map(withOwned);
  }

  function resultOf(nodes: GraphNode[]): GraphNode | undefined {
    const own = new Set(nodes);
    const [result, other] = nodes.filter(({ id }) => flow.targetsOf(id).some((target) => !own.has(target)));
    return result?.outcome && result.name !== undefined && !other ? result : undefined;
  }

  function under(nodes: GraphNode[], depth: number, outer: Pick<Heading, 'id'> & Partial<Heading>): GroupMember[] {
    const headingOf = (node: GraphNode) => (onTop.has(node) ? undefined : headings.get(node.id)?.[depth]);
    const parts = groupBy(nodes, (node) => headingOf(node)?.id);
    const loose = parts.get(undefined) ?? [];
    parts.delete(undefined);
    const headed = [...parts.values()]
      .map((own) => ({
        own,
        heading: headingOf(own.findLast(({ rules }) => rules.length > 0) ?? (own[0] as GraphNode)) as Heading,
      }))
      .sort((a, b) => a.heading.order - b.heading.order || byName(a.heading.label, b.heading.label));
    // A heading that stands over all the rules, such as the policy's title, divides nothing.
    const [only] = headed;
    if (only && headed.length === 1 && only.heading.groupKind !== 'block' && only.own.length > loose.length)
      if (loose.every((node) => node.rules.length === 0 || onTop.has(node) || !headings.get(node.id)?.length))
        return under(nodes, depth + 1, outer);
    const groups = headed.flatMap(({ own, heading }): GroupMember | GroupMember[] =>
      own.length === 1 && heading.groupKind !== 'block'
        ? own
        : groupOf(
            { ...heading, within: outer.label, result: heading.groupKind === 'block' ? undefined : resultOf(own) },
            under(own, depth + 1, heading),
          ),
    );
    const others = together(byWhatTheyFeed(loose), outer.id);
    const isInput = (member: GroupMember) => nodesIn(member).every(({ kind }) => kind === 'input');
    return [...others.filter(isInput), ...groups, ...others.filter((member) => !isInput(member))];
  }

  return groupOf({ id: '', groupKind: 'feeds', label: '' }, under(flow.inOrder, 0, { id: '' }));
}

const MAX_NAME_LETTERS = 44;

/** "Age and Income", "Step 1 to Step 100", or the first name and a count. */
function namesInBrief(members: GroupMember[], isRange = false): string {
  const labels = members.map(({ label }) => label);
  const wordings = [listed(labels), ...(isRange ? [`${labels[0]} to ${labels.at(-1)}`] : [])];
  return wordings.find(({ length }) => length <= MAX_NAME_LETTERS) ?? `${labels[0]}, and ${labels.length - 1} more`;
}

/** Gathers neighbours in groups of a given size. */
export function inRuns(members: GroupMember[], size: number): GroupMember[] {
  return Array.from({ length: Math.ceil(members.length / size) }, (_, at) => {
    const run = members.slice(at * size, (at + 1) * size);
    const [first] = run as [GroupMember];
    if (run.length === 1) return first;
    return groupOf({ id: `run:${size}:${first.id}`, groupKind: 'run', label: namesInBrief(run, true) }, run);
  });
}
