import {
  extentOf,
  heightOf,
  isInside,
  maxOf,
  middleOf,
  minOf,
  type Page,
  type PageBox,
  type TextRun,
  usualSize,
  widthOf,
} from './page.ts';
import { linesFrom } from './text-lines.ts';

/** In points. Lines that come this close touch. */
export const NEAR = 3;
/** More lines than this are a map or a chart, and would take too long to sort out. */
const MAX_STROKES = 5000;

/** A frame around a table is removed one side or band at a time. This limits that recursion. */
const MAX_LAYERS = 10;

/** The lines of one table or frame. `xs` and `ys` are their positions, and a band is the strip between two `ys`. */
export interface RuledGrid extends PageBox {
  xs: number[];
  ys: number[];
  verticals: PageBox[];
  horizontals: PageBox[];
}

/** The grids that may be tables, and the empty frames that may be call-outs. No frame is part of a table. */
export function gridsOf(page: Page): { tables: RuledGrid[]; frames: PageBox[] } {
  const { strokes, runs } = page;
  const whole = strokes.length > MAX_STROKES * 10 ? [] : joinSegments(strokes, NEAR);
  const sets = whole.length > MAX_STROKES ? [] : touchingSets(whole);
  const crossed = sets.filter((set) => set.some(isVertical) && !set.every(isVertical)).map((set) => gridOf(set));
  const uncrossed = joinSegments(sets.filter((set) => set.every(isVertical)).flat(), NEAR * 3);
  const grids = [
    ...crossed.flatMap((grid) => withoutFrame(grid, page)),
    ...sideBySide(uncrossed).map((set) => gridOf(set, textAround(set, runs))),
  ];
  return { tables: grids.filter(isDivided), frames: crossed.filter((grid) => !isDivided(grid)) };
}

const isVertical = (stroke: PageBox): boolean => heightOf(stroke) > widthOf(stroke);

/** Joins the pieces of a line that was drawn in dashes, or cell by cell. */
function joinSegments(strokes: readonly PageBox[], widestGap: number): PageBox[] {
  const joined = (pieces: PageBox[], place: 'left' | 'top', start: 'top' | 'left', end: 'bottom' | 'right') => {
    const lines: PageBox[] = [];
    const last = new Map<number, PageBox>();
    for (const piece of pieces.sort((a, b) => a[start] - b[start])) {
      const at = Math.round(piece[place]);
      const line = [at, at - 1, at + 1]
        .map((near) => last.get(near))
        .find((one) => one && piece[start] - one[end] <= widestGap);
      if (line) line[end] = Math.max(line[end], piece[end]);
      else {
        lines.push({ ...piece });
        last.set(at, lines.at(-1) as PageBox);
      }
    }
    return lines;
  };
  const horizontals = strokes.filter((stroke) => !isVertical(stroke));
  return [
    ...joined(strokes.filter(isVertical), 'left', 'top', 'bottom'),
    ...joined(horizontals, 'top', 'left', 'right'),
  ];
}

export const touch = (one: PageBox, other: PageBox): boolean =>
  Math.max(other.left - one.right, one.left - other.right, other.top - one.bottom, one.top - other.bottom) <= NEAR;

const touchingSets = (strokes: readonly PageBox[]): PageBox[][] => setsOf(strokes, touch);

/** The lines of a table that is ruled only between its columns never touch, but they start and end together. */
const sideBySide = (strokes: readonly PageBox[]): PageBox[][] =>
  setsOf(strokes, (one, other) => Math.abs(one.top - other.top) <= NEAR && Math.abs(one.bottom - other.bottom) <= NEAR);

function setsOf(strokes: readonly PageBox[], belong: (one: PageBox, other: PageBox) => boolean): PageBox[][] {
  const waiting = new Set(strokes);
  const sets: PageBox[][] = [];
  for (const first of waiting) {
    const set = [first];
    waiting.delete(first);
    for (const one of set)
      for (const other of waiting) if (belong(one, other) && waiting.delete(other)) set.push(other);
    sets.push(set);
  }
  return sets;
}

