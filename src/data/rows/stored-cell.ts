/** A workbook's cell as it is stored, for writing it again. */
export interface StoredCell {
  kind: 'number' | 'date' | 'time' | 'boolean' | 'error' | 'text';
  /** A date counts its days from 1900, whatever its workbook does. An error is its code. */
  value: number | boolean | string;
  /** The number format, if it is not the general one. */
  format: string | undefined;
}

/** The values of a row. If it comes from a workbook, the list also carries the members below. */
export type WorkbookCells = unknown[] & {
  storedAt?(column: number): StoredCell | undefined;
  /** One of its formulas adds up the column that it stands in. */
  sumsItsColumn?: boolean;
};

export const storedCell = (cells: WorkbookCells, column: number): StoredCell | undefined => cells.storedAt?.(column);
