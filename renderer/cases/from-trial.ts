import { type Case, VERDICTS } from '../../src/cases/case.ts';
import { CaseRunner } from '../../src/cases/runner.ts';
import { unknownItems } from '../../src/engine/fact-paths.ts';
import { KnowledgeBase } from '../../src/engine/knowledge-base.ts';
import type { Result } from '../../src/engine/result.ts';
import { HornbookError } from '../../src/kb/errors.ts';
import { entry, type JsonObject, parseJson, setEntry, writeJson } from '../../src/kb/json.ts';
import { type CompiledKb, TODAY } from '../../src/kb/model.ts';
import { printName } from '../../src/kb/print.ts';
import { listed, ticked } from '../../src/kb/text.ts';
import { type Asked, goalOf } from '../try/asked.ts';
import { type Entries, withToday } from '../try/entries.ts';
import { readEntries } from '../try/read-entries.ts';

export type Unnamed = Pick<Case, 'facts' | 'expect' | 'status' | 'today' | 'goal' | 'verdict'>;

/** What is in Try, as a case that expects the present outcomes. Throws a `HornbookError` if it must not become one. */
export function caseFromTrial(
  kb: CompiledKb,
  entries: Entries,
  asked: Asked | undefined,
  currentDate: string,
): Unnamed {
  const { facts: given, unreadable } = readEntries(withToday(entries, currentDate), kb.inputs);
  if (unreadable.length > 0) {
    const names = listed(unreadable.map(({ fact }) => ticked(fact)));
    throw new HornbookError(`The entry for ${names} cannot be read. Mend or clear it first.`);
  }
  // A file can leave out a fact or a field, but not an item in the middle of a list.
  const holes = unknownItems(given, '');
  if (holes.length > 0) throw new HornbookError(`Fill in or remove ${listed(holes.map(ticked))} first.`);

  const goal = asked && goalOf(asked, kb);
  const { [TODAY]: today, ...facts } = given as JsonObject;
  const decision = new KnowledgeBase(kb).decide(given, { goal });
  const { values, outcomes, message } = parseJson(decision.toExactJSON()) as unknown as Result;
  const verdict = VERDICTS[message];
  if (!verdict) {
    throw new HornbookError(
      'The rules end in a conflict or a failure here, and a case should not expect that. Mend them, or pick a Question that they answer.',
    );
  }
  if (Object.keys(outcomes).length === 0) throw new HornbookError('No rule concludes anything to expect yet.');

  const kept: Unnamed = { facts, expect: {}, status: {} };
  if (goal?.value !== undefined) {
    Object.assign(kept, { goal: `${printName(goal.variable)}=${writeJson(goal.value)}`, verdict });
  } else {
    for (const [name, { status }] of Object.entries(outcomes)) {
      // "No value" alone would also hold once the rules fail or conflict.
      if ((entry(values, name) ?? null) === null) setEntry(kept.status, name, status);
      if (status !== 'undetermined') setEntry(kept.expect, name, entry(values, name) ?? null);
    }
  }
  const runner = new CaseRunner(kb, { today: currentDate });
  if (!runner.dependsOnToday({ ...kept, name: '', line: 0, problems: [] })) return kept;
  if (typeof today !== 'string') throw new HornbookError('This case depends on the date. Fill in Today first.');
  return { ...kept, today };
}
