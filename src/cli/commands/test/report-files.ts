import { resolve } from 'node:path';
import { htmlReport } from '../../../cases/reports/html.ts';
import { junitReport } from '../../../cases/reports/junit.ts';
import type { TestReport } from '../../../cases/reports/report.ts';
import { formatOf } from '../../../data/files/data-file.ts';
import { writeTextFile } from '../../../disk/text-file.ts';
import { isPolicyPath } from '../../../draft/draft-path.ts';
import { isDocumentPath } from '../../../draft/warnings/missing-policies.ts';
import { HornbookError } from '../../../kb/errors.ts';
import type { CompiledKb } from '../../../kb/model.ts';
import { refuseOverwriting } from '../../support/overwriting.ts';

export interface ReportPaths {
  junit?: string;
  html?: string;
}

/** Someone who mistakes `--junit` for a flag without a value puts a case file after it, which must not be overwritten. */
export async function checkReportPaths({ junit, html }: ReportPaths, kbPath: string, cases: string[]): Promise<void> {
  for (const [option, out, example] of [
    ['--junit', junit, 'report.xml'],
    ['--html', html, 'report.html'],
  ]) {
    if (out === undefined) continue;
    await refuseOverwriting(out, kbPath, cases);
    if (out === '-' || formatOf(out) || isPolicyPath(out) || isDocumentPath(out)) {
      throw new HornbookError(`${out}: ${option} takes the name of the report to write, such as ${example}`);
    }
  }
  if (junit && html && resolve(junit) === resolve(html)) {
    throw new HornbookError(`${html}: --junit and --html need a file each`);
  }
}

export async function writeReports(
  report: TestReport,
  title: string,
  { junit, html }: ReportPaths,
  slips?: string[],
  kb?: CompiledKb,
): Promise<void> {
  if (junit) await writeTextFile(junit, junitReport(report));
  if (html) await writeTextFile(html, htmlReport(report, title, slips, kb));
}
