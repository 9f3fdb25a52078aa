import { fold } from '../kb/text.ts';
import { nameText } from '../language/parse/words.ts';
import { isDeclaration, type Statement } from '../language/statements.ts';
import { ticked } from '../util/wording.ts';
import type { Drafting } from './check-draft.ts';
import { nextId, type Proposal } from './draft.ts';
import { titleOf } from './entries.ts';
import { formOf, keyOf, type ProposalStatuses, statementIn } from './proposal-status.ts';
import { QuotedClauses } from './quotes.ts';
import type { DraftRequest } from './requests.ts';
import { clausesNear, counts, isClash, type Review, type ReviewEntry, type ReviewProblem } from './review.ts';

/** A declaration without its label, question and description. */
const shapeOf = ({ words }: Statement): string[] =>
  words
    .filter((word, at) => {
      const isNote = (index: number) =>
        /^(label|ask|about)$/.test(words[index]?.text ?? '') && words[index + 1]?.kind === 'text';
      return !isNote(at) && !(word.kind === 'text' && isNote(at - 1));
    })
    .map(({ text }) => text);

/** Every choice and field of the old is still there, so what was written for it keeps its meaning. */
function widens(statement: Statement, old: Statement): boolean {
  const words = shapeOf(statement);
  let at = 0;
  for (const word of shapeOf(old)) {
    at = words.indexOf(word, at) + 1;
    if (at === 0) return false;
  }
  return true;
}

const mentions = ({ words }: Statement, name: string): boolean =>
  words.some(({ kind, text }) => kind === 'name' && nameText(text) === name);

