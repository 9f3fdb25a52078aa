import type { SheetRow } from '../data/sheets/sheet.ts';
import type { CellProblem } from '../data/values/options.ts';
import { Decision } from '../engine/decision.ts';
import type { Json } from '../kb/json.ts';

/** What came of one row: a decision, or the problems that prevented one. */
export interface RowResult {
  row: SheetRow;
  decision: Decision | undefined;
  /** In the order of the run's outputs, as `exactValues` gives them. */
  outputs: readonly (Json | undefined)[];
  problems: CellProblem[];
}

/** Turns results into the bytes of one kind of file. */
export interface ResultWriter {
  write(results: RowResult[]): Uint8Array;
  end(): Uint8Array;
}

/**
 * The values of these variables with all their digits, or undefined where undecided. A value that refutes a hypothesis
 * is given too. The decision must have been asked for all of them.
 */
export function exactValues(decision: Decision, asked: readonly string[]): (Json | undefined)[] {
  const { outcomes, values } = Decision.exactOf(decision);
  return asked.map((name) => {
    const outcome = outcomes[name];
    return outcome?.status === 'decided' ? (outcome.value ?? values[name]) : undefined;
  });
}
