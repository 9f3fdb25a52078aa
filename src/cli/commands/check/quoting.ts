import { stat } from 'node:fs/promises';
import { dirname, join, relative, sep } from 'node:path';
import { CASES_FOLDER } from '../../../cases/case-paths.ts';
import { filesIn } from '../../../disk/folder.ts';
import { citationsOf } from '../../../documents/quotes/citations.ts';
import type { Source } from '../../../language/syntax/diagnostic.ts';

/** What rules quote, and the files that lie with them. Paths are within `folder`. */
export interface Quoting {
  folder: string;
  /** False for one rules file. */
  isFolder: boolean;
  rules: Source[];
  paths: string[];
  citations: ReturnType<typeof citationsOf>;
  /** The path as the user would type it. */
  typed(path: string): string;
}

/** Undefined where nothing can be quoted. `sources` have their paths as typed. */
export async function quotingIn(kbPath: string, sources: readonly Source[]): Promise<Quoting | undefined> {
  if (kbPath === '-' || !sources.some(({ text }) => text.includes('source'))) return undefined;
  const isFolder = (await stat(kbPath)).isDirectory();
  const folder = isFolder ? kbPath : dirname(kbPath);
  const rules = sources.map(({ path, text }) => ({ path: relative(folder, path).replaceAll(sep, '/'), text }));
  const typedPaths = new Map(rules.map(({ path }, at) => [path, sources[at]?.path]));
  const found = await filesIn(folder, { recursive: isFolder, also: CASES_FOLDER }).catch(() => []);
  const paths = found.flatMap(({ path, refusal }) => (refusal ? [] : path));
  const typed = (path: string) => typedPaths.get(path) ?? join(folder, path);
  return { folder, isFolder, rules, paths, citations: citationsOf(rules, paths), typed };
}
