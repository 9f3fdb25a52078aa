// The changes that can be made to the chosen table at the selection, and their keys.
import type { KeyboardEvent } from 'react';
import { type CellArea, indexesIn } from '../../../src/tables/clipboard/copy-paste.ts';
import * as edit from '../../../src/tables/edit-table.ts';
import { BLANK } from '../../../src/tables/row-text.ts';
import { headingsOf, lineOfRow } from '../../../src/tables/table-text.ts';
import { counted, ticked } from '../../../src/util/wording.ts';
import { isShortcut } from '../../kit/controls/keys.ts';
import { notify } from '../../kit/controls/notices.tsx';
import { areaOf, type CellPosition, clampSelection, type GridSelection } from '../../kit/grid/selection.ts';
import { showFile } from '../../state/navigation.ts';
import { changeTable, currentTable, type ProjectTable, select, showTableDialog, titleOf, useTables } from './store.ts';

interface TableSelection extends CellArea, GridSelection {
  table: ProjectTable;
  width: number;
  /** The selected rows without the headings and the blank last row, if any are left. */
  body: edit.IndexRange | undefined;
}

export function currentSelection(): TableSelection | undefined {
  const table = currentTable();
  if (!table) return undefined;
  const width = headingsOf(table).length;
  const shape = { rowCount: table.rows.length, columnCount: width, isSpreadsheet: true };
  const selection = clampSelection(useTables.getState().selection, shape);
  const area = areaOf(selection);
  const [first, last] = [Math.max(0, area.rows[0]), Math.min(area.rows[1], table.rows.length - 1)];
  const body = first <= last ? ([first, last] as const) : undefined;
  return { ...area, ...selection, table, width, body };
}

export const keptElsewhere = ({ sheet = '' }: ProjectTable): string =>
  `The rows of this table are kept in ${ticked(sheet)}. Change them there, and its columns in the Rules view.`;

const onTable = (work: (selection: TableSelection) => void) => (): void => {
  const selection = currentSelection();
  if (selection) work(selection);
};

const onSelection = (work: (selection: TableSelection) => void) =>
  onTable((selection) =>
    selection.table.sheet === undefined ? work(selection) : notify('table', 'open', keptElsewhere(selection.table)),
  );

const onRows = (work: (selection: TableSelection, rows: edit.IndexRange) => void) =>
  onSelection((selection) => {
    if (selection.body) work(selection, selection.body);
    else notify('table', 'open', 'Select one of the table’s rows first.');
  });

const size = ([first, last]: edit.IndexRange): number => last - first + 1;

function moveSelection({ cursor, anchor }: TableSelection, down: number, across: number): void {
  const moved = ({ row, column }: CellPosition) => ({
    row: row < 0 && down === 0 ? row : Math.max(0, row) + down,
    column: column + across,
  });
  select(moved(cursor), moved(anchor));
}

const addRow = (where: (selection: TableSelection) => number) =>
  onSelection((selection) => {
    const row = Math.min(where(selection), selection.table.rows.length);
    changeTable(selection.table, edit.withNewRow(selection.table, row), 'adding a row');
    select({ row, column: 0 });
  });

const moveRows = (by: -1 | 1) =>
  onRows((selection, rows) => {
    const { table } = selection;
    if (rows[0] + by < 0 || rows[1] + by >= table.rows.length) return;
    changeTable(table, edit.withRowsMoved(table, rows, by), `moving ${counted(size(rows), 'row')}`);
    moveSelection(selection, by, 0);
  });

const moveColumns = (by: -1 | 1) =>
  onSelection((selection) => {
    const { table, columns, width } = selection;
    if (columns[0] + by < 0 || columns[1] + by >= width) return;
    changeTable(table, edit.withColumnsMoved(table, columns, by), `moving ${counted(size(columns), 'column')}`);
    moveSelection(selection, 0, by);
  });

/** A deletion is announced, since it can change which rows apply somewhere out of sight. */
function remove(table: ProjectTable, text: string, what: string): void {
  changeTable(table, text, `deleting ${what}`);
  notify('table', 'known', `Deleted ${what}. Undo takes that back.`);
}

