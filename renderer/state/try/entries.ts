import { looksLikeThousands } from '../../../src/data/values/written-number.ts';
import { findFact } from '../../../src/engine/facts/fact-paths.ts';
import { isLongNumber, type Json, type JsonObject } from '../../../src/kb/json.ts';
import { type Field, TODAY } from '../../../src/kb/model.ts';
import { numberText } from '../../../src/kb/numbers.ts';

/**
 * What the user put into a field; `undefined` is unknown. An entry has no type, so it survives any edit to the rules
 * and is read again against the new type.
 */
export type Entry =
  | undefined
  | { kind: 'none' }
  /** `isLiteral` marks a number that Hornbook wrote itself, so that nobody is asked what it meant by 1.234. */
  | { kind: 'typed'; text: string; isLiteral?: true }
  | { kind: 'list'; items: readonly Entry[] }
  | { kind: 'record'; fields: Entries };

export type Entries = ReadonlyMap<string, Entry>;

export const NONE: Entry = { kind: 'none' };

export const typed = (text: string): Entry => ({ kind: 'typed', text });

/** An entry for a value that is written as in the rules. */
export const literal = (text: string): Entry =>
  looksLikeThousands(text) ? { kind: 'typed', text, isLiteral: true } : typed(text);

export const fieldsOf = (entry: Entry): Entries => (entry?.kind === 'record' ? entry.fields : new Map());

/** A single value given for a list is a list of one, as it is for the engine. */
export const itemsOf = (entry: Entry): readonly Entry[] =>
  entry?.kind === 'list' ? entry.items : entry && entry.kind !== 'none' ? [entry] : [];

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
