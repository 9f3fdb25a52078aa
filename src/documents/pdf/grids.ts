import {
  heightOf,
  isInside,
  least,
  middleOf,
  most,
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
const MAX_RULES = 5000;

/** A frame is taken off one side or band at a time, and none needs more steps than this. */
const MOST_LAYERS = 10;

/** Lines that belong together. A band is the strip between two neighbours in `ys`. */
export interface RuledGrid extends PageBox {
  xs: number[];
  ys: number[];
  down: PageBox[];
  across: PageBox[];
}

/** The grids that may be tables, and the empty frames that may be call-outs. No frame is part of a table. */
export function gridsOf(page: Page): { tables: RuledGrid[]; frames: PageBox[] } {
  const { rules, runs } = page;
  const whole = rules.length > MAX_RULES * 10 ? [] : inOnePiece(rules, NEAR);
  const sets = whole.length > MAX_RULES ? [] : touchingSets(whole);
  const crossed = sets.filter((set) => set.some(isDown) && !set.every(isDown)).map((set) => gridOf(set));
  const uncrossed = inOnePiece(sets.filter((set) => set.every(isDown)).flat(), NEAR * 3);
  const grids = [
    ...crossed.flatMap((grid) => withoutFrame(grid, page)),
    ...sideBySide(uncrossed).map((set) => gridOf(set, textAround(set, runs))),
  ];
  return { tables: grids.filter(isDivided), frames: crossed.filter((grid) => !isDivided(grid)) };
}

const isDown = (rule: PageBox): boolean => heightOf(rule) > widthOf(rule);

/** A line may be drawn in dashes, or cell by cell. */
function inOnePiece(rules: readonly PageBox[], widestGap: number): PageBox[] {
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
  const across = rules.filter((rule) => !isDown(rule));
  return [...joined(rules.filter(isDown), 'left', 'top', 'bottom'), ...joined(across, 'top', 'left', 'right')];
}

export const touch = (one: PageBox, other: PageBox): boolean =>
  Math.max(other.left - one.right, one.left - other.right, other.top - one.bottom, one.top - other.bottom) <= NEAR;

const touchingSets = (rules: readonly PageBox[]): PageBox[][] => setsOf(rules, touch);

/** The lines of a table that is ruled only between its columns never touch, but they start and end together. */
const sideBySide = (rules: readonly PageBox[]): PageBox[][] =>
  setsOf(rules, (one, other) => Math.abs(one.top - other.top) <= NEAR && Math.abs(one.bottom - other.bottom) <= NEAR);

function setsOf(rules: readonly PageBox[], belong: (one: PageBox, other: PageBox) => boolean): PageBox[][] {
  const waiting = new Set(rules);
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
 * The outer sides of a table that has lines only between its columns. They are those of the text that was drawn in one
 * stretch around the lines, which leaves out another column of the page.
 */
function textAround(rules: readonly PageBox[], runs: readonly TextRun[]): number[] {
  const { top, bottom } = rules[0] as PageBox;
  const [left, right] = [least(rules.map((rule) => rule.left)), most(rules.map((rule) => rule.right))];
  const stretches: TextRun[][] = [[]];
  for (const run of runs) {
    if (middleOf(run).y > top && middleOf(run).y < bottom) stretches.at(-1)?.push(run);
    else if (stretches.at(-1)?.length) stretches.push([]);
  }
  const around = stretches.filter(
    (text) => text.some((run) => run.left < right) && text.some((run) => run.right > left),
  );
  const [start, end] = [least(around.flat().map((run) => run.left)), most(around.flat().map((run) => run.right))];
  return [...(start < left ? [start - NEAR * 3] : []), ...(end > right ? [end + NEAR * 3] : [])];
}

function gridOf(rules: readonly PageBox[], sides: number[] = []): RuledGrid {
  const down = rules.filter(isDown);
  const across = rules.filter((rule) => !isDown(rule));
  // The ends of the lines count too, since a table may lack its outer border.
  const xs = distinct([
    ...sides,
    ...down.map(({ left }) => left),
    ...across.flatMap(({ left, right }) => [left, right]),
  ]);
  const ys = distinct([...across.map(({ top }) => top), ...down.flatMap(({ top, bottom }) => [top, bottom])]);
  const [left = 0, right = 0, top = 0, bottom = 0] = [xs[0], xs.at(-1), ys[0], ys.at(-1)];
  return { xs, ys, down, across, left, right, top, bottom };
}

const distinct = (places: number[]): number[] =>
  places.sort((a, b) => a - b).filter((place, at) => place - (places[at - 1] ?? -Infinity) > NEAR * 1.5);

export interface Band extends PageBox {
  /** Where lines part it into cells. The inner line of a double border does not. */
  dividers: number[];
}

export function bandsOf({ ys, down, left, right }: RuledGrid): Band[] {
  const inner = down.filter((rule) => rule.left > left + NEAR * 3 && rule.left < right - NEAR * 3);
  return ys.slice(1).map((bottom, at) => {
    const top = ys[at] as number;
    const crossing = inner.filter((rule) => rule.top < (top + bottom) / 2 && rule.bottom > (top + bottom) / 2);
    return { left, right, top, bottom, dividers: distinct(crossing.map((rule) => Math.round(rule.left))) };
  });
}

const isDivided = (grid: RuledGrid): boolean => bandsOf(grid).some(({ dividers }) => dividers.length > 0);

/**
 * A table that touches a frame makes one grid with it, in which the text above and below looks like rows of one cell.
 * This cuts those bands out, and gives the grids that are left.
 */
function withoutFrame(grid: RuledGrid, page: Page, layers = 0): RuledGrid[] {
  const { runs } = page;
  if (layers > MOST_LAYERS || !isDivided(grid)) return [grid];
  const isFramed = layers > 0;
  const gridsIn = (rules: PageBox[]) =>
    touchingSets(rules).flatMap((set) => withoutFrame(gridOf(set), page, layers + 1));
  const rest = withoutSide(grid, runs, 'left', isFramed) ?? withoutSide(grid, runs, 'right', isFramed);
  if (rest) return gridsIn(rest);

  const bands = bandsOf(grid);
  const divided = bands.filter(({ dividers }) => dividers.length > 0);
  const size = usualSize(runs.filter((run) => divided.some((band) => isInside(run, band))));
  const lowest = least(divided.map(heightOf));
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
        // Within a frame, anything more than this stands between two tables that happen to have the same columns.
        isSubheading:
          isRow && isAmongRows && lines.length === 1 && heightOf(band) < Math.min(lowest * 1.25, size * 3.5),
      };
    });
  const cuts = plain.filter(({ isSubheading }) => !isSubheading);
  if (cuts.length === 0 || !(isFramed || plain.some(({ showsFrame }) => showsFrame))) return [grid];

  return [grid.top, ...cuts.map(({ band }) => band.bottom)].flatMap((top, at) => {
    const bottom = cuts[at]?.band.top ?? grid.bottom;
    const down = grid.down
      .map((rule) => ({ ...rule, top: Math.max(rule.top, top), bottom: Math.min(rule.bottom, bottom) }))
      .filter((rule) => heightOf(rule) > NEAR * 2);
    const across = grid.across.filter((rule) => rule.top > top - NEAR && rule.top < bottom + NEAR * 2);
    return gridsIn([...down, ...across]);
  });
}

