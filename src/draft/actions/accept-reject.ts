import { HornbookError } from '../../kb/errors.ts';
import { nameText, wordsOf } from '../../language/parse/words.ts';
import { isDeclaration } from '../../language/statements.ts';
import type { Source } from '../../language/syntax/diagnostic.ts';
import { pushTo } from '../../util/collections.ts';
import { type Draft, type DraftContext, type DraftExample, nextId, type Proposal } from '../draft.ts';
import { type DraftStatement, declares, draftStatementsOf, parseStatement } from '../draft-statements.ts';
import { type EntryWithStatement, listEntries } from '../review/entries.ts';
import { afterReplacing } from '../review/outdated.ts';
import { fingerprintOf } from '../review/proposal-status.ts';
import { isActive, type ReviewEntry } from '../review/review.ts';
import { additionsOf, applySplices, type FileSplice, removalsOf, replacementOf } from './placement.ts';

/** A draft after a decision, with the rules files that it changes. */
export interface DraftUpdate {
  draft: Draft;
  changes: Source[];
}

/** Stands for the `as of` that a dated statement needs. */
const DATED = 'as of';

/** A field is mentioned by its own name alone, since any name may stand for its item: `.paid` for `lines[].paid`. */
const asMentioned = (name: string): string => name.replace(/^.*(?=\.)/, '');

function mentionsIn(text: string): string[] {
  return wordsOf(text).flatMap((word, at, words) => {
    const previous = words[at - 1]?.text;
    if (/^\d{4}-/.test(word.text) && (previous === 'from' || previous === 'to')) return DATED;
    return word.kind === 'name' ? (previous === '.' ? '.' : '') + nameText(word.text) : [];
  });
}

/** The other open proposals that the chosen ones need to compile: declarations, and the only definitions of a name. */
export function neededBy(
  chosen: readonly ReviewEntry[],
  entries: readonly ReviewEntry[],
  sources: readonly Source[],
): ReviewEntry[] {
  const inProject = new Set(
    [
      ...sources.flatMap(draftStatementsOf).map(({ name }) => name),
      ...entries.flatMap((entry) => (entry.place ? entry.concludes : [])),
    ].map(asMentioned),
  );
  const providers = new Map<string, ReviewEntry[]>();
  for (const entry of entries.filter((each) => each.state === 'proposed' && isActive(each))) {
    const names = entry.kind === 'default' ? entry.concludes : [entry.name, ...entry.concludes];
    for (const name of new Set(entry.kind === 'heading' ? [DATED] : names.map(asMentioned))) {
      if (declares(entry.kind) || !inProject.has(name)) pushTo(providers, name, entry);
    }
  }
  const all = new Set(chosen);
  for (const entry of all) {
    if (entry.removes) continue;
    const own = [entry.name, ...entry.concludes].map(asMentioned);
    const isPlainDeclaration = isDeclaration(entry.kind) && parseStatement(entry.text).around.length === 0;
    // A declaration mentions only types, and a rule needs no other rule that concludes the same.
    const wanted = (other: ReviewEntry, name: string) =>
      isPlainDeclaration
        ? other.kind === 'record' || other.kind === 'type'
        : declares(other.kind) || !own.includes(name);
    for (const name of mentionsIn(entry.text))
      for (const other of providers.get(name) ?? []) if (wanted(other, name)) all.add(other);
  }
  return [...all].filter((entry) => !chosen.includes(entry));
}

const withProposal = (draft: Draft, id: number | undefined, change: (old: Proposal) => Proposal): Draft => ({
  ...draft,
  proposals: draft.proposals.map((proposal) => (proposal.id === id ? change(proposal) : proposal)),
});

/** Refuses a decision on an entry that has changed since the person saw it. */
function requireUnchanged(seen: ReviewEntry, now: EntryWithStatement | undefined): EntryWithStatement {
  if (now?.entry.text === seen.text && now.entry.replaces === seen.replaces && now.entry.outdated === seen.outdated)
    return now;
  throw new HornbookError(`“${seen.title}” has just changed; look at it again`);
}

