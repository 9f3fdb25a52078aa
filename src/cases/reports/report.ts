import type { Json } from '../../kb/json.ts';
import type { CaseResult } from '../case.ts';
import type { Coverage } from '../coverage.ts';

/** One run of the cases. This is also the shape of `test --json`. */
export interface TestReport {
  /** The day of the run. */
  date?: string;
  /** That of the rules, as in their export. Rules with errors have none. */
  hash?: string;
  passed: number;
  /** Includes the cases that could not be run. */
  failed: number;
  skipped: number;
  cases: CaseResult[];
  /** Files that could not be used at all. */
  errors: { file: string; message: string }[];
  coverage?: Coverage;
  /** Given for the run, to the cases without their own. */
  tolerance?: Json;
}

/** When hundreds of cases fail they have few causes, and each why takes far longer than its case. */
export const MOST_EXPLAINED = { terminal: 3, report: 50 };

export function reportOf(
  cases: CaseResult[],
  errors: TestReport['errors'],
  coverage?: Coverage,
  tolerance?: Json,
): TestReport {
  const failed = cases.filter(({ ok }) => !ok).length;
  const skipped = cases.filter((result) => result.skipped).length;
  return {
    passed: cases.length - failed - skipped,
    failed,
    skipped,
    cases,
    errors,
    ...(coverage && { coverage }),
    ...(tolerance && { tolerance }),
  };
}

/** What went wrong in a case, a line each. */
export const faultsOf = ({ error, differences }: CaseResult): string[] =>
  error?.split('\n') ?? differences.map(({ message }) => message);

export function totalsOf({ passed, failed, skipped, cases }: TestReport): string {
  const generated = cases.filter((result) => result.generated).length;
  const unconfirmed = generated > 0 ? `; ${generated} generated and not yet confirmed` : '';
  return `${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ''}${unconfirmed}`;
}
