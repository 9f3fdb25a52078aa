import { cellText } from '../../../../src/data/values/cell-text.ts';
import { readTyped } from '../../../../src/data/values/typed-value.ts';
import { ColumnUnits, type NumberType } from '../../../../src/data/values/units.ts';
import { numberReadings } from '../../../../src/data/values/written-number.ts';
import type { Expression, Type } from '../../../../src/kb/model.ts';
import { numberText, parseNumber } from '../../../../src/kb/numbers.ts';
import { nameFromWords } from '../../../../src/language/editing/write-declarations.ts';
import { ADVICE } from '../../../kit/values/read-typed.ts';

/** A form cannot be turned into rules yet. `isInvalid` tells a wrong entry from a missing one. */
export class IncompleteForm extends Error {
  readonly isInvalid: boolean;

  constructor(message: string, isInvalid = false) {
    super(message);
    this.isInvalid = isInvalid;
  }
}

/** The names that forms make up are kept short. */
export const nameFrom = (label: string): string => nameFromWords(label, 6);

/** A typed value, read as Try reads it, so `$1,500.50` and `25%` are numbers. `what` names the field in errors. */
export function constantFrom(typed: string, type: Type, what: string, label?: string): Expression & { value: unknown } {
  const { kind } = type;
  if (typed.trim() === '') throw new IncompleteForm(`Fill in ${what}.`);
  if (kind === 'boolean') return { kind, value: typed === 'true' };
  if (kind !== 'number' && kind !== 'date' && kind !== 'datetime') return { kind: 'text', value: typed.trim() };
  const { unit, currency, choices } = type.kind === 'number' ? type : ({} as NumberType);
  const written = unit === 'percent' && ({ percent: true } as const);
  if (choices?.includes(typed)) return { kind, value: typed, ...written };
  const read = readTyped(typed, { kind, ...(unit && { unit }), ...(currency && { currency }) });
  if (!('value' in read)) {
    const advice = read.settledBy === 'decimal' ? ADVICE.decimal : '';
    throw new IncompleteForm(`${what} ${read.problem}.${advice}`, true);
  }
  if (read.value === null) throw new IncompleteForm(`${what} needs a value.`, true);
  const value = cellText(read.value);
  // A rule may compare with a number outside the type's range, so only the unit is checked.
  const units = type.kind === 'number' ? new ColumnUnits(type, { name: '', label }) : undefined;
  const wrongUnit = units?.check(0, typed.trim(), Number(value), numberReadings(typed.trim()).unit);
  if (wrongUnit) throw new IncompleteForm(`${what} ${wrongUnit}.`, true);
  return { kind, value: kind === 'number' ? numberText(parseNumber(value) ?? 0) : value, ...written };
}
