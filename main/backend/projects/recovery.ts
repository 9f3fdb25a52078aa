import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { mkdir, readFile, realpath, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { unlessMissing } from '../../../src/disk/file-error.ts';
import { cached } from '../../../src/util/cache.ts';
import { createQueue } from '../../../src/util/queue.ts';
import { type UnsavedFile, type UnsavedWork, unsavedFileSchema } from '../../protocol/files.ts';
import { RecordStore } from '../storage/record-store.ts';
import { locateInside } from './project-paths.ts';

const FORMAT = {
  name: 'hornbook-unsaved',
  noun: 'record of unsaved text',
  schema: z.object({ project: z.string(), files: z.array(unsavedFileSchema) }),
};

/** The name may be taken by another window's text, or by a copy from an earlier day. The same text is written once. */
async function writeBesideOthers(file: string, text: string): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  for (let number = 1; ; number++) {
    const copy = number === 1 ? file : join(dirname(file), `copy ${number} of ${basename(file)}`);
    const there = await readFile(copy).catch(unlessMissing);
    if (!there) return writeFile(copy, text, { flag: 'wx' });
    if (there.equals(Buffer.from(text))) return;
  }
}

/** Keeps unsaved text for recovery after a crash. Each window has its own record, so that none overwrites another's. */
export class Recovery {
  readonly #home: string;
  /** Its own queue, because text must still be kept while a save hangs on a slow drive. */
  readonly #enqueue = createQueue();
  /** The records written since launch, and whether the user has discarded each. */
  readonly #written = new Map<string, { project: string; window: string; discarded: boolean }>();

  constructor(settingsFolder: string) {
    this.#home = join(settingsFolder, 'recovery');
  }

  store(project: { id: string; location: string }, { window, files, replaces }: UnsavedWork): Promise<void> {
    const store = this.#store(project.id);
    const record = cached(this.#written, store.fileOf(window), () => ({
      project: project.id,
      window,
      discarded: false,
    }));
    return this.#enqueue(async () => {
      const content = { project: project.location, files };
      if (files.length > 0 && !record.discarded) await store.write(window, content);
      // The window may have been closed during that write.
      if (files.length > 0 && record.discarded) await this.#discarded(project.id).write(window, content);
      if (files.length === 0 || record.discarded) await store.remove(window);
      for (const closed of replaces) await store.remove(closed);
    });
  }

  has(project: string, window: string): boolean {
    return existsSync(this.#store(project).fileOf(window));
  }

  async windows(project: string): Promise<string[]> {
    const records = await this.#enqueue(() => this.#store(project).list());
    return records.sort((a, b) => b.written - a.written).map(({ id }) => id);
  }

  async read(project: string, window: string): Promise<UnsavedFile[]> {
    return (await this.#enqueue(() => this.#store(project).read(window)))?.files ?? [];
  }

  /** Called as the desktop window closes. It is synchronous, because the app may exit right after. */
  discardAll(): void {
    for (const [file, record] of this.#written) {
      record.discarded = true;
      if (!existsSync(file)) continue;
      const kept = this.#discarded(record.project).fileOf(record.window);
      mkdirSync(dirname(kept), { recursive: true, mode: 0o700 });
      renameSync(file, kept);
    }
  }

  /** Passes each file that `discardAll` set aside to `take`, and then deletes the record. */
  async drainDiscarded(project: string, take: (file: UnsavedFile) => Promise<void>): Promise<void> {
    const store = this.#discarded(project);
    for (const { id } of await this.#enqueue(() => store.list())) {
      for (const file of (await store.read(id))?.files ?? []) await take(file);
      await store.remove(id);
    }
  }

  /** Writes a project's unsaved text out as plain files, replacing none. False if there is no such text. */
  async copyOut(project: string, folder: string): Promise<boolean> {
    const records = await Promise.all((await this.windows(project)).map((window) => this.read(project, window)));
    if (records.length === 0) return false;
    await mkdir(folder, { recursive: true });
    const root = await realpath(folder);
    for (const { path, text } of records.flat()) await writeBesideOthers(await locateInside(root, path), text);
    return true;
  }

  #store(project: string) {
    return new RecordStore(join(this.#home, project), FORMAT);
  }

  #discarded(project: string) {
    return new RecordStore(join(this.#home, project, 'discarded'), FORMAT);
  }
}
