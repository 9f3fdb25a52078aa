import { ArrowRight, CircleAlert } from 'lucide-react';
import { isWithin } from '../../../../src/data/values/names.ts';
import type { Because } from '../../../../src/engine/because.ts';
import type { VariableExplanation } from '../../../../src/engine/explain/explanation.ts';
import { reasonsIn } from '../../../../src/formats/exporting/why-parts.ts';
import { differingFirst } from '../../../../src/util/collections.ts';
import { capitalised, fewOf } from '../../../../src/util/wording.ts';
import { Paragraph } from '../../../kit/controls/Message.tsx';
import { Paged, PagedList } from '../../../kit/controls/Paged.tsx';
import { Status } from '../../../kit/controls/Status.tsx';
import type { Decided } from '../../../state/try/answer.ts';
import { labelAt } from '../../../state/try/item-names.ts';
import { listHolding, showWhy } from '../items/find-item.ts';
import { ItemTable } from '../items/ItemTable.tsx';
import { useInputs } from '../navigation/FactLink.tsx';
import { focusFact } from '../navigation/focus-fact.ts';
import { Assumed, MissingRows, Unchecked } from './Caveats.tsx';
import { tabledLists } from './result-room.ts';
import { askedExplanations } from './verdict.ts';

const MAX_MESSAGES = 20;

/** Words about a variable, with an item's field called as the form calls it: "Line 2: Paid". */
function relabelled(
  words: string,
  { name, label }: Pick<VariableExplanation, 'name' | 'label'>,
  { lists }: Decided,
): string {
  for (const item of lists.flatMap(({ items }) => items.filter(({ path }) => isWithin(name, path)))) {
    const field = item.fields.find(({ path }) => path === name);
    if (field) return words.replace(label, () => `${item.label}: ${field.label}`);
  }
  return words;
}

function Messages({ messages, answer }: { messages: Because[]; answer: Decided }) {
  const labelOf = (item: string) => listHolding(answer, item)?.items.find(({ path }) => path === item)?.label;
  if (messages.length === 0) return null;
  const hidden = messages.length - fewOf(messages, MAX_MESSAGES).length;
  const shown = hidden > 0 ? differingFirst(messages, ({ text }) => text).slice(0, MAX_MESSAGES) : messages;
  return (
    <div className="result-messages">
      {shown.map(({ item, text }) => (
        <p key={`${item} ${text}`} className="because">
          {item && `${labelOf(item) ?? item}: `}
          {text}
        </p>
      ))}
      {hidden > 0 && <p className="soft small">And {hidden} more.</p>}
    </div>
  );
}

function Values({ variables, answer }: { variables: VariableExplanation[]; answer: Decided }) {
  return (
    <PagedList className="result-values" aria-label="Values" items={variables} first={30}>
      {({ name, label, status, value }) => (
        <>
          <span>{relabelled(label, { name, label }, answer)}</span>{' '}
          <Messages answer={answer} messages={answer.messages.filter(({ variable }) => variable === name)} />
          {status === 'decided' ? <strong>{value}</strong> : <Status name={status} />}
        </>
      )}
    </PagedList>
  );
}

function ItemTables({ answer }: { answer: Decided }) {
  return tabledLists(answer).map((list) => {
    // What a built list is for may be none of the fields that the case reads.
    const showsAll = list.isBuilt && !list.items[0]?.fields.some(({ isAsked }) => isAsked);
    return (
      <ItemTable
        key={list.name}
        list={list}
        shows={({ isResult }) => isResult || showsAll}
        hasMessages={list.isBuilt}
        onPick={list.isBuilt ? showWhy : focusFact}
      />
    );
  });
}

/** Those that the author's own words, here or beside an item, do not give already. */
function PrincipalReasons({ answer: { why, messages, lists } }: { answer: Decided }) {
  const isSaid = (reason: string) =>
    messages.some(({ text }) => text === reason) ||
    lists.some(({ items }) => items.some((item) => item.messages.includes(reason))) ||
    why.steps.some(({ missingRow }) => missingRow && capitalised(missingRow) === reason);
  return reasonsIn(why, isSaid).map(({ heading, reasons }) => (
    <section key={heading} aria-label={heading}>
      <p className="soft small">{heading}</p>
      <PagedList className="result-reasons" items={reasons} first={reasons.length}>
        {(reason) => reason}
      </PagedList>
    </section>
  ));
}

export function DecisionSummary({ answer }: { answer: Decided }) {
  const inputs = useInputs();
  const { explanation, unreadable, isHypothesis, message } = answer;
  const { questions, summary } = explanation;
  const variables = askedExplanations(answer);
  // The fields of items are in the tables, unless one alone was asked for. So are the items of a list that is an output.
  const tabled = new Set(tabledLists(answer).map(({ name }) => name));
  const single = variables.filter(({ name }) => answer.asked.includes(name) && !tabled.has(name));
  const [only] = variables;
  // While facts are missing, the questions get the room; what is settled is still shown.
  const settled = questions.length > 0 ? single.filter(({ status }) => status !== 'undetermined') : single;
  const values = isHypothesis ? [] : settled;
  const otherMessages = answer.messages.filter(({ variable }) => !values.some(({ name }) => name === variable));
  const broken = variables.filter(({ status }) => status === 'conflict' || status === 'failed');
  const isAnswered = message === 'PASSED' || message === 'FAILED';
  if (answer.lacksItem) return <p>The question is about an item that is not in its list. Add it, or pick another.</p>;
  return (
    <>
      {unreadable.map(({ fact }) => (
        <button key={fact} type="button" className="result-unreadable" data-tone="bad" onClick={() => focusFact(fact)}>
          <CircleAlert />
          {labelAt(inputs, fact)} cannot be read, and counts as unknown.
        </button>
      ))}
      {broken.slice(0, 5).map((variable) => (
        <Paragraph key={variable.name} text={relabelled(variable.sentence, variable, answer)} />
      ))}
      {isHypothesis && isAnswered && only && (
        <p className="result-summary">{relabelled(summary.replace(/^\w+: /, ''), only, answer)}</p>
      )}
      {values.length > 0 && <Values variables={values} answer={answer} />}
      <Messages answer={answer} messages={otherMessages} />
      <MissingRows why={answer.why} />
      <PrincipalReasons answer={answer} />
      {answer.asked.length === 0 && <p>No rule concludes anything yet. Write one, and its answer appears here.</p>}
      {answer.asked.length > 0 && variables.length === 0 && <p>There are no items to decide about.</p>}
      {questions.length > 0 && (
        <ol className="result-links" aria-label="Questions">
          <Paged items={questions} first={20}>
            {({ fact, ask }) => (
              <li key={fact}>
                <button type="button" onClick={() => focusFact(fact)}>
                  <ArrowRight />
                  {/* The same question may be open for several items, so the label says which item. */}
                  {ask && /[.[]/.test(fact) ? `${ask} (${labelAt(inputs, fact)})` : (ask ?? labelAt(inputs, fact))}
                </button>
              </li>
            )}
          </Paged>
        </ol>
      )}
      <Assumed assumed={explanation.assumed ?? []} />
      <Unchecked unchecked={answer.unchecked} />
      <ItemTables answer={answer} />
    </>
  );
}
