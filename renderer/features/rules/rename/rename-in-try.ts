import { type FieldRename, KeyRenamer } from '../../../../src/cases/editing/key-renamer.ts';
import type { Entries, Entry } from '../../../state/try/entries.ts';
import { useTry } from '../../../state/try/store.ts';

function renamedEntry(entry: Entry, renaming: KeyRenamer): Entry {
  if (entry?.kind === 'list') return { ...entry, items: entry.items.map((item) => renamedEntry(item, renaming)) };
  return entry?.kind === 'record' ? { ...entry, fields: renamedEntries(entry.fields, renaming) } : entry;
}

/** What was once typed under the new name, for an input that has since gone, must not come back as a fact. */
const renamedEntries = (entries: Entries, renaming: KeyRenamer): Entries =>
  new Map(
    [...entries]
      .filter(([name]) => !renaming.takes(name))
      .map(([name, entry]) => [renaming.name(name), renamedEntry(entry, renaming.inside(name))]),
  );

/** Keeps the facts and the question in Try with what they belong to. */
export function renameInTry(renamed: FieldRename): void {
  const renaming = new KeyRenamer(renamed);
  useTry.setState(({ entries, replaced, asked }) => ({
    entries: renamedEntries(entries, renaming),
    replaced: replaced && renamedEntries(replaced, renaming),
    asked: asked && {
      variable: renaming.name(asked.variable),
      value: renamedEntry(asked.value, renaming.inside(asked.variable)),
    },
  }));
}
