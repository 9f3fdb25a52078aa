import { HornbookError } from '../../kb/errors.ts';
import { sortedUnique } from '../../util/collections.ts';
import type { Basis, ClauseAnswer, Draft, DraftContext } from '../draft.ts';
import { declares } from '../draft-statements.ts';
import type { ClauseSignatures } from '../review/clause-signatures.ts';
import { listEntries } from '../review/entries.ts';
import { withClausesDone } from './done-clauses.ts';

function queuedForRedraft(draft: Draft, clause: number): Draft {
  const { waiting, redrafting } = draft;
  return {
    ...draft,
    waiting: { rules: sortedUnique([...waiting.rules, clause]), cases: sortedUnique([...waiting.cases, clause]) },
    redrafting: sortedUnique([...redrafting, clause]),
  };
}

/** Stores the expert's answer or instruction on a clause, and queues the clause to be drafted again. */
export function answerClause(draft: Draft, clause: number, words: string): Draft {
  const account = draft.accounts.find((each) => each.clause === clause);
  const question = account?.says === 'ambiguous' ? account.note : '';
  const answer = words.trim();
  if (answer === '') return queuedForRedraft(draft, clause);
  // Repeating an earlier answer confirms it for the clause's current wording.
  const earlier = draft.answers.find((each) => each.clause === clause && each.answer === answer);
  const others = draft.answers.filter((each) => each !== earlier);
  const given: ClauseAnswer = earlier
    ? { ...earlier, givenFor: undefined }
    : { clause, question, answer, unsent: true };
  return queuedForRedraft({ ...draft, answers: [...others, given] }, clause);
}

/** Deletes an answer or an instruction, marks what was drafted with it as outdated, and queues its clause again. */
export function withdrawAnswer({ draft, sources }: DraftContext, { clause, answer }: ClauseAnswer): Draft {
  const given = draft.answers.find((each) => each.clause === clause && each.answer === answer);
  if (!given) throw new HornbookError('that has already been withdrawn');
  const answers = draft.answers.filter((each) => each !== given);
  if (clause === undefined) return { ...draft, answers };
  const { list, finder } = listEntries({ draft, sources });
  const own = list.filter(({ entry }) => !declares(entry.kind) && entry.clauses.includes(clause));
  if (given.unsent) {
    const isAccounted = draft.accounts.some((each) => each.clause === clause);
    const isStillDue =
      (!isAccounted && (own.length === 0 || draft.changed.includes(clause))) ||
      own.some(({ entry }) => entry.outdated) ||
      answers.some((each) => each.clause === clause && each.unsent);
    return isStillDue ? { ...draft, answers } : withClausesDone({ ...draft, answers }, [clause]);
  }

  const withdrawn = (basis: Basis | undefined): Basis => ({ wording: basis?.wording ?? [], withdrawn: answer });
  const drafted = own.filter(({ entry }) => entry.proposal !== undefined);
  const proposals = draft.proposals.map((proposal) => {
    const entry = drafted.find((each) => each.entry.proposal === proposal.id)?.entry;
    return entry && (given.accepted || !entry.place) ? { ...proposal, basis: withdrawn(proposal.basis) } : proposal;
  });
  // A project rule that an open proposal would replace is still in force, and may also follow the withdrawn answer.
  const records = (given.accepted ? drafted : [])
    .flatMap(({ entry, statement, displaces }) => displaces ?? (entry.place ? statement : []))
    .map((statement) => ({ text: statement.text, basis: withdrawn(finder.inProject(statement)?.basis) }));
  return queuedForRedraft({ ...draft, answers, proposals, outdated: [...records, ...draft.outdated] }, clause);
}

/**
 * Moves the answers to the clauses of a revised policy. If its clause was reworded, an answer keeps the old wording in
 * `givenFor`. If its clause was deleted, it is kept without one, and is attached again if that wording returns.
 */
export function answersForRevision(
  answers: readonly ClauseAnswer[],
  moved: ReadonlyMap<number, number>,
  [before, after]: [ClauseSignatures, ClauseSignatures],
  nearest: (words: string) => number | undefined,
): ClauseAnswer[] {
  return answers.map(({ clause, givenFor, ...given }) => {
    const same = clause === undefined ? undefined : moved.get(clause);
    if (same !== undefined && givenFor === undefined) return { clause: same, ...given };
    const words = givenFor ?? before.of(clause ?? 0);
    const [restored] = after.clausesWith(words);
    if (restored !== undefined) return { clause: restored, ...given };
    const similar = same ?? nearest((clause === undefined ? words : before.of(clause)).split('\n').at(-1) ?? '');
    return { ...(similar !== undefined && { clause: similar }), ...given, givenFor: words };
  });
}
