import { readdir, realpath, stat } from 'node:fs/promises';
import { isAbsolute, join, relative, sep } from 'node:path';
import { byCodePoint } from '../kb/text.ts';
import { failAt } from './file-error.ts';

export interface FoundFile {
  /** Whether it lies in a linked folder that is refused. */
  isBehindLink?: boolean;
  /** Relative to the folder, with forward slashes. */
  path: string;
  /** Why the file must not be read, if it must not. */
  refusal?: string;
}

/** Hidden files, installed packages, and the lock files that Office leaves beside an open document. */
export const isIgnored = (name: string): boolean =>
  name.startsWith('.') || name.startsWith('~$') || name === 'node_modules';

/** Both paths must already have their links resolved. */
export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route !== '..' && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

/**
 * The files of a folder, in code-point order so that every system sees the same project. Without `recursive`, only the
 * subfolder `also` is entered. A link that is broken, or leads to something that the listing does not otherwise reach,
 * is listed with a refusal. If it leads to a folder, its path ends in a slash.
 */
export async function filesIn(
  folder: string,
  { recursive, also }: { recursive: boolean; also?: string },
): Promise<FoundFile[]> {
  const root = await realpath(folder).catch(failAt(folder));
  const found: FoundFile[] = [];

  async function visit(prefix: string): Promise<void> {
    const entries = await readdir(join(root, prefix), { withFileTypes: true }).catch(failAt(join(folder, prefix)));
    for (const entry of entries) {
      if (isIgnored(entry.name)) continue;
      const path = prefix + entry.name;
      const enters = recursive || path.split('/')[0]?.toLowerCase() === also;
      if (entry.isFile()) found.push({ path });
      else if (entry.isSymbolicLink()) found.push(...(await followLink(root, path, enters)));
      else if (entry.isDirectory() && enters) await visit(`${path}/`);
    }
  }

  await visit('');
  return found.sort((a, b) => byCodePoint(a.path, b.path));
}

/** As `filesIn`, but lists the files inside a refused folder, each with the refusal, so that none goes unnoticed. */
export async function filesIncludingRefused(folder: string, how: Parameters<typeof filesIn>[1]): Promise<FoundFile[]> {
  const files = (await filesIn(folder, how)).map(async (file) => {
    if (!file.path.endsWith('/')) return file;
    const behind = await filesIn(join(folder, file.path), { recursive: true }).catch(() => []);
    return behind.map(({ path }) => ({ ...file, path: file.path + path, isBehindLink: true }));
  });
  return (await Promise.all(files)).flat();
}

async function followLink(root: string, path: string, enters: boolean): Promise<FoundFile[]> {
  const target = await realpath(join(root, path)).catch(() => undefined);
  if (target === undefined) return [{ path, refusal: 'this is a link to something that is not there' }];
  const stats = await stat(target).catch(failAt(path));
  const refusal = 'this is a link that leads outside the project';
  if (stats.isFile()) return [isInside(root, target) ? { path } : { path, refusal }];
  if (!stats.isDirectory() || !enters) return [];
  if (!isInside(root, target))
    return [{ path: `${path}/`, refusal: 'this is reached by a link that leads outside the project' }];
  // Any other folder is reached by its real name; following the link too would count its rules twice.
  const isPassedOver = relative(root, target).split(sep).some(isIgnored);
  return isPassedOver ? [{ path: `${path}/`, refusal: 'this is reached by a link to a folder that is not read' }] : [];
}
