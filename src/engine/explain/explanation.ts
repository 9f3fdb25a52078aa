import type { Citation, Place } from '../../kb/model.ts';
import type { Outcome } from '../evaluation/result.ts';

/** Something a condition or conclusion read, and what it found. */
export interface ValueRead {
  /** As written in the rule language, such as `applicant.income` or `count(bags)`. */
  name: string;
  label: string;
  /** In words: `3000`, `yes`, `unknown`. */
  value: string;
}

export interface ConditionExplanation {
  /** In the rule language. */
  text: string;
  sentence: string;
  result: 'true' | 'false' | 'unknown' | 'failed';
  /** An earlier condition is not met, so the rule cannot apply whatever this one comes to. */
  moot?: true;
  seen: ValueRead[];
  /** The alternatives of an `or`, or the parts of an `and` inside one. */
  parts?: ConditionExplanation[];
}

/** `skipped` is a rule whose place was taken: by an earlier rule of its `first match`, or for a default by any rule. */
export type RuleResult = 'applied' | 'not-met' | 'open' | 'failed' | 'overridden' | 'skipped';

export interface RuleExplanation {
  id: string;
  label: string;
  result: RuleResult;
  sentence: string;
  /** For a rule that adds to the variable once for each item: the item, such as `lines[2]`. */
  item?: string;
  /** For a table that is kept in a sheet: the rows that apply, by their numbers in its file. */
  sheet?: { file: string; rows: number[] };
  /** Its `because`, filled in, if it applies. */
  message?: string;
  conditions: ConditionExplanation[];
  /** How the value is worked out, when it is not a fixed one. */
  calculation?: { sentence: string; seen: ValueRead[] };
  /** What each function that it uses means, a sentence each. */
  definitions?: string[];
  sources: Citation[];
  place: Place;
}

const MARKS = { true: 'met', false: 'not met', unknown: 'unknown', failed: 'failed' };

/** What to say of a condition. "Met" under a rule that does not apply would read as if it counted. */
export const markOfCondition = ({ result, moot }: ConditionExplanation): string =>
  moot ? 'makes no difference' : MARKS[result];

const MOST_RELEVANT_FIRST: RuleResult[] = ['failed', 'applied', 'open', 'overridden', 'skipped', 'not-met'];

/** Sorts the rules that matter most to the answer first. */
export const byRelevance = (a: RuleExplanation, b: RuleExplanation): number =>
  MOST_RELEVANT_FIRST.indexOf(a.result) - MOST_RELEVANT_FIRST.indexOf(b.result);

export interface VariableExplanation {
  /** A name, or a path such as `lines[2].paid`. A list that is unknown has one entry for all the fields of its items. */
  name: string;
  label: string;
  status: Outcome['status'];
  /** In words, as in `ValueRead`. */
  value: string;
  sentence: string;
  rules: RuleExplanation[];
}

interface FactExplanation extends ValueRead {
  given: boolean;
}

export interface OpenQuestion {
  fact: string;
  label: string;
  /** The input's `ask`, when it has one. */
  ask?: string;
}

export interface Explanation {
  summary: string;
  /** What was asked for comes first, then each variable it rests on. */
  variables: VariableExplanation[];
  /** The inputs that those variables read. */
  facts: FactExplanation[];
  /** The facts that were assumed and that the result relies on, each by its path. Left out if there are none. */
  assumed?: ValueRead[];
  /** The missing facts, the most informative first. */
  questions: OpenQuestion[];
  /** All of the above as indented sentences. */
  text: string;
}
