/** Finds the formulas of an .xls sheet whose saved result is not their real one. They would be read as 0 or as blank. */
import { utils } from '@e965/xlsx';
import type { SheetCells, WorkbookCell } from './workbook.ts';
import type { FormulaRecord, XlsRecords } from './xls-records.ts';

const LOST_TEXT =
  'saved as 0, which LibreOffice also saves in an .xls file when the result is text; save the workbook as .xlsx or .ods';
const LOST_NUMBER =
  'saved as blank, which LibreOffice also saves in an .xls file when the result is a number formatted as text; save the workbook as .xlsx or .ods';

const NEVER_TEXT =
  /^(SUM\w*|COUNT\w*|AVERAGE\w*|ROUND\w*|MIN|MAX|MEDIAN|PRODUCT|SUBTOTAL|ABS|INT|MOD|TRUNC|CEILING|FLOOR|POWER|SQRT|SIGN|LEN|N|VALUE|DAYS\w*|DATEDIF|NETWORKDAYS|YEARFRAC|HOUR|MINUTE|SECOND|PMT|PV|FV|NPV|AND|OR|NOT|IS[A-Z]+|TRUE|FALSE)$/;

/** The functions that give one of their arguments, and the first argument that they can give. */
const CHOOSES_FROM: Record<string, number> = { '': 0, IFERROR: 0, IF: 1, CHOOSE: 1 };

/** False only if the formula's form shows that its result is no text. `isNumberAt` knows that of cells such as `B2`. */
function canGiveText(formula: string, isNumberAt: (address: string) => boolean): boolean {
  function canBeText(expression: string): boolean {
    const plain = expression.replace(/^[\s+]+|[\s$]/g, '');
    if (/[=<>]/.test(plain)) return false;
    if (plain.includes('&')) return true;
    if (/[-+*/^%]|^([\d.]*|TRUE|FALSE)$/.test(plain)) return false;
    return !/^[A-Z]{1,2}\d+$/.test(plain) || !isNumberAt(plain);
  }
  // From the innermost brackets outwards, each call becomes `?` if it can be text and `0` if not.
  let rest = formula.replace(/"[^"]*"|'[^']*'|\{[^}]*\}/g, '?');
  for (let before = ''; before !== rest; ) {
    before = rest;
    rest = rest.replace(/([\w.]*)\(([^()]*)\)/g, (_, called: string, args: string) => {
      const name = called.replace('_xlfn.', '').toUpperCase();
      const from = CHOOSES_FROM[name];
      return (from === undefined ? !NEVER_TEXT.test(name) : args.split(',').slice(from).some(canBeText)) ? '?' : '0';
    });
  }
  return canBeText(rest);
}

/** Replaces each such cell with a formula that has no result. */
export function markMissingResults({ rows }: SheetCells, formulas: FormulaRecord[], book: XlsRecords): void {
  // Libraries save a placeholder for every formula that they add, and often ask for it to be calculated on loading.
  // So one real result among the formulas with the same request shows that their writer calculates.
  const calculated = new Set<boolean>();
  for (const sheet of book.sheets)
    for (const formula of sheet.formulas) if (!formula.mayBePlaceholder) calculated.add(formula.isCalculatedOnLoad);

  const realZeros = new Set<WorkbookCell>();
  function cellAt(address: string): WorkbookCell | undefined {
    const { r, c } = utils.decode_cell(address);
    return rows[r]?.[c];
  }
  function isNumberAt(address: string): boolean {
    const cell = cellAt(address);
    const isFormulaZero = cell?.v === 0 && cell.f !== undefined;
    return !cell || (cell.t === 'n' && (!isFormulaZero || realZeros.has(cell)));
  }
  /** The same test finds formulas that can pass on such a cell, once the texts that they make themselves are taken out. */
  function canGiveNumberInTextFormat(formula: string): boolean {
    const withoutTexts = formula.replace(/"[^"]*"/g, '0').replaceAll('&', '*');
    return canGiveText(withoutTexts, (address) => {
      const { t, z } = cellAt(address) ?? {};
      return t !== 'z' && !(t === 'n' && z === '@');
    });
  }

  for (const { row, column, mayBePlaceholder, isCalculatedOnLoad } of formulas) {
    const cells = rows[row] ?? [];
    rows[row] = cells;
    const cell = cells[column];
    const f = cell?.f || '…';
    if (cell) cell.f = f;
    const withoutResult = { t: 'z', f } as const;
    // A library that adds to a workbook leaves the name of its first writer in place.
    const mayBeFromLibrary = isCalculatedOnLoad || !book.isFromLibreOffice;
    if (!cell || (mayBePlaceholder && mayBeFromLibrary && !calculated.has(isCalculatedOnLoad)))
      cells[column] = withoutResult;
    else if (book.isFromLibreOffice && cell.t === 'n' && cell.v === 0) {
      if (canGiveText(f, isNumberAt)) cells[column] = { ...withoutResult, cause: LOST_TEXT };
      else realZeros.add(cell);
    } else if (book.isFromLibreOffice && book.hasNumbersInTextFormat && cell.v === '') {
      if (canGiveNumberInTextFormat(f)) cells[column] = { ...withoutResult, cause: LOST_NUMBER };
    }
  }
}
