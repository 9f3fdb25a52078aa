import { clausesOf } from '../documents/clauses/clauses.ts';
import type { Statement } from '../language/statements.ts';
import type { Source } from '../language/syntax/diagnostic.ts';
import { carriedAnswers } from './answers.ts';
import { type Basis, type Draft, inOrder, type OutdatedStatement } from './draft.ts';
import { Meanings } from './meanings.ts';
import { OutdatedFinder } from './outdated.ts';
import { keyOf, ProposalStatuses, statementIn } from './proposal-status.ts';
import { QuotedClauses } from './quotes.ts';
import { withoutQuotedClauses } from './waiting.ts';

/** A draft with nothing proposed yet. Clauses that the project's rules already quote are not asked about again. */
export function startDraft({ path, text }: Source, sources: readonly Source[]): Draft {
  const clauses = clausesOf(text);
  const all = clauses.map(({ number }) => number);
  const draft: Draft = {
    format: 'hornbook-draft',
    version: 2,
    policy: { file: path, text, clauses },
    proposals: [],
    outdated: [],
    accounts: [],
    answers: [],
    cases: [],
    waiting: { rules: all, cases: all },
    changed: [],
    redrafting: [],
    usage: { input: 0, cached: 0, output: 0 },
  };
  return withoutQuotedClauses({ draft, sources });
}

/** Notes, of each proposal and each statement of the project whose clauses have changed, what they said before. */
function withOutdated(
  old: Draft,
  revised: Draft,
  sources: readonly Source[],
  gone: readonly number[],
  added: readonly number[],
): Draft {
  const standings = new ProposalStatuses(old, sources);
  const [before, after] = [new OutdatedFinder(old, standings), new OutdatedFinder(revised, standings)];
  const due = new Set(revised.waiting.rules);

  function basisOf(statement: Statement): Basis | undefined {
    const { quotes, clauses, related } = before.locate(statement);
    // A quote that has already been brought up to date came from the old clause that is most like it.
    const mended = quotes.flatMap(({ quote, range }) =>
      !range && after.quoted.everyClauseWith(quote).length > 0 ? (before.quoted.nearest(quote, gone) ?? []) : [],
    );
    const wording = inOrder([...clauses, ...related, ...mended]).map((number) => before.meanings.of(number));
    return wording.length > 0 && after.changeSince({ wording }, statement) ? { wording } : undefined;
  }

  /** A statement that has lost a list item or a table is in no clause that changed, and must be drafted again too. */
  function follow(statement: Statement, earlier: Basis | undefined, isLive: boolean): Basis | undefined {
    const basis = basisOf(statement);
    const { quotes, clauses, related } = after.locate(statement);
    const isAsked = [...clauses, ...related].some((number) => due.has(number));
    if (isLive && !isAsked && quotes.every(({ range }) => range) && after.against(earlier ?? basis, statement) && basis)
      for (const number of clauses) due.add(number);
    return earlier ?? basis;
  }

  const proposals = standings.proposals.map(({ proposal: { basis: had, ...proposal }, statement, is }) => {
    const basis = follow(statement, before.against(had, statement)?.basis, is === 'open' && !proposal.removes);
    return { ...proposal, ...(basis && { basis }) };
  });
  const records = standings.statements.flatMap((statement): OutdatedStatement | [] => {
    if (statement.citations.length === 0) return [];
    const basis = follow(statement, before.inProject(statement)?.basis, true);
    return basis ? { text: statement.text, basis } : [];
  });
  // What is not in the rules at present may come back, by undo or from the history.
  const present = new Set(standings.statements.flatMap((statement) => before.recordsOf(statement)));
  const keyIn = ({ text }: OutdatedStatement) => keyOf(statementIn(text));
  const renewed = new Set(records.map(keyIn));
  const absent = old.outdated.filter((record) => !present.has(record) && !renewed.has(keyIn(record)));
  // The reason for taking a statement out may have gone with the old words.
  const moot = standings.proposals
    .filter(({ proposal, is }) => proposal.removes && is === 'open')
    .filter(({ statement }) => after.locate(statement).clauses.some((number) => added.includes(number)))
    .map(({ proposal }) => proposal.id);
  const followed = new Map(proposals.map((proposal) => [proposal.id, proposal]));
  return {
    ...revised,
    proposals: old.proposals.flatMap((each) => (moot.includes(each.id) ? [] : (followed.get(each.id) ?? each))),
    outdated: [...absent, ...records],
    waiting: { ...revised.waiting, rules: inOrder(due) },
  };
}

function withNewText(draft: Draft, text: string, sources: readonly Source[]): Draft {
  const clauses = clausesOf(text);
  const meanings: [Meanings, Meanings] = [new Meanings(draft.policy.clauses), new Meanings(clauses)];
  const found = meanings[1].find(meanings[0].all);
  const moved = new Map(found.flatMap((number, at) => (number === undefined ? [] : [[at + 1, number]])));
  const unchanged = new Set(found);
  const changed = clauses.map(({ number }) => number).filter((number) => !unchanged.has(number));
  const renumbered = (numbers: number[]) => numbers.flatMap((number) => moved.get(number) ?? []);
  const revised: Draft = {
    ...draft,
    policy: { ...draft.policy, text, clauses },
    accounts: draft.accounts.flatMap((each) => renumbered([each.clause]).map((clause) => ({ ...each, clause }))),
    // A person's verdict outlives the words; if it no longer holds, it shows as a disagreement.
    cases: draft.cases
      .filter((example) => example.state === 'confirmed' || example.clauses.every((number) => moved.has(number)))
      .map((example) => ({ ...example, clauses: renumbered(example.clauses) })),
    waiting: {
      rules: inOrder([...renumbered(draft.waiting.rules), ...changed]),
      cases: inOrder([...renumbered(draft.waiting.cases), ...changed]),
    },
    changed: inOrder([...renumbered(draft.changed), ...changed]),
    redrafting: inOrder(renumbered(draft.redrafting)),
  };
  const quoted = new QuotedClauses(revised);
  const answers = carriedAnswers(draft.answers, moved, meanings, (words) => quoted.nearest(words, changed));
  const unsent = answers.flatMap(({ clause, unsent }) => (unsent && clause) || []);
  const gone = draft.policy.clauses.map(({ number }) => number).filter((number) => !moved.has(number));
  const redrafting = inOrder([...revised.redrafting, ...unsent]);
  return withOutdated(draft, { ...revised, answers, redrafting }, sources, gone, changed);
}

/** The draft for the policy and the rules as they are. What was said of unchanged clauses is kept, and only the others wait. */
export function revisePolicy(draft: Draft, text: string, sources: readonly Source[]): Draft {
  const revised = text === draft.policy.text ? draft : withNewText(draft, text, sources);
  return withoutQuotedClauses({ draft: revised, sources });
}
