import { readGoal } from '../../../data/values/goal.ts';
import type { ReadingOptions } from '../../../data/values/options.ts';
import type { Decision } from '../../../engine/decision.ts';
import type { Outcome } from '../../../engine/evaluation/result.ts';
import { causeInWords } from '../../../engine/explain/explain.ts';
import { KnowledgeBase } from '../../../engine/knowledge-base.ts';
import { HornbookError } from '../../../kb/errors.ts';
import { entry, type Json, parseJson, writeJson } from '../../../kb/json.ts';
import { printName } from '../../../kb/print.ts';
import { readFacts, readToday } from '../../support/facts.ts';
import { loadKb } from '../../support/input.ts';
import { EXIT, type Exit, note, print, withoutControls } from '../../support/output.ts';

interface RunOptions extends ReadingOptions {
  facts?: string;
  each?: string;
  out?: string;
  goal?: string;
  today?: string;
  explain?: boolean;
  json?: boolean;
}

function outcomeLine(outcome: Outcome, value: Json | undefined): string {
  switch (outcome.status) {
    case 'decided':
      return ` = ${writeJson(value ?? outcome.value)}${outcome.rules.length > 0 ? `  (${outcome.rules.join(', ')})` : ''}`;
    case 'undetermined': {
      const soFar = outcome.soFar === undefined ? '' : `; ${writeJson(outcome.soFar)} so far`;
      return ` is undetermined: it needs ${outcome.missing.join(', ')}${soFar}`;
    }
    case 'none':
      return ' has no value';
    case 'conflict':
      return ` is in conflict: ${outcome.rules.join(', ')} disagree`;
    case 'failed':
      return ` failed: ${causeInWords(outcome.cause)}`;
  }
}

const VERDICTS: Partial<Record<Decision['message'], string>> = { PASSED: 'confirmed', FAILED: 'refuted' };

function report(decision: Decision, goal: string | undefined): string {
  const { values, outcomes, missing, state, message } = parseJson(decision.toExactJSON()) as unknown as Decision;
  const lines = Object.entries(outcomes).map(
    ([name, outcome]) => printName(name) + outcomeLine(outcome, entry(values, name)),
  );
  const verdict = goal?.includes('=') && VERDICTS[message] ? `: ${goal} is ${VERDICTS[message]}` : '';
  const toAsk = missing.length > 0 ? `: ask for ${missing.join(', ')}` : '';
  return [...lines, `${state} ${message}${verdict}${toAsk}`].join('\n');
}

export async function run(path: string, options: RunOptions): Promise<Exit> {
  const { each, out, goal, explain, json } = options;
  if (path === '-' && (options.facts ?? each) === '-') {
    throw new HornbookError('standard input can hold the rules or the facts, but not both');
  }
  if (out !== undefined && each === undefined) throw new HornbookError('--out goes with --each');
  if (options.sheet !== undefined && each === undefined) throw new HornbookError('--sheet goes with --each');
  const kb = new KnowledgeBase(await loadKb(path));
  const today = readToday(options.today, options);
  if (each !== undefined) {
    const { runEach } = await import('./run-each.ts');
    return runEach(kb, { from: each, out: out ?? '-', kbPath: path }, { ...options, today });
  }

  const compiled = kb.toJSON();
  const facts = options.facts === undefined ? {} : await readFacts(options.facts, compiled, options);
  const asked = goal === undefined ? undefined : readGoal(goal, compiled.variables, options);
  const decision = kb.decide(facts, { today, goal: asked });
  if (options.today && facts.today && facts.today !== today)
    note('warning: the facts hold a `today`, so --today is not used');
  if (json) print(decision.toExactJSON(explain ? { explanation: decision.explain() } : {}, '  '));
  else print(withoutControls(`${explain ? `${decision.explain().text}\n\n` : ''}${report(decision, goal)}`));
  return decision.message === 'ERROR' ? EXIT.findings : EXIT.clean;
}
