import '../../kit/workers/no-eval.ts';
import { pickedFile } from '../../../src/data/files/data-file.ts';
import { type ImportChoices, planImport } from '../../../src/tables/import/import-table.ts';
import { readTableSheet, type SheetChoice } from '../../../src/tables/import/table-sheet.ts';
import type { TableContext } from '../../../src/tables/new-table.ts';
import { serveTasks } from '../../kit/workers/task-worker.ts';

export type SheetRequest = ImportChoices & SheetChoice;

async function previewImport({ file, request, setting }: { file: File; request: SheetRequest; setting: TableContext }) {
  const read = await readTableSheet(pickedFile(file), [...setting.inputs, ...setting.variables], request);
  return {
    ...planImport(read, request, setting),
    sheets: read.sheets,
    sheet: read.sheet,
    headingLine: read.headingLine,
  };
}

const tasks = { sheet: previewImport };

export type Tasks = typeof tasks;

serveTasks(tasks);
