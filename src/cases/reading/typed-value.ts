import type { Type } from '../../kb/model.ts';
import { ticked } from '../../kb/text.ts';
import { Conventions } from './conventions.ts';
import type { ReadingOptions } from './options.ts';
import type { Reading } from './scalars.ts';
import { type Findings, ValueReader } from './value-reader.ts';

export type { Reading };

/** One typed value or cell as the plain data that `decide` takes. A problem reads on from the value's name. */
export function readTyped(written: unknown, type: Type, options: ReadingOptions = {}): Reading {
  const reader = new ValueReader({ conventions: new Conventions(options) });
  const read = (findings: Findings) => reader.value(written, type, { at: '', column: '', typed: true }, findings);
  // One part of a list or record may show how the others are written.
  if (type.kind === 'list' || type.kind === 'record') read({ faults: [], ignored: [] });
  const findings: Findings = { faults: [], ignored: [] };
  const value = read(findings) ?? null;
  const [fault] = findings.faults;
  const [unknown] = findings.ignored;
  if (!fault) return unknown === undefined ? { value } : { problem: `has no field ${ticked(unknown)}` };
  const problem = fault.at ? `has a part, ${ticked(fault.at)}, that ${fault.problem}` : fault.problem;
  return fault.settledBy ? { problem, settledBy: fault.settledBy } : { problem };
}
