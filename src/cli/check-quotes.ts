import { stat } from 'node:fs/promises';
import { dirname, join, relative, sep } from 'node:path';
import { CASES_FOLDER } from '../cases/case-paths.ts';
import { fileError } from '../files/file-error.ts';
import { filesIn } from '../files/folder.ts';
import { withPlainLineEnds } from '../files/text-file.ts';
import { readWhole } from '../files/whole-file.ts';
import type { Diagnostic, Source } from '../language/diagnostic.ts';
import { citationsOf, lostQuotes } from '../policy/citations.ts';
import { isDocumentPath, missingPolicies, namesPolicyFile } from '../policy/missing-policies.ts';
import { readPolicy } from '../policy/read-policy.ts';
import { namedEncoding } from './encoding-option.ts';
import { note } from './output.ts';

/** Looks each quote up in the file that it cites. `sources` have their paths as typed. */
export async function checkQuotes(kbPath: string, sources: readonly Source[]): Promise<Diagnostic[]> {
  if (kbPath === '-' || !sources.some(({ text }) => text.includes('source'))) return [];
  const isFolder = (await stat(kbPath)).isDirectory();
  const folder = isFolder ? kbPath : dirname(kbPath);
  const typed = new Map(sources.map(({ path }) => [relative(folder, path).replaceAll(sep, '/'), path]));
  const within = sources.map(({ path, text }) => ({ path: relative(folder, path).replaceAll(sep, '/'), text }));
  const found = await filesIn(folder, { recursive: isFolder, also: CASES_FOLDER }).catch(() => []);
  const paths = new Set(found.flatMap(({ path, refusal }) => (refusal ? [] : path)));
  const citations = citationsOf(within, [...paths]);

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
  return [...missingPolicies(citations, [...paths]), ...lostQuotes(citations, policies)].map((problem) => ({
    ...problem,
    file: typed.get(problem.file) ?? problem.file,
  }));
}
