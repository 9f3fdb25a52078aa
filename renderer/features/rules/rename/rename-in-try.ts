import { type FieldRename, KeyRenamer } from '../../../../src/cases/editing/key-renamer.ts';
import type { Entries, Entry } from '../../../state/try/entries.ts';
import { useTry } from '../../../state/try/store.ts';

function renamedEntry(entry: Entry, renamer: KeyRenamer): Entry {
  if (entry?.kind === 'list') return { ...entry, items: entry.items.map((item) => renamedEntry(item, renamer)) };
  return entry?.kind === 'record' ? { ...entry, fields: renamedEntries(entry.fields, renamer) } : entry;
}

/** An old entry under the new name, left from an input that was removed, is dropped so that it does not become a fact. */
const renamedEntries = (entries: Entries, renamer: KeyRenamer): Entries =>
  new Map(
    [...entries]
      .filter(([name]) => !renamer.takes(name))
      .map(([name, entry]) => [renamer.name(name), renamedEntry(entry, renamer.inside(name))]),
  );

/** Applies a rename to the facts and the question in Try. */
export function renameInTry(renamed: FieldRename): void {
  const renamer = new KeyRenamer(renamed);
  useTry.setState(({ entries, replaced, asked, explained }) => ({
    explained: explained && renamer.key(explained),
    askedBefore: undefined,
    entries: renamedEntries(entries, renamer),
    replaced: replaced && renamedEntries(replaced, renamer),
    asked: asked && {
      variable: renamer.key(asked.variable),
      value: renamedEntry(asked.value, renamer.inside(asked.variable)),
    },
  }));
}
