import { pushTo, sortedUnique } from '../../util/collections.ts';
import { abridgeDiff, diffWords, type RewordedPart } from '../../util/word-diff.ts';
import type { Basis, Draft, OutdatedStatement } from '../draft.ts';
import { type DraftStatement, parseStatement } from '../draft-statements.ts';
import { ClauseSignatures } from './clause-signatures.ts';
import { nameKeyOf, normalFormOf, type ProposalStatuses } from './proposal-status.ts';
import { areChangesQuoted } from './quoted-changes.ts';
import { QuotedClauses } from './quoted-clauses.ts';
import type { QuoteLocations } from './review.ts';

/** Why a statement has to be checked again. */
export interface Outdated {
  basis: Basis;
  /** A word diff from the wording that it was checked against to the current one. Empty if the old one is not known. */
  change: RewordedPart[];
  /** The clauses that hold the new words. */
  clauses: number[];
}

/** The statement with its names and its policy's file blanked out, so that it is recognised after a rename. */
const withoutNames = ({ words }: DraftStatement): string =>
  words.map(({ kind, text }, at) => (kind === 'name' || words[at - 1]?.text === 'source' ? '_' : text)).join(' ');

/** Joins signatures, leaving out the headings and parent clauses that each shares with the one before. */
function asOneText(signatures: readonly string[]): string {
  const all = signatures.map((signature) => signature.split('\n'));
  return all.flatMap((lines, at) => lines.filter((line, depth) => line !== all[at - 1]?.[depth])).join('\n');
}

/** Finds the statements whose clauses have changed since they were last checked. */
export class OutdatedFinder {
  readonly quoted: QuotedClauses;
  readonly #draft: Draft;
  readonly #statuses: ProposalStatuses;
  readonly #records = new Map<DraftStatement, OutdatedStatement[]>();
  #signatures: ClauseSignatures | undefined;

  constructor(draft: Draft, statuses: ProposalStatuses) {
    this.quoted = new QuotedClauses(draft);
    this.#draft = draft;
    this.#statuses = statuses;
    for (const record of draft.outdated) {
      for (const statement of this.#statementsOf(record)) pushTo(this.#records, statement, record);
    }
  }

  get signatures(): ClauseSignatures {
    this.#signatures ??= new ClauseSignatures(this.#draft.policy.clauses);
    return this.#signatures;
  }

  quotesOf(statement: DraftStatement): string[] {
    return this.#statuses.citationsOf(statement).map(({ quote }) => quote);
  }

  locate(statement: DraftStatement): QuoteLocations {
    return this.quoted.locate(statement.name, this.quotesOf(statement));
  }

  /** The records in `draft.outdated` that refer to this statement of the project. */
  recordsOf(statement: DraftStatement): OutdatedStatement[] {
    return this.#records.get(statement) ?? [];
  }

  inProject(statement: DraftStatement): Outdated | undefined {
    return this.recordsOf(statement)
      .map(({ basis }) => this.against(basis, statement))
      .find((outdated) => outdated);
  }

  against(basis: Basis | undefined, statement: DraftStatement): Outdated | undefined {
    const quotes = this.quotesOf(statement);
    if (!basis || quotes.length === 0) return undefined;
    if (basis.wording.length === 0) return { basis, change: [], clauses: [] };
    const since = this.changeSince(basis, statement);
    if (since && !areChangesQuoted(since.change, quotes)) return { basis, ...since, change: abridgeDiff(since.change) };
    return basis.withdrawn === undefined ? undefined : { basis, change: [], clauses: [] };
  }

  /** Undefined if the policy still has all that wording, and has added no list item, table or footnote to it. */
  changeSince({ wording }: Basis, statement: DraftStatement): Omit<Outdated, 'basis'> | undefined {
    const found = this.signatures.find(wording);
    const kept = found.filter((number) => number !== undefined);
    const isWhole = kept.length === wording.length;
    const { clauses, related } = this.locate(statement);
    // If the old wording is intact, a clause that the statement has only begun to quote is not a change.
    const below = this.quoted.introducedBy(kept, []);
    const candidates = isWhole ? related.filter((number) => below.includes(number)) : [...clauses, ...related];
    const known = new Set(wording.flatMap((signature) => this.signatures.clausesWith(signature)));
    const fresh = candidates.filter((number) => !known.has(number));
    if (isWhole && fresh.length === 0) return undefined;
    const now = sortedUnique([...kept, ...fresh]).map((number) => this.signatures.of(number));
    return { change: diffWords(asOneText(wording), asOneText(now)), clauses: sortedUnique(fresh) };
  }

  #statementsOf({ text, replaced }: OutdatedStatement): DraftStatement[] {
    const old = parseStatement(text);
    if (!old) return [];
    const sameNamed = this.#statuses.named(old);
    if (replaced) return sameNamed.filter((each) => normalFormOf(each) === normalFormOf(old));
    if (sameNamed.length > 0) return sameNamed;
    return this.#statuses.statements.filter(
      (each) => each.words.length === old.words.length && withoutNames(each) === withoutNames(old),
    );
  }
}

/** The records after a proposal is accepted. That of the replaced statement is kept, since undo may restore it. */
export function afterReplacing(
  records: readonly OutdatedStatement[],
  finder: OutdatedFinder,
  successor: DraftStatement,
  old: DraftStatement | undefined,
): OutdatedStatement[] {
  return records.flatMap((record) => {
    if (old && finder.recordsOf(old).includes(record)) return { ...record, text: old.text, replaced: true };
    const statement = parseStatement(record.text);
    if (!statement || nameKeyOf(statement) !== nameKeyOf(successor)) return record;
    return normalFormOf(statement) === normalFormOf(successor) ? [] : { ...record, replaced: true };
  });
}
