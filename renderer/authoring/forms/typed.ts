import { readTyped } from '../../../src/cases/reading/typed-value.ts';
import { cellText } from '../../../src/cases/reading/written.ts';
import type { Expression, Type } from '../../../src/kb/model.ts';
import { numberText, parseNumber } from '../../../src/kb/numbers.ts';
import { nameFromWords } from '../../../src/language/editing/write-declarations.ts';

/** A form cannot be written out yet. `isSlip` tells a wrong entry from one that has not been made. */
export class Unfinished extends Error {
  readonly isSlip: boolean;

  constructor(message: string, isSlip = false) {
    super(message);
    this.isSlip = isSlip;
  }
}

/** The names that forms make up are kept short. */
export const nameFrom = (label: string): string => nameFromWords(label, 6);

/** What a person typed, read as Try reads it, so `$1,500.50` and `25%` are numbers. `what` names the box. */
export function constantFrom(typed: string, kind: Type['kind'], what: string): Expression & { value: unknown } {
  if (typed.trim() === '') throw new Unfinished(`Fill in ${what}.`);
  if (kind === 'boolean') return { kind, value: typed === 'true' };
  if (kind !== 'number' && kind !== 'date' && kind !== 'datetime') return { kind: 'text', value: typed.trim() };
  const read = readTyped(typed, { kind });
  if (!('value' in read)) throw new Unfinished(`${what} ${read.problem}.`, true);
  if (read.value === null) throw new Unfinished(`${what} needs a value.`, true);
  const value = cellText(read.value);
  return { kind, value: kind === 'number' ? numberText(parseNumber(value) ?? 0) : value };
}
