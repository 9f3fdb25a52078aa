import { listedCases } from '../../cases/listed-cases.ts';
import { CaseRunner } from '../../cases/runner.ts';
import type { CompiledKb } from '../../kb/model.ts';
import type { DraftExample } from '../draft.ts';
import type { ReviewedExample } from './review.ts';

/** Runs the model's example cases against the compiled draft, with the reader and runner of ordinary cases. */
export function checkExamples(
  examples: readonly DraftExample[],
  kb: CompiledKb | undefined,
  today: string,
): ReviewedExample[] {
  if (!kb || examples.length === 0) return examples.map((example) => ({ ...example, result: 'not-run', messages: [] }));
  const runner = new CaseRunner(kb, { today });
  const items = examples.map(({ name, facts, expect }) => ({ line: 1, lastLine: 1, written: { name, facts, expect } }));
  return listedCases(items, kb, {}).cases.map((testCase, at) => {
    const example = examples[at] as DraftExample;
    const { ok, error, skipped, differences, notes = [], unpinnedToday } = runner.run(testCase, '');
    const strays = testCase.ignoredFactNotes ?? [];
    if (error !== undefined || skipped)
      return { ...example, result: 'unreadable', messages: error?.split('\n') ?? ['it expects nothing'] };
    // A case that expects no value does not agree if the cause is a conflict or a missing fact. The notes say so.
    const messages = [...differences.map(({ message }) => message), ...notes];
    const { facts, expect, today: day = unpinnedToday } = testCase;
    return {
      ...example,
      result: ok && notes.length === 0 ? 'agrees' : 'disagrees',
      messages: [...messages, ...strays],
      read: { facts, expect, ...(day && { today: day }) },
    };
  });
}
