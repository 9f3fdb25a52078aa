import type { Json } from '../../kb/json.ts';
import { markOf } from '../../kb/marks.ts';
import type { Type } from '../../kb/model.ts';
import { isCompound } from '../../kb/types.ts';
import { ticked } from '../../util/wording.ts';
import { Conventions } from './conventions.ts';
import type { ReadingOptions, Settling } from './options.ts';
import type { NamedField } from './units.ts';
import { type ReadFindings, ValueReader } from './value-reader.ts';
import { numberReadings } from './written-number.ts';

export type TypedResult = { value: Json } | { problem: string; settledBy?: Settling };

export interface TypedOptions extends ReadingOptions {
  /** What the value is for. Its name or label may give a unit, as "Amount in EUR" does. */
  field?: NamedField | undefined;
  /** The value is written as in the rules, where 25.000 is 25. */
  isLiteral?: boolean | undefined;
  /** It was typed beside a percent sign, so for a percentage 20 is 20%. */
  showsSign?: boolean | undefined;
}

function isBare(text: string): boolean {
  const { point, comma, unit } = numberReadings(text.trim());
  return !unit && (point ?? comma) !== undefined;
}

/**
 * Reads one typed value or cell into the plain data that `decide` takes. A problem is worded to follow the value's
 * name.
 */
export function readTyped(given: unknown, type: Type, options: TypedOptions = {}): TypedResult {
  const { isLiteral, showsSign } = options;
  const lacksSign = showsSign && markOf(type).unit === 'percent' && typeof given === 'string' && isBare(given);
  const written = lacksSign ? `${given.trim()}%` : given;
  const reader = new ValueReader({
    conventions: new Conventions(options),
    isPointAmbiguous: !isLiteral,
    isLiteral,
    isTyped: true,
  });
  const location = { at: '', column: '', typed: true, field: options.field };
  const read = (findings: ReadFindings) => reader.value(written, type, location, findings);
  // One part of a list or record may show how the others are written.
  if (isCompound(type)) read({ faults: [], ignored: [] });
  const findings: ReadFindings = { faults: [], ignored: [] };
  const value = read(findings) ?? null;
  const [fault] = findings.faults;
  const [unknown] = findings.ignored;
  if (!fault) return unknown === undefined ? { value } : { problem: `has no field ${ticked(unknown)}` };
  const problem = fault.at ? `has a part, ${ticked(fault.at)}, that ${fault.problem}` : fault.problem;
  return fault.settledBy ? { problem, settledBy: fault.settledBy } : { problem };
}
