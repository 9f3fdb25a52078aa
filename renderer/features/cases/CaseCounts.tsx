import { Check, CircleAlert, X } from 'lucide-react';
import { counted } from '../../../src/util/wording.ts';
import { useCases } from '../../state/cases/store.ts';

/** The numbers of passed and failed cases, shown on the Cases tab. */
export function CaseCounts() {
  const report = useCases(({ run }) => run?.report);
  const pending = useCases(({ working, blocked }) => (blocked ? 'not run' : working ? 'running' : undefined));
  if (pending) return <span className="case-counts soft">{pending}</span>;
  if (!report) return null;
  const { passed, failed, errors } = report;
  const counts = [
    { count: passed, words: `${passed} passed`, tone: 'good', Icon: Check },
    { count: failed, words: `${failed} failed`, tone: 'bad', Icon: X },
    { count: errors.length, words: `${counted(errors.length, 'file')} in error`, tone: 'bad', Icon: CircleAlert },
  ];
  return (
    <span className="case-counts">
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
