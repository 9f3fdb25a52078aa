import { join } from 'node:path';
import { fileError } from '../../../disk/file-error.ts';
import { readTextFile } from '../../../disk/text-file.ts';
import { draftPathOf, isPolicyPath } from '../../../draft/draft-path.ts';
import type { Diagnostic, Source } from '../../../language/syntax/diagnostic.ts';
import { namedEncoding } from '../../support/encoding.ts';
import { note } from '../../support/output.ts';
import type { Quoting } from './quotes.ts';

/**
 * What has changed in the quoted policies since their drafts were stored, with those policies, since a warning may point
 * into one. Their paths are as typed.
 */
export async function checkPolicyChanges(quoting: Quoting): Promise<{ warnings: Diagnostic[]; policies: Source[] }> {
  const { folder, isFolder, rules, paths, citations, typed } = quoting;
  const read = async (path: string) => ({ path, text: (await readTextFile(join(folder, path), namedEncoding())).text });

  const [policies, drafts]: [Source[], Source[]] = [[], []];
  for (const path of new Set(citations.flatMap((citation) => citation.path ?? []))) {
    // One rules file has only the policies beside it.
    if (!isPolicyPath(path) || (!isFolder && path.includes('/'))) continue;
    if (!paths.includes(draftPathOf(path))) {
      note(
        `note: only the quoted words of ${path} were checked; to have other changes noticed, record its text with: hornbook draft ${typed(path)} --out ${folder} --confirm all`,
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
    warnings: policyWarnings(rules, policies, drafts).map((warning) => ({ ...warning, file: typed(warning.file) })),
    policies: policies.map(({ path, text }) => ({ path: typed(path), text })),
  };
}
