import type { JoinLines } from '../text/hyphens.ts';
import { startsLower } from '../text/lines.ts';
import { bandsOf, NEAR, type RuledGrid } from './grids.ts';
import { heightOf, isInside, maxOf, middleOf, type Page, replaceRuns, type TextRun, wordsOf } from './page.ts';
import { type Cells, cellText, isDrawnInRows, isListOfFigures, rowsByDrawing, rowsByWording } from './rows.ts';
import { isMarker, linesFrom } from './text-lines.ts';

/** The page's runs, with those inside each grid of lines replaced by one that holds the table. */
export function withRuledTables(page: Page, grids: readonly RuledGrid[], join: JoinLines): TextRun[] {
  let { runs } = page;
  for (const grid of grids) {
    const inside = new Set(runs.filter((run) => !run.rows && isInside(run, grid)));
    const [first] = inside;
    if (!first) continue;
    const places = placesOf([...inside], grid);
    if (isTextInColumns(places, grid, page)) continue;
    const { left, right, top } = grid;
    const table = { ...first, text: '', left, right, baseline: top + first.size, tableWidth: right - left };
    runs = replaceRuns(runs, inside, { ...table, ...tableOf(places, grid, join) });
  }
  return runs;
}

/** The text in each band and column. Places with no line between them are one merged cell, and share their array. */
type Places = TextRun[][][];

function placesOf(runs: readonly TextRun[], { xs, ys, verticals, horizontals }: RuledGrid): Places {
  const hasBorderAt = (x: number, y: number) =>
    verticals.some((stroke) => Math.abs(stroke.left - x) <= NEAR * 2 && stroke.top < y && stroke.bottom > y);
  const places: Places = [];
  for (const [row, top] of ys.slice(0, -1).entries()) {
    const topBorders = horizontals.filter((stroke) => Math.abs(stroke.top - top) <= NEAR * 2);
    const cells: TextRun[][] = [];
    for (const [column, left] of xs.slice(0, -1).entries()) {
      const [x, y] = [(left + (xs[column + 1] as number)) / 2, (top + (ys[row + 1] as number)) / 2];
      // Where rows have no lines at all, the end of a line between columns is the end of a row.
      const isOpen = topBorders.length > 0 && !topBorders.some((stroke) => stroke.left < x && stroke.right > x);
      const above = isOpen ? places[row - 1]?.[column] : undefined;
      cells.push(above ?? (hasBorderAt(left, y) ? undefined : cells.at(-1)) ?? []);
    }
    places.push(cells);
  }
  const indexIn = (edges: number[], place: number) => edges.slice(1, -1).filter((edge) => edge <= place).length;
  for (const run of runs) {
    // The texts of neighbouring cells arrive as one run where they are close.
    const isCrossed = xs.some((x) => x > run.left + NEAR && x < run.right - NEAR && hasBorderAt(x, middleOf(run).y));
    for (const part of isCrossed ? wordsOf(run) : [run])
      places[indexIn(ys, middleOf(part).y)]?.[indexIn(xs, middleOf(part).x)]?.push(part);
  }
  return places;
}

/** Whether a vertical line only separates columns of ordinary text, or a list's numbers from its items. */
function isTextInColumns(places: Places, grid: RuledGrid, page: Page): boolean {
  const divided = bandsOf(grid).flatMap((band, at) => (band.dividers.length > 0 ? { band, row: places[at] } : []));
  const [only] = divided;
  if (!only || divided.length > 1) return false;
  if (grid.horizontals.length > 0 && heightOf(only.band) < page.height / 4) return false;
  const cells = [...new Set(only.row)].map(linesFrom).filter((lines) => lines.length > 0);
  if (grid.horizontals.length === 0 && cells.length === 2 && cells[0]?.every(({ text }) => isMarker(text))) return true;
  const flows = cells.every((lines) => lines.filter(({ text }) => startsLower(text)).length > lines.length * 0.4);
  return !isDrawnInRows(cells) || (flows && !rowsByDrawing(cells, []));
}

/** The text of a merged cell is repeated in each place that it covers. */
function tableOf(places: Places, grid: RuledGrid, join: JoinLines) {
  const { xs } = grid;
  // Double borders and padding make narrow strips, which are not columns.
  const isWide = (at: number) => (xs[at + 1] as number) - (xs[at] as number) > NEAR * 5;
  const kept = xs
    .slice(1)
    .flatMap((_, at) => (places.some((row) => row[at] !== row[at - 1] && (row[at]?.length || isWide(at))) ? at : []));
  const bands = places.map((row) => kept.map((at) => row[at] as TextRun[]));
  const heights = bandsOf(grid).map(heightOf);
  const tallest = maxOf(heights);
  const hasFewBands = bands.filter((band) => band.some((cell) => cell.length > 0)).length <= 3;

  let hasInferredRows = false;
  const rows = bands.flatMap((band, at) => {
    const edgeOf = (cell: TextRun[]) => (xs[kept[band.lastIndexOf(cell) + 1] ?? xs.length - 1] as number) - NEAR * 3;
    const own = [...new Set(band)].filter((cell) => !bands[at - 1]?.includes(cell) && !bands[at + 1]?.includes(cell));
    const cells = own.map(linesFrom);
    const isLikelyOneRow = grid.horizontals.length > 0 && !(hasFewBands && heights[at] === tallest);
    const found = rowsIn(cells, own.map(edgeOf), isLikelyOneRow);
    const isPlain = found.every((row) => row.every((lines) => lines.length === 1));
    const hasLists = cells.filter((lines) => lines.filter(({ text }) => !startsLower(text)).length > 2).length > 1;
    if (!isPlain && (found.length > 1 || (hasLists && !isLikelyOneRow))) hasInferredRows = true;
    return found.map((row) =>
      (new Set(band).size === 1 ? band.slice(0, 1) : band).map((cell) =>
        cellText(row[own.indexOf(cell)] ?? linesFrom(cell), edgeOf(cell), join),
      ),
    );
  });
  const edges = kept.map((at) => (xs[at] as number) - grid.left);
  return { rows: rows.filter((row) => row.some(Boolean)), edges, hasInferredRows };
}

/** Some tables rule only their columns, or groups of rows, which makes many rows look like one. */
function rowsIn(cells: Cells, edges: readonly number[], isLikelyOneRow: boolean): Cells[] {
  const drawn = rowsByDrawing(cells, edges);
  if (drawn) return drawn;
  const tall = cells.filter((lines) => lines.length > 1).length;
  const mayHoldRows = isDrawnInRows(cells) || isListOfFigures(cells) || (tall > 1 && !isLikelyOneRow);
  return mayHoldRows ? rowsByWording(cells, edges, isLikelyOneRow) : [cells];
}
