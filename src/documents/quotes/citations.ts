import type { Compilation } from '../../language/compile.ts';
import { statementsOf, type WrittenCitation } from '../../language/statements.ts';
import type { Diagnostic, Source } from '../../language/syntax/diagnostic.ts';
import { Report } from '../../language/syntax/source-file.ts';
import { cached } from '../../util/cache.ts';
import { ticked } from '../../util/wording.ts';
import { QuoteFinder } from './find-quote.ts';

/** The project's file that a citation names: beside the citing file, from the project's top, or else anywhere in it. */
export function citedPath(cited: string, citing: string, paths: readonly string[]): string | undefined {
  const resolve = (steps: string[]) => {
    for (const step of cited.split(/[\\/]/)) {
      if (step === '..' && steps.pop() === undefined) return undefined;
      if (step !== '.' && step !== '..') steps.push(step);
    }
    return steps.join('/');
  };
  const exact = [resolve(citing.split('/').slice(0, -1)), resolve([])].find((path) => path && paths.includes(path));
  return exact ?? paths.find((path) => path.endsWith(`/${cited}`));
}

interface Cited extends WrittenCitation {
  /** The project's file that it names, if there is one. No other file is ever read for a citation. */
  path: string | undefined;
}

export function citationsOf(sources: readonly Source[], paths: readonly string[]): Cited[] {
  return sources
    .filter(({ text }) => text.includes('source'))
    .flatMap((source) =>
      statementsOf(source)
        .flatMap(({ citations }) => citations)
        .map((citation) => ({ ...citation, path: citedPath(citation.file, source.path, paths) })),
    );
}

/** A warning for each quote that is not in its policy. Citations of other files are not checked. */
export function lostQuotes(
  citations: Compilation['citations'],
  policies: readonly Source[],
  finderFor = (text: string) => new QuoteFinder(text),
): Diagnostic[] {
  const report = new Report();
  const paths = policies.map(({ path }) => path);
  const cited = new Map<string, { path: string; finder: QuoteFinder } | undefined>();
  for (const { file, quote, quoteAt } of citations) {
    const found = cached(cited, `${quoteAt.file.path}\n${file}`, () => {
      const policy = policies[paths.indexOf(citedPath(file, quoteAt.file.path, paths) ?? '')];
      return policy && { path: policy.path, finder: finderFor(policy.text) };
    });
    if (found && !found.finder.has(quote)) {
      report.warn({
        code: 'quote-not-found',
        message: `these words are not in ${ticked(found.path)}`,
        help: 'the policy may have changed; check the rule against it, then quote what it says now',
        span: quoteAt,
      });
    }
  }
  return report.diagnostics;
}
