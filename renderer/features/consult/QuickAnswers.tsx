import { itemsAlong } from '../../../src/consult/facts/list-items.ts';
import { hintAndChoices, type InterviewQuestion, isFinal, offeredIn } from '../../../src/consult/state/status.ts';
import { hasUnreadNotice } from '../../../src/consult/texts/read-again.ts';
import { findFact } from '../../../src/engine/facts/fact-paths.ts';
import { titleOf } from '../../../src/formats/exporting/facts-schema.ts';
import type { Field } from '../../../src/kb/model.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { Form } from '../../kit/controls/Form.tsx';
import { Select, TextInput } from '../../kit/controls/inputs.tsx';
import type { ConsultStep, StepResult } from './job.ts';
import { readAgain, tryStep } from './steps.ts';
import { type ConsultedKb, idOf, useConsult } from './store.ts';

const UNKNOWN = 'I don’t know';
const MAX_BUTTONS = 12;

interface FieldProps {
  question: Pick<InterviewQuestion, 'ask' | 'hint' | 'choices'>;
  value: string;
  onChange(value: string): void;
}

export function AnswerField({ question: { ask, hint, choices }, value, onChange }: FieldProps) {
  // If "None" is the only choice, the question takes any typed answer as well.
  const hasFixedChoices = choices.some((choice) => choice !== 'None');
  if (hasFixedChoices)
    return <Select label={ask} options={['', ...choices, UNKNOWN]} value={value} onChange={onChange} />;
  return <TextInput label={ask} placeholder={hint} value={value} onChange={onChange} />;
}

/** Each assumption on offer as a question, which need not be answered. */
function correctionsIn(shown: StepResult, inputs: readonly Field[]): InterviewQuestion[] {
  return offeredIn(shown).flatMap(({ fact, label, words }) => {
    const type = findFact(inputs, fact)?.field.type;
    return type ? { fact, label, ask: `${label} (assumed: ${words})`, ...hintAndChoices(type) } : [];
  });
}

function AllQuestions({ name, action, questions }: { name: string; action: string; questions: InterviewQuestion[] }) {
  const typed = useConsult(({ answers }) => answers);
  const setTyped = (answers: typeof typed) => useConsult.setState({ answers });
  const isBusy = useConsult(({ progress }) => !!progress);
  const given = questions.flatMap(({ fact }) => (typed.get(fact)?.trim() ? [[fact, typed.get(fact)]] : []));
  async function submit(): Promise<void> {
    if (!(await tryStep({ answers: Object.fromEntries(given) }))) return;
    // Answers that were typed while the step was running have not been sent, so they stay.
    setTyped(new Map([...useConsult.getState().answers].filter(([fact, text]) => typed.get(fact) !== text)));
  }
  return (
    <Form className="consult-questions" aria-label={name} onSubmit={submit}>
      {questions.map((question) => (
        <AnswerField
          key={question.fact}
          question={question}
          value={typed.get(question.fact) ?? ''}
          onChange={(value) => setTyped(new Map(typed).set(question.fact, value))}
        />
      ))}
      <Button type="submit" label={action} disabled={isBusy || given.length === 0} />
    </Form>
  );
}

const inputsOf = (shown: StepResult, kbs: ConsultedKb[]): Field[] =>
  kbs.find((each) => idOf(each) === shown.kb?.id)?.kb.inputs ?? [];

/** The label and the step of each button, for the stage that the consultation is at. */
function answerButtons(shown: StepResult, kbs: ConsultedKb[]): [string, ConsultStep][] {
  const [question] = shown.questions;
  if (shown.stage === 'choose') return kbs.map((each) => [titleOf(each.kb, idOf(each)), { kb: idOf(each) }]);
  if (offeredIn(shown).length > 0) return [['Yes, that is right', { say: 'Yes, that is right' }]];
  if (shown.stage === 'confirm') return ['Yes, that is right', 'Not quite'].map((say) => [say, { say }]);
  if (isFinal(shown) || !question) return [['Reword with a model', { reword: true }]];
  const choices = question.choices.length <= MAX_BUTTONS ? question.choices : [];
  const answerWith = (choice: string): [string, ConsultStep] => [choice, { answers: { [question.fact]: choice } }];
  const buttons = [...choices, UNKNOWN].map(answerWith);
  const inputs = inputsOf(shown, kbs);
  const item = itemsAlong(inputs, findFact(inputs, question.fact) ?? { steps: [] }).at(-1);
  return item ? [...buttons, ['There is no such item', { forget: [item.fact] }]] : buttons;
}

/** The second click of a double-click is ignored, because by then the button may belong to the next question or fact. */
export const isSecondClick = ({ detail }: { detail: number }): boolean => detail > 1;

/** The buttons that answer the current question, or a form if all questions are asked at once. */
export function QuickAnswers({ shown, kbs }: { shown: StepResult; kbs: ConsultedKb[] }) {
  const { progress, usesModel } = useConsult();
  const lastTold = shown.saved.told.length - 1;
  const isForm = shown.stage === 'ask' && shown.saved.allAtOnce && shown.questions.length > 1;
  const corrections = correctionsIn(shown, inputsOf(shown, kbs));
  const typed = useConsult(({ answers }) => answers);
  // Agreeing would pass over a correction that is typed but not sent.
  const isCorrecting = corrections.some(({ fact }) => typed.get(fact)?.trim());
  return (
    <>
      {isForm && <AllQuestions name="Questions" action="Answer these" questions={shown.questions} />}
      {corrections.length > 0 && <AllQuestions name="Assumptions" action="Correct these" questions={corrections} />}
      <fieldset className="consult-buttons row wraps" aria-label="Quick answers" aria-disabled={!!progress}>
        {hasUnreadNotice(shown.news) && (
          <Button
            primary
            label={usesModel ? 'Read it again' : 'Have a model read that'}
            onClick={() => progress || readAgain(lastTold)}
          />
        )}
        {(isForm || isCorrecting ? [] : answerButtons(shown, kbs)).map(([words, step]) => (
          <Button key={words} label={words} onClick={(event) => progress || isSecondClick(event) || tryStep(step)} />
        ))}
      </fieldset>
    </>
  );
}