export const commands = {
  rowAbove: addRow(({ rows }) => Math.max(0, rows[0])),
  rowBelow: addRow(({ rows }) => rows[1] + 1),
  rowAtEnd: addRow(({ table }) => table.rows.length),
  rowsUp: moveRows(-1),
  rowsDown: moveRows(1),
  repeatRows: onRows((selection, rows) => {
    const { table } = selection;
    changeTable(table, edit.withRowsRepeated(table, rows), `duplicating ${counted(size(rows), 'row')}`);
    moveSelection(selection, size(rows), 0);
  }),
  deleteRows: onRows(({ table, cursor }, rows) => {
    remove(table, edit.withoutRows(table, rows), counted(size(rows), 'row'));
    select({ row: Math.max(0, Math.min(rows[0], table.rows.length - size(rows) - 1)), column: cursor.column });
  }),
  clear: onRows(({ table, columns }, rows) => {
    const changes = indexesIn(rows).flatMap((row) =>
      indexesIn(columns).map((column) => ({ row, column, cell: BLANK })),
    );
    changeTable(table, edit.withCells(table, changes), `clearing ${counted(changes.length, 'cell')}`);
  }),
  columnLeft: onSelection(({ columns }) => showTableDialog({ kind: 'column', at: columns[0], isNew: true })),
  columnRight: onSelection(({ columns, width }) =>
    showTableDialog({ kind: 'column', at: Math.min(width, columns[1] + 1), isNew: true }),
  ),
  changeColumn: onSelection(({ cursor }) => showTableDialog({ kind: 'column', at: cursor.column, isNew: false })),
  columnsLeft: moveColumns(-1),
  columnsRight: moveColumns(1),
  deleteColumns: onSelection(({ table, columns, width, cursor }) => {
    if (size(columns) >= width) return notify('table', 'open', 'A table needs a column. Delete the table instead.');
    remove(table, edit.withoutColumns(table, columns), counted(size(columns), 'column'));
    select({ row: cursor.row, column: columns[0] });
  }),
  deleteTable: onTable(({ table }) => remove(table, edit.withoutTable(table), `the table “${titleOf(table)}”`)),
  showText: onTable(({ table, cursor }) =>
    showFile(table.path, { line: (table.rows[cursor.row] ?? table.opening) + 1, column: 1 }),
  ),
};

const WITH_ALT: Record<string, () => void> = {
  ArrowUp: commands.rowsUp,
  ArrowDown: commands.rowsDown,
  ArrowLeft: commands.columnsLeft,
  ArrowRight: commands.columnsRight,
};

export function commandFor(event: KeyboardEvent): (() => void) | undefined {
  const { key } = event;
  const hasCtrl = event.ctrlKey || event.metaKey;
  if (event.altKey) return hasCtrl ? undefined : WITH_ALT[key];
  if (key === 'Delete' || key === 'Backspace') return hasCtrl ? commands.deleteRows : commands.clear;
  if (key === 'Enter' && hasCtrl) return event.shiftKey ? commands.rowAbove : commands.rowBelow;
  return isShortcut(event.nativeEvent, 'd') ? commands.repeatRows : undefined;
}

/** Finds a row again after its file was reloaded. Undefined if it has changed, or cannot be told from another. */
export function sameRowIn(now: ProjectTable | undefined, before: ProjectTable, row: number): number | undefined {
  if (now?.key !== before.key || headingsOf(now).join('|') !== headingsOf(before).join('|')) return undefined;
  const line = lineOfRow(before, row);
  if (now.rows.length === before.rows.length && lineOfRow(now, row) === line) return row;
  const alike = now.rows.flatMap((place, at) => (now.lines[place] === line ? at : []));
  return alike.length === 1 ? alike[0] : undefined;
}

/** `position` was counted in `before`, and the file may have changed on disk since. */
export function writeCell(before: ProjectTable, position: CellPosition, cell: string, heading: string) {
  const table = currentTable();
  const row = sameRowIn(table, before, position.row);
  if (!table || row === undefined)
    return notify('table', 'bad', `${ticked(cell)} was not entered, because the table was changed on disk meanwhile.`);
  const text = edit.withCells(table, [{ ...position, row, cell }]);
  changeTable(table, text, `the change to ${ticked(heading)} in row ${row + 1}`);
}
