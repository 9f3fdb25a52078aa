import { basename, dirname, join, resolve } from 'node:path';
import { type CaseResult, faultOfFile } from '../../../cases/case.ts';
import { TODAY_FIELD, TOLERANCE_FIELD } from '../../../cases/case-fields.ts';
import { readCaseFile } from '../../../cases/case-file.ts';
import { CASES_FOLDER, caseFilesOf, isCaseFile, mayBeOtherWorkbook } from '../../../cases/case-paths.ts';
import { percentOf } from '../../../cases/coverage.ts';
import { reportOf, type TestReport } from '../../../cases/reports/report.ts';
import { terminalReport } from '../../../cases/reports/terminal.ts';
import { CaseRunner } from '../../../cases/runner.ts';
import { bytesFile, type DataFile, formatOf } from '../../../data/files/data-file.ts';
import type { ReadingOptions } from '../../../data/values/options.ts';
import { readRecords } from '../../../data/values/records.ts';
import { diskFile } from '../../../disk/data-file.ts';
import { filesIncludingRefused } from '../../../disk/folder.ts';
import { HornbookError } from '../../../kb/errors.ts';
import { writeJson } from '../../../kb/json.ts';
import type { CompiledKb } from '../../../kb/model.ts';
import { currentDate } from '../../../util/today.ts';
import { counted } from '../../../util/wording.ts';
import { namedEncoding } from '../../support/encoding.ts';
import { isFolder, loadKb, nameOf, readStdin } from '../../support/input.ts';
import { EXIT, type Exit, note, print, withoutControls } from '../../support/output.ts';
import { checkReportPaths, type ReportPaths, writeReports } from './report-files.ts';

interface TestOptions extends ReadingOptions, ReportPaths {
  today?: string;
  tolerance?: string;
  coverage?: boolean;
  minCoverage?: number;
  json?: boolean;
  watch?: boolean;
}

async function filesFound(
  folder: string,
  recursive: boolean,
  choose: (paths: string[]) => string[],
): Promise<DataFile[]> {
  const found = await filesIncludingRefused(folder, { recursive, also: CASES_FOLDER });
  const chosen = new Set(choose(found.map(({ path }) => path)));
  return found
    .filter(({ path }) => chosen.has(path))
    .map(({ path, refusal }) => {
      if (refusal) throw new HornbookError(`${join(folder, path)}: ${refusal}; name the file to run it all the same`);
      return diskFile(join(folder, path), namedEncoding());
    });
}

async function caseFilesFor(kbPath: string, named: string[]): Promise<DataFile[]> {
  const files: DataFile[] = [];
  for (const path of named) {
    if (path === '-') files.push(bytesFile(nameOf(path), await readStdin(), namedEncoding()));
    else if (!(await isFolder(path))) files.push(diskFile(path, namedEncoding()));
    else {
      const cases = await filesFound(path, true, (paths) =>
        paths.filter(paths.some(isCaseFile) ? isCaseFile : formatOf),
      );
      if (cases.length === 0) throw new HornbookError(`${path}: there are no case files in this folder`);
      files.push(...cases);
    }
  }
  if (named.length > 0) return [...new Map(files.map((file) => [resolve(file.name), file])).values()];
  if (await isFolder(kbPath)) files.push(...(await filesFound(kbPath, true, (paths) => paths.filter(isCaseFile))));
  else if (kbPath !== '-')
    files.push(...(await filesFound(dirname(kbPath), false, (paths) => caseFilesOf(basename(kbPath), paths))));
  if (files.length > 0) return files;
  throw new HornbookError(
    `${nameOf(kbPath)}: no cases were found; name a file, or keep one like \`main.cases.yaml\` with the rules`,
  );
}

async function runFiles(kb: CompiledKb, files: DataFile[], named: string[], options: TestOptions): Promise<TestReport> {
  const given = { today: options.today, tolerance: options.tolerance };
  const [settings] = readRecords([given], [TODAY_FIELD, TOLERANCE_FIELD], options);
  if (settings?.problems[0]) throw new HornbookError(settings.problems[0].message);
  const { today, tolerance } = settings?.values ?? {};
  const coverage = options.coverage || options.minCoverage !== undefined || options.html !== undefined;
  const runner = new CaseRunner(kb, { today: String(today ?? currentDate()), tolerance, coverage, reading: options });
  const results: CaseResult[] = [];
  const errors: TestReport['errors'] = [];
  for (const file of files) {
    try {
      const { cases, notes } = await readCaseFile(file, kb, options);
      for (const remark of notes) note(`note: ${file.name}: ${remark}`);
      const fault = faultOfFile(cases);
      if (fault) throw new HornbookError(`${file.name}: ${fault}`);
      for (const testCase of cases) results.push(runner.run(testCase, file.name));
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
  return reportOf(results, errors, runner.coverage(), tolerance);
}

async function runAndReport(kbPath: string, named: string[], options: TestOptions): Promise<TestReport> {
  let title = basename(resolve(kbPath));
  let report: TestReport;
  try {
    const kb = await loadKb(kbPath);
    title = kb.title ?? kb.name ?? title;
    report = await runFiles(kb, await caseFilesFor(kbPath, named), named, options);
  } catch (error) {
    // The last run's reports would otherwise stay, and show green.
    const errors = [{ file: nameOf(kbPath), message: (error as Error).message }];
    await writeReports(reportOf([], errors), title, options);
    throw error;
  }
  await writeReports(report, title, options);
  return report;
}

async function testOnce(kbPath: string, named: string[], options: TestOptions): Promise<Exit> {
  const { minCoverage } = options;
  const report = await runAndReport(kbPath, named, options);

  const shown = options.coverage || minCoverage !== undefined ? report : { ...report, coverage: undefined };
  if (options.json) print(writeJson(shown, '  '));
  else if (report.cases.length > 0) print(withoutControls(terminalReport(shown)));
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
  return report.failed > 0 || fallsShort ? EXIT.findings : EXIT.clean;
}

export async function run(kbPath: string, named: string[], options: TestOptions): Promise<Exit> {
  const paths = [kbPath, ...named];
  const piped = paths.filter((path) => path === '-').length;
  if (piped > 0 && options.watch) throw new HornbookError('standard input cannot be watched');
  if (piped > 1) throw new HornbookError('standard input can hold the rules or the cases, but not both');
  await checkReportPaths(options, kbPath, named);
  if (!options.watch) return testOnce(kbPath, named, options);
  const { rerunOnChange } = await import('./watch.ts');
  await rerunOnChange(paths, [options.junit ?? [], options.html ?? []].flat(), async () => {
    if (process.stdout.isTTY) console.clear();
    // Half-typed rules are the usual state of a file that is being watched.
    await testOnce(kbPath, named, options).catch((error: Error) => note(`error: ${error.message}`));
  });
  return EXIT.clean;
}
