/** The cells of a table of results: those that are copied from the data file, and those that are added to them. */
import { type StoredCell, storedCell } from '../data/rows/stored-cell.ts';
import type { Sheet, SheetRow } from '../data/sheets/sheet.ts';
import { cellText, unescapeFormula } from '../data/values/cell-text.ts';
import { looseName } from '../data/values/names.ts';
import type { ReadingOptions } from '../data/values/options.ts';
import { csvWriter } from '../data/writing/csv-writer.ts';
import type { OutputCell, RowWriter } from '../data/writing/row-writer.ts';
import { valueAt } from '../engine/facts/fact-paths.ts';
import { isLongNumber } from '../kb/json.ts';
import type { Type } from '../kb/model.ts';
import { isPlainScalar } from '../kb/types.ts';

export type OutputFormat = 'csv' | 'tsv' | 'xlsx' | 'jsonl';

export const textCell = (text: string): OutputCell => ({ text, kind: 'text' });

export const EMPTY = textCell('');

function cellOf(value: unknown, type: Type | undefined, otherwise: OutputCell['kind']): OutputCell {
  const text = cellText(value);
  if (typeof value === 'boolean') return { text, kind: 'boolean' };
  if (typeof value === 'number' || isLongNumber(value)) return { text, kind: 'number' };
  return { text, kind: type?.kind === 'text' ? 'text' : type?.kind === 'date' ? 'date' : otherwise };
}

/** A value that has been read or decided, which a writer may show as money or a percentage. */
export function valueCell(value: unknown, type: Type | undefined): OutputCell {
  const cell = cellOf(value, type, 'text');
  if (type?.kind === 'number' && type.unit) cell.mark = type;
  return cell;
}

const isPercent = (type: Type): boolean => type.kind === 'number' && type.unit === 'percent';

/** A new column never takes a heading that is in use, however it is spelt there. */
export function addedHeadings(existing: string[], names: string[]): string[] {
  const taken = new Set(existing.map(looseName));
  return names.map((name) => {
    let heading = name;
    for (let count = 1; taken.has(looseName(heading)); count++)
      heading = `${name} (result${count > 1 ? ` ${count}` : ''})`;
    taken.add(looseName(heading));
    return heading;
  });
}

/** Gives the cells of a row of the data file, as they were written. */
export function cellKeeper({ columns, delimiter }: Sheet, rows: RowWriter): (row: SheetRow) => OutputCell[] {
  function keptCell(
    written: unknown,
    type: Type | undefined,
    value: unknown,
    stored: StoredCell | undefined,
  ): OutputCell {
    const cell = cellOf(delimiter && typeof written === 'string' ? unescapeFormula(written) : written, type, 'kept');
    const isTyped = typeof written === 'number' || (type && isPlainScalar(type) && type.kind !== 'text');
    if (isTyped && value !== undefined && value !== null) cell.read = valueCell(value, type);
    if (stored) cell.stored = stored;
    // A workbook or JSON marks its numbers itself, so any other cell is text. JSON has no dates, so year-month-day
    // counts as one.
    if (!delimiter && cell.kind === 'kept') cell.kind = /^\d{4}-\d\d-\d\d$/.test(cell.text) ? 'date' : 'text';
    return cell;
  }

  return ({ cells, text, values }) => {
    if (text !== undefined && cells.length === columns.length && rows.canCopyLine?.(text, delimiter))
      return [{ text, kind: 'line' }];
    return columns.map(({ path }, at) =>
      keptCell(
        cells[at],
        path?.field.type,
        path && (rows.isTyped || isPercent(path.field.type)) ? valueAt(values, path.steps) : undefined,
        storedCell(cells, at),
      ),
    );
  };
}

/** `leastRows` are sure to be written, so that a workbook that cannot hold them is refused at once. */
export async function rowWriterFor(
  sheet: Sheet,
  { to, decimal, dates }: ReadingOptions & { to: OutputFormat },
  leastRows: number,
): Promise<RowWriter> {
  // New numbers are written like those beside them, so that the spreadsheet that saved the file reads both.
  const marks = new Set(sheet.columns.flatMap((column) => column.decimal ?? []));
  const usesCommas = marks.has('comma') || sheet.delimiter === ';';
  const mark = decimal ?? (usesCommas && !marks.has('point') ? 'comma' : 'point');
  if (to === 'xlsx') {
    const conventions = { mark, isMarkKnown: !!decimal || marks.size === 1, dates };
    return (await import('../data/writing/xlsx-writer.ts')).xlsxWriter(leastRows, conventions);
  }
  const delimiter = to === 'tsv' ? '\t' : sheet.delimiter === ';' ? ';' : ',';
  const showNumber =
    sheet.format === 'workbook' ? (await import('../data/writing/shown-number.ts')).shownNumber : undefined;
  return csvWriter(delimiter, mark, showNumber);
}
