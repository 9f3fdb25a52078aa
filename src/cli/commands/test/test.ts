import { basename, resolve } from 'node:path';
import { hasHoles, strengthLines } from '../../../analysis/strength/report.ts';
import { type Case, type CaseResult, faultOfFile } from '../../../cases/case.ts';
import { TODAY_FIELD, TOLERANCE_FIELD } from '../../../cases/case-fields.ts';
import { readCaseFile } from '../../../cases/case-file.ts';
import { mayBeOtherWorkbook } from '../../../cases/case-paths.ts';
import { percentOf } from '../../../cases/coverage.ts';
import { MOST_EXPLAINED, reportOf, type TestReport } from '../../../cases/reports/report.ts';
import { shortened, terminalReport } from '../../../cases/reports/terminal.ts';
import { CaseRunner } from '../../../cases/runner.ts';
import type { DataFile } from '../../../data/files/data-file.ts';
import type { ReadingOptions } from '../../../data/values/options.ts';
import { readRecords } from '../../../data/values/records.ts';
import { HornbookError } from '../../../kb/errors.ts';
import { hashOf } from '../../../kb/exported.ts';
import { writeJson } from '../../../kb/json.ts';
import type { CompiledKb } from '../../../kb/model.ts';
import { currentDate } from '../../../util/today.ts';
import { counted } from '../../../util/wording.ts';
import { runAnalysis } from '../../support/analysis.ts';
import { withCancellation } from '../../support/cancellation.ts';
import { caseFilesFor } from '../../support/case-files.ts';
import { loadKb, nameOf } from '../../support/input.ts';
import { EXIT, type Exit, note, print, withoutControls } from '../../support/output.ts';
import { checkReportPaths, type ReportPaths, writeReports } from './report-files.ts';

interface TestOptions extends ReadingOptions, ReportPaths {
  today?: string;
  tolerance?: string;
  coverage?: boolean;
  minCoverage?: number;
  json?: boolean;
  watch?: boolean;
  strength?: boolean;
  budget?: number;
  timeout?: number;
  items?: number;
}

async function runFiles(kb: CompiledKb, files: DataFile[], named: string[], options: TestOptions) {
  const given = { today: options.today, tolerance: options.tolerance };
  const [settings] = readRecords([given], [TODAY_FIELD, TOLERANCE_FIELD], options);
  if (settings?.problems[0]) throw new HornbookError(settings.problems[0].message);
  const { today, tolerance } = settings?.values ?? {};
  const coverage = options.coverage || options.minCoverage !== undefined || options.html !== undefined;
  const date = String(today ?? currentDate());
  const runner = new CaseRunner(kb, { today: date, tolerance, coverage, reading: options });
  const results: CaseResult[] = [];
  let toExplain = options.json || options.junit || options.html ? MOST_EXPLAINED.report : MOST_EXPLAINED.terminal;
  const kept: Case[][] = [];
  const errors: TestReport['errors'] = [];
  for (const file of files) {
    try {
      const { cases, notes } = await readCaseFile(file, kb, options);
      for (const remark of notes) note(`note: ${file.name}: ${remark}`);
      const fault = faultOfFile(cases);
      if (fault) throw new HornbookError(`${file.name}: ${fault}`);
      for (const testCase of cases) {
        const result = runner.run(testCase, file.name);
        const why = toExplain > 0 ? runner.why(testCase, result) : undefined;
        if (why) toExplain--;
        results.push(why ? { ...result, why: { text: why.text } } : result);
      }
      if (options.strength) kept.push(cases);
    } catch (error) {
      if (!(error instanceof HornbookError)) throw error;
      if (!named.includes(file.name) && mayBeOtherWorkbook(file.name)) note(`warning: left out ${error.message}`);
      else errors.push({ file: file.name, message: error.message });
    }
  }
  const unpinned = results.filter(({ unpinnedToday }) => unpinnedToday).length;
  if (unpinned > 0 && !today) {
    note(
      `warning: the result of ${counted(unpinned, 'case')} depends on the current date; pin it with \`today\` in the case, or with --today`,
    );
  }
  return { results: reportOf(results, errors, runner.coverage(), tolerance), cases: kept.flat(), today: date };
}

