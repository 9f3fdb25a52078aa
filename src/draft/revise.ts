import type { Citation } from '../kb/model.ts';
import type { Source } from '../language/diagnostic.ts';
import type { Clause } from '../policy/clause.ts';
import { clausesOf } from '../policy/clauses.ts';
import { QuoteFinder } from '../policy/find-quote.ts';
import { type Draft, inOrder } from './draft.ts';
import { listEntries } from './entries.ts';
import { Standings, statementIn } from './standing.ts';

/** A draft with nothing proposed yet. Clauses that the project's rules already quote are not asked about again. */
export function startDraft({ path, text }: Source, sources: readonly Source[]): Draft {
  const clauses = clausesOf(text);
  const draft: Draft = {
    format: 'hornbook-draft',
    version: 1,
    policy: { file: path, text, clauses },
    proposals: [],
    accounts: [],
    answers: [],
    cases: [],
    waiting: { rules: [], cases: [] },
    usage: { input: 0, cached: 0, output: 0 },
  };
  const entries = listEntries(draft, new Standings(draft, sources)).map(({ entry }) => entry);
  const quoted = new Set(entries.flatMap((entry) => (entry.problems.length === 0 ? entry.clauses : [])));
  const open = clauses.map(({ number }) => number).filter((number) => !quoted.has(number));
  return { ...draft, waiting: { rules: open, cases: open } };
}

// A number that opens a line counts as numbering only with a mark after it or within it, or "30 days" would match "60 days".
const NUMBERING = /^[\s#>*•-]*(?:\(?(?:\d+|[a-z]|[ivx]+)[.)]|\d+(?:\.\d+)+(?=[.*]*\s+[\p{Lu}*]))?[.*]*\s/u;

const wordsOf = (text: string): string => `${text} `.replace(NUMBERING, '').replace(/\s+/g, ' ').trim();

/** A clause means the same while its words, its headings and the words that introduce it do. Renumbering changes nothing. */
function meaningsOf(clauses: readonly Clause[]): string[] {
  // A title over the whole policy may name its year or version.
  const hasTitle = clauses.every(({ headings }) => headings[0] === clauses[0]?.headings[0]);
  const chain = ({ text, parent }: Clause): string[] => {
    const above = parent === undefined ? undefined : clauses[parent - 1];
    return [...(above ? chain(above) : []), text];
  };
  return clauses.map((clause) =>
    [...clause.headings.slice(hasTitle ? 1 : 0), ...chain(clause)].map(wordsOf).join('\n'),
  );
}

/** The draft for a new text of its policy. What was said of unchanged clauses is kept, and only the others wait. */
export function revisePolicy(draft: Draft, text: string): Draft {
  if (text === draft.policy.text) return draft;
  const clauses = clausesOf(text);
  const unmatched = new Map<string, number[]>();
  for (const [at, meaning] of meaningsOf(draft.policy.clauses).entries())
    unmatched.set(meaning, [...(unmatched.get(meaning) ?? []), at + 1]);
  const moved = new Map<number, number>();
  const changed: number[] = [];
  for (const [at, meaning] of meaningsOf(clauses).entries()) {
    const old = unmatched.get(meaning)?.shift();
    if (old === undefined) changed.push(at + 1);
    else moved.set(old, at + 1);
  }
  const renumbered = (numbers: number[]) => numbers.flatMap((number) => moved.get(number) ?? []);
  const carried = <T extends { clause: number }>(items: T[]) =>
    items.flatMap((item) => renumbered([item.clause]).map((clause) => ({ ...item, clause })));
  const [before, after] = [new QuoteFinder(draft.policy.text), new QuoteFinder(text)];
  const isLost = ({ quote }: Citation) => before.findAll(quote).length > 0 && after.findAll(quote).length === 0;
  return {
    ...draft,
    policy: { ...draft.policy, text, clauses },
    proposals: draft.proposals.map((proposal) =>
      statementIn(proposal.text)?.citations.some(isLost) ? { ...proposal, outdated: true } : proposal,
    ),
    accounts: carried(draft.accounts),
    answers: carried(draft.answers),
    // A person's verdict outlives the words; if it no longer holds, it shows as a disagreement.
    cases: draft.cases
      .filter((example) => example.state === 'confirmed' || example.clauses.every((number) => moved.has(number)))
      .map((example) => ({ ...example, clauses: renumbered(example.clauses) })),
    waiting: {
      rules: inOrder([...renumbered(draft.waiting.rules), ...changed]),
      cases: inOrder([...renumbered(draft.waiting.cases), ...changed]),
    },
  };
}

/** Has a clause drafted again, in the light of the expert's answer or instruction. */
export function answerClause(draft: Draft, clause: number, answer: string): Draft {
  const account = draft.accounts.find((each) => each.clause === clause);
  const question = account?.says === 'ambiguous' ? account.note : '';
  return {
    ...draft,
    answers: [...draft.answers, ...(answer.trim() ? [{ clause, question, answer: answer.trim() }] : [])],
    waiting: { rules: inOrder([...draft.waiting.rules, clause]), cases: inOrder([...draft.waiting.cases, clause]) },
  };
}
