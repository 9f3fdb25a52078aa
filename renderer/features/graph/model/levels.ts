// A graph is drawn one level at a time: the overview, or the members of one group between its neighbours.
import { groupBy } from '../../../../src/util/collections.ts';
import { type GroupMember, headOf, inRuns, isGroup, type NodeGroup, nodesIn } from './groups.ts';
import { type GraphNode, isFlowEdge, type RuleGraph } from './rule-graph.ts';
import { joined, type Shown, shownAs, type VisibleGraph, withImpliedMarked } from './visible-graph.ts';

/** What the window has room for. */
export interface Capacity {
  /** The most boxes that are worth trying. */
  boxes: number;
  /** Whether these boxes can be drawn legibly, and whether there is then room to follow the lines too. */
  fitOf(graph: VisibleGraph): 'no' | 'tight' | 'easy';
  fitsInColumn(nodes: VisibleGraph['nodes']): boolean;
}

export interface Level {
  group: NodeGroup;
  members: GroupMember[];
  graph: VisibleGraph;
}

interface Setting {
  whole: RuleGraph;
  capacity: Capacity;
  /** The nodes that the overview shows by name. */
  onTop: Set<GraphNode>;
  /** Whether a group stays one box even if there is room for its members. */
  isSealed(group: NodeGroup): boolean;
}

/**
 * The neighbours on one side of a group: the nodes themselves if they fit, or else the boxes of the levels above.
 * If even those are too many, a last box without an id stands for the rest.
 */
function neighboursOf(
  group: NodeGroup,
  side: 'before' | 'after',
  above: Level[],
  { whole, capacity }: Setting,
): Shown[] {
  const [near, far] = side === 'before' ? (['to', 'from'] as const) : (['from', 'to'] as const);
  const inside = new Set(group.nodes.map(({ id }) => id));
  const ids = new Set(whole.edges.flatMap((edge) => (isFlowEdge(edge) && inside.has(edge[near]) ? edge[far] : [])));
  const nodes = whole.nodes.filter(({ id }) => ids.has(id) && !inside.has(id));
  const outside = ({ box, nodes }: Shown): Shown => ({
    box: { ...box, id: `${side}:${box.id}`, outside: { side, id: box.id } },
    nodes,
  });
  const fits = (shown: Shown[]) => capacity.fitsInColumn(shown.map(({ box }) => box));
  const own = nodes.length > capacity.boxes ? undefined : nodes.map((node) => outside(shownAs(node, group)));
  if (own && fits(own)) return own;

  const holders = new Map(above.flatMap(({ members }) => members.flatMap((m) => nodesIn(m).map((node) => [node, m]))));
  const held = [...groupBy(nodes, (node) => holders.get(node) ?? node)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([holder, nodes]) => outside({ ...shownAs(nodes.length > 1 ? holder : (nodes[0] ?? holder), group), nodes }));
  for (let kept = held.length; ; kept--) {
    const rest = held.slice(kept).flatMap(({ nodes }) => nodes);
    const box = {
      id: '',
      kind: 'group' as const,
      label: `And ${rest.length} more`,
      rules: rest.flatMap(({ rules }) => rules),
      names: rest.flatMap(({ name }) => name ?? []),
      overrides: [],
    };
    const shown = [...held.slice(0, kept), ...(rest.length > 0 ? [outside({ box, nodes: rest })] : [])];
    if (kept === 0 || fits(shown)) return shown;
  }
}

/** Round numbers, so that a run of numbered steps starts where one expects. */
const RUN_SIZES = [1, 10, 100, 1000, 10_000].flatMap((power) => [2 * power, 5 * power, 10 * power]);

/** So few members of one kind are not worth a run. */
const FEW = 3;
/** A group with this share of the nodes hides too much to stay closed. */
const MAIN_SHARE = 0.25;
const NAMED_BY_AUTHOR = ['section', 'file', 'block'];

