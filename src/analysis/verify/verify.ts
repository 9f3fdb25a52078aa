import { withCommas } from '../../kb/limits.ts';
import type { CompiledKb } from '../../kb/model.ts';
import { type AnalysisContext, type AnalysisOptions, withAnalysisContext } from '../examples/context.ts';
import { withShortSheetsExpanded } from '../examples/short-sheets.ts';
import { Agenda } from './agenda.ts';
import type { Finding, Verification } from './finding.ts';
import { questionsAbout } from './questions.ts';
import { aboutRequirements } from './requirements.ts';
import { mostSeriousFirst, OUT_OF_TIME, standingOf, type Unsettled } from './standing.ts';
import { VerificationRun } from './verification-run.ts';

interface Options extends AnalysisOptions {
  declaresOutputs?: boolean;
  /** Is given a function that says how the work stands whenever it is called. */
  onStart?(soFar: () => Verification): void;
  onFinding?(finding: Finding): void;
}

const refusesAll = ({ findings }: VerificationRun): boolean => findings[0]?.kind === 'impossible-requirement';

/** The findings are in the order in which they were found. */
function soFarIn(verification: VerificationRun, { questions, open, doubts }: Agenda): Verification {
  const { kb, findings, notes } = verification;
  if (refusesAll(verification)) return { ...standingOf(kb, findings, [], 'inconclusive'), notes };
  const unsettled = questions.flatMap((question): Unsettled | [] => {
    const [doubt, isOpen] = [doubts.get(question), open.has(question)];
    if (!doubt && !isOpen) return [];
    const { reason, bounded } = !doubt || (isOpen && doubt.bounded === undefined) ? { reason: OUT_OF_TIME } : doubt;
    const whether = () => doubt?.whether ?? question.whether();
    return { check: question.check, subject: question.subject(), whether, reason, bounded };
  });
  const isUnfinished = questions.some((question) => open.has(question));
  return { ...standingOf(kb, findings, unsettled), notes, ...(isUnfinished && { unfinished: true }) };
}

/**
 * Checks the rules for all complete facts that meet every `require`. It starts no question once the budget is spent,
 * but only a thread can stop one that is under way.
 */
export function verify(kb: CompiledKb, options: Options): Promise<Verification> {
  const work = async (context: AnalysisContext) => {
    const verification = new VerificationRun(withShortSheetsExpanded(kb), context);
    for (const { sheet } of verification.kb.tables) {
      if (!sheet) continue;
      const rows = `The ${withCommas(sheet.rowNumbers.length)} rows of ${sheet.file}`;
      verification.notes.push(
        `${rows} were checked together, so a single row that never applies or never matters is not listed.`,
      );
    }
    const first = aboutRequirements(verification);
    const agenda = new Agenda(verification, [
      ...first,
      ...questionsAbout(verification, options.declaresOutputs ?? true),
    ]);
    if (options.onFinding) verification.onFinding = options.onFinding;
    options.onStart?.(() => soFarIn(verification, agenda));
    for (const question of first) await agenda.ask(question);
    if (!refusesAll(verification)) {
      agenda.reportProgress('Trying some cases');
      verification.trials.makeUp(verification.plain);
      await agenda.work();
    }
    return mostSeriousFirst(soFarIn(verification, agenda));
  };
  return withAnalysisContext(options, (context) =>
    context.solver.limitedTo(options.budget ?? Infinity, () => work(context)),
  );
}
