import { citedPath } from '../../documents/quotes/citations.ts';
import type { Compilation } from '../../language/compile.ts';
import type { Diagnostic } from '../../language/syntax/diagnostic.ts';
import { Report } from '../../language/syntax/source-file.ts';
import { cached } from '../../util/cache.ts';
import { pushTo } from '../../util/collections.ts';
import { counted, ticked } from '../../util/wording.ts';
import { isPolicyPath } from '../draft-path.ts';

type Citation = Compilation['citations'][number];

/** A Word or PDF file, which rules may quote although the studio does not show it. */
export const isDocumentPath = (path: string): boolean => /\.(docx|pdf)$/i.test(path);

/** A source may also be the title of a law, or an address, which nobody expects to find in the project. */
export const namesPolicyFile = (cited: string): boolean =>
  (isPolicyPath(cited) || isDocumentPath(cited)) && !/^(\w+:\/\/|www\.)/.test(cited);

/**
 * One warning for each quoted file that is not among the project's `paths`, at its first quote. A deleted policy cannot
 * be told from one that was never there, and in both cases its quotes go unchecked.
 */
export function missingPolicies(citations: Compilation['citations'], paths: readonly string[]): Diagnostic[] {
  const checked = new Map<string, boolean>();
  const missing = new Map<string, Citation[]>();
  for (const citation of citations) {
    const { file, quoteAt } = citation;
    const isMissing = () => namesPolicyFile(file) && !citedPath(file, quoteAt.file.path, paths);
    if (cached(checked, `${quoteAt.file.path}\n${file}`, isMissing)) pushTo(missing, file, citation);
  }
  const report = new Report();
  for (const [file, quotes] of missing) {
    const [{ quoteAt }] = quotes as [Citation];
    report.warn({
      code: 'policy-not-found',
      message: `${ticked(file)} is not in the project, so ${counted(quotes.length, 'quote')} from it cannot be checked`,
      help: 'put the policy beside the rules under this name, or give the `source` clauses the name that it has',
      span: quoteAt,
    });
  }
  return report.diagnostics;
}
