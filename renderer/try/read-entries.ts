import { choiceOf } from '../../src/engine/fit.ts';
import { parseDay, parseInstant } from '../../src/kb/dates.ts';
import type { FactProblem } from '../../src/kb/errors.ts';
import { exactNumber, type Json } from '../../src/kb/json.ts';
import type { Field, Type } from '../../src/kb/model.ts';
import { parseNumber } from '../../src/kb/numbers.ts';
import { describeType } from '../../src/kb/print.ts';
import { numberFits } from '../../src/kb/ranges.ts';
import { type Entries, type Entry, fieldsOf, itemsOf } from './entries.ts';

/** With neither a value nor a problem, the fact is simply unknown. */
export interface Reading {
  value?: Json;
  problem?: string;
}

function readNumber(text: string, type: Type & { kind: 'number' }): Reading {
  if (/^[-+−]?[\d.]*,[\d.,]*$/.test(text)) {
    return { problem: 'A comma can be read in two ways. Leave out thousands marks, and use a point for decimals.' };
  }
  const digits = text
    .replace(/^−/, '-')
    .replace(/^\+(?=[\d.])/, '')
    .replace(/^(-?)\.(?=\d)/, '$10.')
    .replace(/^(-?\d+)\.$/, '$1');
  const value = parseNumber(digits);
  if (value === undefined) return { problem: 'Write a number in digits only, like 1500 or 12.5.' };
  return numberFits(type)(value) ? { value: exactNumber(digits) } : { problem: `Must be ${describeType(type)}.` };
}

function readTyped(written: string, type: Type): Reading {
  if (type.kind === 'text' && !type.choices) return { value: written };
  const text = written.trim();
  const refused = { problem: `“${text}” is not ${type.kind === 'boolean' ? 'yes or no' : describeType(type)}.` };
  if (type.kind === 'text') {
    const value = choiceOf(type)(written);
    return value === undefined ? refused : { value };
  }
  if (text === '') return {};
  switch (type.kind) {
    case 'boolean':
      return /^(true|false)$/.test(text) ? { value: text === 'true' } : refused;
    case 'number':
      return readNumber(text, type);
    case 'date':
      return parseDay(text) ? { value: text } : { problem: 'Write a real date as year-month-day, like 2025-06-30.' };
    case 'datetime': {
      const value = text.replace(' ', 'T');
      if (parseInstant(value)) return { value };
      return { problem: 'Write the date, time and time zone, like 2025-06-30 22:00+02:00, or with Z for UTC.' };
    }
    default:
      return refused;
  }
}

/** Reads an entry that is not itself a list or record of the right shape. It never guesses. */
export function readEntry(entry: Entry, type: Type): Reading {
  if (!entry) return {};
  if (entry.kind === 'none') return type.optional ? { value: null } : {};
  if (entry.kind === 'typed') return readTyped(entry.text, type);
  return entry.kind === type.kind
    ? {}
    : { problem: `A ${entry.kind} was entered, but this must be ${describeType(type)}.` };
}

function factFrom(entry: Entry, type: Type, path: string, problems: FactProblem[]): unknown {
  if (type.kind === 'list' && entry && entry.kind !== 'none') {
    return itemsOf(entry).map((item, at) => factFrom(item, type.item, `${path}[${at + 1}]`, problems));
  }
  if (type.kind === 'record' && entry?.kind === 'record') {
    return factsFrom(fieldsOf(entry), type.fields, `${path}.`, problems);
  }
  const { value, problem } = readEntry(entry, type);
  if (problem) problems.push({ fact: path, message: problem });
  return value;
}

function factsFrom(entries: Entries, fields: readonly Field[], prefix: string, problems: FactProblem[]) {
  const facts = fields.map(({ name, type }) => [name, factFrom(entries.get(name), type, prefix + name, problems)]);
  return Object.fromEntries(facts.filter(([, value]) => value !== undefined)) as Record<string, unknown>;
}

/** The facts for the engine. Whatever cannot be read is left unknown, and listed. */
export function readEntries(entries: Entries, inputs: readonly Field[]) {
  const unreadable: FactProblem[] = [];
  return { facts: factsFrom(entries, inputs, '', unreadable), unreadable };
}
