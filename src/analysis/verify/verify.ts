import { withCommas } from '../../kb/limits.ts';
import type { CompiledKb } from '../../kb/model.ts';
import { type AnalysisOptions, withAnalysisContext } from '../examples/context.ts';
import { withShortSheetsExpanded } from '../examples/short-sheets.ts';
import { checkConflicts } from './conflicts.ts';
import { checkEnsure } from './ensures.ts';
import { Failures } from './failures.ts';
import { CHECKS, FINDING_KINDS, type Verification } from './finding.ts';
import { checkGaps } from './gaps.ts';
import { IdleRules } from './idle-rules.ts';
import { checkRequirements } from './requirements.ts';
import { VerificationRun } from './verification-run.ts';

async function checkRules(verification: VerificationRun, declaresOutputs: boolean): Promise<void> {
  const { kb, context, inOrder, outputs, ensures } = verification;
  const total = 2 * kb.variables.length + ensures.length + kb.rules.length;
  let done = 0;
  const reportProgress = (doing: string) => context.reportProgress(doing, done++, total);

  // In order, so that what is proved of one variable simplifies the questions about those that read it.
  for (const name of inOrder) {
    reportProgress(`Looking for conflicts and gaps in ${verification.labelOf(name)}`);
    await checkConflicts(verification, name);
    await checkGaps(verification, name, declaresOutputs);
  }
  const failures = new Failures(verification);
  for (const name of inOrder) {
    reportProgress(`Looking for failures in ${verification.labelOf(name)}`);
    if (outputs.includes(name)) await failures.check(name);
  }
  for (const ensure of ensures) {
    reportProgress(`Proving “${ensure.title}”`);
    await checkEnsure(verification, ensure);
  }
  const idle = new IdleRules(verification);
  for (const rule of kb.rules) {
    reportProgress('Looking for rules that never apply or never matter');
    await idle.check(rule);
  }
}

/** Checks the rules for all complete facts that meet every `require`. */
export function verify(
  kb: CompiledKb,
  options: AnalysisOptions & { declaresOutputs?: boolean },
): Promise<Verification> {
  return withAnalysisContext(options, async (context) => {
    const verification = new VerificationRun(withShortSheetsExpanded(kb), context);
    const { ensures, findings, bounded, notes } = verification;
    for (const { sheet } of verification.kb.tables) {
      if (!sheet) continue;
      const rows = `The ${withCommas(sheet.rowNumbers.length)} rows of ${sheet.file}`;
      notes.push(`${rows} were checked together, so a single row that never applies or never matters is not listed.`);
    }
    if (await checkRequirements(verification)) await checkRules(verification, options.declaresOutputs ?? true);
    else for (const check of [...CHECKS, ...ensures]) verification.mark(check, 'inconclusive');

    return {
      proved: findings.length === 0 && bounded.length === 0,
      findings: findings.toSorted((a, b) => FINDING_KINDS.indexOf(a.kind) - FINDING_KINDS.indexOf(b.kind)),
      bounded,
      checks: Object.fromEntries(
        CHECKS.map((check) => [check, verification.statusOf(check)]),
      ) as Verification['checks'],
      ensures: ensures.map((ensure) => ({
        title: ensure.title ?? '',
        standing: verification.statusOf(ensure),
        place: ensure.place,
      })),
      notes,
    };
  });
}
