import { writeTextFile } from '../../disk/text-file.ts';
import { exportAs } from '../../formats/export.ts';
import type { ExportFormat } from '../../formats/exporting/export-formats.ts';
import { loadKb, stemOf } from '../support/input.ts';
import { EXIT, type Exit, note } from '../support/output.ts';
import { refuseOverwriting } from '../support/overwriting.ts';

export async function run(path: string, { format, out = '-' }: { format: ExportFormat; out?: string }): Promise<Exit> {
  const { text, notes } = exportAs(format, await loadKb(path), stemOf(path));
  if (out === '-') process.stdout.write(text);
  else {
    await refuseOverwriting(out, path);
    await writeTextFile(out, text);
    note(`Wrote ${out}.`);
  }
  for (const remark of notes) note(`note: ${remark}`);
  return EXIT.clean;
}
