import { notify } from '../../kit/controls/notices.tsx';
import { showView, useNavigation } from '../../state/navigation.ts';
import { arrange } from './selection-commands.ts';
import { showTableDialog, tableInHand } from './store.ts';

export const focusGrid = (): void => document.querySelector<HTMLElement>('.table-grid')?.focus();

const inGrid = (work: () => void) => (): void => {
  showView('tables');
  if (!tableInHand()) return;
  work();
  setTimeout(focusGrid);
};

/** A selection that is out of sight is shown, and not acted on. */
const onSelected = (work: () => void) => (): void => {
  const isSeen = useNavigation.getState().view === 'tables';
  inGrid(isSeen ? work : () => notify('table', 'open', 'Select the place in the table, then ask again.'))();
};

export const tableActions = {
  'repeat-rows': onSelected(arrange.repeatRows),
  'rows-up': onSelected(arrange.rowsUp),
  'rows-down': onSelected(arrange.rowsDown),
  'delete-rows': onSelected(arrange.deleteRows),
  'change-column': onSelected(arrange.changeColumn),
  'columns-left': onSelected(arrange.columnsLeft),
  'columns-right': onSelected(arrange.columnsRight),
  'delete-columns': onSelected(arrange.deleteColumns),
  'quote-table': onSelected(() => showTableDialog({ kind: 'source' })),
  'delete-table': onSelected(arrange.deleteTable),
  'new-table': () => showTableDialog({ kind: 'new' }),
  'import-table': () => showTableDialog({ kind: 'import' }),
  'add-row': inGrid(arrange.rowAtEnd),
  'add-column': inGrid(arrange.columnRight),
};
