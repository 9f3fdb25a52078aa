import { type Draft, type DraftContext, nextId } from '../draft.ts';
import type { DraftRequest } from '../prompts/requests.ts';
import { ProposalStatuses } from '../review/proposal-status.ts';
import type { Review } from '../review/review.ts';
import { clausesInWords } from '../review/summary.ts';
import { ProposalMerger } from './proposal-merger.ts';
import type { DraftReply } from './read-reply.ts';
import { withPolicyCited } from './reply-statements.ts';

function withCases({ cases, policy }: Draft, request: DraftRequest, reply: DraftReply): Draft['cases'] {
  if (reply.cases.length === 0) return cases;
  const isSuperseded = ({ state, name, clauses }: Draft['cases'][number]) =>
    state === 'model-labelled' &&
    (request.kind === 'repair'
      ? reply.cases.some((each) => each.name === name)
      : clauses.some((n) => request.clauses.includes(n)));
  const kept = cases.filter((example) => !isSuperseded(example));
  const names = new Set(kept.map(({ name }) => name));
  const added = reply.cases.map((example, at) => {
    let name = example.name.trim() || 'Case';
    for (let number = 2; names.has(name); number++) name = `${example.name} (${number})`;
    names.add(name);
    const clauses = example.clauses.filter((number) => number <= policy.clauses.length);
    return { ...example, id: nextId(cases) + at, name, clauses, state: 'model-labelled' as const };
  });
  return [...kept, ...added];
}

/** The draft with a reply merged in, and notes for the person. `review` is the review of the draft before. */
export function mergeReply(context: DraftContext, review: Review, request: DraftRequest, reply: DraftReply) {
  const { draft, sources } = context;
  const statuses = new ProposalStatuses(draft, sources);
  const merger = new ProposalMerger(context, statuses, review, request);
  const cited = new Set(statuses.statements.flatMap(({ citations }) => citations.map(({ file }) => file)));
  for (const [at, text] of reply.statements.entries()) {
    merger.add(withPolicyCited(text, draft.policy.file, cited), reply.cutOff && at === reply.statements.length - 1);
  }
  for (const name of reply.remove) merger.remove(name);

  const asked = new Set(request.clauses);
  const accounts = new Map(draft.accounts.map((account) => [account.clause, account]));
  if (request.kind === 'rules') for (const clause of asked) accounts.delete(clause);
  for (const account of reply.accounts) {
    // Only the expert can close an open question.
    if (!asked.has(account.clause) || accounts.get(account.clause)?.says === 'ambiguous') continue;
    const note = account.note.trim() || (account.says === 'ambiguous' ? 'How should this be read?' : '');
    if (account.says === 'rules' || note !== '') accounts.set(account.clause, { ...account, note });
  }
  const remaining = (numbers: number[], isDone: boolean) => numbers.filter((number) => !isDone || !asked.has(number));
  const isRules = request.kind === 'rules';
  const redrafted = isRules ? draft.redrafting.filter((number) => asked.has(number)) : [];
  const changedNothing = redrafted.length > 0 && merger.proposals === draft.proposals;
  const merged: Draft = {
    ...draft,
    answers: draft.answers.map(({ unsent, ...said }) =>
      unsent && !(isRules && asked.has(said.clause ?? 0)) ? { ...said, unsent } : said,
    ),
    changed: draft.changed.filter((number) => accounts.get(number)?.says !== 'none'),
    redrafting: remaining(draft.redrafting, isRules),
    proposals: merger.proposals,
    accounts: [...accounts.values()].sort((a, b) => a.clause - b.clause),
    cases: withCases(draft, request, reply),
    waiting: {
      rules: remaining(draft.waiting.rules, isRules),
      cases: remaining(draft.waiting.cases, request.kind === 'cases' || (isRules && reply.cases.length > 0)),
    },
  };
  const notes = [...reply.notes, ...merger.notes];
  if (changedNothing) notes.push(`The redraft of ${clausesInWords(redrafted)} changed no rule.`);
  return { draft: merged, notes };
}
