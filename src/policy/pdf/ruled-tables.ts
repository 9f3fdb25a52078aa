import { inOneLine } from '../blocks.ts';
import { markerOf, startsSmall } from '../lines.ts';
import type { JoinLines } from './hyphens.ts';
import { type Box, type Page, type Run, wordsOf } from './page.ts';
import { firstWordWidth, linesFrom, type TextLine } from './text-lines.ts';

const NEAR = 3;
/** More lines than this are a map or a chart, and would take too long to sort out. */
const MAX_RULES = 5000;

/** The page's runs, with those inside each grid of lines replaced by one that holds the table. */
export function withRuledTables(page: Page, join: JoinLines): Run[] {
  let { runs } = page;
  for (const rules of page.rules.length > MAX_RULES ? [] : touchingSets(page.rules)) {
    const down = rules.filter((rule) => rule.bottom - rule.top > rule.right - rule.left);
    const across = rules.filter((rule) => rule.bottom - rule.top <= rule.right - rule.left);
    if (down.length === 0) continue;
    // The ends of the lines count too, since a table may lack its outer border.
    const xs = distinct([...down.map((rule) => rule.left), ...across.flatMap((rule) => [rule.left, rule.right])]);
    const ys = distinct([...across.map((rule) => rule.top), ...down.flatMap((rule) => [rule.top, rule.bottom])]);
    const [left = 0, right = 0, top = 0, bottom = 0] = [xs[0], xs.at(-1), ys[0], ys.at(-1)];
    const isDivided = down.some((rule) => rule.left > left + NEAR * 2 && rule.left < right - NEAR * 2);
    if (!isDivided || (ys.length === 2 && bottom - top > page.height / 4)) continue;
    const inside = new Set(
      runs.filter((run) => !run.rows && xOf(run) > left && xOf(run) < right && yOf(run) > top && yOf(run) < bottom),
    );
    const [first] = inside;
    if (!first) continue;
    const contents = tableOf([...inside], { xs, ys, down, across }, join);
    const table: Run = { ...first, text: '', left, right, baseline: top + first.size, ...contents };
    runs = runs.flatMap((run) => (run === first ? table : inside.has(run) ? [] : run));
  }
  return runs;
}

const xOf = (run: Run): number => (run.left + run.right) / 2;
const yOf = (run: Run): number => run.baseline - run.size * 0.3;

function touchingSets(rules: readonly Box[]): Box[][] {
  const waiting = new Set(rules);
  const sets: Box[][] = [];
  for (const first of waiting) {
    const set = [first];
    waiting.delete(first);
    for (const one of set) {
      for (const other of waiting) {
        const apart = Math.max(
          other.left - one.right,
          one.left - other.right,
          other.top - one.bottom,
          one.top - other.bottom,
        );
        if (apart <= NEAR && waiting.delete(other)) set.push(other);
      }
    }
    sets.push(set);
  }
  return sets;
}

const distinct = (places: number[]): number[] =>
  places.sort((a, b) => a - b).filter((place, at) => place - (places[at - 1] ?? -Infinity) > NEAR * 1.5);

interface Grid {
  xs: number[];
  ys: number[];
  down: Box[];
  across: Box[];
}

/** Places with no line between them are one merged cell, whose text is repeated in each. */
function tableOf(runs: readonly Run[], { xs, ys, down, across }: Grid, join: JoinLines): Pick<Run, 'rows' | 'edges'> {
  const isWalled = (x: number, y: number) =>
    down.some((rule) => Math.abs(rule.left - x) <= NEAR * 2 && rule.top < y && rule.bottom > y);
  const isRoofed = (x: number, y: number) =>
    across.some((rule) => Math.abs(rule.top - y) <= NEAR * 2 && rule.left < x && rule.right > x);
  const grid: Run[][][] = [];
  for (const [row, top] of ys.slice(0, -1).entries()) {
    const cells: Run[][] = [];
    for (const [column, left] of xs.slice(0, -1).entries()) {
      const [x, y] = [(left + (xs[column + 1] as number)) / 2, (top + (ys[row + 1] as number)) / 2];
      const above = isRoofed(x, top) ? undefined : grid[row - 1]?.[column];
      cells.push(above ?? (isWalled(left, y) ? undefined : cells.at(-1)) ?? []);
    }
    grid.push(cells);
  }
  const indexIn = (edges: number[], place: number) =>
    Math.max(
      0,
      edges.slice(0, -1).findLastIndex((edge) => edge <= place),
    );
  for (const run of runs) {
    // The texts of neighbouring cells arrive as one run where they are close.
    const isCrossed = xs.some((x) => x > run.left + NEAR && x < run.right - NEAR && isWalled(x, yOf(run)));
    for (const part of isCrossed ? wordsOf(run) : [run])
      grid[indexIn(ys, yOf(part))]?.[indexIn(xs, xOf(part))]?.push(part);
  }

  // Double borders and padding make slivers, which are no columns.
  const isWide = (at: number) => (xs[at + 1] as number) - (xs[at] as number) > NEAR * 5;
  const kept = xs
    .slice(1)
    .flatMap((_, at) => (grid.some((row) => row[at] !== row[at - 1] && (row[at]?.length || isWide(at))) ? at : []));
  const rows = grid
    .map((row) => kept.map((at) => row[at] as Run[]))
    .flatMap((row) => {
      const cells = (new Set(row).size === 1 ? row.slice(0, 1) : row).map(linesFrom);
      const rights = row.map((cell) => xs[kept[row.lastIndexOf(cell) + 1] ?? xs.length - 1]);
      const stacked = grid.length <= 3 && unruledRows(cells);
      return stacked || [cells.map((lines, at) => cellText(lines, (rights[at] as number) - NEAR * 3, join))];
    })
    .filter((row) => row.some(Boolean));
  return { rows, edges: kept.map((at) => (xs[at] as number) - (xs[0] as number)) };
}

/** Some tables rule their columns and head only, which makes a whole column look like one cell. */
function unruledRows(cells: readonly TextLine[][]): string[][] | undefined {
  const [first = []] = cells;
  const isLevel = (line: TextLine, other: TextLine) => Math.abs(line.baseline - other.baseline) < 2;
  const lineUp = cells.every((lines) => lines.every((line) => first.some((other) => isLevel(line, other))));
  const areValues = (lines: TextLine[]) => lines.length > 1 && lines.every(({ text }) => /^\P{L}*\d/u.test(text));
  if (!lineUp || first.some(({ text }) => startsSmall(text)) || !cells.slice(1).some(areValues)) return undefined;
  return first.map((line) => cells.map((lines) => lines.find((other) => isLevel(line, other))?.text ?? ''));
}

function cellText(lines: readonly TextLine[], edge: number, join: JoinLines): string {
  const paragraphs: string[] = [];

  for (const [at, line] of lines.entries()) {
    const before = lines[at - 1];
    const areFigures = /^\P{L}*\d$/u.test(before?.text ?? '') && /^\d/.test(line.text);
    const isWrapped =
      before &&
      !areFigures &&
      !markerOf(line.text) &&
      (startsSmall(line.text) || before.right + firstWordWidth(line) > edge || before.left !== line.left);
    paragraphs.push(isWrapped ? join(paragraphs.pop() ?? '', line.text) : line.text);
  }
  return inOneLine(paragraphs);
}
