import type { Action } from '../actions/action.ts';

export const editorActions: Action[] = [];
