import type { RawRow } from '../../data/rows/grid.ts';
import { labelIn } from '../../data/sheets/total-words.ts';
import { TotalsDetector } from '../../data/sheets/totals.ts';
import { isBlank } from '../../data/values/cell-text.ts';
import { hasUnit } from '../../data/workbooks/plain-workbook.ts';
import type { Type } from '../../kb/model.ts';

/** Among so few rows, one is often the sum of the others by chance. */
const FEW_ROWS = 3;

/** "All" and "Overall" are as likely to head the row for every other case. */
const saysTotal = (cell: unknown): boolean => !!labelIn(cell) && !/\b(all|overall)\b/i.test(String(cell));

/**
 * Finds the rows that add up the others. As a rule, such a row would pass anything and give the total as its result. One
 * whose label stands in a column of text is left alone: it passes only that text, and a firm may be called Total.
 */
export function totalsAmong(rows: readonly RawRow[], tests: readonly { at: number; type: Type | undefined }[]) {
  const takesWords = (type: Type | undefined) => !type || (type.kind === 'text' && !type.choices);
  const testsNothing = ({ cells }: RawRow) =>
    tests.every(({ at, type }) => isBlank(cells[at]) || (!takesWords(type) && saysTotal(cells[at])));
  const suspects = rows.filter(testsNothing);
  const detector = new TotalsDetector([]);
  if (suspects.length > 0) {
    for (const { line, cells } of rows)
      detector.add(
        line,
        line,
        cells.map((cell) => (hasUnit(cell) ? cell.number : cell)),
      );
    detector.end();
  }
  const sure = new Set(suspects.filter(({ line, cells }) => detector.isLeftOut(line) && cells.some(saysTotal)));
  const doubtful = suspects.filter(
    (row) =>
      !sure.has(row) && ((rows.length > FEW_ROWS && detector.replacementFor(row.line)) || row.cells.some(saysTotal)),
  );
  return { sure, doubtful };
}
