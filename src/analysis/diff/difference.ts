import type { Outcome } from '../../engine/evaluation/result.ts';
import type { Json, JsonObject } from '../../kb/json.ts';
import type { Place } from '../../kb/model.ts';

/** One thing for each of the two versions. */
export interface Pair<T> {
  before: T;
  after: T;
}

export const SIDES = ['before', 'after'] as const;
export type Side = (typeof SIDES)[number];

export const otherSide = (side: Side): Side => (side === 'before' ? 'after' : 'before');

export const pairOf = <T>(make: (side: Side) => T): Pair<T> => ({ before: make('before'), after: make('after') });

/** For each output. */
export const MAX_LISTED = 10;

export interface ResponsibleRule {
  id: string;
  /** `same` is a rule whose text is unchanged, but whose position or whose inputs' declarations are not. */
  change: 'added' | 'removed' | 'changed' | 'same';
  label: string;
  /** In the new version, unless it was removed. */
  place: Place;
}

/**
 * A group of cases that the versions decide differently, with one of them as an example. `before`, `after`, `status` and
 * `words` are those of the example. A value is null where `status` says that there is none.
 */
export interface Difference extends Pair<Json> {
  variable: string;
  /** For an output of items, the item that differs in the example, such as `lines[2].paid`. Without a group, the label names it too. */
  path?: string;
  label: string;
  /** Complete facts, with the inputs of both versions. */
  facts: JsonObject;
  status: Pair<Outcome['status'] | 'absent'>;
  /** The two outcomes in words. */
  words: Pair<string>;
  /** The facts of the example that matter, in words: "when Age is 20". */
  example: string;
  /** A condition in the rule language. All who meet it are proved to change. Absent if no short one was found. */
  when?: string;
  /** The same in words, to end a sentence with: "when Age is from 18 to 20", or "in every case". */
  group?: string;
  /** Whether the whole group has the outcome in `words`. Both are false without a group. */
  throughout: Pair<boolean>;
  /** Which way a number or a date goes, if it is the same for the whole group. */
  direction?: 'up' | 'down';
  rules: ResponsibleRule[];
  message: string;
}

/** A way in which the versions take facts differently: by a type, by a `require` or by an `assume`. */
export interface InputChange {
  kind: 'type' | 'requirement' | 'assumption';
  /** That of the input, or the title of the `require`. */
  name: string;
  message: string;
  /** Facts that only one version accepts, or that leave out what is assumed. */
  facts?: JsonObject;
}

/** For an output whose groups are not complete: a condition that all meet for whom it changes, though others may too. */
export interface ChangeLimit {
  variable: string;
  when: string;
  message: string;
}

export interface VersionComparison {
  /** True is a proof for all complete facts that meet `where`. Null means that no difference was found, but there may be one. */
  same: boolean | null;
  /** The condition that the comparison was narrowed to. */
  where?: string;
  differences: Difference[];
  /** It is proved that nobody changes who meets `where` and no `when` of the differences. */
  complete: boolean;
  limits: ChangeLimit[];
  /** The outputs are compared where both versions accept the facts. */
  inputs: InputChange[];
  /** Outputs whose amounts are in another currency than they were. */
  outputs: { variable: string; message: string }[];
  /** `variable` is empty for a question about which facts are accepted. */
  inconclusive: { variable: string; message: string }[];
  /** The labels of the outputs that are proved to come out alike. */
  alike: string[];
  notes: string[];
}