/**
 * The outer sides of a table that has lines only between its columns. They are taken from the text that was drawn in
 * one sequence around the lines, which leaves out another column of the page.
 */
function textAround(strokes: readonly PageBox[], runs: readonly TextRun[]): number[] {
  const { top, bottom } = strokes[0] as PageBox;
  const { left, right } = extentOf(strokes);
  const sequences: TextRun[][] = [[]];
  for (const run of runs) {
    if (middleOf(run).y > top && middleOf(run).y < bottom) sequences.at(-1)?.push(run);
    else if (sequences.at(-1)?.length) sequences.push([]);
  }
  const around = sequences.filter(
    (text) => text.some((run) => run.left < right) && text.some((run) => run.right > left),
  );
  const { left: start, right: end } = extentOf(around.flat());
  return [...(start < left ? [start - NEAR * 3] : []), ...(end > right ? [end + NEAR * 3] : [])];
}

function gridOf(strokes: readonly PageBox[], sides: number[] = []): RuledGrid {
  const verticals = strokes.filter(isVertical);
  const horizontals = strokes.filter((stroke) => !isVertical(stroke));
  // The ends of the lines count too, since a table may lack its outer border.
  const xs = distinct([
    ...sides,
    ...verticals.map(({ left }) => left),
    ...horizontals.flatMap(({ left, right }) => [left, right]),
  ]);
  const ys = distinct([...horizontals.map(({ top }) => top), ...verticals.flatMap(({ top, bottom }) => [top, bottom])]);
  const [left = 0, right = 0, top = 0, bottom = 0] = [xs[0], xs.at(-1), ys[0], ys.at(-1)];
  return { xs, ys, verticals, horizontals, left, right, top, bottom };
}

const distinct = (places: number[]): number[] =>
  places.sort((a, b) => a - b).filter((place, at) => place - (places[at - 1] ?? -Infinity) > NEAR * 1.5);

interface Band extends PageBox {
  /** The positions of the lines that divide it into cells. The inner line of a double border is not one. */
  dividers: number[];
}

export function bandsOf({ ys, verticals, left, right }: RuledGrid): Band[] {
  const inner = verticals.filter((stroke) => stroke.left > left + NEAR * 3 && stroke.left < right - NEAR * 3);
  return ys.slice(1).map((bottom, at) => {
    const top = ys[at] as number;
    const crossing = inner.filter((stroke) => stroke.top < (top + bottom) / 2 && stroke.bottom > (top + bottom) / 2);
    return { left, right, top, bottom, dividers: distinct(crossing.map((stroke) => Math.round(stroke.left))) };
  });
}

const isDivided = (grid: RuledGrid): boolean => bandsOf(grid).some(({ dividers }) => dividers.length > 0);

/**
 * A table that touches a frame makes one grid with it, in which the text above and below looks like rows of one cell.
 * This cuts those bands out, and gives the grids that are left.
 */
