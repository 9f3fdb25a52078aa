import type { Range } from '@e965/xlsx';
import { isObject } from '../../kb/json.ts';
import type { Epoch } from '../values/written-date.ts';

/** A workbook as plain data. Each row is its number, and then its cells. */
export interface PlainWorkbook {
  epoch: Epoch;
  sheets: { name: string; hidden: boolean; merges: Range[]; rows: [line: number, ...cells: unknown[]][] }[];
}

/** A number whose format shows a percent sign or a currency. */
export interface CellWithUnit {
  $unit: string;
  number: unknown;
}

export const hasUnit = (cell: unknown): cell is CellWithUnit => isObject(cell) && '$unit' in cell;
