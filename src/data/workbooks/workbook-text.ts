import { cached } from '../../util/cache.ts';
import type { DataFile } from '../files/data-file.ts';
import { storedCell } from '../rows/stored-cell.ts';
import { unitOfFormat } from '../values/units.ts';
import { openWorkbook } from './open-workbook.ts';
import type { CellWithUnit, PlainWorkbook } from './plain-workbook.ts';
import { rowsOf } from './workbook-rows.ts';

/** A `PlainWorkbook` as JSON. */
export async function workbookAsText(file: DataFile): Promise<string> {
  const book = await openWorkbook(file);
  const units = new Map<string, string | undefined>();
  const withUnit = (number: unknown, at: number, cells: unknown[]): unknown => {
    const { kind, format } = storedCell(cells, at) ?? {};
    const $unit = kind === 'number' && format && cached(units, format, () => unitOfFormat(format));
    return $unit ? ({ $unit, number } satisfies CellWithUnit) : number;
  };
  const all = await book.read(book.sheets);
  const sheets = book.sheets.map(({ name, hidden }, at): PlainWorkbook['sheets'][number] => {
    const own = all[at] ?? { rows: [], merges: [] };
    const rows = Array.from(rowsOf(own, book), ({ line, cells }): [number, ...unknown[]] => [
      line,
      ...cells.map(withUnit),
    ]);
    return { name, hidden, merges: own.merges, rows };
  });
  return JSON.stringify({ epoch: book.epoch, sheets } satisfies PlainWorkbook);
}
