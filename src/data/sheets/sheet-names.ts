import { placesOfSheet } from '../../language/sheet-uses.ts';
import type { SheetUse } from '../../language/syntax/diagnostic.ts';
import { ticked } from '../../util/wording.ts';
import { formatOf } from '../files/data-file.ts';

export const isDelimitedName = (path: string): boolean => formatOf(path) === 'csv' || formatOf(path) === 'tsv';

export const isSheetName = (path: string): boolean => isDelimitedName(path) || formatOf(path) === 'workbook';

/** Why no table can be kept in a file of this name, whatever it holds. */
export function refusedName(use: SheetUse): string | undefined {
  const name = ticked(use.name);
  if (placesOfSheet(use).length === 0)
    return `${name} is outside the project; put the file in the project's folder, and name it from there`;
  if (isSheetName(use.name)) return undefined;
  return `${name} is not a CSV file or a workbook; its name must end in .csv, .tsv, .xlsx, .xls or .ods`;
}
