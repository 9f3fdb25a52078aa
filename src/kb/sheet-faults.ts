/** Checks the sheet of an exported table. The compiler's own output always passes. */
import { MAX_SHEET, pastLimit } from './limits.ts';
import type { CellTest, Rule, SheetCell, Table, Type } from './model.ts';
import { lookupIn, valueOfCell } from './sheets.ts';
import { isCompound, isOrdered } from './types.ts';

function isTest([op, ...values]: CellTest, type: Type): boolean {
  if (op === 'is none' || op === 'is not none') return values.length === 0;
  const count = op === 'between' ? 2 : /^[<>]=?$/.test(op) ? 1 : undefined;
  const isCounted = op === '=' || op === '!=' ? values.length > 0 : isOrdered(type) && values.length === count;
  return isCounted && values.every((text) => valueOfCell(text, type) !== undefined);
}

function isCell(cell: SheetCell, type: Type, isResult: boolean): boolean {
  if (typeof cell === 'string') return cell === '' || valueOfCell(cell, type) !== undefined;
  return cell.length > 0 && cell.every((test) => isTest(test, type) && (!isResult || test[0] === 'is none'));
}

/** What is wrong with it, in words that follow "the sheet". */
export function sheetFault({ name, sheet }: Table, rules: readonly Rule[]): string | undefined {
  if (!sheet) return undefined;
  const { rowNumbers, tests, results } = sheet;
  const [rule, other] = rules.filter(({ table }) => table === name);
  const keys = rule && lookupIn(rule)?.keys;
  const isItsRule =
    rule?.id === name &&
    rule.kind === 'row' &&
    !rule.firstMatch &&
    keys?.length === tests.length &&
    JSON.stringify(rule.conclusions.map(({ value }) => value)) ===
      JSON.stringify(results.map((_, at) => ({ kind: 'lookup', table: name, column: at + 1, keys })));
  if (!isItsRule || other) return 'does not have one rule that fits its columns';
  if (rowNumbers.length > MAX_SHEET.rows) return pastLimit('', MAX_SHEET.rows, 'rows').trim();
  if (rowNumbers.some((number, at) => number <= (rowNumbers[at - 1] ?? 0))) return 'has rows out of order';
  for (const [at, { heading, type, cells }] of [...tests, ...results].entries()) {
    const column = `the column ${JSON.stringify(heading)}`;
    if (isCompound(type) || type.kind === 'open') return `has no plain type for ${column}`;
    if (cells.length !== rowNumbers.length) return `has the wrong number of cells in ${column}`;
    if (at >= tests.length && cells.every((cell) => cell === '')) return `has nothing in ${column}`;
    const bad = cells.findIndex((cell) => !isCell(cell, type, at >= tests.length));
    if (bad >= 0) return `has a cell that is not valid, in row ${rowNumbers[bad]} of ${column}`;
  }
  return undefined;
}
