import '../../../kit/workers/no-eval.ts';
import { exportAs } from '../../../../src/formats/export.ts';
import type { ExportFormat } from '../../../../src/formats/exporting/export-formats.ts';
import { importRules } from '../../../../src/formats/import.ts';
import { readRulesText } from '../../../kit/files/read-rules-file.ts';
import { serve } from '../../../kit/workers/serve.ts';

/** `kb` is JSON, which is far quicker to copy than objects. */
export type ExportJob = { format: ExportFormat; kb: string; name: string };

export const convertApi = serve({
  exportRules: ({ format, kb, name }: ExportJob) => exportAs(format, JSON.parse(kb), name),
  importRules: async (file: File) => importRules(await readRulesText(file)),
});
