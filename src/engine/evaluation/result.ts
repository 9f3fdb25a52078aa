import type { Json, JsonObject } from '../../kb/json.ts';
import type { Place } from '../../kb/model.ts';

export type State = 'INITIALIZED' | 'STARTED' | 'STOPPED' | 'FINISHED';
export type ResultMessage = 'NONE' | 'PASSED' | 'FAILED' | 'MISSING_VALUES' | 'ERROR';

export type Outcome =
  // `value` appears only when it refutes a hypothesis, and so is not among the result's `values`.
  | { status: 'decided'; rules: string[]; value?: Json }
  // `soFar` is what `rules` have given up to now. It may still change, so never act on it.
  | { status: 'undetermined'; missing: string[]; soFar?: Json; rules?: string[] }
  | { status: 'none' }
  | { status: 'conflict'; rules: string[] }
  | { status: 'failed'; cause: Partial<Place> & { message: string; rule?: string } };

export interface Result {
  state: 'STOPPED' | 'FINISHED';
  message: ResultMessage;
  values: Record<string, Json>;
  /** By name, or by a path such as `lines[2].paid`. A list that is unknown has one outcome for all its items. */
  outcomes: Record<string, Outcome>;
  missing: string[];
  /** Where items have outputs: `items.lines` has a record for each item, with those of its outputs that are decided. */
  items?: JsonObject;
  /** Where the rules have an `assume`: the paths of the assumed facts that this result relies on. */
  assumed?: string[];
  /** Where the rules have a `require`: the titles of those that wait for facts. */
  unchecked?: string[];
}
