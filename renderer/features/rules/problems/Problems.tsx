import { CircleAlert, CircleCheck, ShieldAlert, TriangleAlert } from 'lucide-react';
import type { Diagnostic } from '../../../../src/language/syntax/diagnostic.ts';
import { Empty } from '../../../kit/controls/Empty.tsx';
import { Message } from '../../../kit/controls/Message.tsx';
import { Paged } from '../../../kit/controls/Paged.tsx';
import { FINDING_TONES } from '../../../kit/results/Findings.tsx';
import { useFindings } from '../../../state/analysis/findings.ts';
import { fileOf, showPlace, showView } from '../../../state/navigation.ts';
import { useReasoning } from '../../../state/reasoning/store.ts';
import { FixButtons } from './FixButtons.tsx';

export function Problems() {
  const diagnostics = useReasoning((state) => state.diagnostics);
  const isChecked = useReasoning(({ rules, outOfDate }) => rules !== undefined && !outOfDate);
  const findings = useFindings();
  if (diagnostics.length + findings.length === 0) {
    return isChecked ? (
      <Empty icon={CircleCheck} title="No problems" text="The rules are checked as you type." />
    ) : (
      <Empty icon={CircleAlert} title="The rules have not been checked yet" />
    );
  }
  const errorsFirst = diagnostics.toSorted((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'));
  return (
    <ul className="problems">
      <Paged items={errorsFirst} first={100}>
        {({ severity, message, help, file, line, column }, at) => (
          <li key={at}>
            <button type="button" onClick={() => showPlace({ file, line, column })}>
              <span className="status" data-tone={severity === 'error' ? 'bad' : 'open'}>
                {severity === 'error' ? <CircleAlert /> : <TriangleAlert />}
                {severity === 'error' ? 'Error' : 'Warning'}
              </span>
              <span>
                <Message text={message} />
                {help && (
                  <span className="problem-help">
                    <Message text={help} />
                  </span>
                )}
              </span>
              <span className="soft">
                {file}, line {line}
              </span>
            </button>
            <FixButtons problem={errorsFirst[at] as Diagnostic} />
          </li>
        )}
      </Paged>
      <Paged items={findings} first={100}>
        {({ kind, message, places: [place] }, at) => (
          <li key={at}>
            <button type="button" onClick={() => (place ? showPlace(place) : showView('verify'))}>
              <span className="status" data-tone={FINDING_TONES[kind]}>
                <ShieldAlert />
                Verify
              </span>
              <span>
                <Message text={message} />
              </span>
              <span className="soft">{place && `${fileOf(place)}, line ${place.line}`}</span>
            </button>
          </li>
        )}
      </Paged>
    </ul>
  );
}
