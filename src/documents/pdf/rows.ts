/** Finds the rows of a table that has no lines between them, from the order of drawing or from the wording. */

import { inOneLine } from '../text/blocks.ts';
import type { JoinLines } from '../text/hyphens.ts';
import { endsMidPhrase, endsSentence, markerOf, startsLower } from '../text/lines.ts';
import { maxOf, minOf } from './page.ts';
import { firstWordWidth, type TextLine } from './text-lines.ts';

/** The lines of text in each column, from top to bottom. */
export type Cells = TextLine[][];

const ordersOf = (lines: readonly TextLine[]): number[] => lines.flatMap(({ runs }) => runs.map((run) => run.order));
const filledColumns = (cells: Cells): number[] => cells.flatMap((lines, column) => (lines.length > 0 ? column : []));
const isFigure = (line: TextLine | undefined): boolean => /^\P{L}*\d/u.test(line?.text ?? '');

/** Whether `line` continues the paragraph that `before` is in. Text in the cell can reach as far as `edge`. */
function isWrapped(before: TextLine, line: TextLine, edge: number): boolean {
  if (markerOf(line.text) || (/^\P{L}*\d$/u.test(before.text) && /^\d/.test(line.text))) return false;
  return startsLower(line.text) || before.right + firstWordWidth(line) > edge || before.left !== line.left;
}

export function cellText(lines: readonly TextLine[], edge: number, join: JoinLines): string {
  const paragraphs: string[] = [];
  for (const [at, line] of lines.entries()) {
    const before = lines[at - 1];
    paragraphs.push(before && isWrapped(before, line, edge) ? join(paragraphs.pop() ?? '', line.text) : line.text);
  }
  return inOneLine(paragraphs);
}

/** Cuts the columns at every horizontal gap that they share. With `inOrder`, only where all text above was drawn first. */
function slicesOf(cells: Cells, inOrder: boolean): Cells[] {
  const all = cells.flatMap((lines, column) => lines.map((line) => ({ line, column, orders: ordersOf([line]) })));
  all.sort((a, b) => a.line.baseline - b.line.baseline);
  const firstBelow: number[] = [];
  for (let at = all.length - 1; at >= 0; at--)
    firstBelow[at] = Math.min(minOf(all[at]?.orders ?? []), firstBelow[at + 1] ?? Infinity);
  const slices: Cells[] = [];
  let lastAbove = -1;
  for (const [at, { line, column, orders }] of all.entries()) {
    const isClear = line.baseline - (all[at - 1]?.line.baseline ?? -Infinity) > line.size * 0.9;
    if (isClear && (!inOrder || lastAbove < (firstBelow[at] as number))) slices.push(cells.map(() => []));
    slices.at(-1)?.[column]?.push(line);
    lastAbove = Math.max(lastAbove, maxOf(orders));
  }
  return slices;
}

function mergeSlices(slices: readonly Cells[], startsRow: (slice: Cells, row: Cells) => boolean): Cells[] {
  const rows: Cells[] = [];
  for (const slice of slices) {
    const row = rows.at(-1);
    if (!row || startsRow(slice, row)) rows.push(slice.map((lines) => [...lines]));
    else for (const [column, lines] of slice.entries()) row[column]?.push(...lines);
  }
  return rows;
}

const goesBack = (slice: Cells, above: Cells): boolean => minOf(filledColumns(slice)) < maxOf(filledColumns(above));

/** Whether the drawing returns to an earlier column further down. It never does within one row, or in page columns. */
export const isDrawnInRows = (cells: Cells): boolean =>
  slicesOf(cells, true).some((slice, at, all) => at > 0 && goesBack(slice, all[at - 1] as Cells));

/**
 * Word processors and browsers draw a cell to its end before the next, so a row starts where the drawing goes back to
 * the left. Undefined unless a cell of several lines shows that the table was drawn in that way.
 */
export function rowsByDrawing(cells: Cells, edges: readonly number[]): Cells[] | undefined {
  const slices = slicesOf(cells, true);
  const isWhole = (slice: Cells) => filledColumns(slice).length > 1 && slice.some((lines) => lines.length > 1);
  if (!isDrawnInRows(cells) || !slices.some(isWhole)) return undefined;
  return mergeSlices(slices, (slice, row) => {
    if (goesBack(slice, row)) return true;
    const [column = 0, other] = filledColumns(slice);
    const [before, line] = [row[column]?.at(-1), slice[column]?.[0] as TextLine];
    if (!before || (column > 0 && other === undefined)) return false;
    return line.baseline - before.baseline > line.size * 1.45 || !isWrapped(before, line, edges[column] as number);
  });
}

/** Splits the cells into rows at each line where no cell continues its sentence. */
export function rowsByWording(cells: Cells, edges: readonly number[], isLikelyOneRow: boolean): Cells[] {
  return mergeSlices(slicesOf(cells, false), (slice, row) => {
    const pairs = slice.flatMap(([line], column) => {
      const [first, before] = [row[column]?.[0], row[column]?.at(-1)];
      return line && first && before ? { line, first, before, column } : [];
    });
    const continues = pairs.some(
      ({ line, first, before }) =>
        endsMidPhrase(before.text) ||
        (startsLower(line.text) && !startsLower(first.text) && !endsSentence(before.text)),
    );
    const areFigures = pairs.some(({ line, before, column }) => column > 0 && isFigure(line) && isFigure(before));
    const isApart = minOf(pairs.map(({ line, before }) => (line.baseline - before.baseline) / line.size)) > 1.45;
    const [key] = slice[0] ?? [];
    if (!key) return filledColumns(slice).length > 1 && (isApart || (areFigures && !continues));
    // Lists that stand side by side have nothing to do with each other, line for line.
    if (markerOf(key.text)?.label === '') return false;
    if (isApart && (filledColumns(slice).length > 1 || !continues)) return true;
    if (areFigures && filledColumns(slice).length === filledColumns(row).length)
      return !continues || !startsLower(key.text);
    const before = row[0]?.at(-1);
    const mayBeWrapped = before !== undefined && isWrapped(before, key, edges[0] as number);
    if (continues || key.text.startsWith('(')) return false;
    if (filledColumns(slice).length === 1 || filledColumns(row).length === 1) return !isLikelyOneRow && !mayBeWrapped;
    return !isLikelyOneRow || !mayBeWrapped;
  });
}

/** Each line has its own name and its own figure, as in "Adult" and "Child" beside 10 and 5. */
export function isListOfFigures(cells: Cells): boolean {
  const [names = [], ...others] = cells;
  return (
    slicesOf(cells, false).length === names.length &&
    !names.some(({ text }) => startsLower(text)) &&
    others.some((lines) => lines.length > 1 && lines.every(isFigure))
  );
}
