import { stat } from 'node:fs/promises';
import { dirname, join, relative, sep } from 'node:path';
import { draftPathOf, isPolicyPath } from '../draft/draft-path.ts';
import { fileError } from '../files/file-error.ts';
import { filesIn } from '../files/folder.ts';
import { readTextFile } from '../files/text-file.ts';
import type { Diagnostic, Source } from '../language/diagnostic.ts';
import { citationsOf } from '../policy/citations.ts';
import { namedEncoding } from './encoding-option.ts';
import { note } from './output.ts';

/**
 * What has changed in the quoted policies since their drafts were stored, with those policies, since a warning may point
 * into one. Paths are as typed, here and in `sources`.
 */
export async function checkPolicyChanges(
  kbPath: string,
  sources: readonly Source[],
): Promise<{ warnings: Diagnostic[]; policies: Source[] }> {
  if (kbPath === '-' || !sources.some(({ text }) => text.includes('source'))) return { warnings: [], policies: [] };
  const isFolder = (await stat(kbPath)).isDirectory();
  const folder = isFolder ? kbPath : dirname(kbPath);
  const rules = sources.map(({ path, text }) => ({ path: relative(folder, path).replaceAll(sep, '/'), text }));
  const typed = (path: string) => sources[rules.findIndex((each) => each.path === path)]?.path ?? join(folder, path);
  const found = await filesIn(folder, { recursive: isFolder }).catch(() => []);
  const paths = found.flatMap(({ path, refusal }) => (refusal ? [] : path));
  const read = async (path: string) => ({ path, text: (await readTextFile(join(folder, path), namedEncoding())).text });

  const [policies, drafts]: [Source[], Source[]] = [[], []];
  for (const path of new Set(citationsOf(rules, paths).flatMap((citation) => citation.path ?? []))) {
    if (!isPolicyPath(path)) continue;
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
  const { policyWarnings } = await import('../draft/policy-warnings.ts');
  return {
    warnings: policyWarnings(rules, policies, drafts).map((warning) => ({ ...warning, file: typed(warning.file) })),
    policies: policies.map(({ path, text }) => ({ path: typed(path), text })),
  };
}
