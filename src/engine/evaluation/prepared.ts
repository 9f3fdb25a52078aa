/** The parts of a `Program`: rules and variables whose expressions have been turned into closures. */
import type { Truth } from '../../kb/logic.ts';
import type { Rule, Variable } from '../../kb/model.ts';
import type { RuntimeValue } from '../../kb/values.ts';
import type { Evaluate, Scope } from './evaluator.ts';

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
}

export interface PreparedVariable {
  variable: Variable;
  slot: number;
  adds: boolean;
  /** Whether any of its rules overrides another. */
  hasOverrides: boolean;
  conclusions: PreparedConclusion[];
  /** The `default`. */
  fallback?: PreparedConclusion;
  fit: (value: RuntimeValue) => RuntimeValue;
}

export const scopeOf = (rule: Rule): Scope => ({ owner: rule.id, place: rule.place });
