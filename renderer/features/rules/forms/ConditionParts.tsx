import { Paged } from '../../../kit/controls/Paged.tsx';
import { type Editing, optionsOf, Picker, Rows, Tick, toggled } from '../../../kit/forms/fields.tsx';
import { BLANK_CONDITION, type ConditionForm, choicesOf, needsOf, type Test, testsFor } from './condition-form.ts';
import { type Subjects, subjectsInside } from './subjects.ts';
import { OperandParts, StepParts, subjectOptions } from './ValueParts.tsx';

function ConditionParts({ form, onChange, subjects }: Editing<ConditionForm> & { subjects: Subjects }) {
  const subject = subjects.get(form.subject);
  const needs = subject && needsOf(form.test);
  const change = (part: Partial<ConditionForm>) => onChange({ ...form, ...part });

  function pick(key: string): void {
    const picked = subjects.get(key);
    const keepsTest = [picked, subject].every((each) => each?.type.kind === 'number' && !choicesOf(each.type));
    const [test = '='] = Object.keys(picked ? testsFor(picked) : {}) as Test[];
    if (keepsTest && needs !== 'choices' && needs !== 'nothing') change({ subject: key });
    else onChange({ ...BLANK_CONDITION, subject: key, test, inner: [BLANK_CONDITION] });
  }

  const operand = (key: 'value' | 'upper', label: string) =>
    subject && (
      <OperandParts
        label={label}
        type={subject.type}
        subjects={subjects}
        form={form[key]}
        onChange={(value) => change({ [key]: value })}
      />
    );
  return (
    <>
      <div className="form-sentence">
        <Picker inline label="Variable" value={form.subject} onChange={pick}>
          <option value="">Pick what to test…</option>
          {subjectOptions(subjects)}
        </Picker>
        {subject?.type.kind === 'number' && (
          <StepParts subjects={subjects} form={form.steps} onChange={(steps) => change({ steps })} />
        )}
        {subject && (
          <Picker inline label="Test" value={form.test} onChange={(test) => change({ test: test as Test })}>
            {optionsOf(Object.entries(testsFor(subject)))}
          </Picker>
        )}
        {(needs === 'value' || needs === 'range') && operand('value', 'Value')}
        {needs === 'range' && <>to {operand('upper', 'Upper value')}</>}
      </div>
      {subject && needs === 'choices' && (
        <ul className="form-ticks">
          <Paged items={choicesOf(subject.type) ?? []} first={40}>
            {(choice) => (
              <li key={choice}>
                <Tick
                  label={choice}
                  value={form.choices.includes(choice)}
                  onChange={(isIn) => change({ choices: toggled(form.choices, choice, isIn) })}
                />
              </li>
            )}
          </Paged>
        </ul>
      )}
      {subject && needs === 'conditions' && (
        <Conditions
          noun="item test"
          least={1}
          subjects={subjectsInside(subject, subjects)}
          form={form.inner}
          onChange={(inner) => change({ inner })}
        />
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
