import { join } from 'node:path';
import { fileError } from '../../../disk/file-error.ts';
import { withPlainLineEnds } from '../../../disk/text-file.ts';
import { readWhole } from '../../../disk/whole-file.ts';
import { lostQuotes } from '../../../documents/quotes/citations.ts';
import { readPolicy } from '../../../documents/read-policy.ts';
import { isDocumentPath, missingPolicies, namesPolicyFile } from '../../../draft/warnings/missing-policies.ts';
import type { Diagnostic, Source } from '../../../language/syntax/diagnostic.ts';
import { namedEncoding } from '../../support/encoding.ts';
import { note } from '../../support/output.ts';
import type { Quoting } from './quoting.ts';

/** Looks each quote up in the file that it cites. */
export async function checkQuotes({ folder, paths: found, citations, typed }: Quoting): Promise<Diagnostic[]> {
  const paths = new Set(found);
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
    file: typed(problem.file),
  }));
}
