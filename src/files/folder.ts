import { readdir, realpath, stat } from 'node:fs/promises';
import { isAbsolute, join, relative, sep } from 'node:path';
import { byCodePoint } from '../kb/text.ts';
import { failAt } from './file-error.ts';

export interface FoundFile {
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
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/**
 * The files of a folder, in code-point order so that every system sees the same project.
 * Without `recursive`, only the subfolder `also` is entered. Links that lead outside are listed with a refusal, those to folders with a final slash.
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

async function followLink(root: string, path: string, recursive: boolean): Promise<FoundFile[]> {
  const target = await realpath(join(root, path)).catch(() => undefined);
  if (target === undefined) return [{ path, refusal: 'this is a link to something that is not there' }];
  const kind = await stat(target).catch(failAt(path));
  const refusal = 'this is a link that leads outside the project';
  if (kind.isFile()) return [isInside(root, target) ? { path } : { path, refusal }];
  // A linked folder inside the project is reached by its real name; following it too would count its rules twice.
  return kind.isDirectory() && recursive && !isInside(root, target) ? [{ path: `${path}/`, refusal }] : [];
}
