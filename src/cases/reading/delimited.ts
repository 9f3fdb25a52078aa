import { HornbookError } from '../../kb/errors.ts';
import { pastLimit } from '../../kb/limits.ts';
import type { Field } from '../../kb/model.ts';
import type { DataFile } from './data-file.ts';
import { filledCells, findHeader, type Grid, HEAD_ROWS, type PassOver, type RawRow } from './grid.ts';
import { lineBatches, MAX_LINE_BYTES } from './lines.ts';
import { pathsNamed } from './names.ts';
import { isBlank, isFence } from './written.ts';
import { numberReadings } from './written-number.ts';

// Past this, an open quote is a slip rather than a long cell, and waiting on would hold the whole file in memory.
const MAX_OPEN_QUOTE = 2_000_000;
/** As in a spreadsheet. */
const MAX_COLUMNS = 16_384;

/** As `split` does, which on short lines takes twice as long. */
function cut(line: string, delimiter: string): string[] {
  const cells: string[] = [];
  let start = 0;
  for (let end = line.indexOf(delimiter); end >= 0; end = line.indexOf(delimiter, start)) {
    cells.push(line.slice(start, end));
    start = end + 1;
  }
  cells.push(line.slice(start));
  return cells;
}

/**
 * Cuts lines into cells. CSV libraries neither count physical lines nor find their feet after a stray quote,
 * and a bad row must be named by its line and cost no other row.
 */
class Splitter {
  readonly #delimiter: string;
  readonly #passOver: PassOver | undefined;
  #rows: RawRow[] = [];
  #line = 0;
  /** A row whose last cell is in quotes that have not closed yet. */
  #open: { lines: string[]; cells: string[]; cell: string } | undefined;

  constructor(delimiter: string, passOver?: PassOver) {
    this.#delimiter = delimiter;
    this.#passOver = passOver;
  }

  take(lines: string[]): RawRow[] {
    for (const line of lines) this.#feed(line);
    return this.#rows.splice(0);
  }

  end(): RawRow[] {
    while (this.#open) this.#giveUp(this.#open.lines);
    return this.#rows.splice(0);
  }

  #emit(cells: string[], lineCount: number, text?: string): void {
    if (!cells.every(isBlank)) this.#rows.push({ line: this.#line - lineCount + 1, lastLine: this.#line, cells, text });
  }

  #giveUp([first = '', ...rest]: string[]): void {
    this.#open = undefined;
    this.#line -= rest.length;
    const fault = 'a quote opens here and is not closed';
    this.#rows.push({ line: this.#line, lastLine: this.#line, cells: first.split(this.#delimiter), fault });
    for (const line of rest) this.#feed(line);
  }

  #skipSpaces(text: string, from: number): number {
    let at = from;
    while (text[at] === ' ') at++;
    return at;
  }

  #feed(text: string): void {
    this.#line++;
    const delimiter = this.#delimiter;
    if (!this.#open && !text.includes('"')) {
      if (!this.#passOver?.(text, this.#line) && !isFence(text)) this.#emit(cut(text, delimiter), 1, text);
      return;
    }
    const { lines, cells } = this.#open ?? { lines: [] as string[], cells: [] as string[] };
    let carried = this.#open && `${this.#open.cell}\n`;
    this.#open = undefined;
    lines.push(text);
    for (let at = 0; at <= text.length; carried = undefined) {
      const opening = this.#skipSpaces(text, at);
      if (carried !== undefined || text[opening] === '"') {
        const start = carried === undefined ? opening + 1 : 0;
        let close = text.indexOf('"', start);
        while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
        const cell = (carried ?? '') + text.slice(start, close < 0 ? undefined : close).replaceAll('""', '"');
        const next = this.#skipSpaces(text, close + 1);
        if (close >= 0 && (next === text.length || text[next] === delimiter)) {
          cells.push(cell);
          at = next + 1;
          continue;
        }
        if (close < 0 && cell.length < MAX_OPEN_QUOTE) {
          this.#open = { lines, cells, cell };
          return;
        }
        if (close < 0 || carried !== undefined || text.slice(start, close).includes(delimiter)) {
          this.#giveUp(lines);
          return;
        }
        // Otherwise the quotes are part of the text, as in: "Gold" plan
      }
      const found = text.indexOf(delimiter, at);
      const end = found < 0 ? text.length : found;
      cells.push(text.slice(at, end));
      at = end + 1;
    }
    this.#emit(cells, lines.length);
  }
}

async function firstLines(file: DataFile): Promise<string[]> {
  let head: string[] = [];
  for await (const lines of lineBatches(file.open(), file.name)) {
    head = head.concat(lines);
    if (head.length >= HEAD_ROWS * 3 || head.reduce((length, line) => length + line.length, 0) > MAX_LINE_BYTES) break;
  }
  return head.slice(0, HEAD_ROWS * 3);
}

/** A lone column of numbers has no separator to show that its commas are decimal ones. */
function rejoined(row: RawRow): RawRow {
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
export async function openDelimited(file: DataFile, fields: readonly Field[], usual: string): Promise<Grid> {
  const head = await firstLines(file);
  const stated = /^"?sep=(.)"?[,;\t ]*$/i.exec(head[0] ?? '')?.[1];
  if (stated) head[0] = '';
  const tried = (stated ? [stated] : [...new Set([usual, ',', ';', '\t', '|'])]).map((delimiter) => {
    const splitter = new Splitter(delimiter);
    const rows = [...splitter.take(head), ...splitter.end()].slice(0, HEAD_ROWS);
    if (rows.some(({ cells }) => cells.length > MAX_COLUMNS) && (stated || delimiter === usual))
      throw new HornbookError(`${file.name}: ${pastLimit('a row', MAX_COLUMNS, 'cells')}`);
    const header = findHeader(
      rows.filter(({ cells }) => cells.length <= MAX_COLUMNS),
      fields,
    );
    const even = evenRows(rows);
    const fit = header?.matches ? filledCells(header.row) : even && even + (delimiter === ',' ? 0 : 0.5);
    return { delimiter, header, matches: header?.matches ?? 0, fit };
  });
  const { delimiter, header } = tried.reduce((best, each) =>
    (each.matches - best.matches || each.fit - best.fit) > 0 ? each : best,
  );
  const [heading, second] = header?.row.cells ?? [];
  const isLone =
    !stated &&
    delimiter === ',' &&
    second === undefined &&
    pathsNamed(fields, String(heading)).paths[0]?.field.type.kind === 'number';
  return {
    header,
    delimiter,
    epoch: 1900,
    notes: [],
    async *rows(passOver) {
      const splitter = new Splitter(delimiter, passOver);
      for await (const lines of lineBatches(file.open(), file.name)) {
        const rows = splitter.take(lines);
        yield isLone ? rows.map(rejoined) : rows;
      }
      yield splitter.end();
    },
  };
}
