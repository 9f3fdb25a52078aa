import { KnowledgeBase } from './engine/knowledge-base.ts';
import { HornbookError } from './kb/errors.ts';
import { compileSources } from './language/compile.ts';
import type { Diagnostic, Source } from './language/syntax/diagnostic.ts';
import { withGivenSheets } from './tables/sheets/given-sheets.ts';
import { openTableSheet } from './tables/sheets/read-sheet.ts';

export * from './runtime.ts';
export type { Diagnostic, Source };

/**
 * Compiles rule text, or the files of one knowledge base, among which are the CSV files that its tables are kept in. `kb`
 * is absent when a diagnostic is an error.
 */
export function compile(source: string | readonly Source[]): { kb?: KnowledgeBase; diagnostics: Diagnostic[] } {
  const sources = typeof source === 'string' ? [{ path: 'rules', text: source }] : source;
  if (
    !Array.isArray(sources) ||
    !sources.every((file) => typeof file?.path === 'string' && typeof file.text === 'string')
  ) {
    throw new HornbookError('compile takes rule text, or a list of { path, text }');
  }
  const { kb, diagnostics } = compileSources(withGivenSheets(sources), openTableSheet);
  return kb ? { kb: new KnowledgeBase(kb), diagnostics } : { diagnostics };
}
