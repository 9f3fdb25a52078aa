import type { Action } from '../actions/action.ts';

export const graphActions: Action[] = [];
