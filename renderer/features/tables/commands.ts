import { type CellArea, indexesIn } from '../../../src/tables/clipboard/copy-paste.ts';
import * as edit from '../../../src/tables/edit-table.ts';
import { BLANK } from '../../../src/tables/row-text.ts';
import { headingsOf } from '../../../src/tables/table-text.ts';
import { counted } from '../../../src/util/wording.ts';
import { notify } from '../../kit/controls/notices.tsx';
import { showFile } from '../../state/navigation.ts';
import { changeTable } from './history.ts';
import {
  areaBetween,
  currentTable,
  type ProjectTable,
  type Spot,
  select,
  showTableDialog,
  titleOf,
  useTables,
  within,
} from './store.ts';

export interface TableSelection extends CellArea {
  table: ProjectTable;
  cursor: Spot;
  anchor: Spot;
  width: number;
  /** The selected rows that are rules, if any are. */
  body: edit.IndexRange | undefined;
}

export function currentSelection(): TableSelection | undefined {
  const table = currentTable();
  if (!table) return undefined;
  const width = headingsOf(table).length;
  const state = useTables.getState();
  const [cursor, anchor] = [
    within(state.cursor, table.rows.length, width),
    within(state.anchor, table.rows.length, width),
  ];
  const area = areaBetween(cursor, anchor);
  const [first, last] = [Math.max(0, area.rows[0]), Math.min(area.rows[1], table.rows.length - 1)];
  const body = first <= last ? ([first, last] as const) : undefined;
  return { ...area, table, cursor, anchor, width, body };
}

const onSelection = (work: (selection: TableSelection) => void) => (): void => {
  const selection = currentSelection();
  if (selection) work(selection);
};

const onRows = (work: (selection: TableSelection, rows: edit.IndexRange) => void) =>
  onSelection((selection) => {
    if (selection.body) work(selection, selection.body);
    else notify('table', 'open', 'Select one of the table’s rows first.');
  });

const size = ([first, last]: edit.IndexRange): number => last - first + 1;

function shift({ cursor, anchor }: TableSelection, down: number, across: number): void {
  const moved = ({ row, column }: Spot) => ({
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
    shift(selection, by, 0);
  });

const moveColumns = (by: -1 | 1) =>
  onSelection((selection) => {
    const { table, columns, width } = selection;
    if (columns[0] + by < 0 || columns[1] + by >= width) return;
    changeTable(table, edit.withColumnsMoved(table, columns, by), `moving ${counted(size(columns), 'column')}`);
    shift(selection, 0, by);
  });

/** Removing a test widens its rows, and that may be off screen, so it is said. */
function remove(table: ProjectTable, text: string, what: string): void {
  changeTable(table, text, `deleting ${what}`);
  notify('table', 'known', `Deleted ${what}. Undo takes that back.`);
}

/** What can be done to the chosen table at the selection. */
export const commands = {
  rowAbove: addRow(({ rows }) => Math.max(0, rows[0])),
  rowBelow: addRow(({ rows }) => rows[1] + 1),
  rowAtEnd: addRow(({ table }) => table.rows.length),
  rowsUp: moveRows(-1),
  rowsDown: moveRows(1),
  repeatRows: onRows((selection, rows) => {
    changeTable(
      selection.table,
      edit.withRowsRepeated(selection.table, rows),
      `duplicating ${counted(size(rows), 'row')}`,
    );
    shift(selection, size(rows), 0);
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
  deleteTable: onSelection(({ table }) => remove(table, edit.withoutTable(table), `the table “${titleOf(table)}”`)),
  showText: onSelection(({ table, cursor }) =>
    showFile(table.path, { line: (table.rows[cursor.row] ?? table.opening) + 1, column: 1 }),
  ),
};
