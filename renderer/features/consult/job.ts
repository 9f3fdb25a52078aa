import type { UnnamedCase } from '../../../src/cases/case-from-facts.ts';
import type { Turn } from '../../../src/consult/consultation.ts';
import type { ListItem } from '../../../src/consult/facts/list-items.ts';
import type { SavedConsultation } from '../../../src/consult/facts/saved-consultation.ts';
import type { ConsultRequest } from '../../../src/consult/request.ts';
import type { ReadingOptions } from '../../../src/data/values/options.ts';
import type { Outcome } from '../../../src/engine/evaluation/result.ts';
import type { Why } from '../../../src/engine/why/why.ts';
import type { Model } from '../../../src/llm/model.ts';

/** One request from the user to a consultation. */
export interface ConsultStep extends ConsultRequest {
  /** Rows to find patterns in. */
  data?: { file: File; reading: ReadingOptions; groupBy: string | undefined };
  /** The index in `told` of a text to read again. */
  readAgain?: number;
  allAtOnce?: boolean;
  asCase?: boolean;
  asReport?: boolean;
}

export interface StepJob {
  /** Each `kb` is JSON, which is far quicker to copy than objects. */
  kbs: { kb: string; name: string }[];
  saved: SavedConsultation | undefined;
  today: string;
  model: Pick<Model, 'name' | 'contextTokens'> | undefined;
  step: ConsultStep;
}

/** The consultation after a step, as plain data. */
export interface StepResult extends Omit<Turn, 'decision'> {
  saved: SavedConsultation;
  /** Once there is nothing left to ask: the why, and what `say` has after it. */
  answer: { why: Why; rest: string } | undefined;
  /** The answer to a hypothesis. */
  verdict: string | undefined;
  results: { path: string; label: string; status: Outcome['status']; words: string }[];
  /** A sentence for each value that a sheet had no row for. */
  missingRows: string[];
  /** The titles of the requirements that wait for facts. */
  unchecked: string[];
  asCase: UnnamedCase | undefined;
  /** The decision report, as a web page. */
  report: string | undefined;
  /** The items that the step removed from their lists, in the order of removal. */
  removed: readonly ListItem[];
}
