import { fold, literalPattern } from '../../kb/text.ts';
import { NAMED_STATEMENTS, nameText, TITLED_STATEMENTS } from '../../language/parse/words.ts';
import { ticked } from '../../util/wording.ts';
import { type DraftContext, nextId, type Proposal } from '../draft.ts';
import { asOfIn, type DraftStatement, declares, parseStatement } from '../draft-statements.ts';
import type { DraftRequest } from '../prompts/requests.ts';
import { type EntryWithStatement, titleOf } from '../review/entries.ts';
import { nameKeyOf, normalFormOf, type ProposalStatuses } from '../review/proposal-status.ts';
import { QuotedClauses } from '../review/quoted-clauses.ts';
import {
  isActive,
  isClash,
  type Review,
  type ReviewEntry,
  type ReviewProblem,
  relevantClauses,
} from '../review/review.ts';

/** A declaration without its label, question and description. */
const typeWordsOf = ({ words }: DraftStatement): string[] =>
  words
    .filter((word, at) => {
      const isNote = (index: number) =>
        /^(label|ask|about)$/.test(words[index]?.text ?? '') && words[index + 1]?.kind === 'text';
      return !isNote(at) && !(word.kind === 'text' && isNote(at - 1));
    })
    .map(({ text }) => text);

/** Whether a declaration keeps every choice and field of the old one, so that existing rules keep their meaning. */
function widens(statement: DraftStatement, old: DraftStatement): boolean {
  const words = typeWordsOf(statement);
  let at = 0;
  for (const word of typeWordsOf(old)) {
    at = words.indexOf(word, at) + 1;
    if (at === 0) return false;
  }
  return true;
}

const mentions = ({ words }: DraftStatement, name: string): boolean =>
  words.some(({ kind, text }) => kind === 'name' && nameText(text) === name);

