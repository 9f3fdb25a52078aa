import { realpath, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { withSheetsRead } from '../data/sheets/sheet-file.ts';
import { HornbookError } from '../kb/errors.ts';
import { placesOfSheet, sheetUsesIn } from '../language/sheet-uses.ts';
import type { Source } from '../language/syntax/diagnostic.ts';
import { failAt } from './file-error.ts';
import { filesIncludingRefused } from './folder.ts';
import { filesInside } from './sheet-files.ts';
import { readTextFile } from './text-file.ts';

export const isRuleFile = (name: string): boolean => /\.rules$/i.test(name);

/** Gives the encoding for a file that is not UTF-8, by its path in the project. */
export type EncodingOf = (path: string) => string | undefined;

/** One file under its base name, or every `.rules` file in and below a folder, without their sheets. */
export async function readRuleTexts(path: string, encodingOf?: EncodingOf): Promise<Source[]> {
  if (!(await stat(path).catch(failAt(path))).isDirectory()) {
    return [{ path: basename(path), text: (await readTextFile(path, encodingOf?.(basename(path)))).text }];
  }
  const root = await realpath(path).catch(failAt(path));
  // Keyed by real path, so that a link does not make the same rules count twice.
  const sources = new Map<string, Source>();
  for (const file of await filesIncludingRefused(path, { recursive: true })) {
    if (!isRuleFile(file.path)) continue;
    const location = join(path, file.path);
    // Deciding without some of the rules would be a silent wrong answer, so rules that cannot be read stop everything.
    if (file.refusal) {
      throw new HornbookError(`${location}: ${file.refusal}; put the rules themselves here, or remove the link`);
    }
    const real = await realpath(location).catch(failAt(location));
    if (sources.has(real) && real !== join(root, file.path)) continue;
    sources.delete(real);
    sources.set(real, { path: file.path, text: (await readTextFile(location, encodingOf?.(file.path))).text });
  }
  if (sources.size === 0) throw new HornbookError(`${path}: there are no .rules files in this folder`);
  return [...sources.values()];
}

/** The folder from which rules at this path name their sheets. */
const projectFolderOf = async (path: string): Promise<string> =>
  (await stat(path).catch(() => undefined))?.isDirectory() ? path : dirname(path);

/** The same, with the files that their tables are kept in. */
export async function readRuleFiles(path: string, encodingOf?: EncodingOf): Promise<Source[]> {
  return withSheetsRead(await readRuleTexts(path, encodingOf), filesInside(await projectFolderOf(path)));
}

/** Every place on disk where the rules at this path look for a sheet. Rules that cannot be read name none. */
export async function sheetPlacesOf(path: string, encodingOf?: EncodingOf): Promise<string[]> {
  const folder = await projectFolderOf(path);
  // Reading a pipe would use it up.
  const isStored = folder === path || (await stat(path).catch(() => undefined))?.isFile();
  const sources = isStored ? await readRuleTexts(path, encodingOf).catch(() => []) : [];
  return [...new Set(sheetUsesIn(sources).flatMap(placesOfSheet))].map((place) => join(folder, place));
}