function withoutFrame(grid: RuledGrid, page: Page, layers = 0): RuledGrid[] {
  const { runs } = page;
  if (layers > MAX_LAYERS || !isDivided(grid)) return [grid];
  const isFramed = layers > 0;
  const gridsIn = (strokes: PageBox[]) =>
    touchingSets(strokes).flatMap((set) => withoutFrame(gridOf(set), page, layers + 1));
  const rest = withoutSide(grid, runs, 'left', isFramed) ?? withoutSide(grid, runs, 'right', isFramed);
  if (rest) return gridsIn(rest);

  const bands = bandsOf(grid);
  const divided = bands.filter(({ dividers }) => dividers.length > 0);
  const size = usualSize(runs.filter((run) => divided.some((band) => isInside(run, band))));
  const lowest = minOf(divided.map(heightOf));
  const plain = bands
    .filter(({ dividers }) => dividers.length === 0)
    .map((band) => {
      const above = divided.findLast(({ top }) => top < band.top);
      const below = divided.find(({ top }) => top > band.top);
      const lines = linesFrom(runs.filter((run) => isInside(run, band)));
      const isAmongRows = above !== undefined && String(above.dividers) === String(below?.dividers);
      const isRow = fitsAsRow(band, lines, size, isAmongRows ? 6 : above && below ? 1 : 2);
      return {
        band,
        showsFrame: !isRow && (!isAmongRows || heightOf(grid) > page.height * 0.7),
        // Within a frame, any taller text separates two tables that happen to have the same columns.
        isSubheading:
          isRow && isAmongRows && lines.length === 1 && heightOf(band) < Math.min(lowest * 1.25, size * 3.5),
      };
    });
  const cuts = plain.filter(({ isSubheading }) => !isSubheading);
  if (cuts.length === 0 || !(isFramed || plain.some(({ showsFrame }) => showsFrame))) return [grid];

  return [grid.top, ...cuts.map(({ band }) => band.bottom)].flatMap((top, at) => {
    const bottom = cuts[at]?.band.top ?? grid.bottom;
    const verticals = grid.verticals
      .map((stroke) => ({ ...stroke, top: Math.max(stroke.top, top), bottom: Math.min(stroke.bottom, bottom) }))
      .filter((stroke) => heightOf(stroke) > NEAR * 2);
    const horizontals = grid.horizontals.filter((stroke) => stroke.top > top - NEAR && stroke.top < bottom + NEAR * 2);
    return gridsIn([...verticals, ...horizontals]);
  });
}

/** The grid's lines without one side, if that side belongs to a frame and the table has its own further in. */
function withoutSide(
  grid: RuledGrid,
  runs: readonly TextRun[],
  side: 'left' | 'right',
  isFramed: boolean,
): PageBox[] | undefined {
  const outermost = (strokes: readonly PageBox[]) => (side === 'left' ? minOf : maxOf)(strokes.map(({ left }) => left));
  // The top of a frame may be left over when its side has gone.
  const isOpen = (grid[side] - outermost(grid.verticals)) * (side === 'left' ? -1 : 1) > NEAR * 2;
  const outer = isOpen ? grid[side] : outermost(grid.verticals);
  const inner = grid.verticals.filter(({ left }) => Math.abs(left - outer) > NEAR * 1.5);
  const own = outermost(inner);
  const [left, right] = [Math.min(outer, own), Math.max(outer, own)];
  const gutters = inner
    .filter((stroke) => Math.abs(stroke.left - own) < NEAR)
    .map((stroke) => ({ ...stroke, left, right }));
  const isColumn = (gutter: PageBox) =>
    runs.some((run) => isInside(run, gutter)) ||
    grid.horizontals.some(
      (stroke) =>
        stroke.top > gutter.top + NEAR * 2 &&
        stroke.top < gutter.bottom - NEAR * 2 &&
        stroke.left < left + NEAR &&
        stroke.right > right - NEAR,
    ) ||
    // An empty column is as tall as its table, and a frame is taller.
    (!isFramed && widthOf(gutter) > NEAR * 5 && heightOf(gutter) > heightOf(grid) - NEAR * 2);
  if ((isOpen && !isFramed) || gutters.length === 0 || gutters.some(isColumn)) return undefined;
  const horizontals = grid.horizontals
    .map((stroke) => ({ ...stroke, [side]: (side === 'left' ? Math.max : Math.min)(stroke[side], own) }))
    .filter((stroke) => widthOf(stroke) > NEAR);
  return [...inner, ...horizontals];
}

/** A caption or a subheading in a table is one short paragraph, fills its row, and is set no larger than the cells. */
function fitsAsRow(band: PageBox, lines: readonly TextRun[], size: number, mostLines: number): boolean {
  const heights = [band.top, ...lines.map(({ baseline }) => baseline), band.bottom];
  const isFilled = heights.every((y, at) => y - (heights[at - 1] ?? y) < size * 2.5);
  const isOneParagraph = lines.every((line, at) => line.baseline - (lines[at - 1] ?? line).baseline < size * 1.7);
  return isFilled && isOneParagraph && lines.length <= mostLines && lines.every((line) => line.size < size * 1.25);
}
