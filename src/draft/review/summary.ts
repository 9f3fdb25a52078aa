import type { Usage } from '../../llm/model.ts';
import { capitalised, counted, listed } from '../../util/wording.ts';
import { declares } from '../draft-statements.ts';
import { type ClauseStatus, isActive, type Review } from './review.ts';

export const CLAUSE_STATUS_WORDS: Record<ClauseStatus, string> = {
  'has-rules': 'has rules',
  'needs-none': 'needs none',
  ambiguous: 'ambiguous',
  'not-covered': 'not covered',
  waiting: 'waiting',
};

export function tallyOf({ entries, clauses, cases }: Review) {
  const live = entries.filter(isActive);
  const quotes = live.flatMap((entry) => entry.quotes);
  const judged = cases.filter(({ state }) => state !== 'rejected');
  return {
    rules: live.filter(({ kind }) => !declares(kind)).length,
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

/** The message for when there is no request to make. It lists what only a person can settle, if anything. */
export function nothingToAsk({ entries, clauses, projectErrors }: Review): string {
  const those = (status: ClauseStatus, what: string) => {
    const numbers = clauses.flatMap((clause) => (clause.status === status ? clause.number : []));
    return numbers.length > 0 && `${clausesInWords(numbers)} ${numbers.length > 1 ? 'are' : 'is'} ${what}`;
  };
  const failing = entries.filter((entry) => isActive(entry) && entry.failing).length;
  const left = [
    those('not-covered', 'not covered, for want of a rule that you accept: ask for a redraft, or write one'),
    those('ambiguous', 'ambiguous until you answer'),
    failing > 0 &&
      `${counted(failing, 'statement')} that only you can mend or confirm ${failing > 1 ? 'fail' : 'fails'}`,
    projectErrors.length > 0 && 'the project has errors of its own',
  ].filter((each) => typeof each === 'string');
  if (left.length === 0) return 'There is nothing to ask: every clause is accounted for, and nothing fails.';
  return `There is nothing to ask a model yet. ${left.map((each) => `${capitalised(each)}.`).join(' ')}`;
}
