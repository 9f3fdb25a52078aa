import { mkdir, readFile, realpath, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { CASES_FOLDER, caseFilesOf, isCaseFile, withoutCasesEnding } from '../../../src/cases/case-paths.ts';
import { isWorkbookName } from '../../../src/data/files/data-file.ts';
import { UnknownEncoding } from '../../../src/data/files/encodings.ts';
import { errorCode, failAt, fileError, unlessMissing } from '../../../src/disk/file-error.ts';
import { type FoundFile, filesIn, filesIncludingRefused, isIgnored } from '../../../src/disk/folder.ts';
import { isRuleFile, readRuleTexts } from '../../../src/disk/rule-files.ts';
import { stampOfFiles } from '../../../src/disk/sheet-files.ts';
import { decodeText, readTextFile, withPlainLineEnds, writeTextFile } from '../../../src/disk/text-file.ts';
import { readWhole } from '../../../src/disk/whole-file.ts';
import { draftPathOf, isDraftPath, isPolicyPath } from '../../../src/draft/draft-path.ts';
import { isDocumentPath } from '../../../src/draft/warnings/missing-policies.ts';
import { HornbookError } from '../../../src/kb/errors.ts';
import { byCodePoint } from '../../../src/kb/text.ts';
import { sheetUsesIn } from '../../../src/language/sheet-uses.ts';
import type { SheetUse } from '../../../src/language/syntax/diagnostic.ts';
import { caught } from '../../../src/util/catching.ts';
import type { ProjectSave } from '../../protocol/analysis.ts';
import type { Project } from '../../protocol/api.ts';
import type { EncodedFile, FileMove, FileVersion, ProjectFile, SaveResult } from '../../protocol/files.ts';
import { HttpError } from '../http/http-error.ts';
import { digest } from '../storage/digest.ts';
import { KnownEncodings } from '../storage/known-encodings.ts';
import { ProjectSaves } from '../storage/project-saves.ts';
import { encodedFiles, unreadFiles } from './encoded-files.ts';
import { checkedNewPath, isTaken, locateInside, notInProject, problemWithName } from './project-paths.ts';
import { ProjectSheets } from './project-sheets.ts';

/** A log or a data dump that happens to end in `.txt` must not stall the opening of a project. */
const LARGEST_OTHER_FILE = 10_000_000;

const NOT_CHOSEN = 'its text encoding has not been chosen; use “Choose text encodings” in the File menu';

type Kind = ProjectFile['kind'];

export const projectId = digest;
export const projectName = (location: string): string => basename(location).replace(/\.rules$/i, '') || location;

const documentsAmong = (found: FoundFile[]): string[] =>
  found.flatMap(({ path, refusal }) => (isDocumentPath(path) && !refusal ? path : []));

/** A folder, or one `.rules` file with the policies and cases beside it. */
export class OpenProject {
  readonly id: string;
  readonly location: string;
  readonly folder: string;
  readonly encodings: KnownEncodings;
  readonly saves: ProjectSaves;
  /** Only a file that has been sent to the window may be overwritten. */
  readonly #writable = new Set<string>();
  readonly #sheets: ProjectSheets;

  private constructor(location: string, folder: string, encodings: KnownEncodings, settingsFolder: string) {
    this.encodings = encodings;
    this.id = projectId(location);
    this.location = location;
    this.folder = folder;
    this.#sheets = new ProjectSheets(folder);
    this.saves = new ProjectSaves(settingsFolder, this.id);
  }

  static async at(path: string, settingsFolder: string): Promise<OpenProject> {
    const location = await realpath(path).catch(failAt(path));
    const kind = await stat(location).catch(failAt(path));
    const encodings = await KnownEncodings.of(settingsFolder, projectId(location));
    if (kind.isDirectory()) return new OpenProject(location, location, encodings, settingsFolder);
    if (kind.isFile() && isRuleFile(location))
      return new OpenProject(location, dirname(location), encodings, settingsFolder);
    throw new HornbookError(`${path}: the studio opens a .rules file, or a folder that holds some`);
  }

  /** Rules that are not as they were last seen are added to the saves, with this origin. */
  async read(unsavedUses: readonly SheetUse[] = [], origin: ProjectSave['origin'] = 'opened'): Promise<Project> {
    const rules = await readRuleTexts(this.location, this.encodings.get).catch(caught(UnknownEncoding));
    const about = { id: this.id, name: projectName(this.location), location: this.location };
    if (rules instanceof UnknownEncoding) {
      const unread = await unreadFiles(this.folder, await this.encodedFiles());
      if (!unread.some(({ path }) => isRuleFile(path))) throw rules;
      return { ...about, files: [], documents: [], sheets: [], notices: [], unread };
    }
    let unread: EncodedFile[] | undefined;
    const files: ProjectFile[] = rules.map(({ path, text }) => ({ path, kind: 'rules', text, revision: digest(text) }));
    const notices: string[] = [];
    // Linked folders are entered only here, since they may be too large to list at every poll.
    const found = await this.listFiles(filesIncludingRefused);
    const kinds = this.kindsOf(found.map(({ path }) => path));
    for (const { path, refusal, isBehindLink } of found) {
      const kind = kinds.get(path);
      if (!kind || kind === 'rules') continue;
      // Files in a linked folder are not part of the project. Cases there are listed with an error, so that nobody
      // thinks that they pass.
      if (kind !== 'cases' && isBehindLink) continue;
      try {
        if (refusal) throw new HornbookError(`${path}: ${refusal}`);
        files.push({ path, kind, ...(await this.#readOtherFile(path)) });
      } catch (error) {
        if (error instanceof UnknownEncoding) unread ??= await unreadFiles(this.folder, await this.encodedFiles());
        const isUnread = unread?.some((file) => file.path === path);
        const fault = isUnread ? `${path}: ${NOT_CHOSEN}` : fileError(path, error).message;
        if (kind !== 'policy') files.push({ path, kind, text: '', revision: digest(fault), fault });
        else notices.push(`Left out ${fault}`);
      }
    }
    for (const { path, base64, fault } of files) if (base64 === undefined && !fault) this.#writable.add(path);
    files.sort((a, b) => byCodePoint(a.path, b.path));
    const sheets = await this.#sheets.read([...sheetUsesIn(rules), ...unsavedUses]);
    // This must not keep anyone from their rules. Compare tries again, and says what is wrong.
    await this.saves.add(rules, sheets, origin).catch(() => undefined);
    return { ...about, files, documents: documentsAmong(found), sheets, notices, unread: unread ?? [] };
  }

  /** Adds the rules on disk to the saves. */
  async keepRules(origin: ProjectSave['origin']): Promise<void> {
    const rules = await readRuleTexts(this.location, this.encodings.get);
    await this.saves.add(rules, await this.#sheets.read(sheetUsesIn(rules)), origin);
  }

  /** Every file in the places where the project looks, whether or not it is part of the project. */
  listFiles(list = filesIn): Promise<FoundFile[]> {
    return list(this.folder, { recursive: this.location === this.folder, also: CASES_FOLDER });
  }

  /** The kind that each path would have among these files. Paths that are not part of the project are left out. */
  kindsOf(paths: string[]): Map<string, Kind> {
    const cases = new Set(this.#casesAmong(paths));
    const kinds = new Map<string, Kind>();
    for (const path of paths) {
      if (this.location === this.folder ? isRuleFile(path) : path === basename(this.location)) kinds.set(path, 'rules');
      else if (isDraftPath(path)) kinds.set(path, 'draft');
      else if (cases.has(path)) kinds.set(path, 'cases');
      else if (isPolicyPath(path)) kinds.set(path, 'policy');
    }
    return kinds;
  }

  async encodedFiles(): Promise<EncodedFile[]> {
    const paths = (await this.listFiles(filesIncludingRefused)).flatMap(({ path, refusal }) => (refusal ? [] : path));
    return encodedFiles(this.folder, [...this.kindsOf(paths).keys()], this.encodings);
  }

  async members(): Promise<Map<string, Kind>> {
    return this.kindsOf((await this.listFiles()).map(({ path }) => path));
  }

  /** Changes whenever a file of the project does. Polling works on network drives, where watching does not. */
  async changeStamp(): Promise<string> {
    const found = await this.listFiles().catch(() => []);
    const paths = [...this.kindsOf(found.map(({ path }) => path)).keys()];
    const stamp = await stampOfFiles(paths.map((path) => join(this.folder, path)));
    return digest(JSON.stringify([stamp, await this.#sheets.stamp(), documentsAmong(found)]));
  }

  async applyMoves(moves: readonly FileMove[]): Promise<void> {
    await this.encodings.applyMoves(moves);
    for (const { from, to } of moves) if (this.#writable.delete(from)) this.#writable.add(to);
  }

  /** `remember` is called with the text that is about to be replaced, and then with the text that was written. */
  async save(
    path: string,
    typed: string,
    revision: string,
    remember: (text: string, origin: FileVersion['origin']) => Promise<void>,
  ): Promise<SaveResult> {
    const file = await this.#locate(path);
    const text = withPlainLineEnds(typed);
    const bytes = await readWhole(file).catch(unlessMissing).catch(failAt(path));
    const old = bytes && (await decodeText(bytes, path, this.encodings.get(path)));
    const saved = { status: 'saved', revision: digest(text) } as const;
    if (old?.text === text) return saved;
    if (old && digest(old.text) !== revision) {
      return { status: 'changed-on-disk', revision: digest(old.text), text: old.text };
    }
    if (old) await remember(old.text, 'found');
    else await mkdir(dirname(file), { recursive: true }).catch(failAt(path));
    const { encoding } = await writeTextFile(file, text, old);
    this.#writable.add(path);
    await remember(text, 'saved');
    if (!old) return { ...saved, notice: `${path} had been moved or deleted, so it was made again at ${file}.` };
    if (encoding === old.encoding) return saved;
    return { ...saved, notice: `${path} is now saved as UTF-8, because its old encoding could not hold this text.` };
  }

  createCases(typedName: string, text: string): Promise<ProjectFile> {
    const name = withoutCasesEnding(typedName);
    const problem = problemWithName(name, 'file');
    if (problem) throw new HttpError(400, problem);
    return this.createFile(`${name}.cases.yaml`, text);
  }

  /** Makes a file of rules, a policy or cases, and any folders on its way. A name that is taken is refused. */
  async createFile(typedPath: string, text: string): Promise<ProjectFile> {
    // A draft is found by its policy's exact name, which may be longer or odder than a new name could be.
    const path = (await this.#isDraftOfPolicy(typedPath)) ? typedPath : checkedNewPath(typedPath);
    const kind = await this.#kindOfNew(path);
    if (isWorkbookName(path)) throw new HttpError(400, 'Hornbook does not make workbooks of cases. Use .cases.csv.');
    const file = await locateInside(this.folder, path);
    await mkdir(dirname(file), { recursive: true }).catch(failAt(path));
    // The `wx` flag fails if the name is taken.
    await writeFile(file, '', { flag: 'wx' }).catch((error) => {
      if (errorCode(error) !== 'EEXIST') throw fileError(path, error);
      throw new HttpError(409, `There is already a file called ${path}. Choose another name.`);
    });
    const plain = withPlainLineEnds(text);
    await writeTextFile(file, plain).catch(async (error) => {
      await rm(file, { force: true });
      throw error;
    });
    this.#writable.add(path);
    return { path, kind, text: plain, revision: digest(plain) };
  }

  async #isDraftOfPolicy(path: string): Promise<boolean> {
    if (!isDraftPath(path)) return false;
    return [...(await this.members())].some(([member, kind]) => kind === 'policy' && draftPathOf(member) === path);
  }

  /** The kind of a new file at this path. Refuses a path at which the project would not find it again. */
  async #kindOfNew(path: string): Promise<Kind> {
    this.refuseUnlessFolder(isRuleFile(path) || path.includes('/'));
    if (isRuleFile(path)) return 'rules';
    if (isPolicyPath(path)) return 'policy';
    if (isDraftPath(path)) return 'draft';
    if (!isCaseFile(path)) {
      throw new HttpError(
        400,
        'End the name with .rules for rules, .md or .txt for a policy, or .cases.yaml for cases.',
      );
    }
    const beside = await filesIn(this.folder, { recursive: false });
    if (this.#casesAmong([...beside.map((found) => found.path), path]).includes(path)) return 'cases';
    throw new HttpError(409, `${path} would belong to the rules file of the same name. Choose another name.`);
  }

  refuseUnlessFolder(needsFolder: boolean): void {
    if (!needsFolder || this.location === this.folder) return;
    throw new HttpError(409, 'Only one rules file is open. Open its folder to add or rename rules, or to use folders.');
  }

  /** The same files that `hornbook test` runs. */
  #casesAmong(paths: string[]): string[] {
    return this.location === this.folder ? paths.filter(isCaseFile) : caseFilesOf(basename(this.location), paths);
  }

  async #readOtherFile(path: string): Promise<Pick<ProjectFile, 'text' | 'revision' | 'base64'>> {
    const file = join(this.folder, path);
    if ((await stat(file)).size > LARGEST_OTHER_FILE) throw new HornbookError(`${path}: it is larger than 10 MB`);
    if (isWorkbookName(path)) {
      const base64 = await readFile(file, 'base64');
      return { text: '', base64, revision: digest(base64) };
    }
    const { text } = await readTextFile(file, this.encodings.get(path));
    return { text, revision: digest(text) };
  }

  async #locate(path: string): Promise<string> {
    const file = await locateInside(this.folder, path);
    if (this.#writable.has(path)) return file;
    // Recovered text may belong to a file that vanished before this launch.
    const isOfProject =
      this.kindsOf([path]).has(path) &&
      !path.split('/').some(isIgnored) &&
      !path.includes('\\') &&
      !isWorkbookName(path);
    if (!isOfProject || (await isTaken(this.folder, path))) throw notInProject(path);
    return file;
  }
}
