/** Finds the rows that repeat a case's id to give its totals. Taken for items, they would have it paid twice. */

import { amountIn } from '../../data/sheets/column-sums.ts';
import type { SheetColumn, SheetRow } from '../../data/sheets/sheet.ts';
import { labelIn } from '../../data/sheets/total-words.ts';
import { cellText, isBlank } from '../../data/values/cell-text.ts';
import { valueAt } from '../../engine/facts/fact-paths.ts';
import { isLongNumber } from '../../kb/json.ts';

export type OwnColumn = SheetColumn & { at: number };

function amountOf({ values }: SheetRow, { path }: OwnColumn): number {
  const value = path && valueAt(values, path.steps);
  return typeof value === 'number' ? value : isLongNumber(value) ? Number(value.$decimal) : 0;
}

/** `columns` are those in which the rows of a case may differ: an item's fields, and what the rules do not read. */
export function caseTotalsAmong(rows: readonly SheetRow[], columns: readonly OwnColumn[]) {
  const found = new Map<SheetRow, 'totals' | 'doubtful'>();
  if (rows.length < 2) return found;
  const numbers = columns.filter(({ path }) => path?.field.type.kind === 'number');
  const others = columns.filter((column) => !numbers.includes(column));
  const sums = numbers.map((column) => rows.reduce((sum, row) => sum + amountOf(row, column), 0));
  for (const [index, row] of rows.entries()) {
    const neighbour = rows[index === 0 ? 1 : index - 1] as SheetRow;
    const differs = ({ at }: OwnColumn) => cellText(row.cells[at]) !== cellText(neighbour.cells[at]);
    const fills = ({ at }: OwnColumn) => !isBlank(row.cells[at]);
    const fits = numbers.flatMap((column, at) => {
      const amount = amountOf(row, column);
      return amount === 0 ? [] : Math.abs(2 * amount - (sums[at] as number)) < 0.005 * rows.length;
    });
    const addsUp = fits.length > 0 && !fits.includes(false);
    // A column that is not read describes an item too, unless it repeats its neighbour or may be summed as well.
    const filled = others.filter(
      (column) => fills(column) && (column.path || (differs(column) && !amountIn(row.cells[column.at]))),
    );
    if (fits.length === 0 || (!addsUp && filled.length > 1)) continue;
    const named = filled.find((column) => {
      const [label, type] = [labelIn(row.cells[column.at]), column.path?.field.type];
      // A loss may be partial or total, and then the word is a fact like any other.
      const isChoice = type?.kind === 'text' && type.choices && row.problems.length === 0;
      return (label?.isAlone || label?.isNeverAName) && !isChoice && differs(column);
    });
    const isBare = filled.every((column) => column === named);
    const hasGap = () =>
      columns.some((column) => !fills(column) && rows.every((each) => each === row || !isBlank(each.cells[column.at])));
    // In a field of the item, the word may be the name of a shop.
    if (named && isBare && addsUp && (!named.path || hasGap())) found.set(row, 'totals');
    else if (named ? addsUp || (isBare && (!named.path || hasGap())) : isBare && addsUp && rows.length > 2 && hasGap())
      found.set(row, 'doubtful');
  }
  // Two rows cannot each be the total of the rest.
  if (found.size > 1) for (const row of found.keys()) found.set(row, 'doubtful');
  return found;
}
