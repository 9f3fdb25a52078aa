/** What the readers of .xlsx, .xls and .ods files have in common. Each gives its cells in the form that SheetJS uses. */
import type { CellObject, Range } from '@e965/xlsx';
import { HornbookError } from '../../kb/errors.ts';
import { pastLimit } from '../../kb/limits.ts';
import type { Epoch } from '../values/written-date.ts';

/** A formula without a usable result has the type `z`, and `cause` if there is more to say than that it has none. */
export type WorkbookCell = CellObject & { cause?: string };

export interface SheetCells {
  /** By row and column, counting from 0, with holes where there is nothing. */
  rows: (WorkbookCell | undefined)[][];
  merges: Range[];
}

export interface WorkbookSheet {
  name: string;
  hidden: boolean;
}

export interface Workbook<Entry extends WorkbookSheet = WorkbookSheet> {
  epoch: Epoch;
  /** Set by programs that write formulas without calculating them, and save a zero for each. */
  awaitsCalculation?: boolean;
  sheets: Entry[];
  read(sheets: Entry[]): Promise<SheetCells[]>;
}

/** Every cell is held in memory. With these limits, a workbook can be read and its decisions written in 1 GB. */
export const MAX_WORKBOOK_CELLS = 2_000_000;
export const MAX_UNPACKED_BYTES = 150_000_000;

export const PASSWORD_PROTECTED = 'this is protected by a password; save it as .xlsx without a password, or as CSV';

export const damagedArchive = (): HornbookError =>
  new HornbookError('this is damaged, or is not an Excel workbook; save it again as .xlsx or as CSV');

export const notAWorkbook = (kind: string): HornbookError =>
  new HornbookError(`this is ${kind}, not a workbook; copy its rows into a spreadsheet, and save it as .xlsx`);

/** `sheets` is how many were counted, if reading only one of them could help. */
export const tooLarge = (limit: number, unit: string, sheets = 1): HornbookError =>
  new HornbookError(
    `${pastLimit('this workbook', limit, unit)}; ${sheets > 1 ? 'name one sheet with --sheet, or ' : ''}save it as CSV, which can be of any size`,
  );

/** What a cell counts for against the limit. The empty cells before it in its row take memory too, though far less. */
export const cellCost = (emptyBefore: number): number => 1 + Math.floor(emptyBefore / 20);

/** 1 for `A`, and 27 for `AA`. */
export function columnNumber(letters: string): number {
  let column = 0;
  for (let at = 0; at < letters.length; at++) column = 26 * column + letters.charCodeAt(at) - 64;
  return column;
}

/** By the codes that workbooks store. The newer errors have none, and Excel itself stores them as #VALUE!. */
export const ERROR_TEXTS = new Map([
  [0, '#NULL!'],
  [7, '#DIV/0!'],
  [15, '#VALUE!'],
  [23, '#REF!'],
  [29, '#NAME?'],
  [36, '#NUM!'],
  [42, '#N/A'],
]);
export const VALUE_ERROR = 15;
