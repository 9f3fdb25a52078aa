import { HornbookError } from '../kb/errors.ts';
import { isDeclaration } from '../language/statements.ts';
import type { Drafting } from './check-draft.ts';
import { type Basis, type ClauseAnswer, type Draft, inOrder } from './draft.ts';
import { listEntries } from './entries.ts';
import type { Meanings } from './meanings.ts';
import { OutdatedFinder } from './outdated.ts';
import { ProposalStatuses } from './proposal-status.ts';
import { withoutWaiting } from './waiting.ts';

function redrafted(draft: Draft, clause: number): Draft {
  const { waiting, redrafting } = draft;
  return {
    ...draft,
    waiting: { rules: inOrder([...waiting.rules, clause]), cases: inOrder([...waiting.cases, clause]) },
    redrafting: inOrder([...redrafting, clause]),
  };
}

/** Has a clause drafted again, in the light of the expert's answer or instruction. */
export function answerClause(draft: Draft, clause: number, words: string): Draft {
  const account = draft.accounts.find((each) => each.clause === clause);
  const question = account?.says === 'ambiguous' ? account.note : '';
  const answer = words.trim();
  if (answer === '') return redrafted(draft, clause);
  // Saying it again says that it holds for the clause as it reads today.
  const earlier = draft.answers.find((each) => each.clause === clause && each.answer === answer);
  const others = draft.answers.filter((each) => each !== earlier);
  const said: ClauseAnswer = earlier ? { ...earlier, givenFor: undefined } : { clause, question, answer, unsent: true };
  return redrafted({ ...draft, answers: [...others, said] }, clause);
}

/** Takes back an answer or an instruction. What was drafted under it is outdated, and its clause is drafted again. */
export function withdrawAnswer({ draft, sources }: Drafting, { clause, answer }: ClauseAnswer): Draft {
  const said = draft.answers.find((each) => each.clause === clause && each.answer === answer);
  if (!said) throw new HornbookError('that has already been withdrawn');
  const answers = draft.answers.filter((each) => each !== said);
  if (clause === undefined) return { ...draft, answers };
  const standings = new ProposalStatuses(draft, sources);
  const own = listEntries(draft, standings).filter(
    ({ entry }) => !isDeclaration(entry.kind) && entry.clauses.includes(clause),
  );
  if (said.unsent) {
    const wasDrafted = own.length > 0 || draft.accounts.some((each) => each.clause === clause);
    const isStillDue =
      !wasDrafted ||
      (draft.changed.includes(clause) && !draft.accounts.some((each) => each.clause === clause)) ||
      own.some(({ entry }) => entry.outdated) ||
      answers.some((each) => each.clause === clause && each.unsent);
    return isStillDue ? { ...draft, answers } : withoutWaiting({ ...draft, answers }, [clause]);
  }
  const finder = new OutdatedFinder(draft, standings);
  const withdrawn = (basis: Basis | undefined): Basis => ({ wording: basis?.wording ?? [], withdrawn: answer });
  const drafted = own.filter(({ entry }) => entry.proposal !== undefined);
  const proposals = draft.proposals.map((proposal) => {
    const entry = drafted.find((each) => each.entry.proposal === proposal.id)?.entry;
    return entry && (said.accepted || !entry.place) ? { ...proposal, basis: withdrawn(proposal.basis) } : proposal;
  });
  // A rule that an open proposal would replace goes on deciding meanwhile, and may follow the same words.
  const records = (said.accepted ? drafted : [])
    .flatMap(({ entry, statement, displaces }) => displaces ?? (entry.place ? statement : []))
    .map((statement) => ({ text: statement.text, basis: withdrawn(finder.inProject(statement)?.basis) }));
  return redrafted({ ...draft, answers, proposals, outdated: [...records, ...draft.outdated] }, clause);
}

/**
 * The answers for a new text of the policy. One follows its clause through a change of wording, and remembers the words
 * that it was given for. If its clause is gone it is kept without one, and returns to it should the words come back.
 */
export function carriedAnswers(
  answers: readonly ClauseAnswer[],
  moved: ReadonlyMap<number, number>,
  [before, after]: [Meanings, Meanings],
  nearest: (words: string) => number | undefined,
): ClauseAnswer[] {
  return answers.map(({ clause, givenFor, ...said }) => {
    const same = clause === undefined ? undefined : moved.get(clause);
    if (same !== undefined && givenFor === undefined) return { clause: same, ...said };
    const words = givenFor ?? before.of(clause ?? 0);
    const [back] = after.clausesWith(words);
    if (back !== undefined) return { clause: back, ...said };
    const like = same ?? nearest((clause === undefined ? words : before.of(clause)).split('\n').at(-1) ?? '');
    return { ...(like !== undefined && { clause: like }), ...said, givenFor: words };
  });
}
