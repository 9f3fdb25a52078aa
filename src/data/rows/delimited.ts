import { HornbookError } from '../../kb/errors.ts';
import { pastLimit } from '../../kb/limits.ts';
import type { Field } from '../../kb/model.ts';
import type { DataFile } from '../files/data-file.ts';
import { lineBatches, MAX_LINE_LENGTH } from '../files/lines.ts';
import { pathsNamed } from '../values/names.ts';
import { numberReadings } from '../values/written-number.ts';
import { csvRows, csvRowsIn } from './csv-rows.ts';
import { filledCells, findHeader, HEAD_ROWS, MAX_COLUMNS, type RawGrid, type RawRow } from './grid.ts';

async function firstLines(file: DataFile): Promise<string[]> {
  let head: string[] = [];
  for await (const lines of lineBatches(file)) {
    head = head.concat(lines);
    if (head.length >= HEAD_ROWS * 3 || head.reduce((length, line) => length + line.length, 0) > MAX_LINE_LENGTH) break;
  }
  return head;
}

/** In a file with one column of numbers, a decimal comma splits `1,5` into two cells. This joins them again. */
function withDecimalCommaJoined(row: RawRow): RawRow {
  const text = row.cells.join(',');
  return row.cells.length === 2 && /\d,\d/.test(text) && numberReadings(text.trim()).comma
    ? { ...row, cells: [text], text: undefined }
    : row;
}

/** How many rows have the commonest number of cells, of those with several. */
function evenRows(rows: RawRow[]): number {
  const counts = new Map<number, number>();
  for (const { cells } of rows) if (cells.length > 1) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  return Math.max(0, ...counts.values());
}

/**
 * The separator is the one that Excel's `sep=` line states, or else the one under which most headings name a field.
 * If none does, it is the one that cuts the rows most evenly; a comma loses a tie, as it may be a decimal mark.
 */
export function layoutOfDelimited(name: string, lines: readonly string[], fields: readonly Field[], usual: string) {
  const head = lines.slice(0, HEAD_ROWS * 3);
  const stated = /^"?sep=(.)"?[,;\t ]*$/i.exec(head[0] ?? '')?.[1];
  if (stated) head[0] = '';
  const trials = (stated ? [stated] : [...new Set([usual, ',', ';', '\t', '|'])]).map((delimiter) => {
    const rows = [...csvRowsIn(head, delimiter)].slice(0, HEAD_ROWS);
    if (rows.some(({ cells }) => cells.length > MAX_COLUMNS) && (stated || delimiter === usual))
      throw new HornbookError(`${name}: ${pastLimit('a row', MAX_COLUMNS, 'cells')}`);
    const header = findHeader(
      rows.filter(({ cells }) => cells.length <= MAX_COLUMNS),
      fields,
    );
    const even = evenRows(rows);
    const fit = header?.matches ? filledCells(header.row) : even && even + (delimiter === ',' ? 0 : 0.5);
    return { delimiter, header, matches: header?.matches ?? 0, fit };
  });
  const { delimiter, header } = trials.reduce((best, each) =>
    (each.matches - best.matches || each.fit - best.fit) > 0 ? each : best,
  );
  return { delimiter, header, isStated: !!stated };
}

export async function openDelimited(file: DataFile, fields: readonly Field[], usual: string): Promise<RawGrid> {
  const { delimiter, header, isStated } = layoutOfDelimited(file.name, await firstLines(file), fields, usual);
  const [heading, second] = header?.row.cells ?? [];
  const isOneNumberColumn =
    !isStated &&
    delimiter === ',' &&
    second === undefined &&
    pathsNamed(fields, String(heading)).paths[0]?.field.type.kind === 'number';
  return {
    header,
    delimiter,
    epoch: 1900,
    notes: [],
    async *rows() {
      for await (const rows of csvRows(lineBatches(file), delimiter))
        yield isOneNumberColumn ? rows.map(withDecimalCommaJoined) : rows;
    },
  };
}
