import { storedCell } from '../data/rows/stored-cell.ts';
import type { Sheet, SheetRow } from '../data/sheets/sheet.ts';
import { isBlank, isErrorCell } from '../data/values/cell-text.ts';
import { setEntry, writeJson } from '../kb/json.ts';
import type { ResultWriter, RowResult } from './row-result.ts';

/** The cells that were not facts; or all of them for a bad row, so that it can be found and corrected. */
function keptCells({ columns }: Sheet, { cells }: SheetRow, all: boolean): { columns?: object } {
  const kept: Record<string, unknown> = {};
  for (let at = 0; at < cells.length; at++) {
    const cell = cells[at];
    const { heading = '', path } = columns[at] ?? {};
    if (cell === undefined || (path && !all) || (heading === '' && isBlank(cell))) continue;
    let key = heading || `column ${at + 1}`;
    while (Object.hasOwn(kept, key)) key = `${key} (column ${at + 1})`;
    // Facts are rounded to 15 digits, but a kept id of 16 digits need not be.
    const { kind, value } = storedCell(cells, at) ?? {};
    const isLongId = kind === 'number' && typeof cell !== 'string' && Number.isSafeInteger(value);
    setEntry(kept, key, isLongId ? value : isErrorCell(cell) ? cell.$error : cell);
  }
  return Object.keys(kept).length > 0 ? { columns: kept } : {};
}

/** One line for each row, so that results can be matched to their facts by position. */
export function jsonLinesWriter(sheet: Sheet, explain: boolean): ResultWriter {
  const encoder = new TextEncoder();
  const lineOf = ({ row, decision, problems }: RowResult): string => {
    const kept = keptCells(sheet, row, !decision);
    if (decision) return decision.toExactJSON(explain ? { explanation: decision.explain(), ...kept } : kept);
    return writeJson({ line: row.line, error: problems.map(({ message }) => message).join('\n'), problems, ...kept });
  };
  return {
    write: (results) => encoder.encode(results.map((result) => `${lineOf(result)}\n`).join('')),
    end: () => new Uint8Array(),
  };
}
