import type { Drafting } from './check-draft.ts';
import { type Draft, nextId } from './draft.ts';
import { Merger } from './merger.ts';
import { ProposalStatuses } from './proposal-status.ts';
import type { DraftReply } from './read-reply.ts';
import { citing } from './reply-statements.ts';
import type { DraftRequest } from './requests.ts';
import type { Review } from './review.ts';
import { clausesInWords } from './tally.ts';

function withCases({ cases, policy }: Draft, ask: DraftRequest, reply: DraftReply): Draft['cases'] {
  if (reply.cases.length === 0) return cases;
  const isSuperseded = ({ state, name, clauses }: Draft['cases'][number]) =>
    state === 'model-labelled' &&
    (ask.kind === 'repair'
      ? reply.cases.some((each) => each.name === name)
      : clauses.some((n) => ask.clauses.includes(n)));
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

/** The draft with a reply taken in. `review` is that of the draft before. */
export function mergeReply(
  drafting: Drafting,
  review: Review,
  ask: DraftRequest,
  reply: DraftReply,
): { draft: Draft; notes: string[] } {
  const { draft, sources } = drafting;
  const standings = new ProposalStatuses(draft, sources);
  const merger = new Merger(drafting, standings, review, ask);
  const cited = new Set(standings.statements.flatMap(({ citations }) => citations.map(({ file }) => file)));
  for (const [at, text] of reply.statements.entries()) {
    merger.take(citing(text, draft.policy.file, cited), reply.cutOff && at === reply.statements.length - 1);
  }
  for (const name of reply.remove) merger.remove(name);

  const asked = new Set(ask.clauses);
  const accounts = new Map(draft.accounts.map((account) => [account.clause, account]));
  if (ask.kind === 'rules') for (const clause of asked) accounts.delete(clause);
  for (const account of reply.accounts) {
    // An open question is the expert's to close.
    if (!asked.has(account.clause) || accounts.get(account.clause)?.says === 'ambiguous') continue;
    const note = account.note.trim() || (account.says === 'ambiguous' ? 'How should this be read?' : '');
    if (account.says === 'rules' || note !== '') accounts.set(account.clause, { ...account, note });
  }
  const left = (numbers: number[], isDone: boolean) => numbers.filter((number) => !isDone || !asked.has(number));
  const isRules = ask.kind === 'rules';
  const redrafted = isRules ? draft.redrafting.filter((number) => asked.has(number)) : [];
  const isIdle = redrafted.length > 0 && merger.proposals === draft.proposals;
  return {
    draft: {
      ...draft,
      answers: draft.answers.map(({ unsent, ...said }) =>
        unsent && !(isRules && asked.has(said.clause ?? 0)) ? { ...said, unsent } : said,
      ),
      changed: draft.changed.filter((number) => accounts.get(number)?.says !== 'none'),
      redrafting: left(draft.redrafting, isRules),
      proposals: merger.proposals,
      accounts: [...accounts.values()].sort((a, b) => a.clause - b.clause),
      cases: withCases(draft, ask, reply),
      waiting: {
        rules: left(draft.waiting.rules, isRules),
        cases: left(draft.waiting.cases, ask.kind === 'cases' || (isRules && reply.cases.length > 0)),
      },
    },
    notes: [
      ...reply.notes,
      ...merger.notes,
      ...(isIdle ? [`The redraft of ${clausesInWords(redrafted)} changed no rule.`] : []),
    ],
  };
}
