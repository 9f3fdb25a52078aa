import type { Models } from '../models/routes.ts';
import type { Workspace } from '../workspace.ts';

export function draftingHandlers(_workspace: Workspace, _models: Models) {
  return {};
}
