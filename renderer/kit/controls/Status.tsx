import {
  Ban,
  Check,
  Circle,
  CircleAlert,
  CircleDashed,
  CircleDot,
  CircleHelp,
  Contrast,
  CornerDownRight,
  Ellipsis,
  type LucideIcon,
  Minus,
  TriangleAlert,
  X,
} from 'lucide-react';
import { PROOF_STATUS_WORDS } from '../../../src/analysis/verify/summary.ts';
import { statusInWords } from '../../../src/data/values/in-words.ts';

export type Tone = 'good' | 'open' | 'bad' | 'ruled-out' | 'known' | 'plain';

/** One icon, word and colour for each status, wherever it is shown. */
export const STATUSES = {
  applied: { icon: Check, word: 'Fired', tone: 'good' },
  met: { icon: Check, word: 'Met', tone: 'good' },
  'not-met': { icon: X, word: 'Not met', tone: 'plain' },
  moot: { icon: Minus, word: 'Makes no difference', tone: 'plain' },
  open: { icon: CircleHelp, word: 'Open', tone: 'open' },
  failed: { icon: TriangleAlert, word: 'Failed', tone: 'bad' },
  overridden: { icon: Ban, word: 'Overridden', tone: 'ruled-out' },
  skipped: { icon: CornerDownRight, word: 'Passed over', tone: 'plain' },
  decided: { icon: CircleDot, word: statusInWords('decided'), tone: 'known' },
  undetermined: { icon: CircleHelp, word: statusInWords('undetermined'), tone: 'open' },
  none: { icon: Minus, word: statusInWords('none'), tone: 'plain' },
  conflict: { icon: TriangleAlert, word: statusInWords('conflict'), tone: 'bad' },
  given: { icon: Check, word: 'Given', tone: 'known' },
  unknown: { icon: CircleDashed, word: 'Unknown', tone: 'open' },
  'case-passed': { icon: Check, word: 'Passed', tone: 'good' },
  'case-failed': { icon: X, word: 'Failed', tone: 'bad' },
  'case-error': { icon: CircleAlert, word: 'Cannot run', tone: 'bad' },
  'case-skipped': { icon: Minus, word: 'Skipped', tone: 'plain' },
  'case-running': { icon: Ellipsis, word: 'Running', tone: 'plain' },
  'case-not-run': { icon: CircleDashed, word: 'Not run', tone: 'plain' },
  covered: { icon: Check, word: 'Covered', tone: 'good' },
  'partly-covered': { icon: Contrast, word: 'Partly tried', tone: 'open' },
  unfired: { icon: Circle, word: 'Never fired', tone: 'bad' },
  'slip-unnoticed': { icon: TriangleAlert, word: 'Unnoticed', tone: 'bad' },
  'slip-unsettled': { icon: CircleHelp, word: 'Not settled', tone: 'open' },
  'slip-unconfirmed': { icon: Contrast, word: 'Unconfirmed', tone: 'open' },
  'search-proved': { icon: Check, word: PROOF_STATUS_WORDS.proved, tone: 'good' },
  'search-found': { icon: X, word: PROOF_STATUS_WORDS.found, tone: 'bad' },
  'search-bounded': { icon: Contrast, word: PROOF_STATUS_WORDS.bounded, tone: 'open' },
  'search-inconclusive': { icon: CircleHelp, word: PROOF_STATUS_WORDS.inconclusive, tone: 'open' },
  'clause-has-rules': { icon: Check, word: 'Has rules', tone: 'good' },
  'clause-needs-none': { icon: Minus, word: 'Needs none', tone: 'plain' },
  'clause-ambiguous': { icon: CircleHelp, word: 'Ambiguous', tone: 'open' },
  'clause-not-covered': { icon: TriangleAlert, word: 'Not covered', tone: 'bad' },
  'clause-waiting': { icon: CircleDashed, word: 'Waiting', tone: 'plain' },
  'entry-proposed': { icon: CircleDashed, word: 'Proposed', tone: 'known' },
  'entry-unreviewed': { icon: CircleHelp, word: 'In the project, not reviewed', tone: 'open' },
  'entry-accepted': { icon: Check, word: 'In the project', tone: 'good' },
  'entry-rejected': { icon: Ban, word: 'Rejected', tone: 'plain' },
  'entry-failing': { icon: CircleAlert, word: 'Failing', tone: 'bad' },
  'example-agrees': { icon: Check, word: 'Agrees with the rules', tone: 'good' },
  'example-disagrees': { icon: X, word: 'Disagrees', tone: 'bad' },
  'example-unreadable': { icon: CircleAlert, word: 'Cannot run', tone: 'bad' },
  'example-not-run': { icon: CircleDashed, word: 'Not run: the draft has errors', tone: 'plain' },
  'example-model-labelled': { icon: CircleHelp, word: 'Model-labelled', tone: 'open' },
  'example-confirmed': { icon: Check, word: 'Confirmed', tone: 'good' },
} satisfies Record<string, { icon: LucideIcon; word: string; tone: Tone }>;

export type StatusName = keyof typeof STATUSES;

export function Status({ name, iconOnly = false }: { name: StatusName; iconOnly?: boolean }) {
  const { icon: Icon, word, tone } = STATUSES[name];
  return (
    <span className="status" data-tone={tone} title={iconOnly ? word : undefined}>
      <Icon />
      <span className={iconOnly ? 'spoken' : undefined}>{word}</span>
    </span>
  );
}
