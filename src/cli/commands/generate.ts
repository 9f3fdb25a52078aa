import { coverageInWords, newAmong } from '../../analysis/generate/summary.ts';
import { formatOf } from '../../data/files/data-file.ts';
import { HornbookError } from '../../kb/errors.ts';
import { writeJson } from '../../kb/json.ts';
import { counted } from '../../util/wording.ts';
import { type AnalysisFlags, limitsOf, runAnalysis } from '../support/analysis.ts';
import { withCancellation } from '../support/cancellation.ts';
import { caseOutput } from '../support/case-output.ts';
import { loadKb } from '../support/input.ts';
import { EXIT, type Exit, note, print } from '../support/output.ts';
import { refuseOverwriting } from '../support/overwriting.ts';

const MAX_SHOWN = 30;

export async function run(path: string, flags: AnalysisFlags & { out?: string }): Promise<Exit> {
  const out = flags.out === '-' ? undefined : flags.out;
  if (out !== undefined && formatOf(out) !== 'yaml')
    throw new HornbookError(`${out}: generated cases go in a .yaml file`);
  const kb = await loadKb(path);
  if (out !== undefined) await refuseOverwriting(out, path, [], 'cases');
  const limits = limitsOf(flags);
  return withCancellation(async (signal) => {
    const result = await runAnalysis<'generate'>({ kind: 'generate', kb }, limits, signal);
    const { cases, holdsRows, add } = await caseOutput(out, kb);
    if (holdsRows)
      throw new HornbookError(`${out}: this file holds rows, which cannot be marked as generated; write to another`);
    const additions = newAmong(cases, result.cases, kb);
    const edited = await add(additions);
    if (flags.json) print(writeJson(result, '  '));
    else if (out === undefined) process.stdout.write(edited);

    for (const reason of result.uncovered.slice(0, MAX_SHOWN)) note(`note: ${reason}`);
    if (result.uncovered.length > MAX_SHOWN)
      note(`note: --json lists ${result.uncovered.length - MAX_SHOWN} more of these.`);
    note(`${coverageInWords(result)} They expect what the rules give now; check each against the policy.`);
    if (out !== undefined) note(`Added ${counted(additions.length, 'case')} to ${out}.`);
    return result.rules.covered < result.rules.total ? EXIT.findings : EXIT.clean;
  }, 'Cancelled; nothing was written.');
}
