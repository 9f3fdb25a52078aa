import { pickedFile } from '../../../src/data/files/data-file.ts';
import { type ImportChoices, planImport } from '../../../src/tables/import/import-table.ts';
import { readTableSheet, type SheetChoice } from '../../../src/tables/import/table-sheet.ts';
import type { TableContext } from '../../../src/tables/new-table.ts';

export type SheetRequest = ImportChoices & SheetChoice;

export async function previewImport({
  file,
  request,
  setting,
}: {
  file: File;
  request: SheetRequest;
  setting: TableContext;
}) {
  const read = await readTableSheet(pickedFile(file), [...setting.inputs, ...setting.variables], request);
  return {
    ...planImport(read, request, setting),
    sheets: read.sheets,
    sheet: read.sheet,
    headingLine: read.headingLine,
  };
}
