/** Reads the files that tables are kept in. */
import { realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { type ReadBytes, sheetTooLarge } from '../data/sheets/sheet-file.ts';
import { HornbookError } from '../kb/errors.ts';
import { MAX_SHEET } from '../kb/limits.ts';
import { failAt, unlessMissing } from './file-error.ts';
import { isInside } from './folder.ts';
import { readWhole } from './whole-file.ts';

/** Reads only what is inside the folder, so that rules from elsewhere cannot put another file into an export. */
export const filesInside =
  (folder: string): ReadBytes =>
  async (path) => {
    const real = await realpath(join(folder, path)).catch(unlessMissing).catch(failAt(path));
    if (real === undefined) return undefined;
    if (!isInside(await realpath(folder), real))
      throw new HornbookError(`${path}: this is a link that leads outside the project; put the file itself here`);
    const found = await stat(real).catch(failAt(path));
    if (!found.isFile()) throw new HornbookError(`${path}: this is not a file`);
    if (found.size > MAX_SHEET.bytes) throw sheetTooLarge(path);
    return readWhole(real).catch(failAt(path));
  };

/** A text that changes whenever one of these files does, or comes or goes. It also changes when a link is repointed. */
export async function stampOfFiles(files: readonly string[]): Promise<string> {
  const stamps = files.map(async (file) => {
    const found = await stat(file).catch(() => undefined);
    return [file, found?.ino, found?.size, found?.mtimeMs, found?.ctimeMs];
  });
  return JSON.stringify(await Promise.all(stamps));
}
