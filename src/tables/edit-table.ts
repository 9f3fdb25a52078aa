import type { Citation } from '../kb/model.ts';
import { printSource } from '../kb/print.ts';
import { alignedRows } from '../language/editing/align-table.ts';
import { isRuling } from '../language/parse/layout.ts';
import { BLANK, cellsIn, cutRow, joinRow } from './row-text.ts';
import { firstMatchIn, startOfComments, type TableText, tablesIn } from './table-text.ts';

// Edits to a table. Each exported function returns the whole file's new text, and changes as few lines as it can.

export interface CellChange {
  row: number;
  column: number;
  cell: string;
}

/** From the first to the last, both included. */
export type IndexRange = readonly [first: number, last: number];

/** A longer table is not realigned, since that would hide the real change in a diff. */
const MAX_REALIGNED = 50;

function realigned({ lines, heading, rows, rulings }: TableText): string[] | undefined {
  if (heading === undefined || rows.length > MAX_REALIGNED || rulings.length > 0) return undefined;
  const places = [heading, ...rows];
  const aligned = alignedRows(places.map((place) => cellsIn(lines[place] as string)));
  const result = [...lines];
  places.forEach((place, at) => {
    const { margin, tail } = cutRow(lines[place] as string);
    result[place] = margin + aligned[at] + tail;
  });
  return result;
}

/** Joins the edited lines. A short table whose bars were aligned is aligned again. */
function joinAligned(before: TableText, lines: readonly string[]): string {
  const text = lines.join('\n');
  if (!realigned(before)?.every((line, at) => line === before.lines[at])) return text;
  const after = tablesIn(text).find(({ opening }) => opening === before.opening);
  return (after && realigned(after)?.join('\n')) ?? text;
}

const slotFor = (cell: string, width: number): string => ` ${cell.padEnd(width - 2)} `;

const headingRow = ({ lines, heading }: TableText) => cutRow(lines[heading ?? -1] ?? '|');

const marginUnder = ({ lines, opening }: TableText): string => `${/^\s*/.exec(lines[opening] as string)?.[0]}  `;

function blankRow(table: TableText): string {
  const { margin, slots } = headingRow(table);
  return joinRow({ margin, slots: slots.map(({ length }) => slotFor(BLANK, length)), tail: '' });
}

const endOfRows = ({ rows, rulings, heading, opening }: TableText): number =>
  (rows.at(-1) ?? rulings.at(-1) ?? heading ?? opening) + 1;

/** A row begins with the comments that stand right above it. */
const startOfRow = ({ lines, rows }: TableText, row: number): number => startOfComments(lines, rows[row] as number);

/** Rows are added for changes below the last. */
export function withCells(table: TableText, changes: readonly CellChange[]): string {
  const widths = headingRow(table).slots.map(({ length }) => length);
  const [end, blank] = [endOfRows(table), blankRow(table)];
  const count = changes.reduce((most, { row }) => Math.max(most, row + 1 - table.rows.length), 0);
  const lines = table.lines.slice(0, end).concat(Array(count).fill(blank), table.lines.slice(end));
  const changed = new Map<number, ReturnType<typeof cutRow>>();
  for (const { row, column, cell } of changes) {
    const place = table.rows[row] ?? end + row - table.rows.length;
    const cut = changed.get(place) ?? cutRow(lines[place] as string);
    if (cut.slots[column]?.trim() === cell) continue;
    for (const width of widths.slice(cut.slots.length)) cut.slots.push(slotFor(BLANK, width));
    cut.slots[column] = slotFor(cell, widths[column] ?? 0);
    changed.set(place, cut);
  }
  for (const [place, cut] of changed) lines[place] = joinRow(cut);
  return joinAligned(table, lines);
}

export function withNewRow(table: TableText, before: number): string {
  const place = before < table.rows.length ? startOfRow(table, before) : endOfRows(table);
  return joinAligned(table, table.lines.toSpliced(place, 0, blankRow(table)));
}

export function withRowsRepeated(table: TableText, [first, last]: IndexRange): string {
  const { lines, rows } = table;
  const copies = rows.slice(first, last + 1).map((place) => joinRow({ ...cutRow(lines[place] as string), tail: '' }));
  const end = (rows[last] as number) + 1;
  return joinAligned(table, lines.slice(0, end).concat(copies, lines.slice(end)));
}

