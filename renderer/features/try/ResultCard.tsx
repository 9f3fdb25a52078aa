import { ArrowRight, CircleAlert, Hourglass, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { VariableExplanation } from '../../../src/engine/explain/explanation.ts';
import { findFact } from '../../../src/engine/facts/fact-paths.ts';
import { counted } from '../../../src/util/wording.ts';
import { LinkButton } from '../../kit/controls/Button.tsx';
import { Paragraph } from '../../kit/controls/Message.tsx';
import { Paged, PagedList } from '../../kit/controls/Paged.tsx';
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
  badge?: string | false;
  children?: ReactNode;
}

function Card({ tone, icon: Icon, title, badge, children }: CardProps) {
  const working = useReasoning((state) => state.working);
  return (
    <section className="result column follows-edits" aria-label="Result" aria-busy={working} data-tone={tone}>
      <header className="row" aria-live="polite">
        <Icon />
        <h3>{title}</h3>
        {badge && <span className="small">{badge}</span>}
      </header>
      <div className="result-body stack">{children}</div>
    </section>
  );
}

function Values({ variables }: { variables: VariableExplanation[] }) {
  return (
    <PagedList className="result-values" aria-label="Values" items={variables} first={30}>
      {({ label, status, value }) => (
        <>
          <span>{label}</span> {status === 'decided' ? <strong>{value}</strong> : <Status name={status} />}
        </>
      )}
    </PagedList>
  );
}

function Reasons({ variable }: { variable: VariableExplanation }) {
  const fired = variable.rules.filter(({ result }) => result === 'applied');
  return (
    <PagedList className="result-links" aria-label="Rules that fired" items={fired} first={5} keyOf={({ id }) => id}>
      {({ sentence, place }) => (
        <button type="button" className="soft" onClick={() => showPlace(place)}>
          <ArrowRight />
          {sentence}
        </button>
      )}
    </PagedList>
  );
}

function Decision({ answer }: { answer: Decided }) {
  const inputs = useReasoning(({ rules }) => rules?.kb.inputs) ?? [];
  const { explanation, unreadable, isHypothesis, message } = answer;
  const { questions, summary } = explanation;
  const variables = askedExplanations(answer);
  const [only] = variables;
  // While facts are missing, the questions get the room; what is settled is still shown.
  const values = questions.length > 0 ? variables.filter(({ status }) => status !== 'undetermined') : variables;
  const broken = variables.filter(({ status }) => status === 'conflict' || status === 'failed');
  const isAnswered = message === 'PASSED' || message === 'FAILED';
  return (
    <>
      {unreadable.map(({ fact }) => (
        <button key={fact} type="button" className="result-unreadable" data-tone="bad" onClick={() => focusFact(fact)}>
          <CircleAlert />
          {findFact(inputs, fact)?.label ?? fact} cannot be read, and counts as unknown.
        </button>
      ))}
      {broken.slice(0, 5).map(({ name, sentence }) => (
        <Paragraph key={name} text={sentence} />
      ))}
      {isHypothesis && isAnswered && <p className="result-summary">{summary.replace(/^\w+: /, '')}</p>}
      {!isHypothesis && values.length > 0 && <Values variables={values} />}
      {!only && <p>No rule concludes anything yet. Write one, and its answer appears here.</p>}
      {only && variables.length === 1 && isAnswered && <Reasons variable={only} />}
      {questions.length > 0 && (
        <ol className="result-links" aria-label="Questions">
          <Paged items={questions} first={20}>
            {({ fact, label, ask }) => (
              <li key={fact}>
                <button type="button" onClick={() => focusFact(fact)}>
                  <ArrowRight />
                  {/* The same question may be open for several items, so the label says which item. */}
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
    const badge = missing > 0 && `${counted(missing, 'fact')} missing`;
    return (
      <Card tone={tone} icon={STATUSES[icon].icon} title={title} badge={badge}>
        <Decision answer={answer} />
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
