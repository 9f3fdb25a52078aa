/** The short account of a decision, as `decision.why()` gives it. Values are in words, such as `€1,299.99` or `yes`. */
import type { JsonObject } from '../../kb/json.ts';
import type { Citation, Place } from '../../kb/model.ts';
import type { Outcome } from '../evaluation/result.ts';
import type { ValueRead } from '../explain/explanation.ts';

/** One line of a sum. */
export interface WhyTerm {
  sign: '+' | '−';
  value: string;
  /** What the figure is, or how it is calculated. It is empty for a figure that stands in the rule. */
  label: string;
  /** Its place in `steps`, if it is the value of one. */
  step?: number;
}

/** What one rule, row or function did. */
export interface WhyRule {
  /** The id of the rule, or the name of the function. */
  id: string;
  /** That of the rule or the table. A `define`, a `default` and a function go by the label of their step, and have none. */
  title?: string;
  place: Place;
  /** For a table: the number of the row, and the file if the table is kept in one. */
  row?: number;
  sheet?: string;
  /** For a rule that adds once for each item: the item, such as `Line 2`. */
  item?: string;
  isDefault?: true;
  /** It may apply, but waits for facts. */
  isOpen?: true;
  /** What it gives, or adds. */
  value: string;
  /** The tests that decided, each as a true sentence with its figures. */
  when: string[];
  /** The calculation with its figures. A fixed value has none. */
  working?: string;
  /** The same line by line, if it is a sum. */
  terms?: WhyTerm[];
  /** The author's `because`, filled in. */
  because?: string;
  /** The quotes that bear on what it did here, the closest first. */
  sources: Citation[];
  /** Where a step has several rules, or is a total: those of its `uses` that this rule reads. */
  uses?: number[];
}

/** A value that the rules concluded, or one call of a function. */
export interface WhyStep {
  kind: 'value' | 'total' | 'function';
  /** A name, a path such as `lines[2].paid`, or the name of the function. */
  name: string;
  /** Such as `Line 2: Paid`. That of a function has its arguments. */
  label: string;
  /** The path of the item that has this value, such as `lines[2]`. */
  item?: string;
  status: Outcome['status'];
  value: string;
  /** The rules that gave the value: at most four, or for a total those that added to it. */
  rules: WhyRule[];
  /** Why no rule applied, what is lacking or what failed, and what is left out here. */
  notes: string[];
  /** For a result that is a refusal or has no value: all its reasons, of which the account picks the principal ones. */
  reasons?: string[];
  /** For a refusal or no value: the rule that came closest to giving another. Its `when` has what kept it from applying. */
  nearestMiss?: WhyRule;
  /** The places in `steps` of the values that this one was worked out from. */
  uses: number[];
  /** Those of `uses` that only ruled something out, or lost to another value. */
  minorUses?: number[];
  /** Why a sheet gave it nothing, such as a key that is in no row. It is in `notes` too. */
  missingRow?: string;
}

export interface Why {
  /** A sentence for each result. */
  summary: string[];
  /** The principal reasons for the results that are a refusal or have no value: at most four. */
  reasons: string[];
  /** The places in `steps` of the results. */
  results: number[];
  /** A list and not a tree, since many steps may use one, and a chain of them may be thousands long. */
  steps: WhyStep[];
  /** The assumed facts that the result relies on. */
  assumed: ValueRead[];
  /** The facts that were needed. Deciding on these alone gives the same result. */
  facts: JsonObject;
  /** The account as lines of at most 120 characters. */
  text: string;
}
