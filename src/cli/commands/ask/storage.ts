import { existsSync } from 'node:fs';
import { ConsultationStore } from '../../../consult/consultation-store.ts';
import {
  readConsultation,
  type SavedConsultation,
  writeConsultation,
} from '../../../consult/facts/saved-consultation.ts';
import { isWorthSaving } from '../../../consult/history.ts';
import { writeTextFile } from '../../../disk/text-file.ts';
import { withFileName } from '../../../kb/error-prefix.ts';
import { HornbookError } from '../../../kb/errors.ts';
import { isFolder, readInput } from '../../support/input.ts';
import { note } from '../../support/output.ts';

export interface StorageFlags {
  state?: string;
  resume?: string;
  keep: boolean;
}

interface ConsultationStorage {
  saved: SavedConsultation | undefined;
  past(): Promise<SavedConsultation[]>;
  save(saved: SavedConsultation): Promise<void>;
  /** The flags that resume the consultation, once it has been saved. */
  howToResume: string | undefined;
}

async function stateIn(file: string): Promise<SavedConsultation | undefined> {
  if (file === '-') throw new HornbookError('--state needs a file, since it is both read and written');
  const text = existsSync(file) ? await readInput(file) : '';
  return text.trim() === '' ? undefined : withFileName(file, () => readConsultation(text));
}

/** A consultation is saved in its `--state` file, or else in the project if the first knowledge base is a folder. */
export async function openStorage(kbPath: string, { state, resume, keep }: StorageFlags): Promise<ConsultationStorage> {
  const project = (await isFolder(kbPath)) ? new ConsultationStore(kbPath) : undefined;
  if (resume !== undefined && !project)
    throw new HornbookError('--resume needs the project’s folder as the first knowledge base');
  let store = keep ? project : undefined;
  const storage: ConsultationStorage = {
    saved: state !== undefined ? await stateIn(state) : resume === undefined ? undefined : await project?.read(resume),
    howToResume: undefined,
    async past() {
      const { found = [], faults = [] } = (await project?.all()) ?? {};
      for (const fault of faults) note(`warning: ${fault}`);
      return found;
    },
    async save(saved) {
      if (state !== undefined) {
        await writeTextFile(state, writeConsultation(saved));
        storage.howToResume = `--state ${state}`;
      } else if (store && isWorthSaving(saved)) {
        storage.howToResume = `--resume ${saved.id}`;
        // Rules in a folder that is read-only can still be consulted.
        await store.save(saved).catch((error: Error) => {
          note(`warning: this consultation is not kept: ${error.message}`);
          [store, storage.howToResume] = [undefined, undefined];
        });
      }
    },
  };
  return storage;
}
