import type { Clause } from '../documents/clauses/clause.ts';
import type { Drafting } from './check-draft.ts';
import type { Draft } from './draft.ts';
import { listEntries } from './entries.ts';
import { ProposalStatuses } from './proposal-status.ts';
import { clausesNear, counts, isError, type ReviewEntry } from './review.ts';
import { overlap, sentencesIn } from './rewording.ts';

/** The draft once these clauses need not be put to a model. */
export function withoutWaiting(draft: Draft, done: readonly number[]): Draft {
  const settled = new Set(done);
  const left = (numbers: number[]) => numbers.filter((number) => !settled.has(number));
  return {
    ...draft,
    waiting: { rules: left(draft.waiting.rules), cases: left(draft.waiting.cases) },
    changed: left(draft.changed),
    redrafting: left(draft.redrafting),
  };
}

/** A sentence or a row that no rule quotes may be an exception that was added since the rules were written. */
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

/** A clause does not wait for a model once the project's rules quote all of it, unless a person asked for a redraft. */
export function withoutQuotedClauses({ draft, sources }: Drafting): Draft {
  if (draft.waiting.rules.length === 0 || sources.length === 0) return draft;
  const entries = listEntries(draft, new ProposalStatuses(draft, sources)).map(({ entry }) => entry);
  const failing = entries.filter((entry) => counts(entry) && entry.problems.some(isError));
  const held = new Set([...draft.redrafting, ...failing.flatMap(clausesNear)]);
  const quoting = new Map<number, ReviewEntry[]>();
  for (const entry of entries.filter(({ place }) => place))
    for (const number of entry.clauses) quoting.set(number, [...(quoting.get(number) ?? []), entry]);
  const quoted = draft.waiting.rules.filter((number) => {
    const [clause, own] = [draft.policy.clauses[number - 1], quoting.get(number)];
    return clause && own && !held.has(number) && isQuotedThroughout(clause, own);
  });
  return quoted.length > 0 ? withoutWaiting(draft, quoted) : draft;
}
