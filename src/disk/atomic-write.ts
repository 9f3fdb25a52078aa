import type { Stats } from 'node:fs';
import { access, constants, open, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { HornbookError } from '../kb/errors.ts';
import { errorCode, fileError, unlessMissing } from './file-error.ts';

/**
 * Leaves the file with all of its old content or all of the new, whatever happens midway.
 * The write-file-atomic package does not notice a short write, so on a nearly full disk it would swap in half a file.
 */
export async function writeAtomically(path: string, bytes: Uint8Array | AsyncIterable<Uint8Array>): Promise<void> {
  try {
    const old = await stat(path).catch(unlessMissing);
    // A device or pipe such as /dev/stdout must be written to, never replaced.
    if (old && !old.isFile()) return await writeFile(path, bytes);
    if (old) await refuseReadOnly(path, old);
    await replace(old ? await realpath(path) : path, bytes, old);
  } catch (error) {
    throw fileError(path, error);
  }
}

/** Renaming needs no right to the file itself, so without this check a read-only file would be replaced. */
async function refuseReadOnly(path: string, file: Stats): Promise<void> {
  if ((file.mode & 0o222) === 0) throw new HornbookError(`${path}: the file is read-only`);
  await access(path, constants.W_OK);
}

async function replace(
  target: string,
  bytes: Uint8Array | AsyncIterable<Uint8Array>,
  old: Stats | undefined,
): Promise<void> {
  // The leading dot keeps a temporary file left by a crash out of the project.
  const temporary = join(dirname(target), `.hornbook-${crypto.randomUUID().slice(-12)}.tmp`);
  const handle = await open(temporary, 'wx', old?.mode);
  try {
    try {
      await writeFile(handle, bytes);
      // Some disks have no owners or modes, and only an administrator may give a file away: neither should stop a save.
      if (old) await Promise.allSettled([handle.chown(old.uid, old.gid), handle.chmod(old.mode)]);
      await handle.sync();
    } finally {
      await handle.close();
    }
    await renameWithRetry(temporary, target);
  } finally {
    await rm(temporary, { force: true });
  }
}

/** On Windows, virus scanners and indexers hold a file for a moment after it is written. */
export async function renameWithRetry(from: string, to: string): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await rename(from, to);
    } catch (error) {
      const isLocked = process.platform === 'win32' && ['EPERM', 'EBUSY', 'EACCES'].includes(errorCode(error) ?? '');
      if (!isLocked || attempt === 8) throw error;
      await pause(attempt * 50);
    }
  }
}
