import type { FactPath } from '../../engine/facts/fact-paths.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { Field } from '../../kb/model.ts';
import type { DataFormat } from '../files/data-file.ts';
import type { CellProblem, DecimalMark, ReadingOptions } from '../values/options.ts';

/** The fields to read the rows by, once the headings are known, and for some headings the exact name or path that each stands for. */
export interface ClaimedColumns {
  fields: Field[];
  names: Map<string, string>;
}

export interface SheetOptions extends ReadingOptions {
  /** Called with how many rows of a grid have been seen so far, and may throw if that is too many. */
  onCount?(rows: number): void;
  /** A cell for which this holds is not read, and is absent from `values`. */
  skip?: (cell: unknown, field: Field) => boolean;
  /** Headings that name something else exactly, and so must not be matched loosely to a field. */
  reserved?: ReadonlySet<string>;
  /** Is shown all the headings before any row is read, and may throw. */
  claimColumns?(headings: readonly string[]): ClaimedColumns;
  /**
   * For case files. A row of totals is then returned too, marked and without values, and only one that adds up counts
   * as such.
   */
  keepsTotals?: boolean;
  /** Stops the first pass, which can be long. */
  signal?: AbortSignal | undefined;
}

export interface SheetColumn {
  heading: string;
  path?: FactPath;
  /** The column's decimal mark, where it is stated or shown. */
  decimal?: DecimalMark;
}

export interface SheetRow {
  /** The physical line or spreadsheet row, counting from 1. */
  line: number;
  lastLine: number;
  /** As written, by column. */
  cells: unknown[];
  /** The line itself, if it is just the cells with the separator between them. */
  text?: string | undefined;
  /** By field name. A blank cell is null, and a refused one is absent. */
  values: JsonObject;
  problems: CellProblem[];
  /** It has fewer cells than there are headings, which is among its problems. */
  isShort?: boolean;
  /** It could not be cut into one cell for each heading, so its cells may stand in the wrong columns. */
  isMisshapen?: true;
  isTotals?: true;
  /** Its own keys that name no field, those inside cells too. */
  ignored?: string[];
}

export interface Sheet {
  format: DataFormat;
  delimiter?: string;
  headerLine?: number;
  /** For a live file, this and `ignored` grow as rows are read. */
  columns: SheetColumn[];
  /** Headings, and keys inside cells, that name no field. */
  ignored: string[];
  /** The choices that were made without an option, for the user to see. */
  readonly notes: string[];
  /** Unknown for a live file. */
  rowCount?: number;
  rows: AsyncIterable<SheetRow[]>;
}
