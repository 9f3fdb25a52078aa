import type { ReadingOptions, Settling } from '../../../src/data/values/options.ts';
import { readTyped, type TypedOptions } from '../../../src/data/values/typed-value.ts';
import { type Json, writeJson } from '../../../src/kb/json.ts';
import type { Type } from '../../../src/kb/model.ts';

/** With neither a value nor a problem, the fact is simply unknown. */
export interface TypedReading {
  value?: Json;
  problem?: string;
  /** The values that an ambiguous text can stand for, to choose from. */
  meanings?: Json[];
}

export const ADVICE: Record<Settling, string> = {
  dates: ' Write it as year-month-day, or name the month.',
  decimal: ' Leave out thousands marks, and give decimals a fourth digit.',
  yearsFrom: '',
};

const ALTERNATIVES: Record<Settling, ReadingOptions[]> = {
  dates: [{ dates: 'day-first' }, { dates: 'month-first' }],
  decimal: [{ decimal: 'point' }, { decimal: 'comma' }],
  yearsFrom: [{ yearsFrom: 1900 }, { yearsFrom: 2000 }],
};

function meaningsOf(text: string, type: Type, options: TypedOptions): Json[] {
  const reading = readTyped(text, type, options);
  if ('value' in reading) return [reading.value];
  const ways = reading.settledBy && !options[reading.settledBy] ? ALTERNATIVES[reading.settledBy] : [];
  return ways.flatMap((way) => meaningsOf(text, type, { ...options, ...way }));
}

/** Reads typed text with the same reader as data files. */
export function readTypedText(text: string, type: Type, options: TypedOptions = {}): TypedReading {
  if (text.trim() === '') return {};
  const reading = readTyped(text, type, options);
  if ('value' in reading) return reading.value === null && !type.optional ? {} : reading;
  const { problem, settledBy } = reading;
  const meanings = [...new Map(meaningsOf(text, type, options).map((value) => [writeJson(value), value])).values()];
  if (meanings.length > 0) return { problem: `This ${problem}.`, meanings };
  return { problem: `This ${problem}.${settledBy ? ADVICE[settledBy] : ''}` };
}
