import { create } from 'zustand';
import type { Source } from '../../../src/language/syntax/diagnostic.ts';
import type { Layout, Point } from './layout/geometry.ts';
import type { Focus } from './model/focus.ts';
import type { GroupChange, VisibleGraph } from './model/visible-graph.ts';
import type { NodeStatuses } from './node-status.ts';

export type GraphRequest = GroupChange | { kind: 'focus'; focus: Focus | undefined } | { kind: 'tidy' };

export interface Drawing {
  sources: Source[];
  graph: VisibleGraph;
  layout: Layout;
  /** Whether it has nothing to do with the drawing before it, so that the view is framed anew. */
  resetsView: boolean;
  /** The part to bring into view. */
  target: string | undefined;
  /** What was found, or came out of a group. */
  marked: string[];
}

interface GraphState {
  /** The text of the last rules that had no errors. */
  sources: Source[] | undefined;
  /** Asked for and not drawn yet, the oldest first. */
  requests: GraphRequest[];
  drawing: Drawing | undefined;
  error: Error | undefined;
  statuses: NodeStatuses | undefined;
  /** Whether a part without a light does not bear on the question. */
  showsDecision: boolean;
  /** The point of the drawing that is in the middle of the view. */
  viewCentre: Point;
  /** The part that Tab leads to. */
  tabStop: string | undefined;
  /** The part whose lines stand out. */
  highlighted: string | undefined;
  /** The part whose menu is open, and where in the window. */
  menu: (Point & { id: string }) | undefined;
  wantsSearch: boolean;
  /** Whether the keyboard goes to the target of the next drawing. */
  wantsKeyboard: boolean;
}

export const useGraph = create<GraphState>(() => ({
  sources: undefined,
  requests: [],
  drawing: undefined,
  error: undefined,
  statuses: undefined,
  showsDecision: false,
  viewCentre: { x: 0, y: 0 },
  tabStop: undefined,
  highlighted: undefined,
  menu: undefined,
  wantsSearch: false,
  wantsKeyboard: false,
}));

export const isUpToDate = ({ drawing, sources, requests }: GraphState): boolean =>
  drawing?.sources === sources && requests.length === 0;

export const request = (wanted: GraphRequest, { takesKeyboard = true } = {}): void =>
  useGraph.setState(({ requests }) => ({ requests: [...requests, wanted], wantsKeyboard: takesKeyboard }));

export const focusOn = (on: string, direction: Focus['direction']): void =>
  request({ kind: 'focus', focus: { on, direction } });
