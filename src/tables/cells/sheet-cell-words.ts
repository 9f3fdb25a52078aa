import { valueInWords } from '../../engine/explain/phrases.ts';
import type { CellTest, SheetCell, Type } from '../../kb/model.ts';
import { valueOfCell } from '../../kb/sheets.ts';

export const sheetValueInWords = (text: string, type: Type): string =>
  type.kind === 'text' ? text : valueInWords(valueOfCell(text, type) ?? null, type);

/** A cell of a table that is kept in a sheet, as it was read. A blank one is the empty text. */
export function sheetCellInWords(cell: SheetCell, type: Type): string {
  const value = (text: string) => sheetValueInWords(text, type);
  const test = ([op, ...texts]: CellTest): string => {
    const values = texts.map(value);
    if (op === 'between') return `${values[0]} to ${values[1]}`;
    return [op === '=' ? '' : op === '!=' ? 'not' : op.replace('is ', ''), values.join(', ')].filter(Boolean).join(' ');
  };
  return typeof cell === 'string' ? cell && value(cell) : cell.map(test).join(' and ');
}
