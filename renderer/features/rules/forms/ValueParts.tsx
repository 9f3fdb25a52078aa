import { Calculator, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Type } from '../../../../src/kb/model.ts';
import { pushTo } from '../../../../src/util/collections.ts';
import { IconButton } from '../../../kit/controls/Button.tsx';
import { optionGroups, optionsOf, Select } from '../../../kit/controls/inputs.tsx';
import { bindForm, type Editing, TextBox } from '../../../kit/forms/fields.tsx';
import { BLANK_OPERAND, type CalculationStep, isRounding, type Operand, STEPS } from './calculation-form.ts';
import { choiceOptionsOf } from './condition-form.ts';
import type { Subjects } from './subjects.ts';

// React skips an element that it has rendered before, so with this cache thousands of options do not slow typing.
const optionCache = new WeakMap<Subjects, Map<string | undefined, ReactNode[]>>();

/** The subjects as groups of options: all of them, or those of one kind. */
export function subjectOptions(subjects: Subjects, kind?: Type['kind']): ReactNode[] {
  const byKind = optionCache.get(subjects) ?? new Map<string | undefined, ReactNode[]>();
  optionCache.set(subjects, byKind);
  const cached = byKind.get(kind);
  if (cached) return cached;
  const groups = new Map<string, [string, string][]>();
  for (const [key, { type, group, label }] of subjects)
    if (!kind || type.kind === kind) pushTo(groups, group, [key, label]);
  const options = optionGroups(groups);
  byKind.set(kind, options);
  return options;
}

const HINTS: Partial<Record<Type['kind'] | 'money' | 'percent', string>> = {
  money: 'Amount',
  percent: 'Such as 20%',
  number: 'Number',
  text: 'Text',
  datetime: '2025-06-30T22:00:00Z',
};

/** No subject is written with a lone backtick. */
const NEW_CHOICE = '`';

interface OperandProps extends Editing<Operand> {
  label: string;
  type: Type;
  subjects: Subjects;
  /** Offers to add to the type's choices. */
  onNewChoice?: (() => void) | undefined;
}

/** A value that is typed or picked, or else that of another variable. */
export function OperandParts({ form, onChange, label, type, subjects, onNewChoice }: OperandProps) {
  const others = subjectOptions(subjects, type.kind);
  const choices: [string, string][] | undefined =
    type.kind === 'boolean' ? Object.entries({ true: 'Yes', false: 'No' }) : choiceOptionsOf(type);
  if (choices) {
    // An equals sign marks a fixed value, since no subject starts with one.
    const pick = (key: string) =>
      key === NEW_CHOICE
        ? onNewChoice?.()
        : onChange(key.startsWith('=') ? { subject: '', typed: key.slice(1) } : { subject: key, typed: '' });
    return (
      <Select aria-label={label} value={form.subject || `=${form.typed}`} onChange={pick}>
        <option value="=">Pick a value…</option>
        {optionsOf(choices.map(([value, words]) => [`=${value}`, words]))}
        {onNewChoice && <option value={NEW_CHOICE}>A new choice…</option>}
        {others}
      </Select>
    );
  }
  const { field } = bindForm({ form, onChange });
  const inputType = type.kind === 'date' ? 'date' : 'text';
  const emptyLabel = form.subject ? 'A value that I type' : 'or pick…';
  return (
    <span className="form-operand row" data-typed={!form.subject}>
      {!form.subject && (
        <TextBox
          inline
          label={label}
          type={inputType}
          hint={type.kind === 'number' && type.unit ? HINTS[type.unit] : HINTS[type.kind]}
          {...field('typed')}
        />
      )}
      {others.length > 0 && (
        <Select aria-label={`${label} from a variable`} emptyLabel={emptyLabel} {...field('subject')}>
          {others}
        </Select>
      )}
    </span>
  );
}

/** The steps of a calculation that follow its first number, such as “times 2”. */
export function StepParts({ form: steps, onChange, subjects }: Editing<CalculationStep[]> & { subjects: Subjects }) {
  return (
    <>
      {steps.map((step, at) => (
        <span key={at} className="form-step row">
          <Select
            aria-label={`Step ${at + 1}`}
            options={Object.entries(STEPS)}
            value={step.op}
            onChange={(op) => onChange(steps.with(at, { ...step, op: op as CalculationStep['op'] }))}
          />
          {!isRounding(step.op) && (
            <OperandParts
              label={`Value of step ${at + 1}`}
              type={{ kind: 'number', ...(step.op.endsWith('%') && { unit: 'percent' }) }}
              subjects={subjects}
              form={step}
              onChange={(operand) => onChange(steps.with(at, { ...step, ...operand }))}
            />
          )}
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
        title="Calculate, cap or round, from left to right"
        onClick={({ currentTarget }) => {
          requestAnimationFrame(() => currentTarget.previousElementSibling?.querySelector('select')?.focus());
          onChange([...steps, { ...BLANK_OPERAND, op: '+' }]);
        }}
      />
    </>
  );
}
