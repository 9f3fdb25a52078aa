import type { CellObject } from '@e965/xlsx';
import { numberText } from '../../kb/numbers.ts';
import { MAX_COLUMNS, type RawRow } from '../rows/grid.ts';
import type { StoredCell, WorkbookCells } from '../rows/stored-cell.ts';
import { isBlank } from '../values/cell-text.ts';
import { masked, numberStyleOf, toShownDigits } from '../values/number-formats.ts';
import { clockAt, serialDate } from '../values/written-date.ts';
import type { SheetCells } from './sheetjs.ts';
import type { Workbook } from './xlsx.ts';

const DAYS_FROM_1900_TO_1904 = 1462;

/** By the codes that SheetJS gives. It has none for the newer errors, which Excel itself stores as #VALUE!. */
const ERRORS: Record<string, string> = {
  0: '#NULL!',
  7: '#DIV/0!',
  23: '#REF!',
  29: '#NAME?',
  36: '#NUM!',
  42: '#N/A',
};

const formatOf = ({ z }: CellObject): string | undefined => (typeof z === 'string' && z !== 'General' ? z : undefined);

const lacksResult = ({ t, v, f }: CellObject, { awaitsCalculation }: Workbook): boolean =>
  f !== undefined && (t === 'z' || (awaitsCalculation && (!v || v === '0') && t !== 'e'));

function numberIn(cell: CellObject, { epoch }: Workbook): unknown {
  if (!Number.isFinite(cell.v)) return { $error: '#NUM!' };
  const number = toShownDigits(cell.v as number);
  const look = numberStyleOf(formatOf(cell));
  if (look === 'date') return serialDate(number, epoch) ?? { $error: '####' };
  // Read as a number, 8:30 would pass for 0.354 hours.
  if (look === 'time' && number >= 0) {
    const seconds = Math.round(number * 86_400);
    return `${Math.floor(seconds / 3600)}${clockAt(seconds).slice(2)}`;
  }
  if (!Number.isSafeInteger(number)) return { $decimal: numberText(number) };
  return typeof look === 'object' && number >= 0 ? masked(number, look.mask) : number;
}

function contentOf(cell: CellObject | undefined, book: Workbook): unknown {
  if (!cell) return null;
  if (lacksResult(cell, book)) return { $error: `=${cell.f}` };
  switch (cell.t) {
    case 'n':
      return numberIn(cell, book);
    case 'b':
      return cell.v ? 'TRUE' : 'FALSE';
    case 'e':
      return { $error: ERRORS[String(cell.v)] ?? '#VALUE!' };
    case 'z':
      return null;
    default:
      return String(cell.v ?? '').replaceAll('\r', '\n');
  }
}

function storedOf(cell: CellObject | undefined, book: Workbook): StoredCell | undefined {
  if (!cell || cell.t === 'z' || lacksResult(cell, book)) return undefined;
  const format = formatOf(cell);
  if (cell.t === 'e') return { kind: 'error', value: Number(cell.v ?? 15), format };
  if (typeof cell.v === 'boolean') return { kind: 'boolean', value: cell.v, format };
  if (typeof cell.v !== 'number') return { kind: 'text', value: String(cell.v ?? ''), format };
  const look = numberStyleOf(format);
  const value = look === 'date' && book.epoch === 1904 ? cell.v + DAYS_FROM_1900_TO_1904 : cell.v;
  return { kind: typeof look === 'object' ? 'number' : look, value, format };
}

const OVER_A_COLUMN = /^\+?(?:SUM|AVERAGE|SUBTOTAL)\((?:\d+,\s*)?\$?([A-Z]+)\$?(\d+):\$?\1\$?(?!\2\))\d+\)$/i;
/** What Excel writes in the row of totals of a table. */
const OVER_A_TABLE = /^SUBTOTAL\(\d+,\s*[\w.]*\[[^[\]@]*\]\)$/i;

function sumsColumn(formula: string | undefined, column: number): boolean {
  if (formula === undefined) return false;
  const letters = [...(OVER_A_COLUMN.exec(formula)?.[1]?.toUpperCase() ?? '')];
  return (
    OVER_A_TABLE.test(formula) || letters.reduce((sum, each) => 26 * sum + each.charCodeAt(0) - 64, 0) === column + 1
  );
}

/** Every row that is not blank. A cell that is merged downwards gives its value to each of its rows. */
export function* rowsOf({ rows, merges }: SheetCells, book: Workbook): Generator<RawRow> {
  const waiting = merges.filter(({ s, e }) => e.r > s.r).sort((a, b) => b.s.r - a.s.r);
  let running: typeof merges = [];
  for (let at = 0; at < rows.length; at++) {
    if (!rows[at]) continue;
    const given = rows[at]?.slice(0, MAX_COLUMNS) ?? [];
    const cells: WorkbookCells = Array.from(given, (cell) => contentOf(cell, book));
    if (cells.every(isBlank)) continue;
    while ((waiting.at(-1)?.s.r ?? at) < at) running.push(...waiting.splice(-1));
    running = running.filter(({ e }) => e.r >= at);
    for (const { s } of running) {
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
