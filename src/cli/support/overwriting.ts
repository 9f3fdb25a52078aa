// Keeps a command from writing its output over one of its inputs, or over a file of the project.
import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { CASES_FOLDER, isCaseFile } from '../../cases/case-paths.ts';
import { formatOf, readBytes } from '../../data/files/data-file.ts';
import { diskFile } from '../../disk/data-file.ts';
import { filesIncludingRefused, isIgnored, isInside } from '../../disk/folder.ts';
import { isRuleFile, readRuleTexts, sheetPlacesOf } from '../../disk/rule-files.ts';
import { isDraftPath, isPolicyPath } from '../../draft/draft-path.ts';
import { isDocumentPath } from '../../draft/warnings/missing-policies.ts';
import { HornbookError } from '../../kb/errors.ts';
import { namedEncoding } from './encoding.ts';
import { isFolder } from './input.ts';

/** The role of a file in a project. An `input` is named on the command line. */
type FileRole = 'input' | 'rules' | 'cases' | 'draft' | 'consultation' | 'policy' | 'quoted' | 'sheet';

const statOf = (path: string) => stat(path, { bigint: true }).catch(() => undefined);

/** The role that a path within the project implies. */
function roleByName(path: string): FileRole | undefined {
  if (/(^|\/)\.consultations\/[^/]+\.json$/i.test(path)) return 'consultation';
  if (path.split('/').some(isIgnored)) return undefined;
  if (isRuleFile(path)) return 'rules';
  if (isDraftPath(path)) return 'draft';
  if (isCaseFile(path)) return 'cases';
  return isPolicyPath(path) || isDocumentPath(path) ? 'policy' : undefined;
}

/** A file that lies beside rules belongs to their project, whichever rules the command was given. */
async function projectBeside(file: string): Promise<string[]> {
  const own = dirname(file);
  const folder = [CASES_FOLDER, '.consultations'].includes(basename(own).toLowerCase()) ? dirname(own) : own;
  return (await readdir(folder).catch(() => [])).some(isRuleFile) ? [folder] : [];
}

/** The rules that a command was given, and those that lie beside a file. */
async function rulesAround(kbPaths: string[], file: string): Promise<string[]> {
  const beside = (await readdir(dirname(file)).catch(() => [])).filter(isRuleFile);
  return [...kbPaths.filter((each) => each !== '-'), ...beside.map((name) => join(dirname(file), name))];
}

const filesOf = async (folder: string, recursive: boolean): Promise<string[]> =>
  (await filesIncludingRefused(folder, { recursive, also: CASES_FOLDER }).catch(() => [])).map(({ path }) => path);

/** Every place where a quoted file may be, whatever its name. */
async function quotedFiles(kbPath: string, folder: string, paths: string[]): Promise<string[]> {
  if (folder !== kbPath && !isRuleFile(kbPath)) return [];
  // Rules that cannot be read stop the command soon enough, with a better message.
  const sources = await readRuleTexts(kbPath, namedEncoding).catch(() => []);
  const { citationsOf } = await import('../../documents/quotes/citations.ts');
  // The rules may be one folder of a larger project, from whose top they name the file.
  const starts = new Set(['.', '..', '../..', ...sources.map(({ path }) => dirname(path))]);
  const cited = new Set(citationsOf(sources, paths).map(({ path, file }) => path ?? file.replaceAll('\\', '/')));
  return [...cited].flatMap((file) => [...starts].map((start) => resolve(folder, start, file)));
}

/** Results may have been written to a name like `out.txt`, and such a file is not a policy. */
async function holdsResults(path: string): Promise<boolean> {
  const head = await readBytes(diskFile(path), 100).catch(() => undefined);
  return /^(\{\s*"|<!doctype html>)/.test(new TextDecoder().decode(head?.subarray(0, 100)));
}

/**
 * The roles of a file for these knowledge bases, or for the project that it lies in. Files are compared by inode as
 * well as by name, so that a link or another letter case cannot hide one.
 */
async function rolesOf(path: string, kbPaths: string[], inputs: string[]): Promise<Set<FileRole>> {
  const roles = new Set<FileRole>();
  const target = await statOf(path);
  if (!target?.isFile()) return roles;
  async function addIfAmong(files: string[], role: FileRole | undefined): Promise<void> {
    if (!role) return;
    const found = await Promise.all(files.map((file) => statOf(file === '-' ? '/dev/stdin' : file)));
    if (found.some((file) => file?.ino === target?.ino && file?.dev === target?.dev)) roles.add(role);
  }

  await addIfAmong([...kbPaths, ...inputs], 'input');
  for (const input of inputs) {
    const inside = (await isFolder(input)) ? (await filesOf(input, true)).filter(formatOf) : [];
    for (const file of inside) await addIfAmong([join(input, file)], 'input');
  }
  const real = await realpath(path).catch(() => resolve(path));
  const projects = await projectBeside(real);
  for (const kbPath of kbPaths.filter((each) => each !== '-')) {
    const folder = (await isFolder(kbPath)) ? kbPath : dirname(kbPath);
    projects.push(await realpath(folder).catch(() => resolve(folder)));
    const paths = await filesOf(folder, folder === kbPath);
    for (const file of paths) await addIfAmong([join(folder, file)], roleByName(file));
    await addIfAmong(await quotedFiles(kbPath, folder, paths), 'quoted');
  }
  if (formatOf(real) ?? formatOf(path))
    for (const rules of await rulesAround(kbPaths, real))
      await addIfAmong(await sheetPlacesOf(rules, namedEncoding), 'sheet');
  const places = projects.filter((project) => isInside(project, real)).map((project) => relative(project, real));
  // If `path` is a link, the name of its target counts too.
  if (basename(real) !== basename(path)) places.push(basename(real));
  for (const place of places) {
    const role = roleByName(place.replaceAll(sep, '/'));
    if (role) roles.add(role);
  }
  if (roles.has('policy') && (target.size === 0n || (await holdsResults(path)))) roles.delete('policy');
  return roles;
}

const REFUSALS: Record<FileRole, string> = {
  input: 'this file is being read',
  rules: 'this file holds rules',
  cases: 'this file holds cases of these rules',
  draft: 'this file holds the draft of a policy',
  consultation: 'this file holds a consultation that the project keeps',
  quoted: 'the rules quote this file',
  sheet: 'a table of the rules is kept in this file',
  policy: 'this file is a policy of the project',
};

/**
 * Every command calls this before it writes a file, so that a mistyped `--out` destroys no work. `updates` is the one
 * kind of project file that the command is meant to change.
 */
export async function refuseOverwriting(
  out: string,
  kbPaths: string | string[],
  inputs: string[] = [],
  updates?: 'rules' | 'cases' | 'consultation',
): Promise<void> {
  if (isRuleFile(out) && updates !== 'rules')
    throw new HornbookError(`${out}: what is written is not rules, so it cannot go in a .rules file`);
  const [role] = [...(await rolesOf(out, [kbPaths].flat(), inputs))].filter((each) => each !== updates);
  if (role) throw new HornbookError(`${out}: ${REFUSALS[role]}; write to another`);
}
