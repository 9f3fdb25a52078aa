import type { Clause } from '../../documents/clauses/clause.ts';
import { isError } from '../../language/syntax/diagnostic.ts';
import { pushTo } from '../../util/collections.ts';
import type { Draft, DraftContext } from '../draft.ts';
import { listEntries } from '../review/entries.ts';
import { overlap, sentencesIn } from '../review/quoted-changes.ts';
import { isActive, type ReviewEntry, relevantClauses } from '../review/review.ts';

/** The draft with these clauses taken off the lists of those that wait for a model. */
export function withClausesDone(draft: Draft, done: readonly number[]): Draft {
  const settled = new Set(done);
  const remaining = (numbers: number[]) => numbers.filter((number) => !settled.has(number));
  return {
    ...draft,
    waiting: { rules: remaining(draft.waiting.rules), cases: remaining(draft.waiting.cases) },
    changed: remaining(draft.changed),
    redrafting: remaining(draft.redrafting),
  };
}

/** Whether every sentence or row is quoted. One that is not may be an exception that was added after the rules. */
function isQuotedThroughout({ kind, text, start }: Clause, entries: readonly ReviewEntry[]): boolean {
  const ranges = entries.flatMap(({ quotes }) => quotes.flatMap(({ range }) => range ?? []));
  const rows = [...text.matchAll(/.*[\p{L}\p{N}].*/gu)].map(({ 0: row, index }) => ({
    start: start + index,
    end: start + index + row.length,
  }));
  const hasHeadings = /^[\s|:-]*--[\s|:-]*$/m.test(text);
  const parts = kind === 'table' ? rows.slice(hasHeadings ? 1 : 0) : sentencesIn(text, start);
  // A list's own number ends in a full stop too.
  const worded = parts.filter((part) => !/^\W*\w{1,4}\.$/.test(text.slice(part.start - start, part.end - start)));
  return worded.every((part) => ranges.some((range) => overlap(range, part)));
}

/** Marks as done each clause that the project's rules quote in full, unless a person asked for a redraft. */
export function withQuotedClausesDone({ draft, sources }: DraftContext): Draft {
  if (draft.waiting.rules.length === 0 || sources.length === 0) return draft;
  const { entries } = listEntries({ draft, sources });
  const failing = entries.filter((entry) => isActive(entry) && entry.problems.some(isError));
  const stillWaiting = new Set([...draft.redrafting, ...failing.flatMap(relevantClauses)]);
  const quoting = new Map<number, ReviewEntry[]>();
  for (const entry of entries.filter(({ place }) => place))
    for (const number of entry.clauses) pushTo(quoting, number, entry);
  const quoted = draft.waiting.rules.filter((number) => {
    const [clause, own] = [draft.policy.clauses[number - 1], quoting.get(number)];
    return clause && own && !stillWaiting.has(number) && isQuotedThroughout(clause, own);
  });
  return quoted.length > 0 ? withClausesDone(draft, quoted) : draft;
}
