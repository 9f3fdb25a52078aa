import { notify } from '../../kit/controls/notices.tsx';
import { showView, useNavigation } from '../../state/navigation.ts';
import { commands } from './commands.ts';
import { currentTable, showTableDialog } from './store.ts';

export const focusGrid = (): void => document.querySelector<HTMLElement>('.table-grid')?.focus();

const inGrid = (work: () => void) => (): void => {
  showView('tables');
  if (!currentTable()) return;
  work();
  setTimeout(focusGrid);
};

/** From another view, this only shows the table, since the user could not see what is selected. */
const onSelected = (work: () => void) => (): void => {
  const isShown = useNavigation.getState().view === 'tables';
  inGrid(isShown ? work : () => notify('table', 'open', 'Select the place in the table, then ask again.'))();
};

export const tableActions = {
  'repeat-rows': onSelected(commands.repeatRows),
  'rows-up': onSelected(commands.rowsUp),
  'rows-down': onSelected(commands.rowsDown),
  'delete-rows': onSelected(commands.deleteRows),
  'change-column': onSelected(commands.changeColumn),
  'columns-left': onSelected(commands.columnsLeft),
  'columns-right': onSelected(commands.columnsRight),
  'delete-columns': onSelected(commands.deleteColumns),
  'quote-table': onSelected(() => showTableDialog({ kind: 'source' })),
  'delete-table': onSelected(commands.deleteTable),
  'new-table': () => showTableDialog({ kind: 'new' }),
  'import-table': () => showTableDialog({ kind: 'import' }),
  'add-row': inGrid(commands.rowAtEnd),
  'add-column': inGrid(commands.columnRight),
};
