import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { errorCode, failAt, fileError, unlessMissing } from '../disk/file-error.ts';
import { isInside } from '../disk/folder.ts';
import { readTextFile, writeTextFile } from '../disk/text-file.ts';
import { withFileName } from '../kb/error-prefix.ts';
import { HornbookError } from '../kb/errors.ts';
import { readConsultation, type SavedConsultation, writeConsultation } from './facts/saved-consultation.ts';

const FOLDER = '.consultations';

/** Stores a project's consultations, one file each. They hold personal data, so their folder has its own .gitignore. */
export class ConsultationStore {
  readonly #project: string;
  readonly #folder: string;

  constructor(project: string) {
    this.#project = project;
    this.#folder = join(project, FOLDER);
  }

  async #fileOf(id: string): Promise<string> {
    if (!/^[\w-]+$/.test(id)) throw new HornbookError(`no consultation has the id ${id}`);
    const file = join(this.#folder, `${id}.json`);
    const project = await realpath(this.#project).catch(failAt(this.#project));
    for (const path of [this.#folder, file]) {
      const real = await realpath(path).catch(unlessMissing).catch(failAt(path));
      if (real && !isInside(project, real))
        throw new HornbookError(`${path}: this is a link that leads outside the project`);
    }
    return file;
  }

  async read(id: string): Promise<SavedConsultation> {
    const file = await this.#fileOf(id);
    const { text } = await readTextFile(file);
    return { ...withFileName(file, () => readConsultation(text)), id };
  }

  /** The newest first. A file that cannot be read is left as it is, and reported. */
  async all(): Promise<{ found: SavedConsultation[]; faults: string[] }> {
    const names = (await readdir(this.#folder).catch(unlessMissing).catch(failAt(this.#folder))) ?? [];
    const [found, faults] = [[] as SavedConsultation[], [] as string[]];
    const files = names.filter((each) => /^[^.].*\.json$/.test(each));
    for (const name of files.sort().reverse()) {
      await this.read(name.slice(0, -'.json'.length)).then(
        (saved) => found.push(saved),
        (error) => faults.push(fileError(name, error).message),
      );
    }
    return { found, faults };
  }

  async save(saved: SavedConsultation): Promise<void> {
    const file = await this.#fileOf(saved.id);
    try {
      // Only when the folder is made, so that whoever wants these in git can delete the file.
      await mkdir(this.#folder, { mode: 0o700 });
      await writeFile(join(this.#folder, '.gitignore'), '*\n');
    } catch (error) {
      if (errorCode(error) !== 'EEXIST') throw fileError(this.#folder, error);
    }
    // Two windows may continue one consultation. If the file has steps that this one lacks, it gets a new id.
    const isContinued = await this.read(saved.id).then(
      ({ log }) => log.every(({ at, text }, place) => saved.log[place]?.at === at && saved.log[place]?.text === text),
      () => !existsSync(file),
    );
    if (!isContinued) {
      const renamed = join(this.#folder, `${saved.id.slice(0, 22)}-${randomUUID().slice(0, 6)}.json`);
      await rename(file, renamed).catch(failAt(file));
    }
    await writeTextFile(file, writeConsultation(saved));
  }

  async delete(id: string): Promise<void> {
    const file = await this.#fileOf(id);
    await rm(file).catch(failAt(file));
  }
}
