import { Check, CircleAlert, X } from 'lucide-react';
import { counted } from '../../../src/util/wording.ts';
import { useCases } from '../../state/cases/store.ts';

/** The counts on the Cases tab, in sight from every view. */
export function CaseCounts() {
  const report = useCases(({ run }) => run?.report);
  const instead = useCases(({ working, blocked }) => (blocked ? 'not run' : working ? 'running' : undefined));
  if (instead) return <span className="tally soft">{instead}</span>;
  if (!report) return null;
  const { passed, failed, errors } = report;
  const counts = [
    { count: passed, words: `${passed} passed`, tone: 'good', Icon: Check },
    { count: failed, words: `${failed} failed`, tone: 'bad', Icon: X },
    { count: errors.length, words: `${counted(errors.length, 'file')} in error`, tone: 'bad', Icon: CircleAlert },
  ];
  return (
    <span className="tally">
      {counts
        .filter(({ count }) => count > 0)
        .map(({ count, words, tone, Icon }) => (
          <span key={words} className="count" data-tone={tone} role="img" aria-label={words} title={words}>
            <Icon />
            {count}
          </span>
        ))}
    </span>
  );
}