async function runAndReport(kbPath: string, named: string[], options: TestOptions, signal: AbortSignal) {
  const date = currentDate();
  let title = basename(resolve(kbPath));
  try {
    const kb = await loadKb(kbPath);
    title = kb.title ?? kb.name ?? title;
    const { results, cases, today } = await runFiles(kb, await caseFilesFor(kbPath, named), named, options);
    const report = { date, hash: hashOf(kb), ...results };
    const { dates, decimal, yearsFrom, timeout: seconds, items, budget } = options;
    const given = { cases, tolerance: report.tolerance, reading: { dates, decimal, yearsFrom } };
    const strength =
      options.strength && report.passed + report.failed > 0
        ? await runAnalysis<'strength'>({ kind: 'strength', kb, ...given }, { today, seconds, items, budget }, signal)
        : undefined;
    await writeReports(report, title, options, strength && strengthLines(strength).flat(), kb);
    return { report, strength };
  } catch (error) {
    // The last run's reports would otherwise stay, and show green.
    const errors = [{ file: nameOf(kbPath), message: (error as Error).message }];
    await writeReports({ date, ...reportOf([], errors) }, title, options);
    throw error;
  }
}

async function testOnce(
  kbPath: string,
  named: string[],
  options: TestOptions,
  signal = new AbortController().signal,
): Promise<Exit> {
  const { minCoverage } = options;
  const { report, strength } = await runAndReport(kbPath, named, options, signal);

  const shown = options.coverage || minCoverage !== undefined ? report : { ...report, coverage: undefined };
  if (options.json) print(writeJson({ ...shown, strength }, '  '));
  else if (report.cases.length > 0)
    print(
      withoutControls(
        terminalReport(
          shown,
          strength ? strengthLines(strength, (lines) => shortened(lines, '--json and --html')) : [],
        ),
      ),
    );
  for (const { message } of report.errors) note(`error: ${message}`);
  const [unrun, ...others] = report.cases.filter(({ error }) => error !== undefined);
  if (unrun)
    note(
      `error: ${unrun.file}:${unrun.line}: ${unrun.error?.split('\n')[0]}${others.length > 0 ? ` (and ${counted(others.length, 'more case')} could not be run)` : ''}`,
    );
  const { overall, branches } = report.coverage ?? {};
  const fallsShort = overall && minCoverage !== undefined && overall.covered * 100 < minCoverage * overall.total;
  const what = branches?.total ? 'of the rules and branches were covered' : 'of the rules fired';
  if (fallsShort) note(`${percentOf(overall)}% ${what}, which is below the ${minCoverage}% that is required.`);
  if (report.errors.length > 0 || unrun) return EXIT.couldNotRun;
  return report.failed > 0 || fallsShort || (strength && hasHoles(strength)) ? EXIT.findings : EXIT.clean;
}

export async function run(kbPath: string, named: string[], options: TestOptions): Promise<Exit> {
  const paths = [kbPath, ...named];
  const piped = paths.filter((path) => path === '-').length;
  if (piped > 0 && options.watch) throw new HornbookError('standard input cannot be watched');
  if (piped > 1) throw new HornbookError('standard input can hold the rules or the cases, but not both');
  await checkReportPaths(options, kbPath, named);
  const stray = (['budget', 'timeout', 'items'] as const).find((flag) => options[flag] !== undefined);
  if (stray && !options.strength) throw new HornbookError(`--${stray} goes with --strength`);
  if (options.strength && !options.watch)
    return withCancellation((signal) => testOnce(kbPath, named, options, signal), 'Cancelled; no slip is settled.');
  if (!options.watch) return testOnce(kbPath, named, options);
  const { rerunOnChange } = await import('./watch.ts');
  const stopped = new AbortController();
  await rerunOnChange(paths, [options.junit ?? [], options.html ?? []].flat(), async () => {
    if (process.stdout.isTTY) console.clear();
    // Half-typed rules are the usual state of a file that is being watched.
    await testOnce(kbPath, named, options, stopped.signal).catch((error: Error) => note(`error: ${error.message}`));
  });
  stopped.abort(new Error('the search for slips was cancelled'));
  return EXIT.clean;
}
