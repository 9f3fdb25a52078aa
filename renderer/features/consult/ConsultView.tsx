import { CircleAlert } from 'lucide-react';
import { useEffect } from 'react';
import { Empty } from '../../kit/controls/Empty.tsx';
import { useNavigation } from '../../state/navigation.ts';
import { useReasoning } from '../../state/reasoning/store.ts';
import { ConsultBar } from './ConsultBar.tsx';
import { Conversation } from './Conversation.tsx';
import './consult.css';
import { CasePanel } from './CasePanel.tsx';
import { PastConsultations } from './PastConsultations.tsx';
import { tryStep } from './steps.ts';
import { consultedWith, useConsult } from './store.ts';

export function ConsultView() {
  const isVisible = useNavigation(({ view }) => view === 'consult');
  const kb = useReasoning(({ rules, outOfDate }) => (outOfDate || !rules?.kb.rules.length ? undefined : rules.kb));
  const isWorking = useReasoning(({ working }) => working);
  const { rules, added, saved, progress, refusal } = useConsult();
  const isStale = isVisible && !isWorking && kb !== undefined && kb !== rules && !progress;
  useEffect(() => {
    if (isStale) void tryStep({});
  }, [isStale]);

  const kbs = kb ? consultedWith(kb, added) : [];
  return (
    <div className="consult" aria-busy={isStale || (!!progress && !refusal && !saved)}>
      <PastConsultations />
      {kb ? (
        <div className="consult-main">
          <ConsultBar kbs={kbs} />
          <Conversation kbs={kbs} />
          <CasePanel kbs={kbs} />
        </div>
      ) : (
        <Empty icon={CircleAlert} title={isWorking ? 'Reading the rules…' : 'There are no sound rules to consult'}>
          {!isWorking && 'Write some, or mend their errors, and come back. No consultation is lost meanwhile.'}
        </Empty>
      )}
    </div>
  );
}
