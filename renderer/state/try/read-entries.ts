import type { TypedOptions } from '../../../src/data/values/typed-value.ts';
import { hasAssumptions, UNKNOWN_FACT } from '../../../src/engine/facts/assumed.ts';
import type { FactProblem } from '../../../src/kb/errors.ts';
import type { Field, Type } from '../../../src/kb/model.ts';
import { describeType } from '../../../src/kb/print.ts';
import { readTypedText, type TypedReading } from '../../kit/values/read-typed.ts';
import { type Entries, type Entry, fieldsOf, itemsOf, textOf } from './entries.ts';

function readText(text: string, type: Type, options: TypedOptions): TypedReading {
  // Only a case can put an empty text here: a field that is emptied has no entry.
  if (text === '' && type.kind === 'text' && !type.choices) return { value: '' };
  // A record has a field for each part, so this text was typed when the input had another type.
  if (type.kind === 'record' && text.trim() !== '') return { problem: `“${text}” is not ${describeType(type)}.` };
  return readTypedText(text, type, { ...options, showsSign: true });
}

/** `isLeftOut` says that nothing was entered, so that the fact may be assumed. */
type EntryReading = TypedReading & { isLeftOut?: true };

/** Reads an entry that is not itself a list or record of the right shape. It never guesses. */
export function readEntry(entry: Entry, type: Type, field?: Field): EntryReading {
  const nothing = field?.assume ? { isLeftOut: true as const } : {};
  if (!entry) return nothing;
  if (entry.kind === 'unknown') return {};
  if (entry.kind === 'none') return type.optional ? { value: null } : nothing;
  if (entry.kind === 'typed') {
    const reading = readText(textOf(entry, type), type, { field, isLiteral: entry.isLiteral });
    return reading.value === undefined && entry.text.trim() === '' ? nothing : reading;
  }
  return entry.kind === type.kind
    ? {}
    : { problem: `A ${entry.kind} was entered, but this must be ${describeType(type)}.` };
}

function factFrom(entry: Entry, field: Field, path: string, problems: FactProblem[]): unknown {
  const { type } = field;
  if (type.kind === 'list' && (entry?.kind === 'list' || itemsOf(entry).length > 0)) {
    const each = { name: field.name, type: type.item };
    return itemsOf(entry).map((item, at) => factFrom(item, each, `${path}[${at + 1}]`, problems));
  }
  if (type.kind === 'record' && entry?.kind === 'record') {
    return factsFrom(fieldsOf(entry), type.fields, `${path}.`, problems);
  }
  const { value, problem, isLeftOut } = readEntry(entry, type, field);
  if (problem) problems.push({ fact: path, message: problem });
  // What was entered but gives no value, such as "ten" or "unknown", must not turn into an assumption.
  return value === undefined && entry && !isLeftOut && hasAssumptions([field]) ? UNKNOWN_FACT : value;
}

function factsFrom(entries: Entries, fields: readonly Field[], prefix: string, problems: FactProblem[]) {
  const factOf = (field: Field) => factFrom(entries.get(field.name), field, prefix + field.name, problems);
  const facts = fields.map((field) => [field.name, factOf(field)] as const);
  return Object.fromEntries(facts.filter(([, value]) => value !== undefined));
}

/** The facts for the engine. Whatever cannot be read is left unknown, and listed. */
export function readEntries(entries: Entries, inputs: readonly Field[]) {
  const unreadable: FactProblem[] = [];
  return { facts: factsFrom(entries, inputs, '', unreadable), unreadable };
}
