import { editFiles } from '../../../state/editor/edit-files.ts';
import { useNavigation } from '../../../state/navigation.ts';
import { hasText, rulesFiles, sourcesOf, useProject, whileUnchanged } from '../../../state/project/store.ts';
import type { Addition, CheckedAddition } from '../workers/check-addition.ts';
import { rulesWorker } from '../workers/rules-client.ts';

/** Additions go into the rules file that the editor shows, or else the first. */
export function previewAddition(addition: Addition): Promise<CheckedAddition> {
  const project = useProject.getState();
  const paths = rulesFiles(project).flatMap((file) => (hasText(file) ? file.path : []));
  const path = paths.find((each) => each === useNavigation.getState().file) ?? paths[0];
  if (path === undefined)
    return Promise.reject(new Error('This project has no file of rules to add to. Make one first.'));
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
