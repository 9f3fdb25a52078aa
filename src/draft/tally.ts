import { counted, listed } from '../kb/text.ts';
import { isDeclaration } from '../language/statements.ts';
import type { Usage } from '../llm/model.ts';
import { type ClauseStatus, counts, type Review } from './review.ts';

export const CLAUSE_WORDS: Record<ClauseStatus, string> = {
  'has-rules': 'has rules',
  'needs-none': 'needs none',
  ambiguous: 'ambiguous',
  'not-covered': 'not covered',
  waiting: 'waiting',
};

export function tallyOf({ entries, clauses, cases }: Review) {
  const live = entries.filter(counts);
  const quotes = live.flatMap((entry) => entry.quotes);
  const judged = cases.filter(({ state }) => state !== 'rejected');
  return {
    rules: live.filter(({ kind }) => !isDeclaration(kind)).length,
    failing: live.filter(({ failing }) => failing).length,
    quotes: quotes.length,
    quotesFound: quotes.filter(({ range }) => range).length,
    clauses: (status: ClauseStatus) => clauses.filter((clause) => clause.status === status).length,
    cases: judged.length,
    agreeing: judged.filter(({ result }) => result === 'agrees').length,
    disputed: judged.filter(({ result }) => result === 'disagrees' || result === 'unreadable').length,
  };
}

export function usageInWords({ input, cached, output }: Usage): string {
  const [sent, reused, written] = [input, cached, output].map((count) => count.toLocaleString('en'));
  return `${sent} tokens sent${cached > 0 ? ` (${reused} from the cache)` : ''}, ${written} written`;
}

export const clausesInWords = (numbers: readonly number[]): string =>
  numbers.length > 4
    ? counted(numbers.length, 'clause')
    : `clause${numbers.length > 1 ? 's' : ''} ${listed(numbers.map(String))}`;
