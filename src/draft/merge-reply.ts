import { ticked } from '../kb/text.ts';
import { isDeclaration, type Statement } from '../language/statements.ts';
import type { Ask } from './asks.ts';
import type { Drafting } from './check-draft.ts';
import { type Draft, nextId, type Proposal } from './draft.ts';
import type { Reply } from './read-reply.ts';
import { citing } from './reply-statements.ts';
import { clausesNear, counts, type Entry, type Review } from './review.ts';
import { formOf, keyOf, Standings, statementIn } from './standing.ts';

/** A declaration without its label, question and description. */
const shapeOf = ({ words }: Statement): string =>
  words
    .filter((word, at) => {
      const isNote = (index: number) =>
        /^(label|ask|about)$/.test(words[index]?.text ?? '') && words[index + 1]?.kind === 'text';
      return !isNote(at) && !(word.kind === 'text' && isNote(at - 1));
    })
    .map(({ text }) => text)
    .join(' ');

/** The proposals of a draft, as a reply changes them. */
class Merger {
  readonly notes: string[] = [];
  proposals: Proposal[];
  readonly #ask: Ask;
  readonly #standings: Standings;
  /** Those that the reply has not yet dealt with, the failing first. */
  #entries: { entry: Entry; statement: Statement }[];
  readonly #sent = new Set<string>();
  #bringsNew = false;
  #id: number;

  constructor({ draft }: Drafting, standings: Standings, review: Review, ask: Ask) {
    this.proposals = draft.proposals;
    this.#id = nextId(draft.proposals);
    this.#ask = ask;
    this.#standings = standings;
    this.#entries = review.entries
      .toSorted((a, b) => Number(b.failing) - Number(a.failing))
      .map((entry) => ({ entry, statement: statementIn(entry.text) }));
  }

  take(statement: Statement, cutOff: boolean): void {
    const [key, form] = [keyOf(statement), formOf(statement)];
    if (statement.kind === 'heading' || this.#sent.has(form)) return;
    this.#sent.add(form);
    const namesakes = this.#entries.filter((each) => keyOf(each.statement) === key);
    const known = namesakes.length > 0 ? namesakes.map((each) => each.statement) : this.#standings.named(statement);
    const alike = isDeclaration(statement.kind) && !namesakes[0]?.entry.failing ? shapeOf : formOf;
    const same = known.find((other) => alike(other) === alike(statement));
    const wasCut = namesakes[0]?.entry.problems.some(({ code }) => code === 'cut-off');
    if (same && !wasCut) {
      this.#entries = this.#entries.filter((each) => each.statement !== same);
      return;
    }
    const old = namesakes.find(({ entry }) => this.#continues(statement, entry))?.entry;
    if (old && this.#isTheirs(old)) return;
    if (old) this.#forget(old);
    else this.#bringsNew = true;
    this.#add({ text: statement.text, ...(cutOff && { cutOff }) }, old);
  }

  remove(written: string): void {
    const words = written.replace(/[`"*]|^\s*-/g, '').trim();
    const named = this.#entries.filter(({ entry }) => counts(entry) && entry.name !== '');
    const found =
      named.find(({ entry }) => words === `${entry.kind} ${entry.name}`) ??
      named.find(({ entry }) => words === entry.name && !isDeclaration(entry.kind)) ??
      named.find(({ entry }) => words === entry.name);
    if (!found || this.#isTheirs(found.entry)) return;
    const { entry } = found;
    const isOutdated = entry.outdated || entry.state === 'accepted' || this.#ask.kind === 'rules';
    const isSpare = entry.problems.some(({ code }) => code === 'duplicate-name');
    // Taking out what fails, with nothing in its place, would pass for a repair.
    if (entry.failing && !this.#bringsNew && !isOutdated && !isSpare) return;
    this.#forget(entry);
    const inProject = entry.state === 'proposed' ? entry.replaces : entry.text;
    if (inProject !== undefined && (entry.state !== 'proposed' || !isDeclaration(entry.kind))) {
      this.#add({ text: inProject, removes: true });
    } else this.notes.push(`The model took back its ${ticked(entry.name)}.`);
  }

  /** Whether a statement is a new version of its namesake, rather than something else that happens to share the name. */
  #continues(statement: Statement, old: Entry): boolean {
    if (this.#ask.kind === 'repair' || isDeclaration(old.kind) || old.clauses.length === 0) return true;
    return (
      clausesNear(old).some((number) => this.#ask.clauses.includes(number)) ||
      old.quotes.some(({ quote }) => statement.citations.some((citation) => citation.quote === quote))
    );
  }

  #isTheirs({ edited, state, name }: Entry): boolean {
    if (!edited || state !== 'proposed') return false;
    this.notes.push(`The model would have changed ${ticked(name)}. Your own version was kept.`);
    return true;
  }

  #forget(entry: Entry): void {
    this.#entries = this.#entries.filter((each) => each.entry !== entry);
    this.proposals = this.proposals.filter(({ id }) => id !== entry.proposal);
  }

  #add(content: Omit<Proposal, 'id' | 'state'>, old?: Entry): void {
    this.proposals = [...this.proposals, { id: old?.proposal ?? this.#id++, state: 'proposed', ...content }];
  }
}

function withCases({ cases, policy }: Draft, ask: Ask, reply: Reply): Draft['cases'] {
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
  ask: Ask,
  reply: Reply,
): { draft: Draft; notes: string[] } {
  const { draft, sources } = drafting;
  const standings = new Standings(draft, sources);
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
    if (account.says === 'rules' || account.note.trim() !== '') accounts.set(account.clause, account);
  }
  const left = (numbers: number[], isDone: boolean) => numbers.filter((number) => !isDone || !asked.has(number));
  return {
    draft: {
      ...draft,
      proposals: merger.proposals,
      accounts: [...accounts.values()].sort((a, b) => a.clause - b.clause),
      cases: withCases(draft, ask, reply),
      waiting: {
        rules: left(draft.waiting.rules, ask.kind === 'rules'),
        cases: left(draft.waiting.cases, ask.kind === 'cases' || (ask.kind === 'rules' && reply.cases.length > 0)),
      },
    },
    notes: [...reply.notes, ...merger.notes],
  };
}
