import { ShieldCheck, ShieldQuestion } from 'lucide-react';
import { useMemo } from 'react';
import type { Coverage } from '../../../src/cases/coverage.ts';
import { ruleLabel } from '../../../src/engine/explain/phrases.ts';
import { Empty } from '../../kit/controls/Empty.tsx';
import { PagedList } from '../../kit/controls/Paged.tsx';
import { Status } from '../../kit/controls/Status.tsx';
import { type CoverageGap, placedGapsIn } from '../../state/cases/coverage-gaps.ts';
import { lastCoverage, useCases } from '../../state/cases/store.ts';
import { showPlace } from '../../state/navigation.ts';

export const coverageTotals = ({ fired, branches, conditions }: Coverage): string =>
  [
    `${fired.covered} of ${fired.total} rules fired`,
    ...(branches.total > 0 ? [`${branches.covered} of ${branches.total} branches taken`] : []),
    `${conditions.covered} of ${conditions.total} conditions tried both ways`,
  ].join(' · ');

const keyOf = ({ subject, place }: CoverageGap): string =>
  typeof subject === 'string' ? JSON.stringify(place) : subject.id;

export function CoverageList() {
  const coverage = useCases(lastCoverage);
  const { run, working, blocked } = useCases();
  const kb = run?.kb;
  const labels = useMemo(() => new Map(kb?.rules.map((rule) => [rule.id, ruleLabel(rule)])), [kb]);
  const gaps = useMemo(() => (coverage ? placedGapsIn(coverage) : []), [coverage]);
  if (!coverage) {
    const text = blocked ?? 'Once a case expects something, the rules that no case tries are listed here.';
    return <Empty icon={ShieldQuestion} title="No coverage yet" text={text} />;
  }
  return (
    <div className="coverage follows-edits" aria-busy={working}>
      {gaps.length === 0 ? (
        <Empty icon={ShieldCheck} title="The cases try every rule and condition" text={coverageTotals(coverage)} />
      ) : (
        <>
          <p className="soft">{coverageTotals(coverage)}. Add a case for each gap.</p>
          <PagedList className="problems" aria-label="Gaps" items={gaps} first={100} keyOf={keyOf}>
            {({ subject, place, status, lacks }) => (
              <button type="button" onClick={() => showPlace(place)}>
                <Status name={status} />
                <span>
                  {typeof subject === 'string' ? subject : (labels.get(subject.id) ?? subject.id)}
                  <span className="problem-help">{lacks.join(' ')}</span>
                </span>
                <span className="soft">
                  {place.file ? `${place.file}, line` : 'Line'} {place.line}
                </span>
              </button>
            )}
          </PagedList>
        </>
      )}
    </div>
  );
}
