import { writeExport } from '../kb/exported.ts';
import { writeJson } from '../kb/json.ts';
import type { CompiledKb } from '../kb/model.ts';
import { writeBrr } from './brr/write-brr.ts';
import type { Exported, ExportFormat } from './exporting/export-formats.ts';
import { factsSchema } from './exporting/facts-schema.ts';
import { rulebook } from './exporting/rulebook.ts';
import { toolDefinitions } from './exporting/tool.ts';

/** `name` is used if the rules declare none. Throws a `HornbookError` if the export would decide differently. */
export function exportAs(format: ExportFormat, kb: CompiledKb, name: string): Exported {
  const plain = (text: string): Exported => ({ text, notes: [] });
  switch (format) {
    case 'hornbook':
      return plain(writeExport(kb));
    case 'html':
      return plain(rulebook(kb, name));
    case 'schema':
      return plain(`${writeJson(factsSchema(kb, name), '  ')}\n`);
    case 'tool':
      return plain(`${writeJson(toolDefinitions(kb, name), '  ')}\n`);
    case 'brr':
      return writeBrr(kb, name, 'python');
    case 'brr-csharp':
      return writeBrr(kb, name, 'csharp');
  }
}
