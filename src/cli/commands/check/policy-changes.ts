import { join } from 'node:path';
import { fileError } from '../../../disk/file-error.ts';
import { readTextFile } from '../../../disk/text-file.ts';
import { draftPathOf, isPolicyPath } from '../../../draft/draft-path.ts';
import type { Diagnostic, Source } from '../../../language/syntax/diagnostic.ts';
import { withFilesAs } from '../../support/diagnostics.ts';
import { namedEncoding } from '../../support/encoding.ts';
import { note } from '../../support/output.ts';
import type { ProjectQuotes } from './quotes.ts';

/**
 * Warns of changes to the quoted policies since their drafts were stored. The policies are returned too, since a
 * warning may point into one.
 */
export async function checkPolicyChanges(
  quotes: ProjectQuotes,
): Promise<{ warnings: Diagnostic[]; policies: Source[] }> {
  const { folder, isFolder, rules, paths, citations, displayPath } = quotes;
  const read = async (path: string) => ({ path, text: (await readTextFile(join(folder, path), namedEncoding())).text });

  const [policies, drafts]: [Source[], Source[]] = [[], []];
  for (const path of new Set(citations.flatMap((citation) => citation.path ?? []))) {
    // One rules file has only the policies beside it.
    if (!isPolicyPath(path) || (!isFolder && path.includes('/'))) continue;
    if (!paths.includes(draftPathOf(path))) {
      note(
        `note: only the quoted words of ${path} were checked; to have other changes noticed, record its text with: hornbook draft ${displayPath(path)} --out ${folder} --confirm all`,
      );
      continue;
    }
    try {
      policies.push(await read(path));
      drafts.push(await read(draftPathOf(path)));
    } catch (error) {
      note(`note: changes to ${path} were not looked for: ${fileError(path, error).message}`);
    }
  }
  if (drafts.length === 0) return { warnings: [], policies: [] };
  const { policyWarnings } = await import('../../../draft/warnings/changed-policies.ts');
  return {
    warnings: withFilesAs(displayPath, policyWarnings(rules, policies, drafts)),
    policies: policies.map(({ path, text }) => ({ path: displayPath(path), text })),
  };
}
