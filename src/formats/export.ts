import { writeExport } from '../kb/exported.ts';
import { writeJson } from '../kb/json.ts';
import type { CompiledKb } from '../kb/model.ts';
import { writeBrr } from './brr/write-brr.ts';
import type { Exported, ExportFormat } from './exporting/export-formats.ts';
import { factsSchema } from './exporting/facts-schema.ts';
import { rulebook } from './exporting/rulebook.ts';
import { toolDefinitions } from './exporting/tool.ts';

/** `name` serves if the rules declare none. Throws a `HornbookError` rather than write what would decide differently. */
export function exportAs(format: ExportFormat, kb: CompiledKb, name: string): Exported {
  if (format === 'brr' || format === 'brr-csharp') return writeBrr(kb, name, format === 'brr' ? 'python' : 'csharp');
  if (format === 'hornbook' || format === 'html')
    return { text: format === 'html' ? rulebook(kb, name) : writeExport(kb), notes: [] };
  return { text: `${writeJson((format === 'schema' ? factsSchema : toolDefinitions)(kb, name), '  ')}\n`, notes: [] };
}
