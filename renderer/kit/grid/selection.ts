// Positions in a grid, and where each key moves the selection.
import type { KeyboardEvent } from 'react';
import { isShortcut } from '../controls/keys.ts';

export const HEADING_ROW = -1;

export interface CellPosition {
  row: number;
  column: number;
}

export interface GridSelection {
  cursor: CellPosition;
  /** The corner of the selection that lies opposite the cursor. */
  anchor: CellPosition;
  /** Nothing is selected, and the next move starts just above the cursor's row. */
  isHidden?: boolean;
}

export interface GridShape {
  rowCount: number;
  columnCount: number;
  /**
   * In a spreadsheet, ranges of cells and headings can be selected, Tab and Enter move on to the next cell, and a blank
   * row follows the last. In any other grid one row is selected at a time, and Tab leaves the grid.
   */
  isSpreadsheet?: boolean;
}

type Range = readonly [first: number, last: number];

export const selectionOf = (cursor: CellPosition, anchor = cursor): GridSelection => ({ cursor, anchor });

export const areaOf = ({ cursor, anchor }: GridSelection): { rows: Range; columns: Range } => ({
  rows: [Math.min(cursor.row, anchor.row), Math.max(cursor.row, anchor.row)],
  columns: [Math.min(cursor.column, anchor.column), Math.max(cursor.column, anchor.column)],
});

export function clampSelection({ cursor, anchor }: GridSelection, shape: GridShape): GridSelection {
  const [top, bottom] = shape.isSpreadsheet ? [HEADING_ROW, shape.rowCount] : [0, shape.rowCount - 1];
  const clamp = ({ row, column }: CellPosition) => ({
    row: Math.max(top, Math.min(row, bottom)),
    column: Math.max(0, Math.min(column, shape.columnCount - 1)),
  });
  return { cursor: clamp(cursor), anchor: clamp(anchor) };
}

/** The cell that is `steps` further on in reading order, if there is one below the headings. */
export function cellAfter({ row, column }: CellPosition, steps: number, columnCount: number): CellPosition | undefined {
  const index = row * columnCount + column + steps;
  return index < 0 ? undefined : { row: Math.floor(index / columnCount), column: index % columnCount };
}

/** Undefined if the key does not move the selection. `page` is the number of rows in sight. */
export function selectionAfterKey(event: KeyboardEvent, selection: GridSelection, shape: GridShape, page: number) {
  const { key, shiftKey } = event;
  const { cursor, anchor, isHidden } = selection;
  const { row, column } = cursor;
  const hasCtrl = event.ctrlKey || event.metaKey;
  const [bottom, right] = [shape.rowCount - 1, shape.columnCount - 1];
  if (shape.isSpreadsheet) {
    if (isShortcut(event.nativeEvent, 'a'))
      return selectionOf({ row: HEADING_ROW, column: 0 }, { row: bottom, column: right });
    if (key === ' ' && shiftKey) return selectionOf({ row, column: 0 }, { row: anchor.row, column: right });
    const next = key === 'Tab' && !hasCtrl && cellAfter(cursor, shiftKey ? -1 : 1, shape.columnCount);
    if (next && next.row <= shape.rowCount) return selectionOf(next);
  }
  const targets: Record<string, CellPosition> = {
    ArrowUp: { row: hasCtrl ? 0 : row - 1, column },
    ArrowDown: { row: hasCtrl ? bottom : isHidden ? row : row + 1, column },
    ArrowLeft: { row, column: hasCtrl ? 0 : column - 1 },
    ArrowRight: { row, column: hasCtrl ? right : column + 1 },
    PageUp: { row: Math.max(0, row - page), column },
    PageDown: { row: row + page, column },
    Home: { row: hasCtrl ? 0 : row, column: 0 },
    End: { row: hasCtrl ? bottom : row, column: right },
  };
  const target = targets[key];
  return target && clampSelection(selectionOf(target, shiftKey ? anchor : target), shape);
}

/** What a click on `element` selects. A Shift-click or a drag gives the `anchor` to extend from. */
export function selectionAfterClick(element: Element | null, shape: GridShape, anchor?: CellPosition) {
  const row = Number(element?.closest<HTMLElement>('[data-row]')?.dataset.row);
  const column = Number(element?.closest<HTMLElement>('[data-column]')?.dataset.column);
  if (Number.isNaN(row) || (row === HEADING_ROW && !shape.isSpreadsheet)) return undefined;
  if (!Number.isNaN(column)) return selectionOf({ row, column }, anchor);
  // The gutter selects whole rows, and its heading selects everything.
  const otherRow = row === HEADING_ROW ? shape.rowCount - 1 : (anchor?.row ?? row);
  return selectionOf({ row, column: 0 }, { row: otherRow, column: shape.columnCount - 1 });
}
