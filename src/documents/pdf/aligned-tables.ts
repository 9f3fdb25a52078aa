import type { JoinLines } from '../text/hyphens.ts';
import { startsLower } from '../text/lines.ts';
import { type Extent, extentOf, liesWithin, maxOf, minOf, overlaps } from './page.ts';
import { cellsOf, isMarker, type TextLine } from './text-lines.ts';

/** Finds tables without borders: each run of lines whose gaps line up is replaced by one line that holds the table. */
export function withAlignedTables(lines: readonly TextLine[], join: JoinLines): TextLine[] {
  const cells = lines.map(tableCells);
  const result: TextLine[] = [];
  for (let start = 0; start < lines.length; ) {
    const first = lines[start] as TextLine;
    const end = tableEnd(lines, cells, start);
    const rows = cells.slice(start, end);
    const full = rows.filter((row) => row.length > 1);
    const columns = columnsOf(rows.flat());
    const widestGap = maxOf(full.flatMap((row) => gapsOf(row)));
    if (full.length >= 2 && columns.length > 1 && widestGap > first.size * (full.length > 2 ? 1 : 1.5)) {
      result.push({ ...first, text: '', rows: rowsOf(rows, columns, join) });
      start = end;
    } else {
      result.push(first);
      start++;
    }
  }
  return result;
}

const gapsOf = (cells: readonly TextLine[]): number[] =>
  cells.slice(1).map((cell, at) => cell.left - (cells[at] as TextLine).right);

/** The gap after an item's number, and the even gaps of a justified line, set no cells apart. */
export function tableCells(line: TextLine): TextLine[] {
  const cells = cellsOf(line);
  const [first, second] = cells;
  if (!first || !second) return [line];
  const isItem = isMarker(first.text) && /\p{L}/u.test(second.text) && second.left - first.left < line.size * 5;
  if (cells.length === 2 && isItem && (/\D/.test(first.text) || line.bold || second.text.length > 40)) return [line];
  const gaps = gapsOf(cells).slice(isItem ? 1 : 0);
  const isJustified = gaps.length > 1 && maxOf(gaps) - minOf(gaps) < 0.8 && cells.some(({ text }) => startsLower(text));
  return isJustified && cells.every(({ text }) => !text.includes(' ')) ? [line] : cells;
}

export function columnsOf(cells: readonly Extent[]): Extent[] {
  const columns: Extent[] = [];
  for (const { left, right } of cells.toSorted((a, b) => a.left - b.left)) {
    const last = columns.at(-1);
    if (last && left < last.right + 2) last.right = Math.max(last.right, right);
    else columns.push({ left, right });
  }
  return columns;
}

/** A table ends at a line that spans two of its columns, or lies too far below. */
function tableEnd(lines: readonly TextLine[], cells: readonly TextLine[][], start: number): number {
  let columns = columnsOf(cells[start] ?? []);
  let end = start + 1;
  for (let at = end; at < lines.length && columns.length > 1; at++) {
    const [line, row] = [lines[at] as TextLine, cells[at] as TextLine[]];
    const drop = (line.baseline - (lines[at - 1] as TextLine).baseline) / line.size;
    const bridges = row.some((cell) => columns.filter((column) => overlaps(column, cell)).length > 1);
    if (line.rows || drop > 3.2 || bridges || (row.length === 1 && line.size > (lines[start] as TextLine).size + 0.5))
      break;
    const isElsewhere = row.every((cell) => columns.every(({ left, right }) => left > cell.right || right < cell.left));
    if (row.length === 1 ? line.text.endsWith(':') : isElsewhere && end > start + 1) break;
    columns = columnsOf([...columns, ...row]);
    const isWrapped = end === at && drop < 1.5 && (startsLower(line.text) || line.left > (columns[0] as Extent).right);
    if (row.length > 1 || isWrapped) end = at + 1;
  }
  return end;
}

function rowsOf(lines: readonly TextLine[][], found: readonly Extent[], join: JoinLines): string[][] {
  const columns = mergeHeadingColumns(lines, found);

  const rows: string[][] = [];
  for (const [at, cells] of lines.entries()) {
    const texts = columns.map((column) =>
      cells.flatMap((cell) => (liesWithin(cell, column) ? cell.text : [])).join(' '),
    );
    const above = rows.at(-1);
    const { baseline, size } = cells[0] as TextLine;
    const drop = (baseline - (lines[at - 1]?.[0]?.baseline ?? 0)) / size;
    const stacksFigures = texts.some(
      (text, column) => /^\P{L}*\d/u.test(text) && /\d\P{L}*$/u.test(above?.[column] ?? ''),
    );
    const continues =
      texts.every((text) => text === '' || startsLower(text)) || (texts[0] === '' && cells.length === 1);
    // A cell that is centred on its row falls between the lines of its taller neighbour.
    const isCentred = drop < 0.9;
    // A cell that is aligned at the bottom of its row shares a baseline with its neighbour's last line.
    const endsRow =
      rows.length > 1 && above?.[0] === '' && texts.slice(1).every((text) => text === '' || startsLower(text));
    const isWrapped = isCentred || (drop < 1.5 && !stacksFigures && (endsRow || (texts.includes('') && continues)));
    if (!above || !isWrapped) rows.push(texts);
    else for (const [column, text] of texts.entries()) above[column] = join(above[column] ?? '', text).trim();
  }
  return rows;
}

/** Merges each heading's column with that of its values. The two need not overlap if they are aligned differently. */
export function mergeHeadingColumns([head = [], ...body]: readonly TextLine[][], found: readonly Extent[]): Extent[] {
  const holds = (cells: readonly Extent[], column: Extent) => cells.some((cell) => liesWithin(cell, column));
  const values = body.flat();
  const [heads, filled] = [found.filter((one) => holds(head, one)), found.filter((one) => holds(values, one))];
  const paired = columnsOf(heads.map((one, at) => extentOf([one, filled[at] ?? one])));
  if (heads.length === filled.length && paired.length === heads.length) return paired;
  const columns: Extent[] = [];
  for (const column of found) {
    const last = columns.at(-1);
    if (last && !holds(values, last) && !holds(head, column)) last.right = column.right;
    else columns.push({ ...column });
  }
  return columns;
}
