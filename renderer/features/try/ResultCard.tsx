import { ArrowRight, CircleAlert, Hourglass, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { VariableExplanation } from '../../../src/engine/explain/explanation.ts';
import { findFact } from '../../../src/engine/facts/fact-paths.ts';
import { counted } from '../../../src/util/wording.ts';
import { LinkButton } from '../../kit/controls/Button.tsx';
import { Message } from '../../kit/controls/Message.tsx';
import { Paged } from '../../kit/controls/Paged.tsx';
import { STATUSES, Status, type Tone } from '../../kit/controls/Status.tsx';
import { showDetail, showPlace } from '../../state/navigation.ts';
import type { Decided } from '../../state/reasoning/reasoner.ts';
import { useReasoning } from '../../state/reasoning/store.ts';
import { focusFact } from './focus-fact.ts';
import { askedExplanations, verdictOf } from './verdict.ts';

interface CardProps {
  tone: Tone;
  icon: LucideIcon;
  title: string;
  aside?: string | false;
  children?: ReactNode;
}

function Card({ tone, icon: Icon, title, aside, children }: CardProps) {
  const working = useReasoning((state) => state.working);
  return (
    <section className="result follows-edits" aria-label="Result" aria-busy={working} data-tone={tone}>
      <header aria-live="polite">
        <Icon />
        <h3>{title}</h3>
        {aside && <span>{aside}</span>}
      </header>
      <div className="result-body">{children}</div>
    </section>
  );
}

function Values({ accounts }: { accounts: VariableExplanation[] }) {
  return (
    <ul className="result-values" aria-label="Values">
      <Paged items={accounts} first={30}>
        {({ name, label, status, value }) => (
          <li key={name}>
            <span>{label}</span> {status === 'decided' ? <strong>{value}</strong> : <Status name={status} />}
          </li>
        )}
      </Paged>
    </ul>
  );
}

function Reasons({ account }: { account: VariableExplanation }) {
  const fired = account.rules.filter(({ result }) => result === 'applied');
  return (
    <ul className="result-links" aria-label="Rules that fired">
      <Paged items={fired} first={5}>
        {({ id, sentence, place }) => (
          <li key={id}>
            <button type="button" className="soft" onClick={() => showPlace(place)}>
              <ArrowRight />
              {sentence}
            </button>
          </li>
        )}
      </Paged>
    </ul>
  );
}

function Decision({ answer }: { answer: Decided }) {
  const inputs = useReasoning(({ rules }) => rules?.kb.inputs) ?? [];
  const { explanation, unreadable, isHypothesis, message } = answer;
  const { questions, summary } = explanation;
  const accounts = askedExplanations(answer);
  const [only] = accounts;
  // While facts are missing, the questions get the room; what is settled is still shown.
  const values = questions.length > 0 ? accounts.filter(({ status }) => status !== 'undetermined') : accounts;
  const broken = accounts.filter(({ status }) => status === 'conflict' || status === 'failed');
  const isAnswered = message === 'PASSED' || message === 'FAILED';
  return (
    <>
      {unreadable.map(({ fact }) => (
        <button key={fact} type="button" className="result-unreadable" onClick={() => focusFact(fact)}>
          <CircleAlert />
          {findFact(inputs, fact)?.label ?? fact} cannot be read, and counts as unknown.
        </button>
      ))}
      {broken.slice(0, 5).map(({ name, sentence }) => (
        <p key={name}>
          <Message text={sentence} />
        </p>
      ))}
      {isHypothesis && isAnswered && <p className="result-summary">{summary.replace(/^\w+: /, '')}</p>}
      {!isHypothesis && values.length > 0 && <Values accounts={values} />}
      {!only && <p>No rule concludes anything yet. Write one, and its answer appears here.</p>}
      {only && accounts.length === 1 && isAnswered && <Reasons account={only} />}
      {questions.length > 0 && (
        <ol className="result-links" aria-label="Questions">
          <Paged items={questions} first={20}>
            {({ fact, label, ask }) => (
              <li key={fact}>
                <button type="button" onClick={() => focusFact(fact)}>
                  <ArrowRight />
                  {/* The same question may be open for several items, so a field of one says whose it is. */}
                  {ask && /[.[]/.test(fact) ? `${ask} (${label})` : (ask ?? label)}
                </button>
              </li>
            )}
          </Paged>
        </ol>
      )}
    </>
  );
}

export function ResultCard() {
  const answer = useReasoning((state) => state.answer);
  const errors = useReasoning(({ diagnostics }) => diagnostics.filter(({ severity }) => severity === 'error').length);
  if (!answer) return <Card tone="plain" icon={Hourglass} title="Reading the rules…" />;
  if (answer.kind === 'decided') {
    const { title, tone, icon } = verdictOf(answer);
    const missing = answer.explanation.questions.length;
    return (
      <Card
        tone={tone}
        icon={STATUSES[icon].icon}
        title={title}
        aside={missing > 0 && `${counted(missing, 'fact')} missing`}
      >
        <Decision answer={answer} />
      </Card>
    );
  }
  return (
    <Card tone="bad" icon={CircleAlert} title="No answer">
      {answer.kind === 'refused' ? (
        <p>
          <Message text={answer.reason} />
        </p>
      ) : (
        <p>
          The rules have {counted(errors, 'error')}, so they cannot decide anything. Your facts are kept.{' '}
          <LinkButton label="Show problems" onClick={() => showDetail('problems')} />
        </p>
      )}
    </Card>
  );
}
