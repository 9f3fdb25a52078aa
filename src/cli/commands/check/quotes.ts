import { stat } from 'node:fs/promises';
import { dirname, join, relative, sep } from 'node:path';
import { CASES_FOLDER } from '../../../cases/case-paths.ts';
import { fileError } from '../../../disk/file-error.ts';
import { filesIn } from '../../../disk/folder.ts';
import { withPlainLineEnds } from '../../../disk/text-file.ts';
import { readWhole } from '../../../disk/whole-file.ts';
import { citationsOf, lostQuotes } from '../../../documents/quotes/citations.ts';
import { readPolicy } from '../../../documents/read-policy.ts';
import { isDocumentPath, missingPolicies, namesPolicyFile } from '../../../draft/warnings/missing-policies.ts';
import type { Diagnostic, Source } from '../../../language/syntax/diagnostic.ts';
import { withFilesAs } from '../../support/diagnostics.ts';
import { namedEncoding } from '../../support/encoding.ts';
import { note } from '../../support/output.ts';

/** The citations in the rules, and the files that they may refer to. Paths are relative to `folder`. */
export interface ProjectQuotes {
  folder: string;
  /** False for one rules file. */
  isFolder: boolean;
  rules: Source[];
  paths: string[];
  citations: ReturnType<typeof citationsOf>;
  /** The path as the user would type it. */
  displayPath(path: string): string;
}

/** Undefined if the rules cannot quote anything. `sources` have their paths as the user would type them. */
export async function findQuotes(kbPath: string, sources: readonly Source[]): Promise<ProjectQuotes | undefined> {
  if (kbPath === '-' || !sources.some(({ text }) => text.includes('source'))) return undefined;
  const isFolder = (await stat(kbPath)).isDirectory();
  const folder = isFolder ? kbPath : dirname(kbPath);
  const rules = sources.map(({ path, text }) => ({ path: relative(folder, path).replaceAll(sep, '/'), text }));
  const displayPaths = new Map(rules.map(({ path }, at) => [path, sources[at]?.path]));
  const found = await filesIn(folder, { recursive: isFolder, also: CASES_FOLDER }).catch(() => []);
  const paths = found.flatMap(({ path, refusal }) => (refusal ? [] : path));
  const displayPath = (path: string) => displayPaths.get(path) ?? join(folder, path);
  return { folder, isFolder, rules, paths, citations: citationsOf(rules, paths), displayPath };
}

/** Looks each quote up in the file that it cites. */
export async function checkQuotes(quotes: ProjectQuotes): Promise<Diagnostic[]> {
  const { folder, citations, displayPath } = quotes;
  const paths = new Set(quotes.paths);
  for (const file of new Set(citations.flatMap(({ path, file }) => (path || namesPolicyFile(file) ? [] : file))))
    note(`note: quotes from ${JSON.stringify(file)} were not checked, because it is not in the project`);
  const policies: Source[] = [];
  for (const path of new Set(citations.flatMap((citation) => citation.path ?? []))) {
    try {
      const { text } = await readPolicy(path, await readWhole(join(folder, path)), namedEncoding());
      policies.push({ path, text: withPlainLineEnds(text) });
    } catch (error) {
      note(`note: quotes were not checked in ${fileError(path, error).message}`);
      // The studio leaves such a policy out of the project too.
      if (!isDocumentPath(path)) paths.delete(path);
    }
  }
  return withFilesAs(displayPath, [...missingPolicies(citations, [...paths]), ...lostQuotes(citations, policies)]);
}