const REMOVAL = /^[\s*`"-]*(?:(input|output|record|rule|table|define|default)\s+)?[`"]?([\p{L}_][\p{L}\p{N}_]*)/u;
const TICKED = /`([^`]+)`/;

interface Known {
  entry: ReviewEntry;
  statement: Statement;
}

/** The proposals of a draft, as a reply changes them. */
export class Merger {
  readonly notes: string[] = [];
  proposals: Proposal[];
  readonly #ask: DraftRequest;
  readonly #standings: ProposalStatuses;
  readonly #quoted: QuotedClauses;
  /** Those that the reply has not yet dealt with, the failing first. */
  #known: Known[];
  readonly #sent = new Set<string>();
  readonly #newcomers: Statement[] = [];
  /** By name: variables that the reply declared again as something else. */
  readonly #doubts = new Map<string, string>();
  readonly #redrafting: readonly number[];
  readonly #editing: readonly number[];
  readonly #covered: Set<number>;
  #id: number;

  constructor({ draft, editing = [] }: Drafting, standings: ProposalStatuses, review: Review, ask: DraftRequest) {
    this.proposals = draft.proposals;
    this.#id = nextId(draft.proposals);
    this.#ask = ask;
    this.#redrafting = ask.kind === 'rules' ? draft.redrafting : [];
    this.#editing = editing;
    this.#covered = new Set(review.entries.flatMap((entry) => (counts(entry) && !entry.failing ? entry.clauses : [])));
    this.#standings = standings;
    this.#quoted = new QuotedClauses(draft);
    this.#known = review.entries
      .toSorted((a, b) => Number(b.failing) - Number(a.failing))
      .map((entry) => ({ entry, statement: statementIn(entry.text) }));
  }

  take(statement: Statement, cutOff: boolean): void {
    const [key, form] = [keyOf(statement), formOf(statement)];
    if (statement.kind === 'heading' || this.#sent.has(form)) return;
    this.#sent.add(form);
    const namesakes = this.#known.filter((each) => keyOf(each.statement) === key);
    if (this.#isNothingNew(statement, namesakes)) return;
    const olds = namesakes.filter((old) => this.#continues(statement, old)).map(({ entry }) => entry);
    const [old] = olds;
    if (old && this.#isTheirs(old)) return;
    // Declaring a name once more settles a quarrel between two declarations of it.
    for (const entry of isDeclaration(statement.kind) ? olds : olds.slice(0, 1)) this.#forget(entry);
    if (!old) this.#newcomers.push(statement);
    const doubts = [...this.#doubts].flatMap(([name, doubt]) => (mentions(statement, name) ? doubt : []));
    this.#add({ text: statement.text, ...(cutOff && { cutOff }), ...(doubts.length > 0 && { doubts }) }, old);
  }

  remove(written: string): void {
    const [, kind, word = ''] = REMOVAL.exec(written) ?? [];
    // Backticks may hold a name with spaces, or only set a whole line off as code.
    const whole = TICKED.exec(written)?.[1] ?? '';
    const name = whole.startsWith(word) && this.#known.some(({ entry }) => entry.name === whole) ? whole : word;
    const named = this.#known.filter(({ entry }) => counts(entry) && entry.name === name && name !== '');
    const { entry } =
      named.find((each) => each.entry.kind === kind) ??
      named.find((each) => !isDeclaration(each.entry.kind)) ??
      named[0] ??
      {};
    if (!entry) {
      if (name && !/^(none|nothing|n)$/i.test(name))
        this.notes.push(`The model asked to take out ${ticked(name)}, which is not among the rules from this policy.`);
      return;
    }
    if (this.#isTheirs(entry) || (entry.failing && !this.#mayLose(entry))) return;
    this.#forget(entry);
    const inProject = entry.state === 'proposed' ? entry.replaces : entry.text;
    if (inProject !== undefined && (entry.state !== 'proposed' || !isDeclaration(entry.kind))) {
      this.#add({ text: inProject, removes: true });
    } else this.notes.push(`The model took back its ${ticked(entry.name)}.`);
  }

  #isNothingNew(statement: Statement, namesakes: Known[]): boolean {
    const isRedeclared = isDeclaration(statement.kind) && !namesakes[0]?.entry.failing;
    const looks = (each: Statement) => (isRedeclared ? shapeOf(each).join(' ') : formOf(each));
    const others = namesakes.length > 0 ? namesakes.map((each) => each.statement) : this.#standings.named(statement);
    const same = others.find((other) => looks(other) === looks(statement));
    if (!same) return false;
    const { entry } = namesakes.find((each) => each.statement === same) ?? {};
    // Sending a proposal again vouches for it. A rule of the project is outdated until a person says otherwise.
    const isMended = ({ code }: ReviewProblem) => code === 'cut-off' || (code === 'clause-changed' && !entry?.place);
    if (entry && entry.state !== 'rejected' && entry.problems.some(isMended)) return false;
    if (entry?.state === 'rejected' && !entry.removes) this.#sentAgain(entry);
    this.#known = this.#known.filter((each) => each.statement !== same);
    const [was, is] = [titleOf(same), titleOf(statement)];
    const isRelabelled =
      statement.words.some(({ text }) => text === 'label') &&
      !fold(was).includes(fold(is)) &&
      !fold(is).includes(fold(was));
    if (isRedeclared && isRelabelled)
      this.#doubts.set(
        statement.name,
        `the model took ${ticked(statement.name)} to mean “${is}”, but it means “${was}”`,
      );
    return true;
  }

  /** What was rejected stays so, unless a person asked for its clause again and nothing else carries that out. */
  #sentAgain({ proposal, clauses, kind, name }: ReviewEntry): void {
    if (clauses.some((number) => this.#redrafting.includes(number) && !this.#covered.has(number))) {
      this.proposals = this.proposals.map((each) => {
        const { put: _, basis: __, ...old } = each;
        return each.id === proposal ? { ...old, state: 'proposed', again: true } : each;
      });
    } else if (this.#ask.kind === 'rules' || isDeclaration(kind)) {
      this.notes.push(
        `The model sent ${ticked(name)} just as you rejected it. It stays rejected until you reconsider.`,
      );
    }
  }

  /** Taking out what fails, with nothing in its place, would pass for a repair. */
  #mayLose(entry: ReviewEntry): boolean {
    if (entry.outdated || entry.state === 'accepted' || this.#ask.kind === 'rules') return true;
    if (entry.problems.some(isClash)) return true;
    const near = clausesNear(entry);
    return this.#newcomers.some(({ kind, name, citations }) => {
      if (isDeclaration(entry.kind)) return isDeclaration(kind);
      const { clauses } = this.#quoted.locate(
        name,
        citations.map(({ quote }) => quote),
      );
      return clauses.some((number) => near.includes(number));
    });
  }

  #isInHand(entry: ReviewEntry): boolean {
    return clausesNear(entry).some((number) => this.#ask.clauses.includes(number));
  }

  /** Whether a statement is a new version of its namesake, rather than something else that happens to share the name. */
  #continues(statement: Statement, { entry: old, statement: before }: Known): boolean {
    if (this.#ask.kind === 'repair') return true;
    if (isDeclaration(old.kind)) {
      const users = this.#known.filter((each) => !isDeclaration(each.entry.kind) && mentions(each.statement, old.name));
      return old.failing || widens(statement, before) || users.every(({ entry }) => this.#isInHand(entry));
    }
    return (
      old.clauses.length === 0 ||
      this.#isInHand(old) ||
      old.quotes.some(({ quote }) => statement.citations.some((citation) => citation.quote === quote))
    );
  }

  #isTheirs({ edited, proposal = 0, state, name }: ReviewEntry): boolean {
    if (!(edited || this.#editing.includes(proposal)) || state !== 'proposed') return false;
    this.notes.push(`The model would have changed ${ticked(name)}. Your own version was kept.`);
    return true;
  }

  #forget(entry: ReviewEntry): void {
    this.#known = this.#known.filter((each) => each.entry !== entry);
    this.proposals = this.proposals.filter(({ id }) => id !== entry.proposal);
  }

  #add(content: Omit<Proposal, 'id' | 'state'>, old?: ReviewEntry): void {
    this.proposals = [...this.proposals, { id: old?.proposal ?? this.#id++, state: 'proposed', ...content }];
  }
}
