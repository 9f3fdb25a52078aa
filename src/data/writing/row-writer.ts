import type { NumberMark } from '../../kb/model.ts';
import type { StoredCell } from '../rows/stored-cell.ts';

export interface OutputCell {
  text: string;
  /**
   * `kept` is text copied from the data file, which a spreadsheet may take for a number or date. `line` is several
   * cells that are already joined.
   */
  kind: 'text' | 'number' | 'boolean' | 'date' | 'kept' | 'line';
  /** For a number that is money or a percentage. `text` is the plain number even so. */
  mark?: NumberMark | undefined;
  /** The value that a fact was read as, for formats that store types. */
  read?: OutputCell;
  /** What it was in the data file, if that is a workbook. */
  stored?: StoredCell | undefined;
}

/** Writes rows of cells as one kind of spreadsheet. The first row is the headings. */
export interface RowWriter {
  /** Whether it uses `read`. */
  isTyped: boolean;
  /** Whether a line of the data file can be copied as it is, which is quicker than writing its cells. */
  canCopyLine?(line: string, delimiter: string | undefined): boolean;
  write(rows: OutputCell[][]): Uint8Array;
  end(): Uint8Array;
}