const KIND = [...NAMED_STATEMENTS, ...TITLED_STATEMENTS].join('|');
const REMOVAL = new RegExp(
  `^[\\s*\`"-]*(?:(${KIND})\\s+)?[\`"]?([\\p{L}_][\\p{L}\\p{N}_]*(?:\\.[\\p{L}_][\\p{L}\\p{N}_]*)?)`,
  'u',
);
const QUOTED = /`([^`]+)`|"([^"]+)"/;

/** Applies the statements and removals of one reply to a draft's proposals. */
export class ProposalMerger {
  readonly notes: string[] = [];
  proposals: Proposal[];
  readonly #request: DraftRequest;
  readonly #statuses: ProposalStatuses;
  readonly #quoted: QuotedClauses;
  /** The entries that the reply has not yet replaced or repeated, with failing ones first. */
  #unmatched: EntryWithStatement[];
  readonly #sent = new Set<string>();
  readonly #newStatements: DraftStatement[] = [];
  /** A warning, by name, for each variable that the reply declared again with an unrelated label. */
  readonly #warningsByName = new Map<string, string>();
  readonly #redrafting: readonly number[];
  readonly #editing: readonly number[];
  readonly #covered: Set<number>;
  #id: number;

  constructor(
    { draft, editing = [] }: DraftContext,
    statuses: ProposalStatuses,
    review: Review,
    request: DraftRequest,
  ) {
    this.proposals = draft.proposals;
    this.#id = nextId(draft.proposals);
    this.#request = request;
    this.#redrafting = request.kind === 'rules' ? draft.redrafting : [];
    this.#editing = editing;
    this.#covered = new Set(
      review.entries.flatMap((entry) => (isActive(entry) && !entry.failing ? entry.clauses : [])),
    );
    this.#statuses = statuses;
    this.#quoted = new QuotedClauses(draft);
    this.#unmatched = review.entries
      .toSorted((a, b) => Number(b.failing) - Number(a.failing))
      .map((entry) => ({ entry, statement: parseStatement(entry.text) }));
  }

  /** A model may say which date decides what is in force. The project's name, title and description stay as they are. */
  #withAsOfOnly(sent: DraftStatement): DraftStatement | undefined {
    const [asOf, [own]] = [asOfIn(sent), this.#statuses.named(sent)];
    if (asOf === undefined || !own) return asOf === undefined ? undefined : sent;
    const old = asOfIn(own);
    if (old === undefined) return parseStatement(`${own.text}\n  as of ${asOf}`);
    return parseStatement(own.text.replace(new RegExp(`(?<=\\bas\\s+of\\s+)${literalPattern(old)}`), () => asOf));
  }

  add(sent: DraftStatement, cutOff: boolean): void {
    const statement = sent.kind === 'heading' ? this.#withAsOfOnly(sent) : sent;
    if (!statement) return;
    const [key, form] = [nameKeyOf(statement), normalFormOf(statement)];
    if (this.#sent.has(form)) return;
    this.#sent.add(form);
    const sameNamed = this.#unmatched.filter((each) => nameKeyOf(each.statement) === key);
    if (this.#skipIfUnchanged(statement, sameNamed)) return;
    const earlier = sameNamed.filter((old) => this.#isNewVersionOf(statement, old)).map(({ entry }) => entry);
    const [old] = earlier;
    if (old && this.#keepsEditedVersion(old)) return;
    // A new declaration replaces all earlier ones of its name, which resolves a clash between them.
    for (const entry of declares(statement.kind) ? earlier : earlier.slice(0, 1)) this.#forget(entry);
    if (!old) this.#newStatements.push(statement);
    const doubts = [...this.#warningsByName].flatMap(([name, warning]) => (mentions(statement, name) ? warning : []));
    this.#addProposal({ text: statement.text, ...(cutOff && { cutOff }), ...(doubts.length > 0 && { doubts }) }, old);
  }

  remove(written: string): void {
    const [, kind, word = ''] = REMOVAL.exec(written) ?? [];
    // Quotes hold the title of a `require`. Backticks may hold a name with spaces, or only set a whole line off as code.
    const [, inTicks, titled] = QUOTED.exec(written) ?? [];
    const whole = inTicks ?? titled ?? '';
    const name = whole.startsWith(word) && this.#unmatched.some(({ entry }) => entry.name === whole) ? whole : word;
    const named = this.#unmatched.filter(({ entry }) => isActive(entry) && entry.name === name && name !== '');
    const { entry } =
      named.find((each) => each.entry.kind === kind) ??
      named.find((each) => !declares(each.entry.kind)) ??
      named[0] ??
      {};
    if (!entry) {
      if (name && !/^(none|nothing|n)$/i.test(name))
        this.notes.push(`The model asked to take out ${ticked(name)}, which is not among the rules from this policy.`);
      return;
    }
    if (this.#keepsEditedVersion(entry) || (entry.failing && !this.#mayRemove(entry))) return;
    this.#forget(entry);
    const inProject = entry.state === 'proposed' ? entry.replaces : entry.text;
    if (inProject !== undefined && (entry.state !== 'proposed' || !declares(entry.kind))) {
      this.#addProposal({ text: inProject, removes: true });
    } else this.notes.push(`The model took back its ${ticked(entry.name)}.`);
  }

  #skipIfUnchanged(statement: DraftStatement, sameNamed: EntryWithStatement[]): boolean {
    const isRedeclared = declares(statement.kind) && !sameNamed[0]?.entry.failing;
    const comparable = (each: DraftStatement) => (isRedeclared ? typeWordsOf(each).join(' ') : normalFormOf(each));
    const others = sameNamed.length > 0 ? sameNamed.map((each) => each.statement) : this.#statuses.named(statement);
    const same = others.find((other) => comparable(other) === comparable(statement));
    if (!same) return false;
    const { entry } = sameNamed.find((each) => each.statement === same) ?? {};
    // A proposal that is sent again counts as checked. A rule of the project stays outdated until a person confirms it.
    const isMended = ({ code }: ReviewProblem) => code === 'cut-off' || (code === 'clause-changed' && !entry?.place);
    if (entry && entry.state !== 'rejected' && entry.problems.some(isMended)) return false;
    if (entry?.state === 'rejected' && !entry.removes) this.#resendRejected(entry);
    this.#unmatched = this.#unmatched.filter((each) => each.statement !== same);
    const [was, is] = [titleOf(same), titleOf(statement)];
    const isRelabelled =
      statement.words.some(({ text }) => text === 'label') &&
      !fold(was).includes(fold(is)) &&
      !fold(is).includes(fold(was));
    const warning = `the model took ${ticked(statement.name)} to mean “${is}”, but it means “${was}”`;
    if (isRedeclared && isRelabelled) this.#warningsByName.set(statement.name, warning);
    return true;
  }

  /** A rejected statement stays rejected, unless a person asked for a redraft of its clause and no other rule covers it. */
  #resendRejected({ proposal, clauses, kind, name }: ReviewEntry): void {
    if (clauses.some((number) => this.#redrafting.includes(number) && !this.#covered.has(number))) {
      this.proposals = this.proposals.map((each) => {
        const { put: _, basis: __, ...old } = each;
        return each.id === proposal ? { ...old, state: 'proposed', again: true } : each;
      });
    } else if (this.#request.kind === 'rules' || declares(kind)) {
      this.notes.push(
        `The model sent ${ticked(name)} just as you rejected it. It stays rejected until you reconsider.`,
      );
    }
  }

  /** Whether a failing entry may be removed. Deleting it with no replacement must not count as a repair. */
  #mayRemove(entry: ReviewEntry): boolean {
    if (entry.outdated || entry.state === 'accepted' || this.#request.kind === 'rules') return true;
    if (entry.problems.some(isClash)) return true;
    const near = relevantClauses(entry);
    return this.#newStatements.some(({ kind, name, citations }) => {
      if (declares(entry.kind)) return declares(kind);
      const quotes = citations.map(({ quote }) => quote);
      return this.#quoted.locate(name, quotes).clauses.some((number) => near.includes(number));
    });
  }

  #isRequested(entry: ReviewEntry): boolean {
    return relevantClauses(entry).some((number) => this.#request.clauses.includes(number));
  }

  /** Whether a statement is a new version of the entry with its name, and not an unrelated one that shares the name. */
  #isNewVersionOf(statement: DraftStatement, { entry: old, statement: before }: EntryWithStatement): boolean {
    if (this.#request.kind === 'repair') return true;
    if (declares(old.kind)) {
      const users = this.#unmatched.filter((each) => !declares(each.entry.kind) && mentions(each.statement, old.name));
      return old.failing || widens(statement, before) || users.every(({ entry }) => this.#isRequested(entry));
    }
    return (
      old.clauses.length === 0 ||
      this.#isRequested(old) ||
      old.quotes.some(({ quote }) => statement.citations.some((citation) => citation.quote === quote))
    );
  }

  #keepsEditedVersion({ edited, proposal = 0, state, name }: ReviewEntry): boolean {
    if (!(edited || this.#editing.includes(proposal)) || state !== 'proposed') return false;
    this.notes.push(`The model would have changed ${ticked(name)}. Your own version was kept.`);
    return true;
  }

  #forget(entry: ReviewEntry): void {
    this.#unmatched = this.#unmatched.filter((each) => each.entry !== entry);
    this.proposals = this.proposals.filter(({ id }) => id !== entry.proposal);
  }

  #addProposal(content: Omit<Proposal, 'id' | 'state'>, old?: ReviewEntry): void {
    this.proposals = [...this.proposals, { id: old?.proposal ?? this.#id++, state: 'proposed', ...content }];
  }
}
