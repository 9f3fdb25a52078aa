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

/** The status of a case without a decision. A bare "refused" would be taken for a declined claim. */
export const undecidedStatus = (isRefused: boolean | undefined): string => (isRefused ? 'facts refused' : 'unreadable');

/** What every view says of such cases, without a full stop. */
export const notDecidedForFacts = (count: number, noun: string): string =>
  `${counted(count, noun)} could not be decided, as ${count === 1 ? 'its' : 'their'} facts need correcting`;

export const decidedCases = ({ messages }: BulkSummary): number =>
  Object.values(messages).reduce((sum, count) => sum + count);

/** Such as "4 rows: 3 settled, 1 unreadable", or "9 rows in 4 cases: 3 settled, 1 not decided (facts refused)". */
export function rowsByStatus({ rows, cases, undecided, messages, testsHypothesis }: BulkSummary): string {
  const counts = new Counts<string>();
  for (const message of ['PASSED', 'FAILED', 'MISSING_VALUES', 'ERROR'] as const)
    counts.add(statusOf(message, testsHypothesis), messages[message]);
  counts.add(undecidedStatus(false), undecided.unreadable);
  counts.add(`not decided (${undecidedStatus(true)})`, undecided.refused);
  const parts = [...counts].flatMap(([status, count]) => (count > 0 ? `${count} ${status}` : []));
  const whole = counted(rows, 'row') + (cases === undefined ? '' : ` in ${counted(cases, 'case')}`);
  return whole + (parts.length > 0 ? `: ${parts.join(', ')}` : '');
}
