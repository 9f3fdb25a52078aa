/** The `SheetReader` that the compiler is given: from a file's text to the rows of its table. */
import { isCaseFile } from '../../cases/case-paths.ts';
import { sourceFor } from '../../data/rows/grid.ts';
import { ValueReader } from '../../data/values/value-reader.ts';
import { HornbookError } from '../../kb/errors.ts';
import { withCommas } from '../../kb/limits.ts';
import type { Sheet, SheetCell, SheetColumn, Type } from '../../kb/model.ts';
import { isOrdered } from '../../kb/types.ts';
import type { OpenedSheet, SheetProblem, SheetReader, WantedColumn } from '../../language/check/sheets.ts';
import type { SheetOptions } from '../../language/syntax/syntax.ts';
import { cached } from '../../util/cache.ts';
import { orError } from '../../util/catching.ts';
import { ticked } from '../../util/wording.ts';
import { guessType } from './guess-type.ts';
import { disagreements, likelyMistakes } from './row-checks.ts';
import { CellFault, isNoneCell, SheetCellReader } from './sheet-cells.ts';
import { readSheetGrid, type SheetGrid } from './sheet-grid.ts';

/** A column of the wrong type has a fault in every row, and a few say as much as all. */
const MOST_SHOWN = 5;

function firstOf(problems: Iterable<SheetProblem>, path: string): SheetProblem[] {
  const shown: SheetProblem[] = [];
  for (const problem of problems) {
    if (shown.push(problem) <= MOST_SHOWN) continue;
    shown[MOST_SHOWN] = {
      ...problem,
      message: `${path} has more than ${withCommas(MOST_SHOWN)} such faults`,
      help: undefined,
    };
    break;
  }
  return shown;
}

/** Whether the other cells of the file could bear on how a cell is read, or it on them. */
const isOpenToEvidence = (cell: unknown, { kind }: Type): boolean =>
  typeof cell === 'string'
    ? (kind === 'number' ? /[^\w\s<>=+–-]/ : /^(?!\d{4}-\d\d-\d\d$)./).test(cell)
    : typeof cell === 'object';

function rowsOf(
  grid: SheetGrid,
  options: SheetOptions,
  wanted: readonly WantedColumn[],
  types: readonly Type[],
  firstMatch: boolean,
) {
  const { path, rowNumbers } = grid;
  const source = sourceFor(grid, grid.width, options);
  const values = new ValueReader(source);
  const readers = grid.columns.map(({ heading, cells: written }, at) => {
    const type = types[at] as Type;
    const reader = new SheetCellReader(values, wanted[at] as WantedColumn, type, heading);
    const read = (row: number) => {
      source.conventions.row = row + 1;
      return reader.read(written[row]);
    };
    // A late cell may show how an early one is written.
    if (isOrdered(type) && written.some((cell) => isOpenToEvidence(cell, type)))
      for (const row of written.keys()) read(row);
    return { heading, type, read };
  });

  const problems: SheetProblem[] = [];
  const columns = readers.map(({ heading, type, read }, column): SheetColumn => {
    const cells: SheetCell[] = [];
    const isGuessed = wanted[column]?.role !== 'test' && !wanted[column]?.type;
    const otherwise = isGuessed ? `if the column holds texts, write \`: text\` after its name in the table` : undefined;
    function* faults(): Generator<SheetProblem> {
      for (const [row, number] of rowNumbers.entries()) {
        const cell = read(row);
        if (!(cell instanceof CellFault)) cells.push(cell);
        else
          yield {
            message: `${path}, row ${number}: ${ticked(heading)} ${cell.problem}`,
            help: cell.help ?? otherwise,
            column,
          };
      }
    }
    problems.push(...firstOf(faults(), path));
    if (wanted[column]?.role !== 'test' && cells.length === rowNumbers.length && cells.every((cell) => cell === ''))
      problems.push({
        message: `${path} has nothing under ${ticked(heading)}`,
        help: 'fill it in, or take it out of the table',
        column,
      });
    return { heading, type, cells };
  });
  if (problems.length > 0) return { problems };

  const tests = columns.filter((_, at) => wanted[at]?.role === 'test');
  const sheet: Sheet = {
    file: path,
    ...(firstMatch && { firstMatch }),
    rowNumbers,
    tests,
    results: columns.slice(tests.length),
  };
  const errors = firstMatch ? [] : firstOf(disagreements(sheet, wanted), path);
  return errors.length > 0 ? { problems: errors } : { sheet, problems: [...grid.warnings, ...likelyMistakes(sheet)] };
}

/** What it opens remembers its answers, so that it can serve again while only the rules around the table change. */
export const openTableSheet: SheetReader = (file, options, wanted) => {
  if (file.kind === 'fault') return [{ message: file.content }];
  if (isCaseFile(file.path)) {
    const help = 'rename it so that it does not end in “cases”, and keep it out of the folder `cases`';
    return [{ message: `${file.path} is named as a file of cases, and would be run as one`, help }];
  }
  const grid = orError(HornbookError, () => readSheetGrid(file, wanted, options.sheet));
  if (grid instanceof HornbookError) return [{ message: grid.message }];
  if (Array.isArray(grid)) return firstOf(grid, file.path);
  const cellsAt = (column: number) => grid.columns[column]?.cells ?? [];
  const guesses = new Map<string, Type>();
  let last: { key: string; rows: ReturnType<OpenedSheet['read']> } | undefined;
  return {
    guessType: (column, currencies) =>
      cached(guesses, `${column} ${currencies}`, () => guessType(cellsAt(column), currencies)),
    holdsNone: (column) => cellsAt(column).some(isNoneCell),
    read(types, firstMatch) {
      const key = JSON.stringify([types, firstMatch]);
      if (last?.key !== key) last = { key, rows: rowsOf(grid, options, wanted, types, firstMatch) };
      return last.rows;
    },
  };
};
