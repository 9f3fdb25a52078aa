import { clausesOf } from '../../documents/clauses/clauses.ts';
import type { Source } from '../../language/syntax/diagnostic.ts';
import { sortedUnique } from '../../util/collections.ts';
import { type Basis, type Draft, emptyDraft, type OutdatedStatement } from '../draft.ts';
import { type DraftStatement, parseStatement } from '../draft-statements.ts';
import { ClauseSignatures } from '../review/clause-signatures.ts';
import { OutdatedFinder } from '../review/outdated.ts';
import { nameKeyOf, ProposalStatuses } from '../review/proposal-status.ts';
import { QuotedClauses } from '../review/quoted-clauses.ts';
import { answersForRevision } from './answers.ts';
import { withQuotedClausesDone } from './done-clauses.ts';

/** A draft with nothing proposed yet. Clauses that the project's rules already quote are not asked about again. */
export function startDraft({ path, text }: Source, sources: readonly Source[]): Draft {
  return withQuotedClausesDone({ draft: emptyDraft({ file: path, text, clauses: clausesOf(text) }), sources });
}

/** Records the old wording on each proposal and each project statement whose clauses have changed. */
function withOutdated(old: Draft, revised: Draft, sources: readonly Source[], gone: number[], added: number[]): Draft {
  const statuses = new ProposalStatuses(old, sources);
  const [before, after] = [new OutdatedFinder(old, statuses), new OutdatedFinder(revised, statuses)];
  const due = new Set(revised.waiting.rules);

  function basisOf(statement: DraftStatement): Basis | undefined {
    const { quotes, clauses, related } = before.locate(statement);
    // A quote that was already updated to the new text is traced to the old clause that is most like it.
    const requoted = quotes.flatMap(({ quote, range }) =>
      !range && after.quoted.everyClauseWith(quote).length > 0 ? (before.quoted.nearest(quote, gone) ?? []) : [],
    );
    const wording = sortedUnique([...clauses, ...related, ...requoted]).map((number) => before.signatures.of(number));
    return wording.length > 0 && after.changeSince({ wording }, statement) ? { wording } : undefined;
  }

  /** Also queues a statement's clauses if only a list item or table under them was deleted, since no new clause shows that. */
  function trackChange(statement: DraftStatement, earlier: Basis | undefined, isLive: boolean): Basis | undefined {
    const basis = basisOf(statement);
    const { quotes, clauses, related } = after.locate(statement);
    const isAsked = [...clauses, ...related].some((number) => due.has(number));
    if (isLive && !isAsked && quotes.every(({ range }) => range) && after.against(earlier ?? basis, statement) && basis)
      for (const number of clauses) due.add(number);
    return earlier ?? basis;
  }

  const proposals = statuses.proposals.map(({ proposal: { basis: had, ...proposal }, statement, status }) => {
    const basis = trackChange(statement, before.against(had, statement)?.basis, status === 'open' && !proposal.removes);
    return { ...proposal, ...(basis && { basis }) };
  });
  const records = statuses.statements.flatMap((statement): OutdatedStatement | [] => {
    if (statement.citations.length === 0) return [];
    const basis = trackChange(statement, before.inProject(statement)?.basis, true);
    return basis ? { text: statement.text, basis } : [];
  });
  // Records of statements that are absent from the rules are kept, since undo or the history may restore them.
  const present = new Set(statuses.statements.flatMap((statement) => before.recordsOf(statement)));
  const keyIn = ({ text }: OutdatedStatement) => nameKeyOf(parseStatement(text));
  const renewed = new Set(records.map(keyIn));
  const absent = old.outdated.filter((record) => !present.has(record) && !renewed.has(keyIn(record)));
  // A proposal to remove a statement is dropped if its clause has changed, since the reason may not hold.
  const obsolete = statuses.proposals
    .filter(({ proposal, status }) => proposal.removes && status === 'open')
    .filter(({ statement }) => after.locate(statement).clauses.some((number) => added.includes(number)))
    .map(({ proposal }) => proposal.id);
  const followed = new Map(proposals.map((proposal) => [proposal.id, proposal]));
  return {
    ...revised,
    proposals: old.proposals.flatMap((each) => (obsolete.includes(each.id) ? [] : (followed.get(each.id) ?? each))),
    outdated: [...absent, ...records],
    waiting: { ...revised.waiting, rules: sortedUnique(due) },
  };
}

function withNewText(draft: Draft, text: string, sources: readonly Source[]): Draft {
  const clauses = clausesOf(text);
  const signatures: [ClauseSignatures, ClauseSignatures] = [
    new ClauseSignatures(draft.policy.clauses),
    new ClauseSignatures(clauses),
  ];
  const found = signatures[1].find(signatures[0].all);
  const moved = new Map(found.flatMap((number, at) => (number === undefined ? [] : [[at + 1, number]])));
  const unchanged = new Set(found);
  const changed = clauses.map(({ number }) => number).filter((number) => !unchanged.has(number));
  const renumbered = (numbers: number[]) => numbers.flatMap((number) => moved.get(number) ?? []);
  const revised: Draft = {
    ...draft,
    policy: { ...draft.policy, text, clauses },
    accounts: draft.accounts.flatMap((each) => renumbered([each.clause]).map((clause) => ({ ...each, clause }))),
    // A confirmed case is kept even if its clauses change. If it has become wrong, it shows as a disagreement.
    cases: draft.cases
      .filter((example) => example.state === 'confirmed' || example.clauses.every((number) => moved.has(number)))
      .map((example) => ({ ...example, clauses: renumbered(example.clauses) })),
    waiting: {
      rules: sortedUnique([...renumbered(draft.waiting.rules), ...changed]),
      cases: sortedUnique([...renumbered(draft.waiting.cases), ...changed]),
    },
    changed: sortedUnique([...renumbered(draft.changed), ...changed]),
    redrafting: sortedUnique(renumbered(draft.redrafting)),
  };
  const quoted = new QuotedClauses(revised);
  const answers = answersForRevision(draft.answers, moved, signatures, (words) => quoted.nearest(words, changed));
  const unsent = answers.flatMap(({ clause, unsent }) => (unsent && clause) || []);
  const gone = draft.policy.clauses.map(({ number }) => number).filter((number) => !moved.has(number));
  const redrafting = sortedUnique([...revised.redrafting, ...unsent]);
  return withOutdated(draft, { ...revised, answers, redrafting }, sources, gone, changed);
}

/** Brings a draft up to date with the policy's text. Work on unchanged clauses is kept, and the others are queued. */
export function revisePolicy(draft: Draft, text: string, sources: readonly Source[]): Draft {
  const revised = text === draft.policy.text ? draft : withNewText(draft, text, sources);
  return withQuotedClausesDone({ draft: revised, sources });
}
