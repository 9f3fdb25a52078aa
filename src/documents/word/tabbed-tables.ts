import type { DocumentBlock } from '../text/blocks.ts';
import { endsSentence, markerOf } from '../text/lines.ts';

/** A longer text after a tab is a paragraph with a hanging indent, such as a definition. */
const MAX_CELL_LENGTH = 60;

/** The cells of a line that is set out with tabs or runs of spaces. An empty one stands for a second tab in a row. */
export function tabbedCells(line: string): string[] | undefined {
  const cells = line
    .trimEnd()
    .split(/ *\t *| {3,}/)
    .map((cell) => cell.trim());
  const [first = '', second = '', third] = cells.filter(Boolean);
  if (second === '') return undefined;
  const isItem = markerOf(`${first} A`)?.rest === 'A' || /^(\d{1,3}|o)$/.test(first);
  if (third === undefined && isItem && /\p{L}{2}/u.test(second)) return undefined;
  const isProse = cells.some(
    (cell) => cell.length > MAX_CELL_LENGTH || (endsSentence(cell) && cell.split(' ').length > 3),
  );
  return isProse ? undefined : cells;
}

/** Several tabs in a row may skip a cell, or only reach the next column. The reading that gives even rows is taken. */
export function tabbedTable(lines: readonly string[][], notes: Set<string>): DocumentBlock {
  const areEven = (rows: readonly string[][]) => rows.every((row) => row.length === rows[0]?.length);
  const filled = lines.map((cells) => cells.filter(Boolean));
  // The corner above the first column is often empty.
  const withEmptyCorner = filled.map((cells, at) => (at === 0 && lines[0]?.[0] === '' ? ['', ...cells] : cells));
  const even = [filled, withEmptyCorner, lines].find(areEven);
  if (!even) notes.add('A table that is set out with tabs has rows of different lengths. Check its columns.');
  return { kind: 'table', rows: [...(even ?? lines)] };
}
