import { coverageInWords } from '../../analysis/generate/summary.ts';
import type { Case } from '../../cases/case.ts';
import { readCaseFile } from '../../cases/case-file.ts';
import { formatOf } from '../../data/files/data-file.ts';
import { HornbookError } from '../../kb/errors.ts';
import { writeJson } from '../../kb/json.ts';
import type { CompiledKb } from '../../kb/model.ts';
import { caught } from '../../util/catching.ts';
import { counted } from '../../util/wording.ts';
import { type AnalysisFlags, limitsOf, runAnalysis } from '../support/analysis.ts';
import { withCancellation } from '../support/cancellation.ts';
import { caseFilesBeside } from '../support/case-files.ts';
import { caseOutput } from '../support/case-output.ts';
import { loadKb } from '../support/input.ts';
import { EXIT, type Exit, note, print } from '../support/output.ts';
import { refuseOverwriting } from '../support/overwriting.ts';

const MAX_SHOWN = 30;

async function casesBeside(out: string, kbPath: string, kb: CompiledKb): Promise<Case[]> {
  const all: Case[][] = [];
  for (const file of await caseFilesBeside(out, kbPath)) {
    const read = await readCaseFile(file, kb).catch(caught(HornbookError));
    if (read instanceof HornbookError) note(`warning: left out ${read.message}`);
    else all.push(read.cases);
  }
  return all.flat();
}

export async function run(path: string, flags: AnalysisFlags & { out?: string; budget?: number }): Promise<Exit> {
  const out = flags.out === '-' ? undefined : flags.out;
  if (out !== undefined && formatOf(out) !== 'yaml')
    throw new HornbookError(`${out}: generated cases go in a .yaml file`);
  const kb = await loadKb(path);
  if (out !== undefined) await refuseOverwriting(out, path, [], 'cases');
  const limits = { ...limitsOf(flags), budget: flags.budget };
  return withCancellation(async (signal) => {
    const { cases, holdsRows } = await caseOutput(out, kb);
    if (holdsRows)
      throw new HornbookError(`${out}: this file holds rows, which cannot be marked as generated; write to another`);
    const existing = [...(out === undefined ? [] : await casesBeside(out, path, kb)), ...cases];
    const result = await runAnalysis<'generate'>({ kind: 'generate', kb, cases: existing }, limits, signal);
    // The file is read again, since it may have been edited in the meantime.
    const edited = await (await caseOutput(out, kb)).add(result.cases);
    if (flags.json) print(writeJson(result, '  '));
    else if (out === undefined) process.stdout.write(edited);

    for (const reason of result.uncovered.slice(0, MAX_SHOWN)) note(`note: ${reason}`);
    if (result.uncovered.length > MAX_SHOWN)
      note(`note: --json lists ${result.uncovered.length - MAX_SHOWN} more of these.`);
    note(coverageInWords(result));
    if (result.cases.length > 0) note('The new ones expect what the rules give now; check each against the policy.');
    if (out !== undefined) note(`Added ${counted(result.cases.length, 'case')} to ${out}.`);
    return result.rules.covered < result.rules.total ? EXIT.findings : EXIT.clean;
  }, 'Cancelled; nothing was written.');
}
