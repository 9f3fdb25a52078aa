import { Calculator, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Type } from '../../../../src/kb/model.ts';
import { pushTo } from '../../../../src/util/graph.ts';
import { IconButton } from '../../../kit/controls/Button.tsx';
import { type Editing, optionsOf, Picker, TextBox } from '../../../kit/forms/fields.tsx';
import { BLANK_OPERAND, type CalculationStep, choicesOf, type Operand } from './condition-form.ts';
import type { Subjects } from './subjects.ts';

// React passes over an element that it has seen, so thousands of options cost nothing on a keystroke.
const drawn = new WeakMap<Subjects, Map<string, ReactNode[]>>();

export function subjectOptions(subjects: Subjects, kind?: Type['kind']): ReactNode[] {
  const byKind = drawn.get(subjects) ?? new Map<string, ReactNode[]>();
  drawn.set(subjects, byKind);
  const known = byKind.get(kind ?? '');
  if (known) return known;
  const groups = new Map<string, [string, string][]>();
  for (const [key, { type, group, label }] of subjects)
    if (!kind || type.kind === kind) pushTo(groups, group, [key, label]);
  const options = [...groups].map(([group, members]) => (
    <optgroup key={group} label={group}>
      {optionsOf(members)}
    </optgroup>
  ));
  byKind.set(kind ?? '', options);
  return options;
}

const HINTS: Partial<Record<Type['kind'], string>> = {
  number: 'Number',
  text: 'Text',
  datetime: '2025-06-30T22:00:00Z',
};

interface OperandProps extends Editing<Operand> {
  label: string;
  type: Type;
  subjects: Subjects;
}

/** A value that is typed or picked, or else that of another variable. */
export function OperandParts({ form, onChange, label, type, subjects }: OperandProps) {
  const others = subjectOptions(subjects, type.kind);
  const choices: [string, string][] | undefined =
    type.kind === 'boolean'
      ? Object.entries({ true: 'Yes', false: 'No' })
      : choicesOf(type)?.map((choice) => [choice, choice]);
  if (choices) {
    // No subject is written with an equals sign first.
    const pick = (key: string) =>
      onChange(key.startsWith('=') ? { subject: '', typed: key.slice(1) } : { subject: key, typed: '' });
    return (
      <Picker inline label={label} value={form.subject || `=${form.typed}`} onChange={pick}>
        <option value="=">Pick a value…</option>
        {optionsOf(choices.map(([value, words]) => [`=${value}`, words]))}
        {others}
      </Picker>
    );
  }
  return (
    <span className="form-operand" data-typed={!form.subject}>
      {!form.subject && (
        <TextBox
          inline
          label={label}
          type={type.kind === 'date' ? 'date' : 'text'}
          hint={HINTS[type.kind]}
          value={form.typed}
          onChange={(typed) => onChange({ ...form, typed })}
        />
      )}
      {others.length > 0 && (
        <Picker
          inline
          label={`${label} from a variable`}
          value={form.subject}
          onChange={(subject) => onChange({ ...form, subject })}
        >
          <option value="">{form.subject ? 'A value that I type' : 'or pick…'}</option>
          {others}
        </Picker>
      )}
    </span>
  );
}

const OPERATORS = Object.entries({ '+': 'plus', '-': 'minus', '*': 'times', '/': 'divided by' });

/** The steps that carry a number on into a calculation. */
export function StepParts({ form: steps, onChange, subjects }: Editing<CalculationStep[]> & { subjects: Subjects }) {
  return (
    <>
      {steps.map((step, at) => (
        <span key={at} className="form-step">
          <Picker
            inline
            label={`Step ${at + 1}`}
            value={step.op}
            onChange={(op) => onChange(steps.with(at, { ...step, op: op as CalculationStep['op'] }))}
          >
            {optionsOf(OPERATORS)}
          </Picker>
          <OperandParts
            label={`Value of step ${at + 1}`}
            type={{ kind: 'number' }}
            subjects={subjects}
            form={step}
            onChange={(operand) => onChange(steps.with(at, { ...step, ...operand }))}
          />
          <IconButton
            icon={X}
            label={`Remove step ${at + 1}`}
            title="Remove this step"
            onClick={({ currentTarget }) => {
              currentTarget.closest('.form-sentence')?.querySelector<HTMLElement>('[data-calculates]')?.focus();
              onChange(steps.toSpliced(at, 1));
            }}
          />
        </span>
      ))}
      <IconButton
        icon={Calculator}
        label="Calculate"
        data-calculates
        title="Calculate: plus, minus, times or divided by, from left to right"
        onClick={({ currentTarget }) => {
          requestAnimationFrame(() => currentTarget.previousElementSibling?.querySelector('select')?.focus());
          onChange([...steps, { ...BLANK_OPERAND, op: '+' }]);
        }}
      />
    </>
  );
}
