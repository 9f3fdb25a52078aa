import { withPercentSigns } from '../data/values/marked-numbers.ts';
import { refuseRespeltKeys } from '../data/values/respelt-keys.ts';
import { Decision } from '../engine/decision.ts';
import { RequirementError } from '../engine/evaluation/requirements.ts';
import type { SettledValue } from '../engine/evaluation/run.ts';
import { KnowledgeBase } from '../engine/knowledge-base.ts';
import { HornbookError } from '../kb/errors.ts';
import { type Json, type JsonObject, parseJson, setEntry, writeJson } from '../kb/json.ts';
import { type CompiledKb, TODAY } from '../kb/model.ts';
import { printName } from '../kb/print.ts';
import { toJson } from '../kb/values.ts';
import { type Case, VERDICTS } from './case.ts';
import { CaseRunner } from './runner.ts';

export type UnnamedCase = Pick<Case, 'facts' | 'expect' | 'status' | 'today' | 'goal' | 'verdict' | 'refused'>;

type Question = { variable: string; value?: unknown } | undefined;

function expectationsOf(kb: CompiledKb, given: JsonObject, goal: Question): Omit<UnnamedCase, 'facts'> {
  const kept: Omit<UnnamedCase, 'facts'> = { expect: {}, status: {} };
  let decision: Decision;
  try {
    decision = new KnowledgeBase(kb).decide(given, { goal });
  } catch (error) {
    if (error instanceof RequirementError) return { ...kept, refused: error.broken[0]?.requirement.title };
    throw error;
  }
  const verdict = VERDICTS[decision.message];
  if (!verdict) {
    throw new HornbookError(
      'The rules end in a conflict or a failure here, and a case should not expect that. Mend them, or pick a Question that they answer.',
    );
  }
  const values = Decision.valuesOf(decision);
  if (values.length === 0) throw new HornbookError('No rule concludes anything to expect yet.');
  if (goal?.value !== undefined) {
    const name = values[0]?.target.list ? goal.variable : printName(goal.variable);
    const { type } = (values[0] as SettledValue).target.variable;
    const signed = type.kind === 'number' && withPercentSigns(goal.value as Json, type);
    return { ...kept, goal: `${name}=${typeof signed === 'string' ? signed : writeJson(goal.value)}`, verdict };
  }
  for (const { path, item, settlement } of values) {
    const { status } = settlement;
    const value = status === 'decided' ? (parseJson(writeJson(toJson(settlement.value))) as Json) : null;
    // "No value" alone would also hold once the rules need a fact that the case does not give.
    if (value === null) setEntry(kept.status, item?.group.gap ? item.path : path, status);
    if (status !== 'undetermined' && !(item?.group.gap && status === 'none')) setEntry(kept.expect, path, value);
  }
  return kept;
}

/** Facts as a case that expects their present outcomes. Throws a `HornbookError` if they must not become one. */
export function caseFromFacts(kb: CompiledKb, given: JsonObject, goal: Question, currentDate: string): UnnamedCase {
  const { [TODAY]: today, ...facts } = given;
  refuseRespeltKeys(kb, facts);
  const kept: UnnamedCase = { facts, ...expectationsOf(kb, given, goal) };
  const runner = new CaseRunner(kb, { today: currentDate });
  if (!runner.dependsOnToday({ ...kept, name: '', line: 0, problems: [] })) return kept;
  if (typeof today !== 'string') throw new HornbookError('This case depends on the date. Fill in Today first.');
  return { ...kept, today };
}
