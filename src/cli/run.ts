import type { Decision } from '../engine/decision.ts';
import type { Facts } from '../engine/facts.ts';
import type { Outcome } from '../engine/result.ts';
import { HornbookError } from '../kb/errors.ts';
import { entry, isObject, type Json, parseJson, writeJson } from '../kb/json.ts';
import { printName } from '../kb/print.ts';
import { nameOf, naming, openKb, readInput } from './input.ts';
import { EXIT, type Exit, note, print } from './output.ts';
import { runEach } from './run-each.ts';

export interface RunOptions {
  facts?: string;
  each?: string;
  out?: string;
  goal?: string;
  today?: string;
  explain?: boolean;
  json?: boolean;
}

function currentDate(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

async function readFacts(path: string): Promise<Facts> {
  const text = await readInput(path);
  if (text.trim() === '') throw new HornbookError(`${nameOf(path)}: this is empty; write {} for no facts`);
  const facts = naming(path, () => parseJson(text));
  if (isObject(facts)) return facts;
  throw new HornbookError(`${nameOf(path)}: facts must be one JSON object, like {"age": 30}; for many, use --each`);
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
    case 'failed': {
      const { message, file, line } = outcome.cause;
      return ` failed: ${message}${line ? ` (${file ? `${file}, ` : ''}line ${line})` : ''}`;
    }
  }
}

const VERDICTS: Partial<Record<Decision['message'], string>> = { PASSED: 'confirmed', FAILED: 'refuted' };

function report(decision: Decision, goal: string | undefined): string {
  const { values, outcomes, missing, state, message } = parseJson(decision.toExactJSON()) as unknown as Decision;
  const lines = Object.entries(outcomes).map(
    ([name, outcome]) => printName(name) + outcomeLine(outcome, entry(values, name)),
  );
  const verdict = goal?.includes('=') && VERDICTS[message] ? `: ${goal} is ${VERDICTS[message]}` : '';
  return [...lines, `${state} ${message}${verdict}${missing.length > 0 ? `: ask for ${missing.join(', ')}` : ''}`].join(
    '\n',
  );
}

export async function run(path: string, options: RunOptions): Promise<Exit> {
  const { each, out, goal, explain, json } = options;
  if (path === '-' && (options.facts ?? each) === '-') {
    throw new HornbookError('standard input can hold the rules or the facts, but not both');
  }
  if (out !== undefined && each === undefined) throw new HornbookError('--out goes with --each');
  const kb = await openKb(path);
  const today = options.today ?? currentDate();
  const decide = (facts: Facts) => kb.decide(facts, { today, goal });
  const asJson = (decision: Decision, indent?: string) =>
    decision.toExactJSON(explain ? { explanation: decision.explain() } : {}, indent);

  if (each !== undefined) {
    // A bad goal or date is reported once here, not on every line.
    decide({});
    return runEach({ from: each, to: out ?? '-', kbPath: path }, decide, asJson);
  }

  const facts = options.facts === undefined ? {} : await readFacts(options.facts);
  const decision = decide(facts);
  for (const { message } of decision.warnings) note(`warning: ${message}`);
  if (options.today && facts.today && facts.today !== today)
    note('warning: the facts hold a `today`, so --today is not used');
  if (json) print(asJson(decision, '  '));
  else print(`${explain ? `${decision.explain().text}\n\n` : ''}${report(decision, goal)}`);
  return decision.message === 'ERROR' ? EXIT.findings : EXIT.clean;
}
