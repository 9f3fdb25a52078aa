import { lstat, realpath, rmdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { failAt, unlessMissing } from '../../../src/disk/file-error.ts';
import { isIgnored, isInside } from '../../../src/disk/folder.ts';
import { HttpError } from '../http/http-error.ts';

/**
 * Where a path of a project lies on disk. Refuses one that leaves the folder, by `..`, a drive or a link.
 * It is asked at each use, because a file or folder may have been swapped for a link since the project was read.
 */
export async function locateInside(folder: string, path: string): Promise<string> {
  const parts = path.split(process.platform === 'win32' ? /[\\/:]/ : '/');
  if (!parts.some((part) => ['', '.', '..'].includes(part) || part.includes('\0'))) {
    const file = join(folder, path);
    const real = await resolveLinks(file).catch(failAt(path));
    if (real !== undefined && isInside(folder, real)) return file;
  }
  throw notInProject(path);
}

export const notInProject = (path: string): HttpError =>
  new HttpError(403, `${path}: this is not a file of the open project`);

export async function isTaken(folder: string, path: string): Promise<boolean> {
  return (await lstat(join(folder, path)).catch(unlessMissing).catch(failAt(path))) !== undefined;
}

/** The studio shows no empty folders, so one that was left behind would block its name for no visible reason. */
export async function removeEmptyFolders(folder: string, path: string): Promise<void> {
  for (let parent = dirname(path); parent !== '.'; parent = dirname(parent)) {
    await rmdir(join(folder, parent)).catch(() => undefined);
  }
}

/** Like `realpath`, for a path whose last parts may not exist. Nothing is known of a link that leads nowhere. */
async function resolveLinks(path: string): Promise<string | undefined> {
  const real = await realpath(path).catch(unlessMissing);
  if (real !== undefined) return real;
  const parent = dirname(path);
  if (parent === path || (await lstat(path).catch(unlessMissing))) return undefined;
  const realParent = await resolveLinks(parent);
  return realParent && join(realParent, basename(path));
}

/** A path as typed for a new file or folder, tidied. Refuses one that some system could not hold. */
export function checkedNewPath(typed: string): string {
  const parts = typed
    .normalize()
    .split('/')
    .map((part) => part.trim());
  if (parts.includes('..')) throw new HttpError(403, 'A file cannot be put outside its project.');
  for (const part of parts) {
    const problem = problemWithName(part, 'file');
    if (problem) throw new HttpError(400, problem);
  }
  return parts.join('/');
}

const LONGEST_NAME = 80;

/** Windows has the strictest rules, and they apply everywhere so that a project can be passed to a colleague. */
export function problemWithName(name: string, of: 'project' | 'file'): string | undefined {
  const kind = of === 'project' ? 'folder' : 'file';
  if (name === '') return `Give the ${of} a name.`;
  if (name.length > LONGEST_NAME) return `Keep the name to ${LONGEST_NAME} characters or fewer.`;
  if (/[<>:"/\\|?*\p{Cc}]/u.test(name))
    return `The name is also a ${kind} name, so it cannot hold < > : " / \\ | ? or *.`;
  if (name.startsWith('.') || name.endsWith('.')) return 'The name cannot start or end with a full stop.';
  if (isIgnored(name) || /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name)) {
    return `"${name}" has a special meaning as a ${kind} name. Choose another name.`;
  }
  return undefined;
}
