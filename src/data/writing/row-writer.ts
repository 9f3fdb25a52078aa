import type { StoredCell } from '../rows/stored-cell.ts';

export interface OutputCell {
  text: string;
  /** `kept` is text from the data file, which a spreadsheet may take for a number or date as it did before. `line` is several cells, ready to write. */
  kind: 'text' | 'number' | 'boolean' | 'date' | 'kept' | 'line';
  /** What a fact was read as, for a format that can say so. */
  read?: OutputCell;
  /** What it was in the data file, if that is a workbook. */
  stored?: StoredCell | undefined;
}

/** Writes rows of cells as one kind of spreadsheet. The first row is the headings. */
export interface RowWriter {
  /** Whether it has a use for `read`. */
  isTyped: boolean;
  /** Whether it would write the cells of this line just as they stand in it. */
  takesWhole?(line: string, delimiter: string | undefined): boolean;
  write(rows: OutputCell[][]): Uint8Array;
  end(): Uint8Array;
}
