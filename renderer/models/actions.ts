import type { Action } from '../actions/action.ts';

export const modelActions: Action[] = [];
