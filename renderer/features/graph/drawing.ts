import { capacityOf } from './layout/columns.ts';
import type { GraphLayout, Size } from './layout/geometry.ts';
import { layOut } from './layout/lay-out.ts';
import { patchLayout } from './layout/stable-layout.ts';
import type { Account } from './model/account.ts';
import { decisionGraph } from './model/decision-graph.ts';
import { type Focus, focusedGraph } from './model/focus.ts';
import { blocksAround, type Grouping, groupingsFor, headingsOf } from './model/groupings.ts';
import { groupNodes, type NodeGroup, nodesIn } from './model/groups.ts';
import { type Level, levelsTo } from './model/levels.ts';
import { fullLabel, type RuleGraph } from './model/rule-graph.ts';
import type { Section } from './model/sections.ts';
import { joined, shownAs, type VisibleGraph } from './model/visible-graph.ts';

/** Which part of the graph the user wants to see, and how. */
export interface View {
  /** If none is chosen, the one that suits the rules is taken. */
  grouping?: Grouping | undefined;
  focus?: Focus | undefined;
  /** The ids of the open groups. */
  open?: string[] | undefined;
  /** The id of a node to show, in place of `open`. */
  reveal?: string | undefined;
}

export interface Drawing {
  graph: VisibleGraph;
  layout: GraphLayout;
  /** The overview, and then each group that has been opened. */
  trail: { id: string; label: string }[];
  focus: (Focus & { label: string }) | undefined;
  grouping: Grouping;
  groupings: Grouping[];
  /** True if the layout is unrelated to the previous one, so that the view must be fitted to it. */
  resetsView: boolean;
  /** The box to bring into view, and to give the keyboard. */
  target: string | undefined;
  /** The node that was searched for. */
  revealed: string | undefined;
}

export interface DrawingJob {
  view: View;
  room: Size;
  /** The drawing that this one replaces. */
  before?: Pick<Drawing, 'layout' | 'trail'> | undefined;
  /** Whether its boxes should stay where they are. */
  keepsPlaces?: boolean;
}

/** With more outputs than this, the overview groups them too. */
const MAX_OUTPUTS_ON_TOP = 8;

/** With more nodes than this, a drawing without groups is too slow to move about in. */
const MAX_UNGROUPED = 300;

export interface Subject {
  whole: RuleGraph;
  sections: ReadonlyMap<string, Section>;
  /** Set if only what decided is to be drawn. */
  decision?: Account | undefined;
}

type Levels = { levels: Level[] } & Pick<Drawing, 'focus' | 'grouping' | 'groupings'>;

/** The levels down to the one that the view shows. */
function levelsOf(all: RuleGraph, { whole, sections, decision }: Subject, view: View, room: Size): Levels {
  const subject = all.nodes.find(({ id }) => id === view.focus?.on);
  const focus = subject && view.focus && { ...view.focus, label: fullLabel(subject) };
  const graph = focus ? focusedGraph(all, focus) : all;
  // A focus ends when its node is gone, or when a node outside it is to be revealed.
  if (focus && view.reveal !== undefined && !graph.nodes.some(({ id }) => id === view.reveal))
    return levelsOf(all, { whole, sections, decision }, { ...view, focus: undefined }, room);

  const groupings = groupingsFor(whole, sections);
  if (!decision && graph.nodes.length <= MAX_UNGROUPED) groupings.push('none');
  // A group that is named after the step that it feeds has a value to show, which suits a decision.
  const grouping = groupings.find((each) => each === view.grouping) ?? ((!decision && groupings[0]) || 'feeds');
  const headings = headingsOf(graph, grouping, sections);
  if (decision) for (const { id, each } of graph.nodes) if (each) headings.set(id, blocksAround(each));
  const outputs = graph.nodes.filter(({ kind, each }) => kind === 'output' && !each);
  const onTop = new Set(outputs.length <= MAX_OUTPUTS_ON_TOP ? outputs : []);
  if (subject && !(decision && subject.each)) onTop.add(subject);
  const root = { ...groupNodes(graph, headings, onTop), label: decision ? 'This decision' : 'Overview' };
  const isSealed = ({ groupKind }: NodeGroup) => decision !== undefined && groupKind === 'block';
  const ungrouped = () =>
    joined(
      graph.nodes.map((node) => shownAs(node, root)),
      graph.edges,
    );
  const levels: Level[] =
    grouping === 'none'
      ? [{ group: root, members: graph.nodes, graph: ungrouped() }]
      : levelsTo(view.reveal ?? view.open ?? [], root, { whole: graph, capacity: capacityOf(room), onTop, isSealed });
  return { levels, focus, grouping, groupings };
}

export function drawingOf(subject: Subject, { view, room, before, keepsPlaces }: DrawingJob): Drawing {
  const { whole, decision } = subject;
  const ofAllItems = levelsOf(decision ? decisionGraph(whole, decision, []) : whole, subject, view, room);
  const openLists = ofAllItems.levels.flatMap(({ group }) => group.list ?? []);
  const { levels, ...shown } =
    decision && openLists.length > 0
      ? levelsOf(decisionGraph(whole, decision, openLists), subject, view, room)
      : ofAllItems;
  const { graph, members, group } = levels.at(-1) as Level;
  const trail = levels.map(({ group: { id, label } }) => ({ id, label }));

  const bounds = shown.grouping === 'none' ? undefined : room;
  const isSameLevel = before?.trail.at(-1)?.id === group.id;
  const patched = keepsPlaces && isSameLevel ? patchLayout(before.layout, graph, bounds) : undefined;
  const revealed = members.find(({ id }) => id === view.reveal);
  const left = members.find(({ id }) => before?.trail.some((step) => step.id === id));
  const inFocus = members.find((member) => nodesIn(member).some(({ id }) => id === shown.focus?.on));
  const target = revealed ?? left ?? (patched ? undefined : (inFocus ?? members.at(-1)));
  const layout = patched ?? layOut(graph, bounds);
  return { ...shown, graph, layout, trail, resetsView: !patched, target: target?.id, revealed: revealed?.id };
}
