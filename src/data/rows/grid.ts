import type { Range } from '@e965/xlsx';
import type { Field } from '../../kb/model.ts';
import { cellText, isBlank, trimmed, unescapeFormula } from '../values/cell-text.ts';
import { Conventions } from '../values/conventions.ts';
import { pathsNamed } from '../values/names.ts';
import type { ReadingOptions } from '../values/options.ts';
import type { ValueSource } from '../values/scalars.ts';
import type { Epoch } from '../values/written-date.ts';

/** A row as it stands in the file. */
export interface RawRow {
  line: number;
  lastLine: number;
  cells: unknown[];
  /** The line itself, if it is just the cells with the separator between them. */
  text?: string | undefined;
  /** Why the row could not be cut into cells. */
  fault?: string;
}

export interface Header {
  row: RawRow;
  /** How many of its cells name a field. */
  matches: number;
  /** How many rows that are not blank stand above it. */
  above: number;
}

/** Rows and columns, from delimited text or from a workbook. */
export interface RawGrid {
  header: Header | undefined;
  delimiter?: string;
  epoch: Epoch;
  notes: string[];
  /** Every row that is not blank, from the top. */
  rows(): AsyncIterable<RawRow[]>;
}

/** The most that a spreadsheet has. */
export const MAX_COLUMNS = 16_384;

/** How far down the headings are looked for. */
export const HEAD_ROWS = 100;

export const filledCells = ({ cells }: RawRow): number => cells.filter((cell) => !isBlank(cell)).length;

export const headingsIn = ({ cells }: RawRow): string[] =>
  cells.map((cell) => trimmed(unescapeFormula(cellText(cell))));

/** The row that names the most fields. Whatever stands above it is a title. */
export function findHeader(rows: RawRow[], fields: readonly Field[]): Header | undefined {
  let best: Header | undefined;
  for (const [above, row] of rows.entries()) {
    const texts = row.cells.filter((cell): cell is string => typeof cell === 'string' && cell.length < 500);
    const matches = new Set(texts.filter((text) => pathsNamed(fields, unescapeFormula(text)).paths.length > 0)).size;
    // A title can be a field's name too, but it stands alone in its row.
    const afterTitle = best && matches === best.matches && filledCells(best.row) === 1 && filledCells(row) > 1;
    if (!best || matches > best.matches || afterTitle) best = { row, matches, above };
  }
  return best;
}

/** A heading that is merged downwards makes the rows under it part of the headings. */
export const lastHeadingLine = ({ merges }: { merges: Range[] }, top: number): number =>
  merges.reduce((low, { s, e }) => (s.r + 1 === top ? Math.max(low, e.r + 1) : low), top);

/** How a file of `width` columns writes numbers and dates: as `options` say, or else as its cells come to show. */
export function sourceFor(
  { delimiter, epoch }: { delimiter?: string | undefined; epoch: Epoch },
  width: number,
  options: ReadingOptions,
): ValueSource {
  // A file of one column has no separator to suggest a decimal mark.
  const usual = delimiter === ';' ? 'comma' : delimiter === ',' && width > 1 ? 'point' : undefined;
  return { conventions: new Conventions(options, usual), epoch, isPointAmbiguous: usual !== 'point' };
}
