import { create } from 'zustand';
import type { Source } from '../../../src/language/syntax/diagnostic.ts';
import type { Layout, Point } from './layout/geometry.ts';
import type { Focus } from './model/focus.ts';
import type { Change, Scene } from './model/visible-graph.ts';
import type { Lights } from './node-status.ts';

export type Request = Change | { kind: 'focus'; focus: Focus | undefined } | { kind: 'tidy' };

export interface Drawing {
  sources: Source[];
  scene: Scene;
  layout: Layout;
  /** Whether it has nothing to do with the drawing before it, so that the view is framed anew. */
  isFresh: boolean;
  /** The part to bring into view. */
  target: string | undefined;
  /** What was found, or came out of a group. */
  marked: string[];
}

interface Graph {
  /** The text of the last rules that had no errors. */
  sources: Source[] | undefined;
  /** Asked for and not drawn yet, the oldest first. */
  requests: Request[];
  drawing: Drawing | undefined;
  fault: Error | undefined;
  lights: Lights | undefined;
  /** Whether a part without a light does not bear on the question. */
  showsIdle: boolean;
  /** The point of the drawing that is in the middle of the view. */
  middle: Point;
  /** The part that Tab leads to. */
  current: string | undefined;
  /** The part whose lines stand out. */
  traced: string | undefined;
  /** The part whose menu is open, and where in the window. */
  menu: (Point & { id: string }) | undefined;
  wantsSearch: boolean;
  /** Whether the keyboard goes to the target of the next drawing. */
  wantsKeyboard: boolean;
}

export const useGraph = create<Graph>(() => ({
  sources: undefined,
  requests: [],
  drawing: undefined,
  fault: undefined,
  lights: undefined,
  showsIdle: false,
  middle: { x: 0, y: 0 },
  current: undefined,
  traced: undefined,
  menu: undefined,
  wantsSearch: false,
  wantsKeyboard: false,
}));

export const isDrawn = ({ drawing, sources, requests }: Graph): boolean =>
  drawing?.sources === sources && requests.length === 0;

export const request = (wanted: Request, { takesKeyboard = true } = {}): void =>
  useGraph.setState(({ requests }) => ({ requests: [...requests, wanted], wantsKeyboard: takesKeyboard }));

export const focusOn = (on: string, direction: Focus['direction']): void =>
  request({ kind: 'focus', focus: { on, direction } });
