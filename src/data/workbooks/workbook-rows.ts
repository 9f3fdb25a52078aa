/** Turns a sheet's cells into rows of values, by what each cell's number format makes of it. */
import { numberText } from '../../kb/numbers.ts';
import { MAX_COLUMNS, type RawRow } from '../rows/grid.ts';
import type { StoredCell, WorkbookCells } from '../rows/stored-cell.ts';
import { isBlank } from '../values/cell-text.ts';
import { masked, numberStyleOf, toShownDigits } from '../values/number-formats.ts';
import { clockAt, SERIAL_OF_1970, serialDate } from '../values/written-date.ts';
import {
  columnNumber,
  ERROR_TEXTS,
  type SheetCells,
  VALUE_ERROR,
  type Workbook,
  type WorkbookCell,
} from './workbook.ts';

const formatOf = ({ z }: WorkbookCell): string | undefined =>
  typeof z === 'string' && z !== 'General' ? z : undefined;

const lacksResult = ({ t, v, f }: WorkbookCell, { awaitsCalculation }: Workbook): boolean =>
  f !== undefined && (t === 'z' || (!!awaitsCalculation && (!v || v === '0') && t !== 'e'));

function numberIn(cell: WorkbookCell, { epoch }: Workbook): unknown {
  if (!Number.isFinite(cell.v)) return { $error: '#NUM!' };
  const number = toShownDigits(cell.v as number);
  const style = numberStyleOf(formatOf(cell));
  if (style === 'date') return serialDate(number, epoch) ?? { $error: '####' };
  // Read as a number, 8:30 would pass for 0.354 hours.
  if (style === 'time' && number >= 0) {
    const seconds = Math.round(number * 86_400);
    return `${Math.floor(seconds / 3600)}${clockAt(seconds).slice(2)}`;
  }
  if (!Number.isSafeInteger(number)) return { $decimal: numberText(number) };
  return typeof style === 'object' && number >= 0 ? masked(number, style.mask) : number;
}

function contentOf(cell: WorkbookCell | undefined, book: Workbook): unknown {
  if (!cell) return null;
  if (lacksResult(cell, book)) return { $error: `=${cell.f}`, ...(cell.cause && { cause: cell.cause }) };
  switch (cell.t) {
    case 'n':
      return numberIn(cell, book);
    case 'b':
      return cell.v ? 'TRUE' : 'FALSE';
    case 'e':
      return { $error: ERROR_TEXTS.get(Number(cell.v)) ?? '#VALUE!' };
    case 'z':
      return null;
    default:
      return String(cell.v ?? '').replaceAll('\r', '\n');
  }
}

function storedOf(cell: WorkbookCell | undefined, book: Workbook): StoredCell | undefined {
  if (!cell || cell.t === 'z' || lacksResult(cell, book)) return undefined;
  const format = formatOf(cell);
  if (cell.t === 'e') return { kind: 'error', value: Number(cell.v ?? VALUE_ERROR), format };
  if (typeof cell.v === 'boolean') return { kind: 'boolean', value: cell.v, format };
  if (typeof cell.v !== 'number') return { kind: 'text', value: String(cell.v ?? ''), format };
  const style = numberStyleOf(format);
  const value = style === 'date' ? cell.v + (SERIAL_OF_1970[1900] - SERIAL_OF_1970[book.epoch]) : cell.v;
  return { kind: typeof style === 'object' ? 'number' : style, value, format };
}

const OVER_A_COLUMN = /^\+?(?:SUM|AVERAGE|SUBTOTAL)\((?:\d+,\s*)?\$?([A-Z]+)\$?(\d+):\$?\1\$?(?!\2\))\d+\)$/i;
/** What Excel writes in the row of totals of a table. */
const OVER_A_TABLE = /^SUBTOTAL\(\d+,\s*[\w.]*\[[^[\]@]*\]\)$/i;

function sumsColumn(formula: string | undefined, column: number): boolean {
  if (formula === undefined) return false;
  const letters = OVER_A_COLUMN.exec(formula)?.[1]?.toUpperCase() ?? '';
  return OVER_A_TABLE.test(formula) || columnNumber(letters) === column + 1;
}

/** Every row that is not blank. A cell that is merged downwards gives its value to each of its rows. */
export function* rowsOf({ rows, merges }: SheetCells, book: Workbook): Generator<RawRow> {
  const laterMerges = merges.filter(({ s, e }) => e.r > s.r).sort((a, b) => b.s.r - a.s.r);
  let activeMerges: typeof merges = [];
  for (let at = 0; at < rows.length; at++) {
    if (!rows[at]) continue;
    const given = rows[at]?.slice(0, MAX_COLUMNS) ?? [];
    const cells: WorkbookCells = Array.from(given, (cell) => contentOf(cell, book));
    if (cells.every(isBlank)) continue;
    while ((laterMerges.at(-1)?.s.r ?? at) < at) activeMerges.push(...laterMerges.splice(-1));
    activeMerges = activeMerges.filter(({ e }) => e.r >= at);
    for (const { s } of activeMerges) {
      if (s.c >= MAX_COLUMNS || (cells[s.c] ?? null) !== null) continue;
      while (cells.length < s.c) cells.push(null);
      given[s.c] = rows[s.r]?.[s.c];
      cells[s.c] = contentOf(given[s.c], book);
    }
    while (cells.at(-1) === null) cells.pop();
    cells.sumsItsColumn = given.some((cell, column) => sumsColumn(cell?.f, column));
    cells.storedAt = (column) => storedOf(given[column], book);
    yield { line: at + 1, lastLine: at + 1, cells };
  }
}
