/** Cuts the file of a table into rows, and finds the column for each of the table's headings. */
import { formatOf } from '../../data/files/data-file.ts';
import { csvRowsIn } from '../../data/rows/csv-rows.ts';
import { layoutOfDelimited } from '../../data/rows/delimited.ts';
import { findHeader, HEAD_ROWS, headingsIn, lastHeadingLine, type RawRow } from '../../data/rows/grid.ts';
import { isBlank, quoted, shortened, trimmed, unescapeFormula } from '../../data/values/cell-text.ts';
import { looseName, matchNames } from '../../data/values/names.ts';
import type { Epoch } from '../../data/values/written-date.ts';
import type { PlainWorkbook } from '../../data/workbooks/plain-workbook.ts';
import { HornbookError } from '../../kb/errors.ts';
import { hasMoreThan, MAX_SHEET, pastLimit } from '../../kb/limits.ts';
import type { Field } from '../../kb/model.ts';
import { nearest, sameText } from '../../kb/text.ts';
import type { SheetProblem, WantedColumn } from '../../language/check/sheets.ts';
import type { SheetFile } from '../../language/syntax/diagnostic.ts';
import { Counts, uniqueBy } from '../../util/collections.ts';
import { counted, firstFew, listed, ticked } from '../../util/wording.ts';
import { totalsAmong } from './totals-rows.ts';

/** The cells of the wanted columns, as they are written. */
export interface SheetGrid {
  path: string;
  /** A workbook has none. */
  delimiter: string | undefined;
  epoch: Epoch;
  /** How many headings the file has. */
  width: number;
  rowNumbers: number[];
  columns: { heading: string; cells: unknown[] }[];
  warnings: SheetProblem[];
}

export const isBlankCell = (cell: unknown): boolean => typeof cell === 'string' && /^[-–—]?$/.test(cell);

interface Rows extends Pick<SheetGrid, 'delimiter' | 'epoch'> {
  header: RawRow | undefined;
  /** The last line of the headings. */
  top: number;
  rows: Iterable<RawRow>;
}

/** A field for each way to head a column, with the column that it stands for. A short name that two share is left out. */
function fieldsFor(columns: readonly WantedColumn[]): Map<Field, string> {
  const distinct = uniqueBy(columns, ({ names }) => names[0]).map(({ names: [name = '', ...short], label, type }) => ({
    name,
    type: type ?? { kind: 'text' as const },
    ways: uniqueBy([...(label ? [label] : []), name.replaceAll('.', ' '), ...short, name], looseName),
  }));
  const uses = new Counts<string>();
  for (const { ways } of distinct) for (const way of ways) uses.add(looseName(way));
  return new Map(
    distinct.flatMap(({ name, type, ways }) =>
      ways
        .filter((way) => way === name || uses.get(looseName(way)) === 1)
        .map((way) => [{ name: way, type }, name] as const),
    ),
  );
}

function delimitedRows({ path, content }: SheetFile, fields: readonly Field[]): Rows {
  // Old Windows programs end a file with Ctrl+Z, and files that were joined have a byte order mark where each began.
  const text = (content.endsWith('\x1a') ? content.slice(0, -1) : content).replace(/^\uFEFF/gm, '');
  // Some programs put a blank line after each row, and some leave a million rows of bare separators below the last.
  if (hasMoreThan(MAX_SHEET.rows + 1, /[^\s,;|].*/g, [text]) || hasMoreThan(5 * MAX_SHEET.rows, /\r\n?|\n/g, [text]))
    throw new HornbookError(pastLimit(path, MAX_SHEET.rows, 'rows'));
  const lines = text.split(/\r\n?|\n/);
  while (/^[\s,;|]*$/.test(lines.at(-1) ?? 'none')) lines.pop();
  const { delimiter, header } = layoutOfDelimited(path, lines, fields, formatOf(path) === 'tsv' ? '\t' : ',');
  return { delimiter, epoch: 1900, header: header?.row, top: header?.row.line ?? 0, rows: csvRowsIn(lines, delimiter) };
}

function workbookRows({ path, content }: SheetFile, fields: readonly Field[], wanted: string | undefined): Rows {
  const { epoch, sheets } = JSON.parse(content) as PlainWorkbook;
  const names = (some: { name: string }[]) => listed(some.map(({ name }) => quoted(name)));
  const candidates = sheets
    .filter(({ name, hidden }) => (wanted === undefined ? !hidden : sameText(name.trim(), wanted.trim())))
    .map((sheet) => {
      const rows = sheet.rows.map(([line, ...cells]): RawRow => ({ line, lastLine: line, cells }));
      const header = findHeader(rows.slice(0, HEAD_ROWS), fields);
      return { ...sheet, rows, header: header?.row, matches: header?.matches ?? 0 };
    })
    .sort((a, b) => b.matches - a.matches);
  const [best] = candidates;
  if (!best) {
    const lack = wanted === undefined ? 'every sheet is hidden' : `no sheet is named ${quoted(wanted)}`;
    throw new HornbookError(`${path}: ${lack}; the clause \`sheet\` can name ${names(sheets)}`);
  }
  const likely = candidates.filter(({ matches }) => matches > 0 && matches === best.matches);
  if (likely.length > 1) {
    const help = `say which with a clause like \`sheet ${quoted(best.name)}\``;
    throw new HornbookError(`${path}: the sheets ${names(likely)} could each be meant; ${help}`);
  }
  return { ...best, delimiter: undefined, epoch, top: lastHeadingLine(best, best.header?.line ?? 0) };
}

