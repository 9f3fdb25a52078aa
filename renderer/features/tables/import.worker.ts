import '../../kit/workers/no-eval.ts';
import { pickedFile } from '../../../src/data/files/data-file.ts';
import { fieldsOf } from '../../../src/kb/types.ts';
import { type ImportChoices, planImport } from '../../../src/tables/import/import-table.ts';
import { readTableSheet, type SheetChoice } from '../../../src/tables/import/table-sheet.ts';
import type { TableContext } from '../../../src/tables/new-table.ts';
import { serve } from '../../kit/workers/serve.ts';

export type SheetRequest = ImportChoices & SheetChoice;

export const importApi = serve({
  async previewImport(file: File, request: SheetRequest, context: TableContext) {
    const fields = [...context.inputs, ...context.variables, ...fieldsOf(context.items?.[0]?.type)];
    const read = await readTableSheet(pickedFile(file), fields, request);
    const { sheets, sheet, headingLine } = read;
    return { ...planImport(read, request, context), sheets, sheet, headingLine };
  },
});
