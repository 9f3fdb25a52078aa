import '../workers/no-eval.ts';
import { groupingColumns } from '../../../src/bulk/open-cases.ts';
import { pickedFile } from '../../../src/data/files/data-file.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { serve } from '../workers/serve.ts';

export const groupByApi = serve({
  groupingColumns: (kb: CompiledKb, file: File, sheet: string | undefined) =>
    groupingColumns(pickedFile(file), kb, { sheet }),
});