/** The lines of a grid without one of its sides, if that is a frame's: the table has a side of its own further in. */
function withoutSide(
  grid: RuledGrid,
  runs: readonly TextRun[],
  side: 'left' | 'right',
  isFramed: boolean,
): PageBox[] | undefined {
  const outermost = (rules: readonly PageBox[]) => (side === 'left' ? least : most)(rules.map(({ left }) => left));
  // The top of a frame may be left over when its side has gone.
  const isOpen = (grid[side] - outermost(grid.down)) * (side === 'left' ? -1 : 1) > NEAR * 2;
  const outer = isOpen ? grid[side] : outermost(grid.down);
  const inner = grid.down.filter(({ left }) => Math.abs(left - outer) > NEAR * 1.5);
  const own = outermost(inner);
  const [left, right] = [Math.min(outer, own), Math.max(outer, own)];
  const gutters = inner.filter((rule) => Math.abs(rule.left - own) < NEAR).map((rule) => ({ ...rule, left, right }));
  const isColumn = (gutter: PageBox) =>
    runs.some((run) => isInside(run, gutter)) ||
    grid.across.some(
      (rule) =>
        rule.top > gutter.top + NEAR * 2 &&
        rule.top < gutter.bottom - NEAR * 2 &&
        rule.left < left + NEAR &&
        rule.right > right - NEAR,
    ) ||
    // An empty column is as tall as its table, and a frame is taller.
    (!isFramed && widthOf(gutter) > NEAR * 5 && heightOf(gutter) > heightOf(grid) - NEAR * 2);
  if ((isOpen && !isFramed) || gutters.length === 0 || gutters.some(isColumn)) return undefined;
  const across = grid.across
    .map((rule) => ({ ...rule, [side]: (side === 'left' ? Math.max : Math.min)(rule[side], own) }))
    .filter((rule) => widthOf(rule) > NEAR);
  return [...inner, ...across];
}

/** A caption or a subheading in a table is one short paragraph, fills its row, and is set no larger than the cells. */
function fitsAsRow(band: PageBox, lines: readonly TextRun[], size: number, mostLines: number): boolean {
  const heights = [band.top, ...lines.map(({ baseline }) => baseline), band.bottom];
  const isFilled = heights.every((y, at) => y - (heights[at - 1] ?? y) < size * 2.5);
  const isOneParagraph = lines.every((line, at) => line.baseline - (lines[at - 1] ?? line).baseline < size * 1.7);
  return isFilled && isOneParagraph && lines.length <= mostLines && lines.every((line) => line.size < size * 1.25);
}
