import { readTyped } from '../../src/cases/reading/typed-value.ts';
import type { Json } from '../../src/kb/json.ts';
import type { Type } from '../../src/kb/model.ts';

/** With neither a value nor a problem, the fact is simply unknown. */
export interface Reading {
  value?: Json;
  problem?: string;
}

const ADVICE = {
  dates: ' Write it as year-month-day, or name the month.',
  decimal: ' Leave out thousands marks, and use a point for decimals.',
};

/** What a person typed, through the same reader as their files. */
export function readWritten(text: string, type: Type): Reading {
  if (text.trim() === '') return {};
  const reading = readTyped(text, type);
  if ('problem' in reading)
    return { problem: `This ${reading.problem}.${reading.settledBy ? ADVICE[reading.settledBy] : ''}` };
  return reading.value === null && !type.optional ? {} : reading;
}
