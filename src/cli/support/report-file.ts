// The `--report` of `run` and `ask`.
import { writeTextFile } from '../../disk/text-file.ts';
import type { Decision } from '../../engine/decision.ts';
import { HornbookError } from '../../kb/errors.ts';
import { currentDate } from '../../util/today.ts';
import { note } from './output.ts';

export function checkReportName(path: string): void {
  if (!/\.html?$/i.test(path)) throw new HornbookError('--report needs the name of an .html file');
}

/** `name` stands in for a title that the rules lack. */
export async function writeDecisionReport(path: string, decision: Decision, name: string): Promise<void> {
  const { decisionReport } = await import('../../formats/exporting/decision-report.ts');
  await writeTextFile(path, decisionReport(decision, name, currentDate()));
  note(`Wrote ${path}.`);
}
