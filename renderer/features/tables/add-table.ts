import { appended } from '../../../src/tables/new-table.ts';
import { showView, useNavigation } from '../../state/navigation.ts';
import { hasText, rulesFiles, useProject } from '../../state/project/store.ts';
import { focusGrid } from './actions.ts';
import { changeTable, chooseTable, closeDialog, keyFor } from './store.ts';

/** Adds a table at the end of the rules file that the editor shows, or else of the first. */
export function addTable({ name, text }: { name: string; text: string }): void {
  const files = rulesFiles(useProject.getState()).filter(hasText);
  const file = files.find(({ path }) => path === useNavigation.getState().file) ?? files[0];
  if (!file) throw new Error('This project has no file of rules to add to. Make one first.');
  changeTable(file, appended(file.text, text), 'adding the table');
  chooseTable(keyFor(file.path, name));
  closeDialog();
  showView('tables');
  setTimeout(focusGrid);
}
