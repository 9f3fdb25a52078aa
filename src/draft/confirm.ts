import { HornbookError } from '../kb/errors.ts';
import type { Drafting } from './check-draft.ts';
import { type ClauseAccount, type Draft, inOrder } from './draft.ts';
import { type Listed, listEntries } from './entries.ts';
import { OutdatedFinder } from './outdated.ts';
import { ProposalStatuses } from './proposal-status.ts';
import { counts, type ReviewEntry } from './review.ts';
import { withoutWaiting } from './waiting.ts';

function checked(draft: Draft, standings: ProposalStatuses, list: readonly Listed[]): Draft {
  const finder = new OutdatedFinder(draft, standings);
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

/** A person has held an outdated statement against the policy as it reads today, and found it right. */
export function confirmEntry({ draft, sources }: Drafting, seen: ReviewEntry): Draft {
  const standings = new ProposalStatuses(draft, sources);
  const now = listEntries(draft, standings).find(({ entry }) => entry.id === seen.id);
  const looks = (entry: ReviewEntry) => JSON.stringify([entry.text, entry.change]);
  if (!now || looks(now.entry) !== looks(seen))
    throw new HornbookError(`“${seen.title}” has just changed; look at it again`);
  return checked(draft, standings, [now]);
}

/** A person has found that the rules, as they are, do all that these clauses ask. No model need be asked about them. */
export function confirmClauses({ draft, sources }: Drafting, clauses: readonly number[]): Draft {
  const unsent = draft.answers.find(({ clause, unsent }) => unsent && clause && clauses.includes(clause));
  if (unsent)
    throw new HornbookError(
      `what you said on clause ${unsent.clause} has not been drafted yet; have it drafted, or withdraw it`,
    );
  const standings = new ProposalStatuses(draft, sources);
  const live = listEntries(draft, standings).filter(({ entry }) => counts(entry));
  // A statement with two changed clauses is confirmed with the second.
  const isUnread = (number: number) => !clauses.includes(number) && draft.changed.includes(number);
  const right = live.filter(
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
  return withoutWaiting({ ...checked(draft, standings, right), accounts }, clauses);
}

/** The clauses that have changed, and those of outdated statements. One that merely was never drafted is not among them. */
export function clausesToConfirm({ draft, sources }: Drafting): number[] {
  const entries = listEntries(draft, new ProposalStatuses(draft, sources)).map(({ entry }) => entry);
  return inOrder([...draft.changed, ...entries.filter(counts).flatMap(({ changedClauses = [] }) => changedClauses)]);
}
