import type { Clause } from '../documents/clauses/clause.ts';
import type { TextRange } from '../documents/quotes/find-quote.ts';
import type { JsonObject } from '../kb/json.ts';
import type { CompiledKb } from '../kb/model.ts';
import type { StatementKind } from '../language/statements.ts';
import type { Diagnostic } from '../language/syntax/diagnostic.ts';
import { type ClauseAnswer, type DraftExample, inOrder } from './draft.ts';
import type { RewordedPart } from './rewording.ts';

export interface ReviewProblem {
  /** An error makes its entry fail; a warning asks for a second look. */
  severity: 'error' | 'warning';
  code: string;
  message: string;
  help?: string;
  /** Within the entry's text. */
  line?: number;
}

/** A proposal, or a statement of the project that quotes the policy. */
export interface ReviewEntry {
  id: string;
  /** Absent for a statement that the project had by itself. */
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
  /** How the words that it rests on have changed. */
  change?: RewordedPart[];
  /** The clauses to check it against. */
  changedClauses?: number[];
  /** The statement that it would replace or take out is outdated, and decides until then. */
  replacesOutdated?: true;
  /** When the words are not in the policy there is no `range`, and `near` is the clause most like them. */
  quotes: { quote: string; range?: TextRange; near?: number }[];
  clauses: number[];
  /** Other clauses that it may rest on: what its clauses lead into, and other places that have its quoted words. */
  related: number[];
  concludes: string[];
  /** In plain English, a line for each sentence. Empty if it does not compile. */
  readBack: string[];
  /** The labels of the variables in `readBack`, by which a screen can set them off. */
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
  /** Whether a statement that is not rejected quotes it, or the words that lead into it. */
  isQuoted: boolean;
  /** Why it needs no rule, or the question for the expert. */
  note?: string;
  answers: ClauseAnswer[];
}

export interface ReviewedExample extends DraftExample {
  /** `not-run`: the draft does not compile. */
  result: 'agrees' | 'disagrees' | 'unreadable' | 'not-run';
  messages: string[];
  /** As the reader of cases understood it, with the date that it depends on. */
  read?: { facts: JsonObject; expect: JsonObject; today?: string };
}

/** All that our own code can say of a draft. Plain data, so that a worker can post it. */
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
export const counts = ({ state, removes }: ReviewEntry): boolean => state !== 'rejected' && !removes;

export const isError = ({ severity }: Pick<ReviewProblem, 'severity'>): boolean => severity === 'error';

export const clausesNear = ({
  clauses,
  related,
  quotes,
}: Pick<ReviewEntry, 'clauses' | 'related' | 'quotes'>): number[] =>
  inOrder([...clauses, ...related, ...quotes.flatMap(({ near }) => near ?? [])]);

/** It is in the project, and the policy does not say what it was written from. */
export const decidesOutdated = ({ place, outdated, quotes }: ReviewEntry): boolean =>
  place !== undefined && (outdated === true || quotes.some(({ range }) => !range));

export const isClash = ({ code }: Pick<ReviewProblem, 'code'>): boolean =>
  /^(duplicate-name|defined-twice|name-taken)$/.test(code);
