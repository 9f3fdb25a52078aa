import { appended } from '../../../src/tables/new-table.ts';
import { fileToAddTo, showView } from '../../state/navigation.ts';
import { focusGrid } from './actions.ts';
import { changeTable, chooseTable, closeDialog, keyFor } from './store.ts';

/** Adds a table at the end of the rules file that the editor shows, or else of the first. */
export function addTable({ name, text }: { name: string; text: string }): void {
  const file = fileToAddTo();
  changeTable(file, appended(file.text, text), 'adding the table');
  chooseTable(keyFor(file.path, name));
  closeDialog();
  showView('tables');
  setTimeout(focusGrid);
}
