import type { Json } from '../../kb/json.ts';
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
  outcomes: Record<string, Outcome>;
  missing: string[];
}
