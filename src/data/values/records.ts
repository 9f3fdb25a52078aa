import type { JsonObject } from '../../kb/json.ts';
import type { Field } from '../../kb/model.ts';
import { Conventions } from './conventions.ts';
import type { CellProblem, ReadingOptions } from './options.ts';
import type { ValueSource } from './scalars.ts';
import { problemOf, type ReadFindings, ValueReader } from './value-reader.ts';

export interface ReadRecord {
  /** By field name. A key that is missing or refused is absent. */
  values: JsonObject;
  problems: CellProblem[];
  /** Keys that name nothing, those inside records too, such as `applicant.incme`. */
  ignored: string[];
}

/**
 * Reads objects from JSON or YAML. The order of dates and the decimal mark are settled across the list,
 * and `onNote` is told of each choice that was made without an option.
 */
export function readRecords(
  written: readonly Record<string, unknown>[],
  fields: readonly Field[],
  options: ReadingOptions & Pick<ValueSource, 'isHandWritten'> = {},
  onNote?: (note: string) => void,
): ReadRecord[] {
  const conventions = new Conventions(options, 'point');
  const reader = new ValueReader({ conventions, isHandWritten: options.isHandWritten });
  const read = (record: Record<string, unknown>, at: number): ReadRecord => {
    conventions.row = at;
    const findings: ReadFindings = { faults: [], ignored: [] };
    const values = reader.record(record, fields, findings);
    return { values, problems: findings.faults.map(problemOf), ignored: findings.ignored };
  };
  // A first reading gathers the evidence, so that a late value can settle an early one.
  written.forEach(read);
  for (const note of conventions.notes()) onNote?.(note);
  return written.map(read);
}
