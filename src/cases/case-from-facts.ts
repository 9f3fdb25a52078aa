import type { Result } from '../engine/evaluation/result.ts';
import { KnowledgeBase } from '../engine/knowledge-base.ts';
import { HornbookError } from '../kb/errors.ts';
import { entry, type JsonObject, parseJson, setEntry, writeJson } from '../kb/json.ts';
import { type CompiledKb, TODAY } from '../kb/model.ts';
import { printName } from '../kb/print.ts';
import { type Case, VERDICTS } from './case.ts';
import { CaseRunner } from './runner.ts';

export type UnnamedCase = Pick<Case, 'facts' | 'expect' | 'status' | 'today' | 'goal' | 'verdict'>;

/** Facts as a case that expects their present outcomes. Throws a `HornbookError` if they must not become one. */
export function caseFromFacts(
  kb: CompiledKb,
  given: JsonObject,
  goal: { variable: string; value?: unknown } | undefined,
  currentDate: string,
): UnnamedCase {
  const { [TODAY]: today, ...facts } = given;
  const decision = new KnowledgeBase(kb).decide(given, { goal });
  const { values, outcomes, message } = parseJson(decision.toExactJSON()) as unknown as Result;
  const verdict = VERDICTS[message];
  if (!verdict) {
    throw new HornbookError(
      'The rules end in a conflict or a failure here, and a case should not expect that. Mend them, or pick a Question that they answer.',
    );
  }
  if (Object.keys(outcomes).length === 0) throw new HornbookError('No rule concludes anything to expect yet.');

  const kept: UnnamedCase = { facts, expect: {}, status: {} };
  if (goal?.value !== undefined) {
    Object.assign(kept, { goal: `${printName(goal.variable)}=${writeJson(goal.value)}`, verdict });
  } else {
    for (const [name, { status }] of Object.entries(outcomes)) {
      // "No value" alone would also hold once the rules need a fact that the case does not give.
      if ((entry(values, name) ?? null) === null) setEntry(kept.status, name, status);
      if (status !== 'undetermined') setEntry(kept.expect, name, entry(values, name) ?? null);
    }
  }
  const runner = new CaseRunner(kb, { today: currentDate });
  if (!runner.dependsOnToday({ ...kept, name: '', line: 0, problems: [] })) return kept;
  if (typeof today !== 'string') throw new HornbookError('This case depends on the date. Fill in Today first.');
  return { ...kept, today };
}
