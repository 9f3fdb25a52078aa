import { capacityOf } from './layout/columns.ts';
import type { GraphLayout, Size } from './layout/geometry.ts';
import { layOut } from './layout/lay-out.ts';
import { patchLayout } from './layout/stable-layout.ts';
import { type Focus, focusedGraph } from './model/focus.ts';
import { type Grouping, groupingsFor, headingsOf } from './model/groupings.ts';
import { groupNodes, nodesIn } from './model/groups.ts';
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

export function drawingOf(whole: RuleGraph, sections: ReadonlyMap<string, Section>, job: DrawingJob): Drawing {
  const { view, room, before, keepsPlaces } = job;
  const subject = whole.nodes.find(({ id }) => id === view.focus?.on);
  const focus = subject && view.focus && { ...view.focus, label: fullLabel(subject) };
  const graph = focus ? focusedGraph(whole, focus) : whole;
  // A focus ends when its node is gone, or when a node outside it is to be revealed.
  const isOutside = view.reveal !== undefined && !graph.nodes.some(({ id }) => id === view.reveal);
  if (view.focus && (!focus || isOutside))
    return drawingOf(whole, sections, { ...job, view: { ...view, focus: undefined }, keepsPlaces: false });

  const groupings = groupingsFor(graph, sections);
  const grouping = groupings.find((each) => each === view.grouping) ?? groupings[0] ?? 'feeds';
  const outputs = graph.nodes.filter(({ kind, each }) => kind === 'output' && !each);
  const onTop = new Set([...(outputs.length <= MAX_OUTPUTS_ON_TOP ? outputs : []), ...(subject ? [subject] : [])]);
  const root = groupNodes(graph, headingsOf(graph, grouping, sections), onTop);
  const setting = { whole: graph, capacity: capacityOf(room), onTop, isSealed: () => false };
  const levels: Level[] =
    grouping === 'none'
      ? [
          {
            group: root,
            members: graph.nodes,
            graph: joined(
              graph.nodes.map((node) => shownAs(node, root)),
              graph.edges,
            ),
          },
        ]
      : levelsTo(view.reveal ?? view.open ?? [], root, setting);
  const { graph: visible, members, group } = levels.at(-1) as Level;
  const trail = levels.map(({ group: { id, label } }) => ({ id, label }));

  const bounds = grouping === 'none' ? undefined : room;
  const isSameLevel = before?.trail.at(-1)?.id === group.id;
  const patched = keepsPlaces && isSameLevel ? patchLayout(before.layout, visible, bounds) : undefined;
  const isLeft = (id: string) => before?.trail.some((step) => step.id === id);
  const target =
    members.find(({ id }) => id === view.reveal || isLeft(id)) ??
    (patched
      ? undefined
      : (members.find((member) => nodesIn(member).some((node) => node === subject)) ?? members.at(-1)));
  const layout = patched ?? layOut(visible, bounds);
  return {
    graph: visible,
    layout,
    trail,
    focus,
    grouping,
    groupings,
    resetsView: !patched,
    target: target?.id,
    revealed: view.reveal,
  };
}
