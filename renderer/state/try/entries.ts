import { hasAssumptions, isUnknownFact } from '../../../src/engine/facts/assumed.ts';
import { findFact } from '../../../src/engine/facts/fact-paths.ts';
import { percentDigits } from '../../../src/kb/amounts.ts';
import { isLongNumber, type Json, type JsonObject } from '../../../src/kb/json.ts';
import { type Field, TODAY, type Type } from '../../../src/kb/model.ts';
import { numberText, parseNumber } from '../../../src/kb/numbers.ts';

/**
 * What the user put into a field; `undefined` is not given. An entry has no type, so it survives any edit to the rules
 * and is read again against the new type.
 */
export type Entry =
  | undefined
  | { kind: 'none' }
  /** Not known, and not to be assumed either. */
  | { kind: 'unknown' }
  /** `isLiteral` marks a number that Hornbook wrote itself: 1.234 needs no asking, and 0.2 for a percentage is 20%. */
  | { kind: 'typed'; text: string; isLiteral?: true }
  | { kind: 'list'; items: readonly Entry[] }
  | { kind: 'record'; fields: Entries };

export type Entries = ReadonlyMap<string, Entry>;

export const NONE: Entry = { kind: 'none' };

export const UNKNOWN: Entry = { kind: 'unknown' };

export const typed = (text: string): Entry => ({ kind: 'typed', text });

/** An entry for a value that is written as in the rules. */
export const literal = (text: string): Entry =>
  parseNumber(text.replace(/%$/, '')) === undefined ? typed(text) : { kind: 'typed', text, isLiteral: true };

/** The text of an entry's field. That of a percentage stands before the field's own % sign. */
export function textOf(entry: Entry, type: Type): string {
  if (entry?.kind !== 'typed') return '';
  const isFraction = entry.isLiteral && type.kind === 'number' && type.unit === 'percent' && !entry.text.endsWith('%');
  return isFraction ? percentDigits(entry.text) : entry.text;
}

export const fieldsOf = (entry: Entry): Entries => (entry?.kind === 'record' ? entry.fields : new Map());

/** A single value given for a list is a list of one, as it is for the engine. */
export const itemsOf = (entry: Entry): readonly Entry[] =>
  entry?.kind === 'list' ? entry.items : entry?.kind === 'typed' || entry?.kind === 'record' ? [entry] : [];

export function withEntry(entries: Entries, name: string, entry: Entry): Entries {
  const changed = new Map(entries);
  if (entry) changed.set(name, entry);
  else changed.delete(name);
  return changed;
}

/** How many values have been typed or picked, at any depth. */
export function valuesIn(entry: Entry): number {
  if (entry?.kind === 'typed') return 1;
  const parts = entry?.kind === 'list' ? entry.items : [...fieldsOf(entry).values()];
  return parts.reduce((count, part) => count + valuesIn(part), 0);
}

export const withToday = (entries: Entries, today: string): Entries =>
  entries.has(TODAY) ? entries : withEntry(entries, TODAY, typed(today));

export function entryFrom(value: Json): Entry {
  if (value === null) return NONE;
  if (typeof value === 'number') return literal(numberText(value));
  if (typeof value !== 'object') return typed(String(value));
  if (Array.isArray(value)) return { kind: 'list', items: value.map(entryFrom) };
  if (isUnknownFact(value)) return UNKNOWN;
  if (isLongNumber(value)) return literal(value.$decimal);
  const fields = Object.entries(value).map(([name, field]) => [name.normalize('NFC'), entryFrom(field)] as const);
  return { kind: 'record', fields: new Map(fields) };
}

function withEntryAt(parent: Entry, [step, ...rest]: (string | number)[], entry: Entry): Entry {
  if (step === undefined) return entry;
  if (typeof step === 'string') {
    const fields = fieldsOf(parent);
    return { kind: 'record', fields: withEntry(fields, step, withEntryAt(fields.get(step), rest, entry)) };
  }
  const items = [...itemsOf(parent)];
  items[step] = withEntryAt(items[step], rest, entry);
  return { kind: 'list', items: Array.from(items) };
}

/** Fills the form from facts as a case gives them: by name, or by a path such as `bags[2].weight`. */
export function entriesFrom(facts: JsonObject, inputs: readonly Field[]): Entries {
  const placed = Object.entries(facts).map(([written, value]) => {
    const key = written.normalize('NFC');
    return { steps: findFact(inputs, key)?.steps ?? [key], entry: entryFrom(value) };
  });
  // Whole records go in first, so that they do not replace a field given by its path.
  placed.sort((a, b) => a.steps.length - b.steps.length);
  return fieldsOf(placed.reduce<Entry>((form, { steps, entry }) => withEntryAt(form, steps, entry), undefined));
}

function unassumed(entry: Entry, { type, assume }: Omit<Field, 'name'>): Entry {
  if (assume && (!entry || (entry.kind === 'none' && !type.optional))) return UNKNOWN;
  if (type.kind === 'list' && itemsOf(entry).length > 0)
    return { kind: 'list', items: itemsOf(entry).map((item) => unassumed(item, { type: type.item })) };
  const isThere = entry ? entry.kind === 'record' : !type.optional;
  if (type.kind !== 'record' || !isThere || !hasAssumptions(type.fields)) return entry;
  return { kind: 'record', fields: withNothingAssumed(fieldsOf(entry), type.fields) };
}

/** Marks as unknown each fact that would otherwise be assumed. */
export const withNothingAssumed = (entries: Entries, fields: readonly Field[]): Entries =>
  fields.reduce((all, field) => withEntry(all, field.name, unassumed(all.get(field.name), field)), entries);
