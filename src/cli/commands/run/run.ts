import { readGoal } from '../../../data/values/goal.ts';
import type { ReadingOptions } from '../../../data/values/options.ts';
import { KnowledgeBase } from '../../../engine/knowledge-base.ts';
import { missingRowNotes } from '../../../formats/exporting/why-parts.ts';
import { HornbookError } from '../../../kb/errors.ts';
import { readFacts, readToday } from '../../support/facts.ts';
import { loadKb, stemOf } from '../../support/input.ts';
import { EXIT, type Exit, note, print, withoutControls } from '../../support/output.ts';
import { refuseOverwriting } from '../../support/overwriting.ts';
import { checkReportName, writeDecisionReport } from '../../support/report-file.ts';
import { report } from './report.ts';

interface RunOptions extends ReadingOptions {
  facts?: string;
  each?: string;
  groupBy?: string;
  out?: string;
  goal?: string;
  today?: string;
  why?: boolean;
  explain?: boolean;
  report?: string;
  json?: boolean;
}

export async function run(path: string, options: RunOptions): Promise<Exit> {
  const { each, out, goal, why, explain, json } = options;
  if (path === '-' && (options.facts ?? each) === '-') {
    throw new HornbookError('standard input can hold the rules or the facts, but not both');
  }
  if (out !== undefined && each === undefined) throw new HornbookError('--out goes with --each');
  if (options.groupBy !== undefined && each === undefined) throw new HornbookError('--group-by goes with --each');
  if (options.sheet !== undefined && each === undefined) throw new HornbookError('--sheet goes with --each');
  if (options.report !== undefined) {
    if (each !== undefined) throw new HornbookError('--report is for one decision, so it goes with --facts');
    checkReportName(options.report);
    await refuseOverwriting(options.report, path, options.facts === undefined ? [] : [options.facts]);
  }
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
  for (const sentence of missingRowNotes(decision)) note(`note: ${sentence}`);
  if (options.report !== undefined) await writeDecisionReport(options.report, decision, stemOf(path));
  const accounts = { ...(why && { why: decision.why() }), ...(explain && { explanation: decision.explain() }) };
  if (json) print(decision.toExactJSON(accounts, '  '));
  else {
    const texts = Object.values(accounts).map(({ text }) => text);
    // A `why` begins with the result, so it needs no report after it.
    if (!why) texts.push(report(decision, goal, !explain));
    print(withoutControls(texts.join('\n\n')));
  }
  return decision.message === 'ERROR' ? EXIT.findings : EXIT.clean;
}
