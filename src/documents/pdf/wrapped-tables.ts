import type { JoinLines } from '../text/hyphens.ts';
import { endsSentence, startsLower } from '../text/lines.ts';
import { columnsOf, mergeHeadingColumns, tableCells } from './aligned-tables.ts';
import { liesWithin, maxOf, minOf, overlaps, type Page, replaceRuns, type TextRun } from './page.ts';
import { cellText, rowsByDrawing } from './rows.ts';
import { linesAsDrawn, linesFrom, type TextLine } from './text-lines.ts';

/** The pieces of text on one line, or on several if they were drawn side by side, as the cells of a row are. */
type Strip = TextLine[];

const topOf = (strip: Strip): number => minOf(strip.map(({ baseline }) => baseline));
const bottomOf = (strip: Strip): number => maxOf(strip.map(({ baseline }) => baseline));
const wordsIn = (strip: Strip): string => strip.map(({ text }) => text).join(' ');
const isRow = (strip: Strip): boolean => columnsOf(strip).length > 1;

/**
 * Finds tables without lines between their columns whose cells run over several lines. Their lines do not line up
 * across the table, so they are known by the order of drawing: down one cell, and up again for the next.
 */
export function withWrappedTables({ runs, height }: Page, join: JoinLines): TextRun[] {
  const strips = stripsOf(runs);
  const canBeRow = (strip: Strip) =>
    isRow(strip) && bottomOf(strip) - topOf(strip) < height / 3 && !isRunningText(strip);
  /** How far a strip is below the one before, in the size of its text. */
  const dropTo = (at: number): number => {
    const [before, strip] = [strips[at - 1], strips[at]];
    if (!before?.[0] || !strip?.[0] || before[0].rows || strip[0].rows) return Infinity;
    const drop = (topOf(strip) - bottomOf(before)) / strip[0].size;
    return drop > 0 ? drop : Infinity;
  };

  for (let start = 0, taken = 0; start < strips.length; start++) {
    if (!canBeRow(strips[start] as Strip)) continue;
    let columns = columnsOf(strips[start] as Strip);
    let [end, rows, lastRow, breaks] = [start + 1, 1, start, 0];
    for (let at = end; dropTo(at) < 3.2; at++) {
      const strip = strips[at] as Strip;
      const under = (cell: TextLine) => columns.filter((column) => overlaps(column, cell));
      if (dropTo(at) > 1.45) breaks++;
      if (strip.some((cell) => under(cell).length > 1) || (isRow(strip) && !canBeRow(strip))) break;
      // After a line that stands by itself, the table continues only with the same columns.
      if (breaks > 2 || (breaks > 1 && strip.some((cell) => under(cell).length === 0))) break;
      if (breaks > 1 && wordsIn(strip) === wordsIn(strips[start] as Strip)) break;
      columns = columnsOf([...columns, ...strip]);
      if (isRow(strip)) [rows, lastRow, breaks] = [rows + (breaks > 1 ? 0 : 1), at, 0];
      if (isRow(strip) || (breaks === 0 && (dropTo(lastRow) > 1.45 || startsLower(strip[0]?.text ?? '')))) end = at + 1;
    }
    // A first cell that is taller than its neighbours starts above them.
    const fits = (strip: Strip) => strip.every(({ right }) => right < (columns[1]?.left ?? 0));
    let first = start;
    while (first > taken && dropTo(first) < 1.45 && dropTo(start + 1) < 3.2 && fits(strips[first - 1] as Strip)) {
      if (endsSentence(strips[first - 1]?.[0]?.text ?? '') || strips[first - 1]?.[0]?.bold !== strips[first]?.[0]?.bold)
        break;
      first--;
    }
    const table = rows > 1 && tableOf(strips.slice(first, end), join);
    if (!table) continue;
    const inside = new Set(strips.slice(first, end).flatMap((strip) => strip.flatMap((cell) => cell.runs)));
    runs = replaceRuns(runs, inside, table);
    [start, taken] = [end - 1, end];
  }
  return runs;
}

function stripsOf(runs: readonly TextRun[]): Strip[] {
  const strips: Strip[] = [];
  for (const strip of linesAsDrawn(runs).map(tableCells)) {
    const [cell, before] = [strip[0] as TextLine, strips.at(-1)?.at(-1)];
    const isNextCell = before && !cell.rows && !before.rows && cell.left > before.left + cell.size;
    const isLevel = (above: Strip | undefined) =>
      above && !above[0]?.rows && cell.baseline < bottomOf(above) + cell.size * 0.9;
    // The lower lines of a cell are level with its taller neighbour.
    const isSameCell = before && !cell.rows && cell.baseline > before.baseline;
    while ((isNextCell || isSameCell) && isLevel(strips.at(-1))) strip.unshift(...(strips.pop() as Strip));
    strips.push(strip);
  }
  return strips;
}

/** Whether a sentence continues from the bottom of one column to the top of the next, as in ordinary text. */
function isRunningText(strip: Strip): boolean {
  const sides = columnsOf(strip).map((column) => strip.filter((cell) => liesWithin(cell, column)));
  return sides.some((side, at) => {
    const before = sides[at - 1] ?? [];
    const continues = startsLower(side[0]?.text ?? '') && !endsSentence(before.at(-1)?.text ?? '');
    return continues && before.length > 2 && Math.abs(before.length - side.length) <= 1;
  });
}

function tableOf(strips: readonly Strip[], join: JoinLines): TextRun | undefined {
  const pieces = strips.flat();
  const runs = pieces.flatMap((piece) => piece.runs);
  const all = mergeHeadingColumns(strips, columnsOf(pieces));
  // Two heads may stand so close that they look like one, above columns that are well apart.
  const body = columnsOf(strips.slice(1).flat());
  const columns = all.flatMap((column) => {
    const parts = body.filter((part) => liesWithin(part, column));
    const starts = parts.map(({ left }, at) => (at === 0 ? column.left : left));
    const isParted =
      parts.length > 1 && runs.every((run) => starts.every((x) => run.right < x + 1 || run.left > x - 1));
    return isParted
      ? starts.map((left, at) => ({ left: left - 1, right: (starts[at + 1] ?? column.right + 1) - 1 }))
      : column;
  });
  const cells = columns.map(({ left, right }) => linesFrom(runs.filter((run) => run.left >= left && run.left < right)));
  const edges = columns.map(({ right }) => right);
  const rows = rowsByDrawing(cells, edges);
  const [first] = runs;
  if (!rows || !first) return undefined;
  const texts = rows.map((row) => row.map((lines, at) => cellText(lines, edges[at] as number, join)));
  return { ...first, text: '', right: maxOf(edges), baseline: topOf(pieces), rows: texts };
}
