import type { Goal } from '../../engine/evaluation/goal.ts';
import type { Json, JsonObject } from '../../kb/json.ts';

export interface GoalQuestion {
  goal: Goal;
  /** By input name, with records nested. */
  facts: JsonObject;
}

export interface SuggestionRequest extends GoalQuestion {
  /** The facts that may be changed, by name, label or path. Without it, unknown facts may be given instead. */
  change?: string[] | undefined;
}

export interface FactChange {
  /** A path such as `bags[2].weight`. */
  fact: string;
  /** "Raise Salary from 1800 to 2000" */
  text: string;
}

export interface Option {
  /** Whole inputs that replace the given ones. The engine has confirmed that they reach the goal. */
  facts: JsonObject;
  /** In the order in which to take them. */
  steps: FactChange[];
}

export interface Suggestion {
  /** The smallest first. No option holds all the steps of another. */
  options: Option[];
  /** With no options: whether it is proved that there are none. */
  impossible: boolean;
  message: string;
  /** What was not covered. */
  inconclusive: string[];
  notes: string[];
}

/** One way in which an output can still come out. */
export interface Possibility {
  value: Json;
  words: string;
  /** Inputs that replace the given ones. */
  facts: JsonObject;
  when: string;
}

export interface Extreme extends Possibility {
  /** `exact` is proved to be the limit. `near` is within a millionth of it. `beyond` is past all that was sought. */
  standing: 'exact' | 'near' | 'beyond' | 'inconclusive';
  message: string;
}

export interface PossibleOutcomes {
  variable: string;
  label: string;
  /** For a number or a date that can have a value. */
  lowest?: Extreme;
  highest?: Extreme;
  /** The values that it can have. For a number or a date, only the ways in which it can have no value. */
  options: Possibility[];
  inconclusive: string[];
  notes: string[];
}
