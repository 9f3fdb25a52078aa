import { stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { HornbookError } from '../kb/errors.ts';
import type { Source } from '../language/diagnostic.ts';
import { failAt } from './file-error.ts';
import { filesIn } from './folder.ts';
import { readTextFile } from './text-file.ts';

export const isRuleFile = (name: string): boolean => /\.rules$/i.test(name);

/** One file under its base name, or every `.rules` file in and below a folder. The studio reads through this too. */
export async function readRuleFiles(path: string): Promise<Source[]> {
  if (!(await stat(path).catch(failAt(path))).isDirectory()) {
    return [{ path: basename(path), text: (await readTextFile(path)).text }];
  }
  const sources: Source[] = [];
  for (const file of await filesIn(path, { recursive: true })) {
    const location = join(path, file.path);
    // Deciding without some of the rules would be a silent wrong answer, so rules that cannot be read stop everything.
    if (file.refusal && (await holdsRules(location, file.path))) {
      throw new HornbookError(`${location}: ${file.refusal}; put the rules themselves here, or remove the link`);
    }
    if (isRuleFile(file.path)) sources.push({ path: file.path, text: (await readTextFile(location)).text });
  }
  if (sources.length === 0) throw new HornbookError(`${path}: there are no .rules files in this folder`);
  return sources;
}

async function holdsRules(location: string, path: string): Promise<boolean> {
  if (!path.endsWith('/')) return isRuleFile(path);
  const files = await filesIn(location, { recursive: true }).catch(() => []);
  return files.some((file) => isRuleFile(file.path));
}
