import { HornbookError } from '../../kb/errors.ts';
import { nameText } from '../../language/parse/words.ts';
import { isDeclaration, type Statement, statementsOf } from '../../language/statements.ts';
import type { Source } from '../../language/syntax/diagnostic.ts';
import { pushTo } from '../../util/collections.ts';
import { type Splice, spliced } from '../../util/splice.ts';
import { type Draft, type DraftContext, type DraftExample, nextId, type Proposal } from '../draft.ts';
import { type EntryWithStatement, listEntries } from '../review/entries.ts';
import { afterReplacing } from '../review/outdated.ts';
import { fingerprintOf, type ProposalStatuses, parseStatement } from '../review/proposal-status.ts';
import { isActive, type ReviewEntry } from '../review/review.ts';

/** A draft after a decision, with the rules files that it changes. */
export interface DraftUpdate {
  draft: Draft;
  changes: Source[];
}

/** The other open proposals that the chosen ones need to compile: declarations, and the only definitions of a name. */
export function neededBy(
  chosen: readonly ReviewEntry[],
  entries: readonly ReviewEntry[],
  sources: readonly Source[],
): ReviewEntry[] {
  const inProject = new Set([
    ...sources.flatMap(statementsOf).map(({ name }) => name),
    ...entries.flatMap((entry) => (entry.place ? entry.concludes : [])),
  ]);
  const providers = new Map<string, ReviewEntry[]>();
  for (const entry of entries.filter((each) => each.state === 'proposed' && isActive(each))) {
    const names = entry.kind === 'default' ? entry.concludes : [entry.name, ...entry.concludes];
    for (const name of new Set(names)) {
      if (isDeclaration(entry.kind) || !inProject.has(name)) pushTo(providers, name, entry);
    }
  }
  const all = new Set(chosen);
  for (const entry of all) {
    if (entry.removes) continue;
    const { words } = parseStatement(entry.text);
    // A declaration mentions only records, and a rule needs no other rule that concludes the same.
    const wanted = (other: ReviewEntry, name: string) =>
      isDeclaration(entry.kind)
        ? other.kind === 'record'
        : isDeclaration(other.kind) || (name !== entry.name && !entry.concludes.includes(name));
    for (const [at, word] of words.entries()) {
      if (word.kind !== 'name' || words[at - 1]?.text === '.') continue;
      const name = nameText(word.text);
      for (const other of providers.get(name) ?? []) if (wanted(other, name)) all.add(other);
    }
  }
  return [...all].filter((entry) => !chosen.includes(entry));
}

type FileSplice = Splice & { path: string };

function applySplices(sources: readonly Source[], splices: readonly FileSplice[]): Source[] {
  return sources.flatMap(({ path, text }) => {
    const own = splices.filter((splice) => splice.path === path);
    return own.length > 0 ? { path, text: spliced(text, own) } : [];
  });
}

const marginOf = ({ lines }: Statement): string => ' '.repeat(lines[0].indent);

function removalOf({ file, from, to }: Statement): FileSplice {
  const start = file.text.lastIndexOf('\n', from - 1) + 1;
  const gap = /^[^\S\n]*\n?(?:[^\S\n]*\n)*/.exec(file.text.slice(to))?.[0] ?? '';
  return { path: file.path, from: from === 0 ? 0 : start, to: to + gap.length, text: '' };
}

/** The file to add rules to: the one that quotes the policy most, so that the policy's rules stay together. */
function targetFileOf(statuses: ProposalStatuses, sources: readonly Source[]): Source {
  const quotesIn = ({ path }: Source) =>
    statuses.statements.filter((each) => each.file.path === path && statuses.citationsOf(each).length > 0).length;
  const [target] = sources.toSorted((a, b) => quotesIn(b) - quotesIn(a));
  if (!target) throw new HornbookError('the project has no rules file');
  return target;
}

/** Declarations go after the file's last one, and the rest at its end. */
function additionsOf(entries: readonly ReviewEntry[], target: Source, statements: readonly Statement[]): FileSplice[] {
  const { path, text } = target;
  const last = statements.findLast(
    ({ file, kind }) => file.path === path && (isDeclaration(kind) || kind === 'heading'),
  );
  const declarations = entries.filter(({ kind }) => last && isDeclaration(kind));
  const together = declarations.map((entry, at) => {
    const gap = entry.kind === (declarations[at - 1] ?? last)?.kind && entry.kind !== 'record' ? '\n' : '\n\n';
    return `${gap}${entry.text}`.replace(/\n(?=.)/g, `\n${last ? marginOf(last) : ''}`);
  });
  const rest = entries.filter((entry) => !declarations.includes(entry)).map((entry) => entry.text);
  const end = text.trimEnd().length;
  const appended = `${end > 0 ? '\n\n' : ''}${rest.join('\n\n')}\n`;
  return [
    ...(last && together.length > 0 ? [{ path, from: last.to, to: last.to, text: together.join('') }] : []),
    ...(rest.length > 0 ? [{ path, from: end, to: text.length, text: appended }] : []),
  ];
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
  const splices = list.flatMap(({ entry, displaces: old }): FileSplice | [] => {
    if (!old) return [];
    if (entry.removes) return removalOf(old);
    return { path: old.file.path, from: old.from, to: old.to, text: entry.text.replaceAll('\n', `\n${marginOf(old)}`) };
  });
  const added = list
    .filter(({ entry, displaces }) => !entry.place && !entry.removes && !displaces)
    .map(({ entry }) => entry);
  // New text must not be placed after a statement that is being removed, or it would run into the next one.
  const leaving = new Set(list.flatMap(({ entry, displaces }) => (entry.removes && displaces) || []));
  const staying = statuses.statements.filter((statement) => !leaving.has(statement));
  if (added.length > 0) splices.push(...additionsOf(added, targetFileOf(statuses, sources), staying));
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
  const changes = applySplices(sources, [removalOf(statement)]);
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
  const statements = statementsOf({ path: '', text });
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
