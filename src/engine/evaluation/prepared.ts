/** The parts of a `Program`: rules and variables whose expressions have been turned into closures. */

import type { ItemList, LinkedBlock } from '../../kb/blocks.ts';
import type { Truth } from '../../kb/logic.ts';
import type { Rule, Variable } from '../../kb/model.ts';
import type { RuntimeValue } from '../../kb/values.ts';
import type { PreparedList } from './items.ts';
import type { Evaluate } from './scope.ts';
import type { SheetLookup } from './sheet-lookup.ts';

export interface PreparedRule {
  rule: Rule;
  index: number;
  /** Its own conditions, whatever the rules before it in a `first match` say. */
  holds: Evaluate<Truth>;
}

/** One conclusion of one rule. */
export interface PreparedConclusion extends PreparedRule {
  value: Evaluate;
  /** The value, if it is written out and fits. */
  constant: RuntimeValue | undefined;
  /** For the rule of a sheet. Its rows make the claims, and `value` is not used. */
  lookup?: SheetLookup;
}

/** A conclusion, or those that an inner block adds to the variable once for each of its items. */
export type Concluding = PreparedConclusion | { block: LinkedBlock; inside: Concluding[] };

export interface PreparedVariable {
  variable: Variable;
  /** Not used for a field of items, whose values the items keep. */
  slot: number;
  /** The list whose items have it, and its name as their field. */
  list: ItemList | undefined;
  field: string;
  /** The lists in its value that blocks go through. */
  holds: PreparedList[];
  adds: boolean;
  /** Whether any of its rules overrides another. */
  hasOverrides: boolean;
  conclusions: PreparedConclusion[];
  /** The same, by block. */
  concluding: Concluding[];
  /** The `default`. */
  fallback?: PreparedConclusion;
  fit: (value: RuntimeValue) => RuntimeValue;
}

/** Fields that need each other through `before`. All of them are settled for one item of the block, then for the next. */
export interface ItemByItem {
  block: LinkedBlock;
  members: PreparedVariable[];
}
