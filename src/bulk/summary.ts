import type { Result } from '../engine/evaluation/result.ts';
import type { BadRow } from './grouping/gather.ts';

export type { BadRow };

export interface Bar {
  label: string;
  count: number;
}

export interface OutputSummary {
  name: string;
  label: string;
  /** Numbers run from the lowest up, as a histogram when there are many; other values, from the commonest. */
  kind: 'values' | 'histogram';
  bars: Bar[];
  /** How many cases it was asked for, or for a field of items, how many items. The other numbers count the same. */
  total: number;
  /** Those whose value has no bar. */
  others: number;
  /** Those in which it had no value, by the reason. */
  without: { none: number; undetermined: number; conflict: number; failed: number };
}

/** The progress and totals of a run. It is plain data, of a size that does not grow with the file. */
export interface BulkSummary {
  /** A file is looked through once, to settle how it is written, before any row is decided. */
  stage: 'looking' | 'deciding' | 'done';
  /** Rows dealt with so far, bad ones included. */
  rows: number;
  /** If the rows are grouped, the cases that they made. Otherwise each row is one. */
  cases?: number | undefined;
  /** Known once the file has been looked through. */
  totalRows?: number | undefined;
  /** Counts from the start of the current stage. */
  bytesRead: number;
  /** The rows of the cases that were not decided. */
  badRowCount: number;
  /** Those cases, by whether a row could not be read or the case was refused. */
  undecided: { unreadable: number; refused: number };
  /** The first problems; the output has them all. */
  badRows: BadRow[];
  ignored: string[];
  /** The choices that were made without an option. */
  notes: string[];
  /** Whether the goal has a value, so that a row confirms or refutes it. */
  testsHypothesis: boolean;
  /** The cases that were decided. */
  messages: Record<Result['message'], number>;
  outputs: OutputSummary[];
  /** Every rule but the definitions, in the order written, with the number of cases in which it fired. */
  rules: { id: string; count: number }[];
}
