import { ChevronsDownUp, ChevronsUpDown, CircleAlert, Hourglass, type LucideIcon } from 'lucide-react';
import type { CSSProperties, ReactNode } from 'react';
import { counted } from '../../../../src/util/wording.ts';
import { IconButton, LinkButton } from '../../../kit/controls/Button.tsx';
import { Paragraph } from '../../../kit/controls/Message.tsx';
import { STATUSES, type Tone } from '../../../kit/controls/Status.tsx';
import { showDetail } from '../../../state/navigation.ts';
import { useReasoning } from '../../../state/reasoning/store.ts';
import { showWhy } from '../items/find-item.ts';
import { useTryLayout } from '../navigation/layout-store.ts';
import { UnmetRequirements } from './Caveats.tsx';
import { DecisionSummary } from './DecisionSummary.tsx';
import { ResultBody } from './ResultBody.tsx';
import { useResultRoom } from './result-room.ts';
import { verdictOf } from './verdict.ts';

interface CardProps {
  tone: Tone;
  icon: LucideIcon;
  title: string;
  badge?: string | false;
  children?: ReactNode;
}

function Card({ tone, icon: Icon, title, badge, children }: CardProps) {
  const working = useReasoning((state) => state.working);
  const isTall = useTryLayout((state) => state.isResultTall);
  const answer = useReasoning((state) => state.answer);
  const room = useResultRoom(answer);
  return (
    <section
      className="result column follows-edits"
      aria-label="Result"
      aria-busy={working}
      data-tone={tone}
      data-tall={isTall}
      style={{ '--room': `${room}px` } as CSSProperties}
    >
      <header className="row" aria-live="polite">
        <Icon />
        <h3>{title}</h3>
        {badge && <span className="small truncated">{badge}</span>}
        {answer?.kind === 'decided' && <LinkButton label="Why?" onClick={() => showWhy('')} />}
        <IconButton
          icon={isTall ? ChevronsDownUp : ChevronsUpDown}
          label={isTall ? 'Make the result smaller' : 'Make the result taller'}
          onClick={() => useTryLayout.setState({ isResultTall: !isTall })}
        />
      </header>
      <ResultBody answer={answer}>{children}</ResultBody>
    </section>
  );
}

export function ResultCard() {
  const answer = useReasoning((state) => state.answer);
  const errors = useReasoning(({ diagnostics }) => diagnostics.filter(({ severity }) => severity === 'error').length);
  if (!answer) return <Card tone="plain" icon={Hourglass} title="Reading the rules…" />;
  if (answer.kind === 'decided') {
    const { title, tone, icon } = verdictOf(answer);
    const missing = answer.explanation.questions.length;
    const assumed = answer.explanation.assumed?.length ?? 0;
    const badge =
      missing > 0 ? `${counted(missing, 'fact')} missing` : assumed > 0 && `${counted(assumed, 'fact')} assumed`;
    return (
      <Card tone={tone} icon={STATUSES[icon].icon} title={title} badge={badge}>
        <DecisionSummary answer={answer} />
      </Card>
    );
  }
  if (answer.kind === 'refused' && answer.unmet) {
    return (
      <Card tone="bad" icon={CircleAlert} title="These facts are refused">
        <UnmetRequirements unmet={answer.unmet} />
      </Card>
    );
  }
  return (
    <Card tone="bad" icon={CircleAlert} title="No answer">
      {answer.kind === 'refused' ? (
        <Paragraph text={answer.reason} />
      ) : (
        <p>
          The rules have {counted(errors, 'error')}, so they cannot decide anything. Your facts are kept.{' '}
          <LinkButton label="Show problems" onClick={() => showDetail('problems')} />
        </p>
      )}
    </Card>
  );
}
