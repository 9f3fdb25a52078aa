import { execFile } from 'node:child_process';
import { stat } from 'node:fs/promises';
import { basename, dirname, join, posix, relative, resolve } from 'node:path';
import { promisify } from 'node:util';
import { withSheetsRead } from '../data/sheets/sheet-file.ts';
import { HornbookError } from '../kb/errors.ts';
import type { Source } from '../language/syntax/diagnostic.ts';
import { filesIn, isIgnored } from './folder.ts';
import { type EncodingOf, isRuleFile } from './rule-files.ts';
import { decodeText } from './text-file.ts';

interface Revision {
  id: string;
  subject: string;
  /** ISO text. */
  date: string;
}

const LINK_MODE = '120000';
const SUBMODULE_MODE = '160000';

/** Only commands that read objects are used: they run no hook, filter or other program that a repository names. */
async function git(folder: string, ...args: string[]): Promise<Buffer> {
  const env = { ...process.env, GIT_NO_LAZY_FETCH: '1', GIT_TERMINAL_PROMPT: '0', LC_ALL: 'C' };
  try {
    // Windows looks for a program in the working folder first, so that must never be the project.
    const cwd = dirname(process.execPath);
    const options = { cwd, env, encoding: 'buffer', maxBuffer: 2 ** 30, windowsHide: true } as const;
    return (await promisify(execFile)('git', ['-C', folder, '--literal-pathspecs', ...args], options)).stdout;
  } catch (error) {
    const { code, stderr } = error as { code?: unknown; stderr?: Buffer };
    if (code === 'ENOENT') throw new HornbookError('git is not installed');
    const [reason = ''] = String(stderr ?? '').split('\n');
    throw new HornbookError(
      /not a git repository/.test(reason) ? 'this folder is not kept in git' : reason.replace(/^fatal: /, 'git: '),
    );
  }
}

/** The nearest folder that is there, since what is asked for may have been deleted. */
async function nearestFolder(path: string): Promise<{ folder: string; inside: string }> {
  let folder = resolve(path);
  while (!(await stat(folder).catch(() => undefined))?.isDirectory() && dirname(folder) !== folder)
    folder = dirname(folder);
  return { folder, inside: relative(folder, resolve(path)).replaceAll('\\', '/') };
}

/** The latest commits that changed anything in a file or folder. */
export async function revisionsOf(path: string, most: number): Promise<Revision[]> {
  const { folder, inside } = await nearestFolder(path);
  const lines = await git(
    folder,
    'rev-list',
    `--max-count=${most}`,
    '--format=%H%x00%cI%x00%s',
    '--ignore-missing',
    'HEAD',
    '--',
    inside || '.',
  );
  return lines
    .toString()
    .split('\n')
    .flatMap((line) => {
      const [id = '', date, subject = ''] = line.split('\0');
      return date ? { id, date, subject } : [];
    });
}

/** A file, or the `.rules` files in and below a folder, as they were at a revision, with their sheets as they were. */
export async function readAtRevision(
  revision: string,
  path: string,
  encodingOf?: EncodingOf,
): Promise<{ sources: Source[]; isFolder: boolean }> {
  const { folder, inside } = await nearestFolder(path);
  await git(folder, 'rev-parse', '--git-dir');
  const commit = await git(
    folder,
    'rev-parse',
    '--verify',
    '--quiet',
    '--end-of-options',
    `${revision}^{commit}`,
  ).catch(() => {
    throw new HornbookError(`git knows no revision called ${revision}`);
  });
  const listing = await git(folder, 'ls-tree', '-r', '-z', commit.toString().trim(), '--', inside || '.');
  const sources: Source[] = [];
  let isFolder = true;
  for (const line of listing.toString().split('\0')) {
    const [, mode, object = '', found = ''] = /^(\d+) \w+ (\w+)\t(.*)$/s.exec(line) ?? [];
    if (!mode) continue;
    if (mode === SUBMODULE_MODE) {
      if (found.split('/').some(isIgnored)) continue;
      const submoduleFiles = await filesIn(join(folder, found), { recursive: true }).catch(() => []);
      if (!submoduleFiles.some((file) => isRuleFile(file.path))) continue;
      throw new HornbookError(`${found} is a submodule, so this repository does not hold its rules at ${revision}`);
    }
    isFolder = found !== inside;
    const name = isFolder ? found.slice(inside ? inside.length + 1 : 0) : basename(found);
    if (isFolder && (!isRuleFile(name) || name.split('/').some(isIgnored))) continue;
    if (mode === LINK_MODE)
      throw new HornbookError(`${name} was a link at ${revision}, so git does not hold its rules`);
    sources.push({
      path: name,
      text: (await decodeText(await git(folder, 'cat-file', 'blob', object), name, encodingOf?.(name))).text,
    });
  }
  if (sources.length === 0) throw new HornbookError(`there were no rules here at ${revision}`);
  const top = isFolder ? inside : posix.dirname(inside);
  const readSheet = async (name: string) => {
    const line = await git(folder, 'ls-tree', '-z', commit.toString().trim(), '--', posix.join(top, name));
    const [, mode, object] = /^(\d+) blob (\w+)\t/.exec(line.toString()) ?? [];
    if (mode === LINK_MODE) throw new HornbookError(`${name} was a link at ${revision}, so git does not hold its rows`);
    return object === undefined ? undefined : git(folder, 'cat-file', 'blob', object);
  };
  return { sources: await withSheetsRead(sources, readSheet), isFolder };
}
