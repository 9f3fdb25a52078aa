import type { Result } from '../engine/evaluation/result.ts';
import { Counts } from '../util/collections.ts';
import { counted } from '../util/wording.ts';
import type { BulkSummary } from './summary.ts';

/**
 * A row's status, as the screen and the `status` column word it. The engine's PASSED is avoided, as a reader would take
 * it for approved.
 */
export function statusOf(message: Result['message'] | undefined, testsHypothesis: boolean): string {
  switch (message) {
    case undefined:
      return 'unreadable';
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

/** Such as "4 rows: 3 settled, 1 unreadable". */
export function rowsByStatus({ rows, badRowCount, messages, testsHypothesis }: BulkSummary): string {
  const counts = new Counts<string>();
  for (const message of ['PASSED', 'FAILED', 'MISSING_VALUES', 'ERROR', undefined] as const)
    counts.add(statusOf(message, testsHypothesis), message ? messages[message] : badRowCount);
  const parts = [...counts].flatMap(([status, count]) => (count > 0 ? `${count} ${status}` : []));
  return counted(rows, 'row') + (parts.length > 0 ? `: ${parts.join(', ')}` : '');
}