/** For each wanted column, its position in the file or else why it has none. */
function positionsOf(path: string, headings: string[], columns: readonly WantedColumn[], fields: Map<Field, string>) {
  const matches = matchNames([...fields.keys()], headings);
  const fault = matches.find((match) => match.fault)?.fault;
  if (fault) throw new HornbookError(`${path}: ${fault}`);
  const heads = matches.map((match) => match.path && fields.get(match.path.field));
  return columns.map(({ names: [name = '', short = name] }, column): number | SheetProblem => {
    const own = headings.filter((_, at) => heads[at] === name);
    if (own.length === 1) return heads.indexOf(name);
    if (own.length > 1)
      return { message: `${path} has ${ticked(name)} twice, as ${listed(own.map(ticked))}`, help: 'keep one', column };
    const free = headings.filter((heading, at) => heading && !heads[at]).map((heading) => shortened(heading));
    const closest = nearest(short, free, true);
    const seen = closest
      ? `the closest heading is ${ticked(closest)}`
      : `its ${heads.some(Boolean) ? 'other ' : ''}headings are ${firstFew(free.map(ticked), 8)}`;
    const mend = /[(+*/]/.test(name)
      ? 'give the calculation a name with `define`, and use that here and in the file'
      : 'head the column with this name, or give the name that heading as its `label`';
    return {
      message: `${path} has no column for ${ticked(name)}`,
      help: free.length > 0 ? `${seen}; ${mend}` : mend,
      column,
    };
  });
}

/** A row whose cells may stand under the wrong headings. A missing one would count as a blank, which passes anything. */
function faultOf({ cells, fault }: RawRow, width: number, named: number, delimiter: string): string | undefined {
  const isLong = cells.length > width;
  if (fault || !(isLong || cells.length < named)) return fault;
  const advice = isLong
    ? `put quotes around a value that holds ${JSON.stringify(delimiter)}`
    : 'give it a cell for each, blank or not';
  return `this row has ${counted(cells.length, 'cell')} under ${counted(isLong ? width : named, 'heading')}; ${advice}`;
}

/** Throws a `HornbookError` for a fault of the whole file. */
export function readSheetGrid(
  file: SheetFile,
  wanted: readonly WantedColumn[],
  sheet: string | undefined,
): SheetGrid | SheetProblem[] {
  const { path, kind } = file;
  if (kind === 'text' && sheet !== undefined)
    throw new HornbookError(`${path} is not a workbook, so it has no sheets; remove the clause \`sheet\``);
  const fields = fieldsFor(wanted);
  const { header, top, rows, delimiter, epoch } =
    kind === 'text' ? delimitedRows(file, [...fields.keys()]) : workbookRows(file, [...fields.keys()], sheet);
  if (!header) throw new HornbookError(`${path} is empty; it needs a row of headings, and the table's rows under it`);
  if (header.fault) throw new HornbookError(`${path}, row ${header.line}: ${header.fault}`);
  const headings = headingsIn(header).map((heading) => heading.replace(/^(->|→)\s*/, ''));
  const positions = positionsOf(path, headings, wanted, fields);
  if (!positions.every((position) => typeof position === 'number'))
    return positions.filter((position) => typeof position !== 'number');

  const cellAt = ({ cells }: RawRow, at: number): unknown => {
    const cell = cells[at] ?? '';
    return typeof cell !== 'string' ? cell : trimmed(delimiter ? unescapeFormula(cell) : cell);
  };
  const named = headings.findLastIndex(Boolean) + 1;
  const [filled, problems]: [RawRow[], SheetProblem[]] = [[], []];
  let width: number | undefined;
  for (const row of rows) {
    const { line, cells } = row;
    // Files that were joined, or printed by the page, repeat their headings.
    if (line <= top || (named > 1 && header.cells.every((cell, at) => cell === cells[at]))) continue;
    const overflows = !cells.slice(headings.length).every(isBlank);
    // Some programs end every row but the headings with a separator.
    width ??= overflows ? headings.length : Math.max(headings.length, cells.length);
    const fault = delimiter && faultOf(row, overflows ? headings.length : width, named, delimiter);
    if (fault) problems.push({ message: `${path}, row ${line}: ${fault}` });
    else if (!positions.every((at) => isBlankCell(cellAt(row, at)))) filled.push(row);
    if (filled.length > MAX_SHEET.rows) throw new HornbookError(pastLimit(path, MAX_SHEET.rows, 'rows'));
    if (filled.length * positions.length > MAX_SHEET.cells)
      throw new HornbookError(pastLimit(path, MAX_SHEET.cells, 'cells in the columns of this table'));
  }
  if (problems.length > 0) return problems;

  const tests = wanted.flatMap(({ role, type }, column) =>
    role === 'test' ? { at: positions[column] ?? 0, type } : [],
  );
  const totals = totalsAmong(filled, tests);
  const kept = filled.filter((row) => !totals.sure.has(row));
  if (kept.length === 0) throw new HornbookError(`${path} has no rows under its headings`);
  const columns = positions.map((at) => ({ heading: headings[at] ?? '', cells: kept.map((row) => cellAt(row, at)) }));
  const warnings = totals.doubtful.slice(0, 1).map(
    ({ line }): SheetProblem => ({
      message: `${path}: row ${line} may hold totals, but counts as a rule that passes anything`,
      help: 'delete it, or write `-` in its tests if it is meant',
      isWarning: true,
    }),
  );
  return { path, delimiter, epoch, width: named, rowNumbers: kept.map(({ line }) => line), columns, warnings };
}
