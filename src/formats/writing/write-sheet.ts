/** Writes the rows of a table that is kept in a sheet as a CSV file. */
import { csvQuoted, escapeFormula } from '../../data/values/cell-text.ts';
import type { CellTest, Sheet, SheetCell, Type } from '../../kb/model.ts';
import { printPercent } from '../../kb/print.ts';
import { uniqueBy } from '../../util/collections.ts';

const asTyped = (text: string, type: Type): string =>
  type.kind === 'number' && type.unit === 'percent' ? printPercent(text) : text;

/** A cell as a person would type it. `show` writes each value in it. */
export function sheetCellText(cell: SheetCell, type: Type, show = asTyped): string {
  const value = (text: string) => show(text, type);
  const test = ([op, ...texts]: CellTest): string => {
    const values = texts.map(value);
    if (op === 'between') return `between ${values.join(' and ')}`;
    if (op === '=' || (op === '!=' && cell.length === 1)) return (op === '=' ? '' : 'not ') + values.join('; ');
    return [op, ...values].join(' ');
  };
  return typeof cell === 'string' ? cell && value(cell) : cell.map(test).join(' and ');
}

export function csvOf({ rowNumbers, tests, results }: Sheet): string {
  const columns = uniqueBy([...tests, ...results], ({ heading }) => heading);
  const rows = rowNumbers.map((_, row) => columns.map(({ type, cells }) => sheetCellText(cells[row] ?? '', type)));
  const written = (text: string) => {
    const cell = /^-[\d.]+%?$/.test(text) ? text : escapeFormula(text);
    return /[",;\t\r\n]/.test(cell) ? csvQuoted(cell) : cell;
  };
  const lines = [columns.map(({ heading }) => heading), ...rows].map((cells) => `${cells.map(written).join(',')}\r\n`);
  // Without a byte order mark, Excel reads UTF-8 in the machine's old code page.
  return `\ufeff${lines.join('')}`;
}
