import { ShieldCheck, ShieldQuestion } from 'lucide-react';
import { useMemo } from 'react';
import type { Coverage } from '../../../src/cases/coverage.ts';
import { ruleLabel } from '../../../src/engine/explain/phrases.ts';
import { Empty } from '../../kit/controls/Empty.tsx';
import { Paged } from '../../kit/controls/Paged.tsx';
import { Status } from '../../kit/controls/Status.tsx';
import { lastCoverage, useCases } from '../../state/cases/store.ts';
import { showPlace } from '../../state/navigation.ts';
import './coverage.css';
import { gapsIn } from '../../state/cases/coverage-gaps.ts';

export const coverageTotals = ({ fired, conditions }: Coverage): string =>
  `${fired.covered} of ${fired.total} rules fired · ${conditions.covered} of ${conditions.total} conditions tried both ways`;

export function CoverageList() {
  const coverage = useCases(lastCoverage);
  const kb = useCases(({ run }) => run?.kb);
  const working = useCases((state) => state.working);
  const blocked = useCases((state) => state.blocked);
  const labels = useMemo(() => new Map(kb?.rules.map((rule) => [rule.id, ruleLabel(rule)])), [kb]);
  const gaps = useMemo(() => (coverage ? gapsIn(coverage) : []), [coverage]);
  if (!coverage) {
    return (
      <Empty icon={ShieldQuestion} title="No coverage yet">
        <p>{blocked ?? 'Once a case expects something, the rules that no case tries are listed here.'}</p>
      </Empty>
    );
  }
  return (
    <div className="coverage follows-edits" aria-busy={working}>
      {gaps.length === 0 ? (
        <Empty icon={ShieldCheck} title="The cases try every rule and condition">
          <p>{coverageTotals(coverage)}</p>
        </Empty>
      ) : (
        <>
          <p className="soft">{coverageTotals(coverage)}. Add a case for each gap.</p>
          <ul className="problems" aria-label="Gaps">
            <Paged items={gaps} first={100}>
              {({ rule: { id, place }, status, lacks }) => (
                <li key={id}>
                  <button type="button" onClick={() => showPlace(place)}>
                    <Status name={status} />
                    <span>
                      {labels.get(id) ?? id}
                      <span className="problem-help">{lacks.join(' ')}</span>
                    </span>
                    <span className="soft">
                      {place.file ? `${place.file}, line` : 'Line'} {place.line}
                    </span>
                  </button>
                </li>
              )}
            </Paged>
          </ul>
        </>
      )}
    </div>
  );
}
