import type { Source } from '../language/diagnostic.ts';
import type { Clause } from '../policy/clause.ts';
import { clausesOf } from '../policy/clauses.ts';
import { type Draft, inOrder, type Proposal } from './draft.ts';
import { listEntries } from './entries.ts';
import { QuotedClauses } from './quotes.ts';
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

const OPENING = /^[\s#>*•-]*(?:\(?(?:\d+|[a-z]|[ivx]+)[.)]|(\d+(?:\.\d+)*\.)(\d+))?[.*]*\s/u;

/** Takes numbering off a text. `2.50` may as well be a price, so it must have its like: a `2.49` before it, or end in `.1`. */
function unnumbering(clauses: readonly Clause[]): (text: string) => string {
  const texts = clauses.flatMap(({ headings, text }) => [...headings, text]);
  const labels = new Set(texts.map((text) => OPENING.exec(text)?.slice(1).join('')));
  return (text) =>
    `${text} `
      .replace(OPENING, (whole, start, last) =>
        !start || last === '1' || labels.has(`${start}${last - 1}`) ? '' : whole,
      )
      .replace(/\s+/g, ' ')
      .trim();
}

/** A clause means the same while its words, its headings and the words that introduce it do. Renumbering changes nothing. */
function meaningsOf(clauses: readonly Clause[]): string[] {
  // A title over the whole policy may name its year or version.
  const hasTitle = clauses.every(({ headings }) => headings[0] === clauses[0]?.headings[0]);
  const wordsOf = unnumbering(clauses);
  const chain = ({ text, parent }: Clause): string[] => {
    const above = parent === undefined ? undefined : clauses[parent - 1];
    return [...(above ? chain(above) : []), text];
  };
  return clauses.map((clause) =>
    [...clause.headings.slice(hasTitle ? 1 : 0), ...chain(clause)].map(wordsOf).join('\n'),
  );
}

const carried = <T extends { clause: number }>(items: T[], to: ReadonlyMap<number, number>): T[] =>
  items.flatMap((item) => (to.has(item.clause) ? { ...item, clause: to.get(item.clause) ?? 0 } : []));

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
  const revised = { ...draft, policy: { ...draft.policy, text, clauses }, accounts: carried(draft.accounts, moved) };
  const [before, after] = [new QuotedClauses(draft), new QuotedClauses(revised)];

  /** Words that merely occur in another clause too do not keep a rule alive. */
  function followed({ outdated, ...proposal }: Proposal): Proposal {
    const { name = '', citations = [] } = statementIn(proposal.text) ?? {};
    const ties = citations.map(({ quote }) => {
      const [was, now] = [before.locate(name, [quote]).clauses, after.everyClauseWith(quote)];
      const isRewritten = now.some((number) => changed.includes(number));
      return { isRewritten, isLost: was.length > 0 && !isRewritten && !renumbered(was).some((n) => now.includes(n)) };
    });
    const isOutdated = ties.some(({ isLost }) => isLost) || (outdated && !ties.some(({ isRewritten }) => isRewritten));
    return isOutdated ? { ...proposal, outdated: true } : proposal;
  }

  // An answer follows its clause through a change of wording.
  const answered = new Map(moved);
  for (const { clause } of draft.answers) {
    const like = !moved.has(clause) && after.nearest(draft.policy.clauses[clause - 1]?.text ?? '', changed);
    if (like) answered.set(clause, like);
  }
  return {
    ...revised,
    proposals: draft.proposals.map(followed),
    answers: carried(draft.answers, answered),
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
