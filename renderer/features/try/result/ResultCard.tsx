import { ArrowRight, ChevronsDownUp, ChevronsUpDown, CircleAlert, Hourglass, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { VariableExplanation } from '../../../../src/engine/explain/explanation.ts';
import { counted } from '../../../../src/util/wording.ts';
import { IconButton, LinkButton } from '../../../kit/controls/Button.tsx';
import { Paragraph } from '../../../kit/controls/Message.tsx';
import { Paged, PagedList } from '../../../kit/controls/Paged.tsx';
import { STATUSES, Status, type Tone } from '../../../kit/controls/Status.tsx';
import { showDetail, showPlace } from '../../../state/navigation.ts';
import { useReasoning } from '../../../state/reasoning/store.ts';
import type { Because, Decided } from '../../../state/try/answer.ts';
import { labelAt } from '../../../state/try/item-names.ts';
import { useInputs } from '../FactLink.tsx';
import { focusFact } from '../focus-fact.ts';
import { explainItem, listHolding } from '../items/find-item.ts';
import { ItemTable } from '../items/ItemTable.tsx';
import { useTryLayout } from '../layout-store.ts';
import { Assumed, Unchecked, UnmetRequirements } from './Caveats.tsx';
import { askedExplanations, verdictOf } from './verdict.ts';

const MAX_MESSAGES = 20;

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
  return (
    <section
      className="result column follows-edits"
      aria-label="Result"
      aria-busy={working}
      data-tone={tone}
      data-tall={isTall}
    >
      <header className="row" aria-live="polite">
        <Icon />
        <h3>{title}</h3>
        {badge && <span className="small">{badge}</span>}
        <IconButton
          icon={isTall ? ChevronsDownUp : ChevronsUpDown}
          label={isTall ? 'Make the result smaller' : 'Make the result taller'}
          onClick={() => useTryLayout.setState({ isResultTall: !isTall })}
        />
      </header>
      <div className="result-body stack">{children}</div>
    </section>
  );
}

function Messages({ messages, answer }: { messages: Because[]; answer: Decided }) {
  const labelOf = (item: string) => listHolding(answer, item)?.items.find(({ path }) => path === item)?.label;
  if (messages.length === 0) return null;
  return (
    <div className="result-messages">
      {messages.slice(0, MAX_MESSAGES).map(({ item, text }) => (
        <p key={`${item} ${text}`} className="because">
          {item && `${labelOf(item) ?? item}: `}
          {text}
        </p>
      ))}
      {messages.length > MAX_MESSAGES && <p className="soft small">And {messages.length - MAX_MESSAGES} more.</p>}
    </div>
  );
}

function Values({ variables, answer }: { variables: VariableExplanation[]; answer: Decided }) {
  return (
    <PagedList className="result-values" aria-label="Values" items={variables} first={30}>
      {({ name, label, status, value }) => (
        <>
          <span>{label}</span>{' '}
          <Messages answer={answer} messages={answer.messages.filter(({ variable }) => variable === name)} />
          {status === 'decided' ? <strong>{value}</strong> : <Status name={status} />}
        </>
      )}
    </PagedList>
  );
}

/** The lists whose items' results were asked for, and those that only the rules know the items of. */
const tabledLists = ({ lists, asked }: Decided) =>
  lists.filter(
    ({ items, isBuilt, variables }) => items.length > 0 && (isBuilt || variables.some((name) => asked.includes(name))),
  );

function ItemTables({ answer }: { answer: Decided }) {
  return tabledLists(answer).map((list) => {
    const hasAsked = list.items[0]?.fields.some(({ isAsked }) => isAsked);
    return (
      <ItemTable
        key={list.name}
        list={list}
        shows={({ isAsked }) => isAsked || !hasAsked}
        hasMessages={list.isBuilt}
        onPick={list.isBuilt ? explainItem : focusFact}
      />
    );
  });
}

function Reasons({ variable }: { variable: VariableExplanation }) {
  const fired = variable.rules.filter(({ result }) => result === 'applied');
  return (
    <PagedList
      className="result-links"
      aria-label="Rules that fired"
      items={fired}
      first={5}
      keyOf={({ id, item }) => `${item} ${id}`}
    >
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
  const inputs = useInputs();
  const { explanation, unreadable, isHypothesis, message } = answer;
  const { questions, summary } = explanation;
  const variables = askedExplanations(answer);
  // The fields of items are in the tables, unless one alone was asked for. So are the items of a list that is an output.
  const tabled = new Set(tabledLists(answer).map(({ name }) => name));
  const single = variables.filter(({ name }) => answer.asked.includes(name) && !tabled.has(name));
  const [only] = answer.asked.length === 1 ? single : [];
  // While facts are missing, the questions get the room; what is settled is still shown.
  const settled = questions.length > 0 ? single.filter(({ status }) => status !== 'undetermined') : single;
  const values = isHypothesis ? [] : settled;
  const otherMessages = answer.messages.filter(({ variable }) => !values.some(({ name }) => name === variable));
  const broken = variables.filter(({ status }) => status === 'conflict' || status === 'failed');
  const isAnswered = message === 'PASSED' || message === 'FAILED';
  if (answer.lacksItem) return <p>The question is about an item that is not in its list. Add it, or pick another.</p>;
  const caveats = (
    <>
      <Assumed assumed={explanation.assumed ?? []} />
      <Unchecked unchecked={answer.unchecked} />
    </>
  );
  return (
    <>
      {unreadable.map(({ fact }) => (
        <button key={fact} type="button" className="result-unreadable" data-tone="bad" onClick={() => focusFact(fact)}>
          <CircleAlert />
          {labelAt(inputs, fact)} cannot be read, and counts as unknown.
        </button>
      ))}
      {broken.slice(0, 5).map(({ name, sentence }) => (
        <Paragraph key={name} text={sentence} />
      ))}
      {isHypothesis && isAnswered && <p className="result-summary">{summary.replace(/^\w+: /, '')}</p>}
      {values.length > 0 && <Values variables={values} answer={answer} />}
      <Messages answer={answer} messages={otherMessages} />
      {answer.asked.length === 0 && <p>No rule concludes anything yet. Write one, and its answer appears here.</p>}
      {answer.asked.length > 0 && variables.length === 0 && <p>There are no items to decide about.</p>}
      {questions.length === 0 && caveats}
      {only && isAnswered && <Reasons variable={only} />}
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
      {questions.length > 0 && caveats}
      <ItemTables answer={answer} />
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
    const assumed = answer.explanation.assumed?.length ?? 0;
    const badge =
      missing > 0 ? `${counted(missing, 'fact')} missing` : assumed > 0 && `${counted(assumed, 'fact')} assumed`;
    return (
      <Card tone={tone} icon={STATUSES[icon].icon} title={title} badge={badge}>
        <Decision answer={answer} />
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
