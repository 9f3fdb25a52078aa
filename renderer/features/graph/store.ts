import type { Source } from '../../../src/language/syntax/diagnostic.ts';
import { createProjectStore } from '../../state/project/store.ts';
import type { GraphLayout, Point } from './layout/geometry.ts';
import type { Focus } from './model/focus.ts';
import type { ExpandedGroups } from './model/group-tree.ts';
import type { GroupChange, VisibleGraph } from './model/visible-graph.ts';
import type { NodeStatuses } from './node-status.ts';

export type GraphRequest = GroupChange | { kind: 'focus'; focus: Focus | undefined } | { kind: 'tidy' };

export interface Drawing {
  sources: Source[];
  graph: VisibleGraph;
  layout: GraphLayout;
  /** True if the layout is unrelated to the previous one, so that the view must be fitted to it. */
  resetsView: boolean;
  /** The node to bring into view. */
  target: string | undefined;
  /** The nodes to outline, because they were searched for or have just come out of a group. */
  marked: string[];
}

export interface GraphState {
  /** The text of the last rules that had no errors. */
  sources?: Source[];
  /** The changes that the user asked for and that are not drawn yet, the oldest first. */
  requests: GraphRequest[];
  drawing?: Drawing;
  error?: Error | undefined;
  /** The groups to expand again when a focus ends. */
  expandedWithoutFocus?: ExpandedGroups;
  statuses?: NodeStatuses | undefined;
  /** True if the statuses come from Try, so that a node without one was not needed for the decision. */
  showsDecision: boolean;
  /** The point of the drawing that is in the middle of the view. */
  viewCentre: Point;
  /** The node that Tab leads to. */
  tabStop?: string | undefined;
  /** The node whose edges are highlighted. */
  highlighted?: string | undefined;
  /** The node whose menu is open, and the menu's position in the window. */
  menu?: (Point & { id: string }) | undefined;
  /** Whether the search field should take the keyboard focus. */
  wantsSearch?: boolean;
  /** Whether the target of the next drawing should take the keyboard focus. */
  wantsKeyboard?: boolean;
}

export const useGraph = createProjectStore<GraphState>({
  requests: [],
  showsDecision: false,
  viewCentre: { x: 0, y: 0 },
});

export const isUpToDate = ({ drawing, sources, requests }: GraphState): boolean =>
  drawing?.sources === sources && requests.length === 0;

export const request = (wanted: GraphRequest, { takesKeyboard = true } = {}): void =>
  useGraph.setState(({ requests }) => ({ requests: [...requests, wanted], wantsKeyboard: takesKeyboard }));

export const focusOn = (on: string, direction: Focus['direction']): void =>
  request({ kind: 'focus', focus: { on, direction } });

export const endFocus = (): void => request({ kind: 'focus', focus: undefined });
