import type { Statement } from '../language/statements.ts';
import { type Basis, type Draft, inOrder, type OutdatedStatement } from './draft.ts';
import { Meanings } from './meanings.ts';
import { formOf, keyOf, type ProposalStatuses, statementIn } from './proposal-status.ts';
import { QuotedClauses } from './quotes.ts';
import type { ReviewEntry } from './review.ts';
import { abridged, isQuotedAnew, type RewordedPart, rewording } from './rewording.ts';

/** Why a statement has to be checked again. */
export interface Outdated {
  basis: Basis;
  /** From the words that it was checked against to those of the policy. Empty if the earlier ones are not known. */
  change: RewordedPart[];
  /** The clauses that hold the new words. */
  clauses: number[];
}

/** Alike for a statement before and after a name in it, or its policy's file, is renamed. */
const withoutNames = ({ words }: Statement): string =>
  words.map(({ kind, text }, at) => (kind === 'name' || words[at - 1]?.text === 'source' ? '_' : text)).join(' ');

/** The headings and opening words that a meaning shares with the one before it are written once. */
function asOneText(meanings: readonly string[]): string {
  const all = meanings.map((meaning) => meaning.split('\n'));
  return all.flatMap((lines, at) => lines.filter((line, depth) => line !== all[at - 1]?.[depth])).join('\n');
}

/** Holds statements against the wording of the policy that they were last checked against. */
export class OutdatedFinder {
  readonly quoted: QuotedClauses;
  readonly #draft: Draft;
  readonly #standings: ProposalStatuses;
  readonly #records = new Map<Statement, OutdatedStatement[]>();
  #meanings: Meanings | undefined;

  constructor(draft: Draft, standings: ProposalStatuses) {
    this.quoted = new QuotedClauses(draft);
    this.#draft = draft;
    this.#standings = standings;
    for (const record of draft.outdated) {
      for (const statement of this.#statementsOf(record))
        this.#records.set(statement, [...this.recordsOf(statement), record]);
    }
  }

  get meanings(): Meanings {
    this.#meanings ??= new Meanings(this.#draft.policy.clauses);
    return this.#meanings;
  }

  quotesOf(statement: Statement): string[] {
    return this.#standings.citationsOf(statement).map(({ quote }) => quote);
  }

  locate(statement: Statement): Pick<ReviewEntry, 'quotes' | 'clauses' | 'related'> {
    return this.quoted.locate(statement.name, this.quotesOf(statement));
  }

  /** What the draft has noted of a statement of the project. */
  recordsOf(statement: Statement): OutdatedStatement[] {
    return this.#records.get(statement) ?? [];
  }

  inProject(statement: Statement): Outdated | undefined {
    return this.recordsOf(statement)
      .map(({ basis }) => this.against(basis, statement))
      .find((outdated) => outdated);
  }

  against(basis: Basis | undefined, statement: Statement): Outdated | undefined {
    const quotes = this.quotesOf(statement);
    if (!basis || quotes.length === 0) return undefined;
    if (basis.wording.length === 0) return { basis, change: [], clauses: [] };
    const since = this.changeSince(basis, statement);
    if (since && !isQuotedAnew(since.change, quotes)) return { basis, ...since, change: abridged(since.change) };
    return basis.withdrawn === undefined ? undefined : { basis, change: [], clauses: [] };
  }

  /** Nothing if the policy still has all those words, and has added no list item, table or footnote to them. */
  changeSince({ wording }: Basis, statement: Statement): Omit<Outdated, 'basis'> | undefined {
    const found = this.meanings.find(wording);
    const kept = found.filter((number) => number !== undefined);
    const isWhole = kept.length === wording.length;
    const { clauses, related } = this.locate(statement);
    // While all its words stand, a clause that the statement has merely come to quote is no change.
    const below = this.quoted.introducedBy(kept, []);
    const candidates = isWhole ? related.filter((number) => below.includes(number)) : [...clauses, ...related];
    const known = new Set(wording.flatMap((meaning) => this.meanings.clausesWith(meaning)));
    const fresh = candidates.filter((number) => !known.has(number));
    if (isWhole && fresh.length === 0) return undefined;
    const now = inOrder([...kept, ...fresh]).map((number) => this.meanings.of(number));
    return { change: rewording(asOneText(wording), asOneText(now)), clauses: inOrder(fresh) };
  }

  #statementsOf({ text, replaced }: OutdatedStatement): Statement[] {
    const old = statementIn(text);
    if (!old) return [];
    const namesakes = this.#standings.named(old);
    if (replaced) return namesakes.filter((each) => formOf(each) === formOf(old));
    if (namesakes.length > 0) return namesakes;
    return this.#standings.statements.filter(
      (each) => each.words.length === old.words.length && withoutNames(each) === withoutNames(old),
    );
  }
}

/** The records once a proposal has gone into the project. That of what it replaces stays, since undo may bring it back. */
export function afterReplacing(
  records: readonly OutdatedStatement[],
  finder: OutdatedFinder,
  successor: Statement,
  old: Statement | undefined,
): OutdatedStatement[] {
  return records.flatMap((record) => {
    if (old && finder.recordsOf(old).includes(record)) return { ...record, text: old.text, replaced: true };
    const statement = statementIn(record.text);
    if (!statement || keyOf(statement) !== keyOf(successor)) return record;
    return formOf(statement) === formOf(successor) ? [] : { ...record, replaced: true };
  });
}
