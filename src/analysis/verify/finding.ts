import type { JsonObject } from '../../kb/json.ts';
import type { Place } from '../../kb/model.ts';

/** The most serious first, which is the order that they are reported in. */
export const FINDING_KINDS = [
  'impossible-requirement',
  'loophole',
  'conflict',
  'failure',
  'gap',
  'dead-rule',
  'redundant-rule',
  'inconclusive',
] as const;
export type FindingKind = (typeof FINDING_KINDS)[number];

/** The questions that are asked of every knowledge base. */
export const CHECKS = ['conflicts', 'gaps', 'failures', 'rules'] as const;
export type VerifyCheck = (typeof CHECKS)[number];

/** `proved` holds for all facts. `bounded` holds while lists are short. */
export type ProofStatus = 'proved' | 'found' | 'bounded' | 'inconclusive';

export interface Finding {
  kind: FindingKind;
  /** Absent for an `ensure` or a `require`. A field of items is named like `lines[].paid`. */
  variable?: string;
  /** For a field of items: that of the item in the example, such as `lines[2].paid`. */
  path?: string;
  /** The titles of the `require`s that it is about. */
  requirements?: string[];
  /** The title of the `ensure` that it is about. */
  ensure?: string;
  /**
   * For an inconclusive finding that stands for several questions: how many, and the variables that they are about.
   * `variable` is that of the first.
   */
  questions?: number;
  variables?: string[];
  rules: string[];
  message: string;
  /** What to mark in the rules. */
  places: Place[];
  /** Complete facts on which the engine was seen to do this. */
  facts?: JsonObject;
  /** For a loophole that depends on one true-or-false variable: the value that it should have had. */
  expect?: JsonObject;
  /** For a gap or a conflict: a condition in the rule language. All who meet it are proved to have the fault. */
  when?: string;
  /** Other cases with the same fault, each with a sentence that follows `message`. */
  others?: { facts: JsonObject; message: string; when?: string; path?: string }[];
}

export type FindingSubject = Pick<Finding, 'variable' | 'ensure' | 'rules' | 'places'>;

/** Something that holds for short lists, and could not be proved for longer ones. */
export interface Bound extends Pick<Finding, 'variable' | 'ensure' | 'rules' | 'message'> {
  items: number;
}

export interface Verification {
  /** Nothing was found, and that holds for all facts. */
  proved: boolean;
  /** The work was stopped, by the budget or by the user, while questions were still open. */
  unfinished?: true;
  findings: Finding[];
  bounded: Bound[];
  checks: Record<VerifyCheck, ProofStatus>;
  ensures: { title: string; standing: ProofStatus; place: Place }[];
  /** Such as that a long list of findings was cut short. */
  notes: string[];
}
