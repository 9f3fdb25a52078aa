import { writeTextFile } from '../files/text-file.ts';
import { openKb } from './input.ts';
import { EXIT, type Exit, note, refuseOverwriting } from './output.ts';

export async function exportKb(path: string, { out = '-' }: { out?: string }): Promise<Exit> {
  const text = (await openKb(path)).export();
  if (out === '-') process.stdout.write(text);
  else {
    await refuseOverwriting(out, path);
    await writeTextFile(out, text);
    note(`Wrote ${out}.`);
  }
  return EXIT.clean;
}
