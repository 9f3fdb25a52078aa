import type { Result } from '../engine/evaluation/result.ts';
import { Counts } from '../util/collections.ts';
import { counted } from '../util/wording.ts';
import type { BulkSummary } from './summary.ts';

/**
 * A row's status, as the screen and the `status` column word it. The engine's PASSED is avoided, as a reader would take
 * it for approved.
 */
export function statusOf(message: Result['message'], testsHypothesis: boolean): string {
  switch (message) {
    case 'PASSED':
      return testsHypothesis ? 'confirmed' : 'settled';
    case 'FAILED':
      return testsHypothesis ? 'refuted' : 'settled';
    case 'NONE':
    case 'MISSING_VALUES':
      return 'short of facts';
    case 'ERROR':
      return 'in conflict or failed';
  }
}

export const decidedCases = ({ messages }: BulkSummary): number =>
  Object.values(messages).reduce((sum, count) => sum + count);

/** Such as "4 rows: 3 settled, 1 unreadable", or "9 rows in 4 cases: 3 settled, 1 refused". */
export function rowsByStatus({ rows, cases, undecided, messages, testsHypothesis }: BulkSummary): string {
  const counts = new Counts<string>();
  for (const message of ['PASSED', 'FAILED', 'MISSING_VALUES', 'ERROR'] as const)
    counts.add(statusOf(message, testsHypothesis), messages[message]);
  const parts = [...counts, ...Object.entries(undecided)].flatMap(([status, count]) =>
    count > 0 ? `${count} ${status}` : [],
  );
  const whole = counted(rows, 'row') + (cases === undefined ? '' : ` in ${counted(cases, 'case')}`);
  return whole + (parts.length > 0 ? `: ${parts.join(', ')}` : '');
}
