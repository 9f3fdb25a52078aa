import { editFiles } from '../../../state/editor/edit-files.ts';
import { fileToAddTo } from '../../../state/navigation.ts';
import { sourcesOf, useProject, whileUnchanged } from '../../../state/project/store.ts';
import type { Addition, CheckedAddition } from '../workers/check-addition.ts';
import { rulesWorker } from '../workers/rules-client.ts';

export async function previewAddition(addition: Addition): Promise<CheckedAddition> {
  const [project, { path }] = [useProject.getState(), fileToAddTo()];
  const [sources, policies] = [sourcesOf(project, 'rules'), sourcesOf(project, 'policy')];
  return rulesWorker.call('checkAddition', { ...addition, path, sources, policies });
}

/** Makes the addition as one undoable edit, and returns its place. Rejects, changing nothing, if it causes an error. */
export async function add(addition: Addition): Promise<CheckedAddition['place']> {
  const { changes, problems, place } = await whileUnchanged(previewAddition(addition));
  const error = problems.find(({ severity }) => severity === 'error');
  if (error) throw new Error(`Nothing was added: ${error.message}.`);
  editFiles(changes);
  return place;
}