/** Keeps the rows' comments. A table needs a row, so deleting all of them leaves a blank one. */
export function withoutRows(table: TableText, [first, last]: IndexRange): string {
  const deleted = new Set(table.rows.slice(first, last + 1));
  const lines = table.lines.flatMap((line, place) => {
    if (!deleted.has(place)) return line;
    const { margin, tail } = line.includes('#') ? cutRow(line) : { margin: '', tail: '' };
    const placeholder = deleted.size === table.rows.length && place === table.rows[last] ? [blankRow(table)] : [];
    return tail.trim() ? [margin + tail.trim(), ...placeholder] : placeholder;
  });
  return joinAligned(table, lines);
}

/** Moves rows by one place, with their comments. Whatever else stands between rows stays where it is. */
export function withRowsMoved(table: TableText, [first, last]: IndexRange, by: -1 | 1): string {
  const { lines, rows } = table;
  const [top, middle, bottom] = by < 0 ? [first - 1, first, last] : [first, last + 1, last + 1];
  if (top < 0 || bottom >= rows.length) return lines.join('\n');
  const [start, gap] = [startOfRow(table, top), (rows[middle - 1] as number) + 1];
  const [resumes, end] = [startOfRow(table, middle), (rows[bottom] as number) + 1];
  const swapped = [lines.slice(resumes, end), lines.slice(gap, resumes), lines.slice(start, gap)];
  return [lines.slice(0, start), ...swapped, lines.slice(end)].flat().join('\n');
}

type Part = 'heading' | 'ruling' | 'row';

function withSlots(table: TableText, change: (slots: string[], part: Part) => string[]): string {
  const lines = [...table.lines];
  const { length } = headingRow(table).slots;
  const rewrite = (place: number, part: Part) => {
    const cut = cutRow(lines[place] as string);
    while (cut.slots.length < length) cut.slots.push(part === 'ruling' ? '---' : ' - ');
    const line = joinRow({ ...cut, slots: change(cut.slots, part) });
    // Without spaces, a row of nothing but dashes would be skipped as a ruling.
    lines[place] = part === 'row' && isRuling(line) ? line.replace(/(?<=\|)-(?=\|)/g, ' - ') : line;
  };
  if (table.heading !== undefined) rewrite(table.heading, 'heading');
  for (const place of table.rulings) rewrite(place, 'ruling');
  for (const place of table.rows) rewrite(place, 'row');
  return joinAligned(table, lines);
}

export function withNewColumn(table: TableText, before: number, heading: string): string {
  if (table.heading === undefined) {
    const rows = alignedRows([[heading], [BLANK]]).map((row) => marginUnder(table) + row);
    return table.lines.toSpliced(table.opening + 1, 0, ...rows).join('\n');
  }
  const width = heading.length + 2;
  const slots = { heading: slotFor(heading, width), ruling: '-'.repeat(width), row: slotFor(BLANK, width) };
  return withSlots(table, (row, part) => row.toSpliced(before, 0, slots[part]));
}

export function withHeading(table: TableText, column: number, heading: string): string {
  const cut = headingRow(table);
  const slots = cut.slots.with(column, slotFor(heading, cut.slots[column]?.length ?? 0));
  return joinAligned(table, table.lines.with(table.heading as number, joinRow({ ...cut, slots })));
}

export const withoutColumns = (table: TableText, [first, last]: IndexRange): string =>
  withSlots(table, (slots) => slots.toSpliced(first, last - first + 1));

export function withColumnsMoved(table: TableText, [first, last]: IndexRange, by: -1 | 1): string {
  const [from, to] = by < 0 ? [first - 1, last] : [last + 1, first];
  if (from < 0 || from >= headingRow(table).slots.length) return table.lines.join('\n');
  return withSlots(table, (slots) => slots.toSpliced(from, 1).toSpliced(to, 0, slots[from] as string));
}

export function withFirstMatch({ lines, opening }: TableText, firstMatch: boolean): string {
  const line = lines[opening] as string;
  const { from, to } = firstMatchIn(line);
  return lines.with(opening, line.slice(0, from) + (firstMatch ? ' first match' : '') + line.slice(to)).join('\n');
}

export function withSource(table: TableText, source: Citation): string {
  const clause = `${headingRow(table).margin || marginUnder(table)}${printSource(source)}`;
  return table.lines.toSpliced(table.last + 1, 0, clause).join('\n');
}

/** A `for each` needs a statement, so one that holds nothing else goes with its table. */
export function withoutTable({ lines, blocks, last, ...table }: TableText): string {
  const { opening } = blocks[blocks.findLastIndex(({ size }) => size > 1) + 1] ?? table;
  const leavesTwoGaps = !lines[opening - 1]?.trim() && last + 2 < lines.length && !lines[last + 1]?.trim();
  return lines.toSpliced(opening, last - opening + (leavesTwoGaps ? 2 : 1)).join('\n');
}
