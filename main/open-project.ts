import { createHash } from 'node:crypto';
import { mkdir, readFile, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { failAt, fileError, unlessMissing } from '../src/files/file-error.ts';
import { filesIn, isInside } from '../src/files/folder.ts';
import { isRuleFile, readRuleFiles } from '../src/files/rule-files.ts';
import { decodeText, readTextFile, withPlainLineEnds, writeTextFile } from '../src/files/text-file.ts';
import { HornbookError } from '../src/kb/errors.ts';
import { byCodePoint } from '../src/kb/text.ts';
import type { Project, ProjectFile, SaveResult } from './api.ts';
import { Refusal } from './refusal.ts';

/** A log or a data dump that happens to end in `.txt` must not stall the opening of a project. */
const LARGEST_COMPANION = 10_000_000;

const digest = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 32);

export const projectId = digest;
export const projectName = (location: string): string => basename(location).replace(/\.rules$/i, '') || location;

function companionKind(path: string): ProjectFile['kind'] | undefined {
  if (/\.cases\.(ya?ml|json)$/i.test(path)) return 'cases';
  return /\.(md|txt)$/i.test(path) ? 'policy' : undefined;
}

/** A folder, or one `.rules` file with the policies and cases beside it. */
export class OpenProject {
  readonly id: string;
  readonly location: string;
  readonly folder: string;
  /** Only a file that the window has been given may be saved. */
  readonly #given = new Set<string>();

  private constructor(location: string, folder: string) {
    this.id = projectId(location);
    this.location = location;
    this.folder = folder;
  }

  static async at(path: string): Promise<OpenProject> {
    const location = await realpath(path).catch(failAt(path));
    const kind = await stat(location).catch(failAt(path));
    if (kind.isDirectory()) return new OpenProject(location, location);
    if (kind.isFile() && isRuleFile(location)) return new OpenProject(location, dirname(location));
    throw new HornbookError(`${path}: the studio opens a .rules file, or a folder that holds some`);
  }

  async read(): Promise<Project> {
    const rules = await readRuleFiles(this.location);
    const files: ProjectFile[] = rules.map(({ path, text }) => ({ path, kind: 'rules', text, revision: digest(text) }));
    const notices: string[] = [];
    for (const { path, refusal } of await filesIn(this.folder, { recursive: this.location === this.folder })) {
      const kind = companionKind(path);
      if (!kind) continue;
      try {
        if (refusal) throw new HornbookError(`${path}: ${refusal}`);
        const text = await this.#readCompanion(path);
        files.push({ path, kind, text, revision: digest(text) });
      } catch (error) {
        notices.push(`Left out ${fileError(path, error).message}`);
      }
    }
    for (const file of files) this.#given.add(file.path);
    files.sort((a, b) => byCodePoint(a.path, b.path));
    return { id: this.id, name: projectName(this.location), location: this.location, files, notices };
  }

  async save(path: string, typed: string, revision: string): Promise<SaveResult> {
    const file = await this.#locate(path);
    const text = withPlainLineEnds(typed);
    const bytes = await readFile(file).catch(unlessMissing).catch(failAt(path));
    const old = bytes && (await decodeText(bytes, path));
    const saved = { status: 'saved', revision: digest(text) } as const;
    if (old?.text === text) return saved;
    if (old && digest(old.text) !== revision) {
      return { status: 'changed-on-disk', revision: digest(old.text), text: old.text };
    }
    if (!old) await mkdir(dirname(file), { recursive: true }).catch(failAt(path));
    const { encoding } = await writeTextFile(file, text, old);
    if (!old) return { ...saved, notice: `${path} had been moved or deleted, so it was made again at ${file}.` };
    if (encoding === old.encoding) return saved;
    return { ...saved, notice: `${path} is now saved as UTF-8, because its old encoding could not hold this text.` };
  }

  async #readCompanion(path: string): Promise<string> {
    const file = join(this.folder, path);
    if ((await stat(file)).size > LARGEST_COMPANION) throw new HornbookError(`${path}: it is larger than 10 MB`);
    return (await readTextFile(file)).text;
  }

  /** Checked at each save, because a file or folder may have been swapped for a link since it was read. */
  async #locate(path: string): Promise<string> {
    const file = join(this.folder, path);
    if (this.#given.has(path) && isInside(this.folder, await resolveLinks(file).catch(failAt(path)))) return file;
    throw new Refusal(403, `${path}: this is not a file of the open project`);
  }
}

/** Like `realpath`, for a path whose last parts may no longer exist. */
async function resolveLinks(path: string): Promise<string> {
  const parent = dirname(path);
  const real = await realpath(path).catch(unlessMissing);
  return real ?? (parent === path ? path : join(await resolveLinks(parent), basename(path)));
}
