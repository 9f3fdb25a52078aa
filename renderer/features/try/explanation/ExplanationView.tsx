import { MessageSquareText } from 'lucide-react';
import { useDeferredValue, useEffect, useRef } from 'react';
import { LinkButton } from '../../../kit/controls/Button.tsx';
import { Empty } from '../../../kit/controls/Empty.tsx';
import { Message } from '../../../kit/controls/Message.tsx';
import { showDetail } from '../../../state/navigation.ts';
import { useReasoning } from '../../../state/reasoning/store.ts';
import type { Decided } from '../../../state/try/answer.ts';

import './explanation.css';
import { Details } from './Details.tsx';

/** A new explanation is drawn between keystrokes, and the old one is marked out of date until then. */
function Explanation({ answer }: { answer: Decided }) {
  const working = useReasoning((state) => state.working);
  const deferred = useDeferredValue<Decided | null>(answer, null);
  const view = useRef<HTMLDivElement>(null);
  const explained = deferred?.explained;
  useEffect(() => {
    if (explained !== undefined) view.current?.parentElement?.scrollTo({ top: 0 });
  }, [explained]);
  return (
    <div ref={view} className="explanation follows-edits" aria-busy={working || deferred !== answer}>
      {deferred && <Details answer={deferred} />}
    </div>
  );
}

export function ExplanationView() {
  const answer = useReasoning((state) => state.answer);
  if (!answer) return null;
  if (answer.kind === 'decided' && answer.explanation.variables.length > 0) return <Explanation answer={answer} />;
  return (
    <Empty icon={MessageSquareText} title="Nothing to explain yet">
      <p>
        {answer.kind === 'decided' &&
          (answer.asked.length > 0
            ? 'There are no items to decide about.'
            : 'Write a rule, and the reasons for its answer appear here.')}
        {answer.kind === 'refused' && (
          <Message
            text={answer.unmet?.map(({ title }) => `The facts do not meet “${title}”.`).join(' ') ?? answer.reason}
          />
        )}
        {answer.kind === 'rules-have-errors' && (
          <>
            The rules have errors. <LinkButton label="Show problems" onClick={() => showDetail('problems')} />
          </>
        )}
      </p>
    </Empty>
  );
}
