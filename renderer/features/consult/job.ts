import type { Limits } from '../../../src/analysis/limits.ts';
import type { UnnamedCase } from '../../../src/cases/case-from-facts.ts';
import type { Turn } from '../../../src/consult/consultation.ts';
import type { ListItem } from '../../../src/consult/facts/list-items.ts';
import type { SavedConsultation } from '../../../src/consult/facts/saved-consultation.ts';
import type { ConsultRequest } from '../../../src/consult/request.ts';
import type { ReadingOptions } from '../../../src/data/values/options.ts';
import type { Outcome } from '../../../src/engine/evaluation/result.ts';
import type { Model, ModelRequest } from '../../../src/llm/model.ts';

/** What the user asks for in one go. */
export interface ConsultStep extends ConsultRequest {
  /** Rows to find patterns in. */
  data?: { file: File; reading: ReadingOptions };
  /** The place in `told` of a text to read again. */
  readAgain?: number;
  allAtOnce?: boolean;
  asCase?: boolean;
}

export interface StepJob {
  /** Knowledge bases cross as JSON text, which is far quicker to copy. */
  topics: { kb: string; name: string }[];
  saved: SavedConsultation | undefined;
  today: string;
  model: Pick<Model, 'name' | 'contextTokens'> | undefined;
  move: ConsultStep;
}

export type Errand =
  { need: 'model'; request: ModelRequest } | { need: 'solver'; task: object; limits: Limits } | { need: 'past' };

/** Where the consultation stands after a move, as plain data. */
export interface StepResult extends Omit<Turn, 'decision'> {
  saved: SavedConsultation;
  /** The answer to a hypothesis. */
  verdict: string | undefined;
  results: { label: string; status: Outcome['status']; words: string }[];
  asCase: UnnamedCase | undefined;
  /** The items that the move took out of their lists, in that order. */
  removed: readonly ListItem[];
}
