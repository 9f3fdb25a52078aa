import { Select } from '../../../kit/controls/inputs.tsx';
import { bindForm, type Editing, Rows, Ticks } from '../../../kit/forms/fields.tsx';
import {
  BLANK_CONDITION,
  type ConditionForm,
  choiceOptionsOf,
  choicesOf,
  needsOf,
  type Test,
  testsFor,
} from './condition-form.ts';
import { type Subjects, subjectsInside } from './subjects.ts';
import { OperandParts, StepParts, subjectOptions } from './ValueParts.tsx';

function ConditionParts({ form, onChange, subjects }: Editing<ConditionForm> & { subjects: Subjects }) {
  const subject = subjects.get(form.subject);
  const needs = subject && needsOf(form.test);
  const { change, field, part } = bindForm({ form, onChange });

  function pick(key: string): void {
    const picked = subjects.get(key);
    const keepsTest = [picked, subject].every((each) => each?.type.kind === 'number' && !choicesOf(each.type));
    const [test = '='] = Object.keys(picked ? testsFor(picked) : {}) as Test[];
    if (keepsTest && needs !== 'choices' && needs !== 'nothing') change({ subject: key });
    else onChange({ ...BLANK_CONDITION, subject: key, test, inner: [BLANK_CONDITION] });
  }

  const operand = (key: 'value' | 'upper', label: string) =>
    subject && <OperandParts label={label} type={subject.type} subjects={subjects} {...part(key)} />;
  const choices = (subject && choiceOptionsOf(subject.type)) ?? [];
  return (
    <>
      <div className="form-sentence row wraps">
        <Select aria-label="Variable" emptyLabel="Pick what to test…" value={form.subject} onChange={pick}>
          {subjectOptions(subjects)}
        </Select>
        {subject?.type.kind === 'number' && <StepParts subjects={subjects} {...part('steps')} />}
        {subject && <Select aria-label="Test" options={Object.entries(testsFor(subject))} {...field('test')} />}
        {(needs === 'value' || needs === 'range') && operand('value', 'Value')}
        {needs === 'range' && <>to {operand('upper', 'Upper value')}</>}
      </div>
      {needs === 'choices' && <Ticks options={choices} first={40} {...part('choices')} />}
      {subject && needs === 'conditions' && (
        <Conditions noun="item test" least={1} subjects={subjectsInside(subject, subjects)} {...part('inner')} />
      )}
    </>
  );
}

interface Props extends Editing<ConditionForm[]> {
  noun: string;
  least: number;
  subjects: Subjects;
}

export function Conditions({ subjects, ...rows }: Props) {
  return (
    <Rows {...rows} blank={BLANK_CONDITION}>
      {(row) => <ConditionParts {...row} subjects={subjects} />}
    </Rows>
  );
}
