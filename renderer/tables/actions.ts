import type { Action } from '../actions/action.ts';

export const tableActions: Action[] = [];
