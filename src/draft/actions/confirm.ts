import { HornbookError } from '../../kb/errors.ts';
import { sortedUnique } from '../../util/collections.ts';
import type { ClauseAccount, Draft, DraftContext } from '../draft.ts';
import { type EntryWithStatement, listEntries } from '../review/entries.ts';
import type { OutdatedFinder } from '../review/outdated.ts';
import { isActive, type ReviewEntry } from '../review/review.ts';
import { withClausesDone } from './done-clauses.ts';

function markedAsChecked(draft: Draft, finder: OutdatedFinder, list: readonly EntryWithStatement[]): Draft {
  const records = new Set(list.flatMap(({ statement }) => finder.recordsOf(statement)));
  const ids = new Set(list.map(({ entry }) => entry.proposal));
  return {
    ...draft,
    outdated: draft.outdated.filter((record) => !records.has(record)),
    proposals: draft.proposals.map((proposal) => {
      const { basis: _, ...current } = proposal;
      return ids.has(proposal.id) ? current : proposal;
    }),
  };
}

/** Records that a person compared an outdated statement with the current policy, and found it still right. */
export function confirmEntry({ draft, sources }: DraftContext, seen: ReviewEntry): Draft {
  const { list, finder } = listEntries({ draft, sources });
  const now = list.find(({ entry }) => entry.id === seen.id);
  const comparable = (entry: ReviewEntry) => JSON.stringify([entry.text, entry.change]);
  if (!now || comparable(now.entry) !== comparable(seen))
    throw new HornbookError(`“${seen.title}” has just changed; look at it again`);
  return markedAsChecked(draft, finder, [now]);
}

/** Records that the existing rules cover these clauses, so that no model is asked about them. */
export function confirmClauses({ draft, sources }: DraftContext, clauses: readonly number[]): Draft {
  const unsent = draft.answers.find(({ clause, unsent }) => unsent && clause && clauses.includes(clause));
  if (unsent)
    throw new HornbookError(
      `what you said on clause ${unsent.clause} has not been drafted yet; have it drafted, or withdraw it`,
    );
  const { list, finder } = listEntries({ draft, sources });
  const live = list.filter(({ entry }) => isActive(entry));
  // A statement that depends on several changed clauses stays outdated until all of them are confirmed.
  const isUnread = (number: number) => !clauses.includes(number) && draft.changed.includes(number);
  const confirmed = live.filter(
    ({ entry: { changedClauses = [] } }) =>
      changedClauses.some((number) => clauses.includes(number)) && !changedClauses.some(isUnread),
  );
  const quoted = new Set(live.flatMap(({ entry }) => entry.clauses));
  const accounted = new Set(draft.accounts.flatMap(({ clause, says }) => (says === 'rules' ? [] : clause)));
  const added = clauses
    .filter((clause) => !quoted.has(clause) && !accounted.has(clause))
    .map((clause): ClauseAccount => ({ clause, says: 'none', note: 'You said that it needs no rule of its own.' }));
  const kept = draft.accounts.filter(({ clause }) => !added.some((each) => each.clause === clause));
  const accounts = [...kept, ...added].sort((a, b) => a.clause - b.clause);
  return withClausesDone({ ...markedAsChecked(draft, finder, confirmed), accounts }, clauses);
}

/** The changed clauses, and those of outdated statements. A clause that was never drafted is not included. */
export function clausesToConfirm({ draft, sources }: DraftContext): number[] {
  const { entries } = listEntries({ draft, sources });
  return sortedUnique([
    ...draft.changed,
    ...entries.filter(isActive).flatMap(({ changedClauses = [] }) => changedClauses),
  ]);
}
