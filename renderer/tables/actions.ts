import { showView } from '../workspace/navigation.ts';
import { arrange } from './arranging.ts';
import { showTableDialog, tableInHand } from './store.ts';

export const focusGrid = (): void => document.querySelector<HTMLElement>('.table-grid')?.focus();

const inGrid = (work: () => void) => (): void => {
  showView('tables');
  if (!tableInHand()) return;
  work();
  setTimeout(focusGrid);
};

export const tableActions = {
  'new-table': () => showTableDialog({ kind: 'new' }),
  'import-table': () => showTableDialog({ kind: 'import' }),
  'add-row': inGrid(arrange.rowAtEnd),
  'add-column': inGrid(arrange.columnRight),
};
