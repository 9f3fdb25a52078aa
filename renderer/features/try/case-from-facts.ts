import { caseFromFacts, type UnnamedCase } from '../../../src/cases/case-from-facts.ts';
import { unknownItems } from '../../../src/engine/facts/fact-paths.ts';
import type { Facts } from '../../../src/engine/facts/facts.ts';
import { HornbookError } from '../../../src/kb/errors.ts';
import type { JsonObject } from '../../../src/kb/json.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { listed, ticked } from '../../../src/util/wording.ts';
import { type Entries, withToday } from '../../state/try/entries.ts';
import { goalOf, type TryQuestion } from '../../state/try/question.ts';
import { readEntries } from '../../state/try/read-entries.ts';

/** The facts in Try, for something that is kept. Throws a `HornbookError` if an entry cannot be read. */
export function factsToKeep(kb: CompiledKb, entries: Entries, currentDate: string): Facts {
  const { facts, unreadable } = readEntries(withToday(entries, currentDate), kb.inputs);
  if (unreadable.length === 0) return facts;
  const names = listed(unreadable.map(({ fact }) => ticked(fact)));
  throw new HornbookError(`The entry for ${names} cannot be read. Mend or clear it first.`);
}

/** What is in Try, as a case that expects the present outcomes. Throws a `HornbookError` if it must not become one. */
export function caseFromTry(
  kb: CompiledKb,
  entries: Entries,
  asked: TryQuestion | undefined,
  currentDate: string,
): UnnamedCase {
  const given = factsToKeep(kb, entries, currentDate);
  // A file can leave out a fact or a field, but not an item in the middle of a list.
  const emptyItems = unknownItems(given, '');
  if (emptyItems.length > 0) throw new HornbookError(`Fill in or remove ${listed(emptyItems.map(ticked))} first.`);

  return caseFromFacts(kb, given as JsonObject, asked && goalOf(asked, kb), currentDate);
}
