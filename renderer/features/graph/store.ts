import { createProjectStore } from '../../state/project/store.ts';
import type { Drawing, View } from './drawing.ts';
import type { Texts } from './graph.worker.ts';
import type { Point, Size } from './layout/geometry.ts';
import type { Account } from './model/account.ts';
import type { Focus } from './model/focus.ts';
import type { NodeStatuses } from './node-status.ts';

/** All that a drawing depends on. */
export interface Wanted {
  /** Those of the last rules that had no errors. */
  texts?: Texts | undefined;
  /** The size of the canvas. */
  canvas?: Size | undefined;
  view: View;
  /** Set if only what decided is to be drawn. */
  decision?: Account | undefined;
}

export interface GraphState extends Wanted {
  drawing?: Drawing;
  /** What the drawing was made from. */
  drawn?: Wanted;
  error?: Error | undefined;
  statuses?: NodeStatuses | undefined;
  /** True if all the rules are drawn with their statuses from Try, so that a node without one was not needed for the decision. */
  showsDecision: boolean;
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

export const useGraph = createProjectStore<GraphState>({ view: {}, showsDecision: false });

export const isUpToDate = ({ drawn, texts, canvas, view, decision }: GraphState): boolean =>
  drawn !== undefined &&
  drawn.texts === texts &&
  drawn.canvas === canvas &&
  drawn.view === view &&
  drawn.decision === decision;

/** Goes to another part of the graph. The grouping and the focus stay, unless they are what changes. */
export const show = (change: View, { takesKeyboard = true } = {}): void =>
  useGraph.setState(({ view: { grouping }, drawing }) => ({
    view: { grouping, focus: drawing?.focus, ...change },
    wantsKeyboard: takesKeyboard,
  }));

/** The ids of the overview and of the groups that are open. */
export const openIds = (): string[] => useGraph.getState().drawing?.trail.map(({ id }) => id) ?? [];

/** Opens a group of this level or of one above it. */
export const openGroup = (id: string): void => show({ open: [...openIds(), id] });

export const goBack = (): void => show({ open: openIds().slice(0, -1) });

export const focusOn = (on: string, direction: Focus['direction']): void => show({ focus: { on, direction } });

export const endFocus = (): void => show({ focus: undefined });
