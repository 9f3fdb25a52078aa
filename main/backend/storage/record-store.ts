import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { z } from 'zod';
import { renameWithRetry, writeAtomically } from '../../../src/disk/atomic-write.ts';
import { failAt, unlessMissing } from '../../../src/disk/file-error.ts';
import { withFileName } from '../../../src/kb/error-prefix.ts';
import { HornbookError } from '../../../src/kb/errors.ts';
import { openStored } from '../../../src/kb/stored.ts';

const VERSION = 1;

interface RecordFormat<Content> {
  name: string;
  /** What a message calls one record. */
  noun: string;
  schema: z.ZodType<Content>;
}

interface StoredRecord {
  id: string;
  bytes: number;
  written: number;
}

/** A folder of versioned JSON records that only this user can read. Each is written whole or not at all. */
export class RecordStore<Content extends object> {
  readonly #folder: string;
  readonly #format: RecordFormat<Content>;

  constructor(folder: string, format: RecordFormat<Content>) {
    this.#folder = folder;
    this.#format = format;
  }

  fileOf(id: string): string {
    return join(this.#folder, `${id}.json`);
  }

  async list(): Promise<StoredRecord[]> {
    const names = (await readdir(this.#folder).catch(unlessMissing).catch(failAt(this.#folder))) ?? [];
    const ids = names.flatMap((name) => /^([a-z\d-]+)\.json$/.exec(name)?.[1] ?? []);
    const found = await Promise.all(
      ids.map(async (id) => {
        const file = await stat(this.fileOf(id)).catch(() => undefined);
        return file ? { id, bytes: file.size, written: file.mtimeMs } : [];
      }),
    );
    return found.flat();
  }

  /** A record that is damaged, or from a later release, is refused and left as it is. */
  async read(id: string): Promise<Content | undefined> {
    const { name, noun, schema } = this.#format;
    const file = this.fileOf(id);
    const text = await readFile(file, 'utf8').catch(unlessMissing).catch(failAt(file));
    if (text === undefined) return undefined;
    const { data } = schema.safeParse(withFileName(file, () => openStored(text, name, VERSION, noun)));
    if (!data) throw new HornbookError(`${file}: this ${noun} is damaged: a part of it is missing`);
    return data;
  }

  async write(id: string, content: Content): Promise<void> {
    await mkdir(this.#folder, { recursive: true, mode: 0o700 }).catch(failAt(this.#folder));
    const record = { format: this.#format.name, version: VERSION, ...content };
    await writeAtomically(this.fileOf(id), Buffer.from(`${JSON.stringify(record, null, 2)}\n`));
  }

  async rename(id: string, to: string): Promise<void> {
    await renameWithRetry(this.fileOf(id), this.fileOf(to)).catch(failAt(this.fileOf(id)));
  }

  async remove(id: string): Promise<void> {
    await rm(this.fileOf(id), { force: true }).catch(failAt(this.fileOf(id)));
  }
}