/** Chooses the boxes for a group: all of its nodes if they fit, or else as many of its main parts as do. */
function levelOf(group: NodeGroup, above: Level[], setting: Setting): Level {
  const { whole, capacity, onTop, isSealed } = setting;
  const [before, after] = [neighboursOf(group, 'before', above, setting), neighboursOf(group, 'after', above, setting)];
  const inside = new Set(group.nodes.map(({ id }) => id));
  const edges = whole.edges.filter(({ from, to }) => inside.has(from) || inside.has(to));
  const graphOf = (members: GroupMember[]) =>
    joined([...before, ...members.map((member) => shownAs(member, group)), ...after], edges);
  const fitOf = (members: GroupMember[]) => (members.length > capacity.boxes ? 'no' : capacity.fitOf(graphOf(members)));
  const level = (members: GroupMember[]) => ({ group, members, graph: withImpliedMarked(graphOf(members)) });

  const opened = (member: GroupMember): GroupMember[] =>
    isGroup(member) && !isSealed(member) ? member.members.flatMap(opened) : [member];
  const all = group.members.flatMap(opened);
  if (fitOf(all) === 'easy') return level(all);

  /** Gathers the members of each kind in runs, no longer than they must be to fit among the others. */
  function condensed(members: GroupMember[], among = (runs: GroupMember[]) => runs): GroupMember[] {
    const kinds = groupBy(members, (member) => {
      const head = headOf(member);
      if (!head) return member.groupKind;
      return head === group.head || onTop.has(head) ? head : head.kind === 'output';
    });
    let shown = among(members);
    for (const size of fitOf(shown) === 'no' ? RUN_SIZES : []) {
      const runs = among([...kinds.values()].flatMap((alike) => (alike.length > FEW ? inRuns(alike, size) : alike)));
      if (runs.length === 1) break;
      shown = runs;
      if (shown.length <= capacity.boxes / 2 && fitOf(shown) !== 'no') break;
    }
    // Labels can be so long that even the few of each kind are too many.
    return fitOf(shown) === 'no' && members.length > FEW
      ? among(inRuns(members, Math.ceil(members.length / FEW)))
      : shown;
  }

  const isMain = ({ nodes }: NodeGroup) => nodes.length >= group.nodes.length * MAIN_SHARE;
  // A section or a file is what the reader knows the rules by, so it opens unasked only if it holds much of them.
  const mayOpen = (member: NodeGroup) =>
    !isSealed(member) && member.groupKind !== 'run' && (isMain(member) || !NAMED_BY_AUTHOR.includes(member.groupKind));
  const urgency = ({ head, nodes }: NodeGroup) => nodes.length + (head && onTop.has(head) ? group.nodes.length : 0);
  const tried = new Set<GroupMember>();
  for (let members = condensed(group.members); ; ) {
    const closed = members.filter(isGroup).filter((member) => !tried.has(member) && mayOpen(member));
    const next = closed.sort((a, b) => urgency(b) - urgency(a))[0];
    if (!next) return level(members);
    // Groups that are alike open together or not at all.
    const alike = closed.filter((other) => urgency(other) === urgency(next) && other.groupKind === next.groupKind);
    for (const member of alike) tried.add(member);
    if (next.groupKind === 'inputs' && members.length + next.members.length > capacity.boxes * 0.6) continue;
    const isNeeded = alike.length === 1 && isMain(next) && (members.length <= FEW || !next.head);
    const more = isNeeded
      ? condensed(next.members, (runs) => members.flatMap((member) => (member === next ? runs : member)))
      : members.flatMap((member) => (isGroup(member) && alike.includes(member) ? member.members : member));
    const fit = fitOf(more);
    const isTolerable = isNeeded && (members.length <= FEW || more.length < capacity.boxes * 0.75);
    if (fit === 'easy' || (fit === 'tight' && isTolerable)) members = more;
  }
}

/**
 * The levels from the overview down to where the user wants to be: inside the groups with these ids, as far as they
 * exist, or else at the level that shows the node with this id.
 */
export function levelsTo(wanted: string[] | string, root: NodeGroup, setting: Setting): Level[] {
  const levels: Level[] = [];
  const rankOf = ({ id, nodes }: NodeGroup) =>
    typeof wanted === 'string' ? nodes.findIndex((node) => node.id === wanted) : wanted.indexOf(id);
  for (let group: NodeGroup | undefined = root; group; ) {
    const level = levelOf(group, levels, setting);
    levels.push(level);
    // Of two groups on one level, the one that was opened last counts.
    [group] = level.members
      .filter(isGroup)
      .filter((member) => rankOf(member) >= 0)
      .sort((a, b) => rankOf(b) - rankOf(a));
  }
  return levels;
}
