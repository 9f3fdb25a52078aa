import { valueInWords } from '../../engine/explain/phrases.ts';
import { type ShownType, typeToShow } from '../../kb/amounts.ts';
import type { CellTest, SheetCell, SheetColumn, Type } from '../../kb/model.ts';
import { valueOfCell } from '../../kb/sheets.ts';
import { cached } from '../../util/cache.ts';
import { inARow } from '../../util/wording.ts';

const columnTypes = new WeakMap<SheetColumn, ShownType>();

/** The type to show a column's cells by. Its heading tells a code from a quantity, and names any unit itself. */
export const columnType = (column: SheetColumn): ShownType =>
  cached(columnTypes, column, () => ({
    ...typeToShow({ name: column.heading, type: column.type }),
    measure: undefined,
    inFull: true,
  }));

export const sheetValueInWords = (text: string, type: Type): string =>
  type.kind === 'text' ? text : valueInWords(valueOfCell(text, type) ?? null, type);

/** A cell of a table that is kept in a sheet, as it was read. A blank one is the empty text. */
export function sheetCellInWords(cell: SheetCell, type: Type): string {
  const value = (text: string) => sheetValueInWords(text, type);
  const test = ([op, ...texts]: CellTest): string => {
    const values = texts.map(value);
    if (op === 'between') return `${values[0]} to ${values[1]}`;
    return [op === '=' ? '' : op === '!=' ? 'not' : op.replace('is ', ''), inARow(values)].filter(Boolean).join(' ');
  };
  return typeof cell === 'string' ? cell && value(cell) : cell.map(test).join(' and ');
}
