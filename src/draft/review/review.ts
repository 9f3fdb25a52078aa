import type { Clause } from '../../documents/clauses/clause.ts';
import type { TextRange } from '../../documents/quotes/find-quote.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { CompiledKb } from '../../kb/model.ts';
import type { StatementKind } from '../../language/statements.ts';
import type { Diagnostic } from '../../language/syntax/diagnostic.ts';
import { sortedUnique } from '../../util/collections.ts';
import type { RewordedPart } from '../../util/word-diff.ts';
import type { ClauseAnswer, DraftExample } from '../draft.ts';

/** An error makes its entry fail, and a warning asks for a second look. */
export interface ReviewProblem extends Pick<Diagnostic, 'severity' | 'code' | 'message' | 'help'> {
  /** Within the entry's text. */
  line?: number;
}

/** A proposal, or a statement of the project that quotes the policy. */
export interface ReviewEntry {
  id: string;
  /** The proposal's id. Absent for a statement of the project that did not come from this draft. */
  proposal?: number;
  /** `unreviewed` and `accepted` are both in the project. */
  state: 'proposed' | 'rejected' | 'unreviewed' | 'accepted';
  /** Where it is in the project, if it is. */
  place?: { file: string; line: number; column: number };
  kind: StatementKind;
  name: string;
  title: string;
  text: string;
  /** The project's statement that it would take the place of. */
  replaces?: string;
  /** Accepting it takes this statement out of the project. */
  removes?: true;
  edited?: true;
  /** The policy, or what the expert said, has changed since it was written or last checked. */
  outdated?: true;
  /** A word diff of the clauses that it depends on. */
  change?: RewordedPart[];
  /** The clauses to check it against. */
  changedClauses?: number[];
  /** The statement that it would replace or remove is outdated, and stays in force until this is accepted. */
  replacesOutdated?: true;
  /** When the words are not in the policy there is no `range`, and `near` is the clause most like them. */
  quotes: { quote: string; range?: TextRange; near?: number }[];
  clauses: number[];
  /** Other clauses that it may depend on: those that its clauses introduce, and others that contain its quotes. */
  related: number[];
  concludes: string[];
  /** In plain English, a line for each sentence. Empty if it does not compile. */
  readBack: string[];
  /** The labels of the variables in `readBack`, so that a view can highlight them. */
  labels: string[];
  problems: ReviewProblem[];
  failing: boolean;
}

export type ClauseStatus = 'has-rules' | 'needs-none' | 'ambiguous' | 'not-covered' | 'waiting';

export interface ReviewedClause extends Clause {
  /** `waiting`: no model has been asked about it yet. */
  status: ClauseStatus;
  /** The entries that quote it, failing and rejected ones too. */
  entries: string[];
  /** Whether a statement that is not rejected quotes it, or the clause that introduces it. */
  isQuoted: boolean;
  /** Why it needs no rule, or the question for the expert. */
  note?: string;
  answers: ClauseAnswer[];
}

export interface ReviewedExample extends DraftExample {
  /** `not-run`: the draft does not compile. */
  result: 'agrees' | 'disagrees' | 'unreadable' | 'not-run';
  messages: string[];
  /** The case with its values parsed, and the date that it depends on. */
  read?: { facts: JsonObject; expect: JsonObject; today?: string };
}

/** The result of checking a draft. Plain data, so that a worker can post it. */
export interface Review {
  entries: ReviewEntry[];
  clauses: ReviewedClause[];
  cases: ReviewedExample[];
  /** The project with every proposal that is not rejected. Absent if they do not compile together. */
  kb?: CompiledKb;
  declaresOutputs: boolean;
  /** Errors in the rest of the project. Those that it has without the draft too are marked `own`. */
  projectErrors: (Diagnostic & { own: boolean })[];
}

/** Whether it is among the rules as they would be if every open proposal were accepted. */
export const isActive = ({ state, removes }: ReviewEntry): boolean => state !== 'rejected' && !removes;

/** Where a statement's quotes are in the policy. */
export type QuoteLocations = Pick<ReviewEntry, 'quotes' | 'clauses' | 'related'>;

export const hasLostQuote = ({ quotes }: QuoteLocations): boolean => quotes.some(({ range }) => !range);

/** Every clause that a statement quotes, may depend on, or seems to have quoted before a change. */
export const relevantClauses = ({ clauses, related, quotes }: QuoteLocations): number[] =>
  sortedUnique([...clauses, ...related, ...quotes.flatMap(({ near }) => near ?? [])]);

/** Whether it is in force in the project, although the wording that it was written from has changed. */
export const isOutdatedInProject = (entry: ReviewEntry): boolean =>
  entry.place !== undefined && (entry.outdated === true || hasLostQuote(entry));

/** Whether the problem is that two statements have the same name. */
export const isClash = ({ code }: Pick<ReviewProblem, 'code'>): boolean =>
  ['duplicate-name', 'defined-twice', 'name-taken'].includes(code);
