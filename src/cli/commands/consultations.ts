import { existsSync } from 'node:fs';
import { ConsultationStore } from '../../consult/consultation-store.ts';
import type { SavedConsultation } from '../../consult/facts/saved-consultation.ts';
import { asJsonLines, mentions, summariseConsultation } from '../../consult/history.ts';
import { writeTextFile } from '../../disk/text-file.ts';
import { HornbookError } from '../../kb/errors.ts';
import { writeJson } from '../../kb/json.ts';
import { counted } from '../../util/wording.ts';
import { isFolder } from '../support/input.ts';
import { EXIT, type Exit, note, print, withoutControls } from '../support/output.ts';
import { refuseOverwriting } from '../support/overwriting.ts';

interface Flags {
  log?: boolean;
  export?: string;
  delete?: string[];
  json?: boolean;
}

function linesOf(saved: SavedConsultation, withLog = false): string[] {
  const { id, title, result } = summariseConsultation(saved);
  const steps = withLog ? saved.log.map(({ at, kind, text }) => `${at} ${kind}: ${text}`) : [result];
  return [`${id}  ${title}`, ...steps.filter(Boolean).map((line) => `  ${line.replaceAll('\n', '\n    ')}`)];
}

export async function run(path: string, words: string[], flags: Flags): Promise<Exit> {
  if (!(await isFolder(path)))
    throw new HornbookError(`${path}: ${existsSync(path) ? 'give the project’s folder' : 'there is no such folder'}`);
  const store = new ConsultationStore(path);
  if (flags.delete) {
    if (words.length > 0) throw new HornbookError('--delete goes by id, not by words; give it once for each');
    for (const id of flags.delete) {
      await store.delete(id);
      note(`Deleted ${id}.`);
    }
    return EXIT.clean;
  }
  const { found, faults } = await store.all();
  for (const fault of faults) note(`warning: ${fault}`);
  const chosen = found.filter((saved) => mentions(saved, words.join(' ')));
  if (flags.export === '-') process.stdout.write(asJsonLines(chosen));
  else if (flags.export !== undefined) {
    await refuseOverwriting(flags.export, path);
    await writeTextFile(flags.export, asJsonLines(chosen));
    note(`Wrote ${counted(chosen.length, 'consultation')} to ${flags.export}.`);
  } else if (flags.json) {
    const listed = chosen.map((saved) => ({ ...summariseConsultation(saved), log: flags.log ? saved.log : undefined }));
    print(writeJson({ consultations: listed }, '  '));
  } else if (chosen.length > 0) print(withoutControls(chosen.flatMap((saved) => linesOf(saved, flags.log)).join('\n')));
  else note(found.length > 0 ? 'No consultation holds those words.' : 'No consultation is kept here.');
  return faults.length > 0 ? EXIT.findings : EXIT.clean;
}
