import { CircleAlert, CircleCheck, TriangleAlert } from 'lucide-react';
import type { Diagnostic } from '../../src/language/diagnostic.ts';
import { FixButtons } from '../authoring/FixButtons.tsx';
import { Empty } from '../design/Empty.tsx';
import { Message } from '../design/Message.tsx';
import { Paged } from '../design/Paged.tsx';
import { useReasoning } from '../reasoning/store.ts';
import { showPlace } from '../workspace/navigation.ts';

export function Problems() {
  const diagnostics = useReasoning((state) => state.diagnostics);
  const isChecked = useReasoning(({ rules, outOfDate }) => rules !== undefined && !outOfDate);
  if (diagnostics.length === 0) {
    return isChecked ? (
      <Empty icon={CircleCheck} title="No problems">
        <p>The rules are checked as you type.</p>
      </Empty>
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
    </ul>
  );
}
