import {
  Ban,
  Check,
  CircleDashed,
  CircleDot,
  CircleHelp,
  CornerDownRight,
  type LucideIcon,
  Minus,
  TriangleAlert,
  X,
} from 'lucide-react';
import type { RuleResult } from '../../src/engine/explanation.ts';
import type { Outcome } from '../../src/engine/result.ts';

export type Tone = 'good' | 'open' | 'bad' | 'ruled-out' | 'known' | 'plain';

export type StatusName = RuleResult | Outcome['status'] | 'met' | 'given' | 'unknown';

/** One icon, word and colour for each status, wherever it is shown. */
export const STATUSES: Record<StatusName, { icon: LucideIcon; word: string; tone: Tone }> = {
  applied: { icon: Check, word: 'Fired', tone: 'good' },
  met: { icon: Check, word: 'Met', tone: 'good' },
  'not-met': { icon: X, word: 'Not met', tone: 'plain' },
  open: { icon: CircleHelp, word: 'Open', tone: 'open' },
  failed: { icon: TriangleAlert, word: 'Failed', tone: 'bad' },
  overridden: { icon: Ban, word: 'Overridden', tone: 'ruled-out' },
  skipped: { icon: CornerDownRight, word: 'Passed over', tone: 'plain' },
  decided: { icon: CircleDot, word: 'Decided', tone: 'known' },
  undetermined: { icon: CircleHelp, word: 'Not settled', tone: 'open' },
  none: { icon: Minus, word: 'No value', tone: 'plain' },
  conflict: { icon: TriangleAlert, word: 'In conflict', tone: 'bad' },
  given: { icon: Check, word: 'Given', tone: 'known' },
  unknown: { icon: CircleDashed, word: 'Unknown', tone: 'open' },
};

export function Status({ name, iconOnly = false }: { name: StatusName; iconOnly?: boolean }) {
  const { icon: Icon, word, tone } = STATUSES[name];
  return (
    <span className="status" data-tone={tone} title={iconOnly ? word : undefined}>
      <Icon />
      <span className={iconOnly ? 'spoken' : undefined}>{word}</span>
    </span>
  );
}
