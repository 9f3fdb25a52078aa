import { writeTextFile } from '../../disk/text-file.ts';
import { exportAs } from '../../formats/export.ts';
import type { ExportFormat } from '../../formats/exporting/export-formats.ts';
import { readKb, requireUsable, stemOf } from '../support/input.ts';
import { EXIT, type Exit, note, refuseOverwriting } from '../support/output.ts';

export async function exportKb(
  path: string,
  { format, out = '-' }: { format: ExportFormat; out?: string },
): Promise<Exit> {
  const { text, notes } = exportAs(format, requireUsable(path, await readKb(path)), stemOf(path));
  if (out === '-') process.stdout.write(text);
  else {
    await refuseOverwriting(out, path);
    await writeTextFile(out, text);
    note(`Wrote ${out}.`);
  }
  for (const remark of notes) note(`note: ${remark}`);
  return EXIT.clean;
}