/** Puts proposals into the project, in the order given. Everything else in its files stays as it is. */
export function accept(
  { draft, sources }: DraftContext,
  chosen: readonly ReviewEntry[],
  state: 'accepted' | 'unreviewed' = 'accepted',
): DraftUpdate {
  const { list: all, statuses, finder } = listEntries({ draft, sources });
  const byId = new Map(all.map((each) => [each.entry.id, each]));
  const list = chosen.map((entry) => requireUnchanged(entry, byId.get(entry.id)));
  const splices: FileSplice[] = [];
  const [added, leaving]: [DraftStatement[], DraftStatement[]] = [[], []];
  for (const { entry, statement, displaces } of list) {
    const replacement = displaces && !entry.removes && replacementOf(displaces, statement);
    if (replacement) splices.push(replacement);
    else if (displaces) leaving.push(displaces);
    if (!replacement && !entry.place && !entry.removes) added.push(statement);
  }
  splices.push(...removalsOf(leaving), ...additionsOf(added, leaving, statuses, sources));
  const acceptedBy = new Map(list.map((each) => [each.entry.proposal, each]));
  const step = draft.proposals.reduce((last, { put }) => Math.max(last, put?.step ?? 0), 0) + 1;
  const before = fingerprintOf(sources);
  const proposals = draft.proposals.map((proposal) => {
    const each = acceptedBy.get(proposal.id);
    if (!each) return proposal;
    const put = { step, before, ...(each.displaces && { replaced: each.displaces.text }) };
    return { ...proposal, state, ...(!each.entry.place && { put }) };
  });
  let { outdated } = draft;
  for (const { entry, statement, displaces } of list)
    if (!entry.place && !entry.removes) outdated = afterReplacing(outdated, finder, statement, displaces);
  const drafted = new Set(list.flatMap(({ entry }) => entry.clauses));
  const answers = draft.answers.map((said) =>
    !said.unsent && drafted.has(said.clause ?? 0) ? { ...said, accepted: true as const } : said,
  );
  return { draft: { ...draft, proposals, outdated, answers }, changes: applySplices(sources, splices) };
}

/** Rejects an entry. If it is in the project it is removed, and kept in the draft so that it can be reconsidered. */
export function reject({ draft, sources }: DraftContext, entry: ReviewEntry): DraftUpdate {
  if (!entry.place)
    return { draft: withProposal(draft, entry.proposal, (old) => ({ ...old, state: 'rejected' })), changes: [] };
  const { list, finder } = listEntries({ draft, sources });
  const now = list.find((each) => each.entry.id === entry.id);
  const { statement } = requireUnchanged(entry, now);
  const old = draft.proposals.find(({ id }) => id === entry.proposal);
  // A proposal with `put` keeps its state. It counts as rejected while it is absent from the rules, so undo restores it.
  const kept: Proposal = {
    ...(old?.put ? old : { id: old?.id ?? nextId(draft.proposals), state: 'rejected' }),
    text: statement.text,
    basis: finder.inProject(statement)?.basis,
  };
  const changes = applySplices(sources, removalsOf([statement]));
  const after = fingerprintOf(sources.map((source) => changes.find(({ path }) => path === source.path) ?? source));
  // The removal may restore the rules to their text before an acceptance. That must not be mistaken for an undo.
  const proposals = [...draft.proposals.filter(({ id }) => id !== kept.id), kept].map((proposal) =>
    proposal.put?.before === after ? { ...proposal, put: { ...proposal.put, before: '' } } : proposal,
  );
  return { draft: { ...draft, proposals }, changes };
}

export const reconsider = (draft: Draft, { proposal }: ReviewEntry): Draft =>
  withProposal(draft, proposal, ({ put: _, again: __, ...old }) => ({ ...old, state: 'proposed' }));

/** Replaces a proposal's text. If the text holds several statements, each becomes a proposal. */
export function edit(draft: Draft, { proposal }: ReviewEntry, text: string): Draft {
  const statements = draftStatementsOf({ path: '', text });
  // A proposal holds exactly one statement, so comments outside the statements move to the end of the first line.
  const comments = [...(statements[0]?.file.text ?? '').matchAll(/^[^\S\n]*(#.*)/gm)]
    .filter(({ index }) => !statements.some(({ from, to }) => from < index && index < to))
    .map(([, comment]) => ` ${comment}`);
  const [first, ...more] = statements.map(
    (statement, at): Omit<Proposal, 'id'> => ({
      text: at === 0 ? statement.text.replace(/$/m, () => comments.join('')) : statement.text,
      state: 'proposed',
      edited: true,
    }),
  );
  if (!first) throw new HornbookError('there is no statement here; to do without it, reject it');
  const { proposals } = withProposal(draft, proposal, ({ id }) => ({ id, ...first }));
  return { ...draft, proposals: [...proposals, ...more.map((each, at) => ({ id: nextId(proposals) + at, ...each }))] };
}

export const decideCase = (draft: Draft, id: number, state: DraftExample['state']): Draft => ({
  ...draft,
  cases: draft.cases.map((example) => (example.id === id ? { ...example, state } : example)),
});
