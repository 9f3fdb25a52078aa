import { randomBytes } from 'node:crypto';
import { mkdir, readFile, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { writeAtomically } from '../../../src/disk/atomic-write.ts';
import { failAt } from '../../../src/disk/file-error.ts';
import { draftPathOf } from '../../../src/draft/draft-path.ts';
import {
  type DeletedEntry,
  type FileReplies,
  isAtOrIn,
  type UnsavedFile,
  unsavedFileSchema,
} from '../../protocol/files.ts';
import { HttpError } from '../http/http-error.ts';
import { RecordStore } from '../storage/record-store.ts';
import type { OpenProject } from './open-project.ts';
import { isTaken, locateInside, notInProject, removeEmptyFolders } from './project-paths.ts';

const FORMAT = {
  name: 'hornbook-deleted',
  noun: 'record of a deleted file',
  schema: z.object({
    path: z.string(),
    at: z.number(),
    // As bytes, so that a workbook, an encoding and line ends all come back as they were.
    files: z.array(z.object({ path: z.string(), base64: z.base64() })),
    unsaved: z.array(unsavedFileSchema),
  }),
};

/** The files deleted from one project. They stay until they are restored or deleted for good. */
export class DeletedFiles {
  readonly #store: RecordStore<z.infer<typeof FORMAT.schema>>;
  readonly #project: OpenProject;

  constructor(settingsFolder: string, project: OpenProject) {
    this.#store = new RecordStore(join(settingsFolder, 'deleted', project.id), FORMAT);
    this.#project = project;
  }

  async delete(place: string, unsaved: UnsavedFile[]): Promise<string[]> {
    const { folder } = this.#project;
    const members = await this.#project.members();
    const paths = [...members.keys()].filter((path) => isAtOrIn(path, place) || path === draftPathOf(place));
    if (paths.length === 0) throw notInProject(place);
    if (![...members].some(([path, kind]) => kind === 'rules' && !paths.includes(path))) {
      throw new HttpError(409, 'A project needs at least one rules file, so its last cannot be deleted.');
    }
    const files = [];
    for (const path of paths) {
      files.push({ path, base64: await readFile(await locateInside(folder, path), 'base64').catch(failAt(path)) });
    }
    const id = await this.#write({ path: place, files, unsaved });
    for (const path of paths) {
      await rm(join(folder, path)).catch(async (error) => {
        // Once any file has gone, the record is the only copy of it.
        if (path === paths[0]) await this.forget(id);
        failAt(path)(error);
      });
      await removeEmptyFolders(folder, path);
    }
    return paths;
  }

  /** Keeps the text of a file that is not on disk. */
  async add(path: string, text: string): Promise<void> {
    await this.#write({ path, files: [{ path, base64: Buffer.from(text).toString('base64') }], unsaved: [] });
  }

  async list(): Promise<DeletedEntry[]> {
    const deleted: DeletedEntry[] = [];
    for (const { id, written } of await this.#store.list()) {
      try {
        const record = await this.#store.read(id);
        if (record) deleted.push({ id, path: record.path, at: record.at });
      } catch (error) {
        deleted.push({ id, path: `${id}.json`, at: written, fault: (error as Error).message });
      }
    }
    return deleted.sort((a, b) => b.at - a.at);
  }

  async restore(id: string): Promise<FileReplies['restoreDeleted']> {
    const record = await this.#store.read(id);
    if (!record) throw new HttpError(404, 'That is no longer among the deleted files.');
    const restoredPath = await this.#freeNames(record.files.map(({ path }) => path));
    for (const { path, base64 } of record.files) {
      const file = await locateInside(this.#project.folder, restoredPath(path));
      await mkdir(dirname(file), { recursive: true }).catch(failAt(path));
      await writeAtomically(file, Buffer.from(base64, 'base64'));
    }
    await this.forget(id);
    return {
      paths: record.files.map(({ path }) => restoredPath(path)),
      unsaved: record.unsaved.map((file) => ({ ...file, path: restoredPath(file.path) })),
    };
  }

  forget(id: string): Promise<void> {
    return this.#store.remove(id);
  }

  async #write(record: Omit<z.infer<typeof FORMAT.schema>, 'at'>): Promise<string> {
    const at = Date.now();
    const id = `${at}-${randomBytes(4).toString('hex')}`;
    await this.#store.write(id, { ...record, at });
    return id;
  }

  /** Finds names that are not taken. A prefix keeps each file's extension, and keeps a draft paired with its policy. */
  async #freeNames(paths: string[]): Promise<(path: string) => string> {
    for (let attempt = 0; ; attempt++) {
      const prefix = ['', 'restored '][attempt] ?? `restored ${attempt} `;
      const restoredPath = (path: string) => path.replace(/[^/]*$/, (name) => prefix + name);
      const taken = await Promise.all(paths.map((path) => isTaken(this.#project.folder, restoredPath(path))));
      if (!taken.includes(true)) return restoredPath;
    }
  }
}
