import { realpath, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { HornbookError } from '../kb/errors.ts';
import type { Source } from '../language/syntax/diagnostic.ts';
import { failAt } from './file-error.ts';
import { filesIncludingRefused } from './folder.ts';
import { readTextFile } from './text-file.ts';

export const isRuleFile = (name: string): boolean => /\.rules$/i.test(name);

/** Gives the encoding for a file that is not UTF-8, by its path in the project. */
export type EncodingOf = (path: string) => string | undefined;

/** One file under its base name, or every `.rules` file in and below a folder. The studio reads through this too. */
export async function readRuleFiles(path: string, encodingOf?: EncodingOf): Promise<Source[]> {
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
