import { itemsAlong } from '../../../src/consult/facts/list-items.ts';
import { type InterviewQuestion, isFinal } from '../../../src/consult/state/status.ts';
import { hasUnreadNotice } from '../../../src/consult/texts/read-again.ts';
import { findFact } from '../../../src/engine/facts/fact-paths.ts';
import { titleOf } from '../../../src/formats/exporting/facts-schema.ts';
import type { ConsultStep, StepResult } from './job.ts';
import { readAgain, tryStep } from './steps.ts';
import { type ConsultedKb, idOf, useConsult } from './store.ts';

const UNKNOWN = 'I don’t know';
const MOST_BUTTONS = 12;

interface FieldProps {
  question: Pick<InterviewQuestion, 'ask' | 'hint' | 'choices'>;
  value: string;
  onChange(value: string): void;
}

export function AnswerField({ question: { ask, hint, choices }, value, onChange }: FieldProps) {
  // "None" is only an addition to what can be typed.
  const isClosed = choices.some((choice) => choice !== 'None');
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: either branch is a control
    <label>
      {ask}
      {isClosed ? (
        <select className="control" value={value} onChange={({ target }) => onChange(target.value)}>
          <option value="" />
          {[...choices, UNKNOWN].map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : (
        <input
          type="text"
          className="control"
          placeholder={hint}
          value={value}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </label>
  );
}

function AllQuestions({ questions }: { questions: InterviewQuestion[] }) {
  const typed = useConsult(({ answers }) => answers);
  const setTyped = (answers: typeof typed) => useConsult.setState({ answers });
  const isBusy = useConsult(({ doing }) => !!doing);
  const given = questions.flatMap(({ fact }) => (typed.get(fact)?.trim() ? [[fact, typed.get(fact)]] : []));
  return (
    <form
      className="consult-questions"
      aria-label="Questions"
      onSubmit={async (event) => {
        event.preventDefault();
        if (!(await tryStep({ answers: Object.fromEntries(given) }))) return;
        // What was typed while these were on their way is still to be sent.
        setTyped(new Map([...useConsult.getState().answers].filter(([fact, text]) => typed.get(fact) !== text)));
      }}
    >
      {questions.map((question) => (
        <AnswerField
          key={question.fact}
          question={question}
          value={typed.get(question.fact) ?? ''}
          onChange={(value) => setTyped(new Map(typed).set(question.fact, value))}
        />
      ))}
      <button type="submit" className="button" disabled={isBusy || given.length === 0}>
        Answer these
      </button>
    </form>
  );
}

function offersIn(shown: StepResult, all: ConsultedKb[]): [string, ConsultStep][] {
  const [question] = shown.questions;
  if (shown.stage === 'choose') return all.map((each) => [titleOf(each.kb, idOf(each)), { kb: idOf(each) }]);
  if (shown.stage === 'confirm') return ['Yes, that is right', 'Not quite'].map((say) => [say, { say }]);
  if (isFinal(shown) || !question) return [['Reword with a model', { reword: true }]];
  const choices = question.choices.length <= MOST_BUTTONS ? question.choices : [];
  const offers = [...choices, UNKNOWN].map((choice): [string, ConsultStep] => [
    choice,
    { answers: { [question.fact]: choice } },
  ]);
  const inputs = all.find((each) => idOf(each) === shown.kb?.id)?.kb.inputs ?? [];
  const item = itemsAlong(inputs, findFact(inputs, question.fact) ?? { steps: [] }).at(-1);
  return item ? [...offers, ['There is no such item', { forget: [item.fact] }]] : offers;
}

/** By the second half of a double-click, the same button may stand for the next question or fact. */
export const isSecondClick = ({ detail }: { detail: number }): boolean => detail > 1;

/** What can be answered with a click. */
export function QuickAnswers({ shown, all }: { shown: StepResult; all: ConsultedKb[] }) {
  const { doing, usesModel } = useConsult();
  const lastTold = shown.saved.told.length - 1;
  const isForm = shown.stage === 'ask' && shown.saved.allAtOnce && shown.questions.length > 1;
  return (
    <>
      {isForm && <AllQuestions questions={shown.questions} />}
      <fieldset className="consult-offers" aria-label="Quick answers" aria-disabled={!!doing}>
        {hasUnreadNotice(shown.news) && (
          <button type="button" className="button primary" onClick={() => doing || readAgain(lastTold)}>
            {usesModel ? 'Read it again' : 'Have a model read that'}
          </button>
        )}
        {(isForm ? [] : offersIn(shown, all)).map(([words, what]) => (
          <button
            key={words}
            type="button"
            className="button"
            onClick={(event) => doing || isSecondClick(event) || tryStep(what)}
          >
            {words}
          </button>
        ))}
      </fieldset>
    </>
  );
}
