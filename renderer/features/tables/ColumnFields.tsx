import { useId } from 'react';
import { labelOf } from '../../../src/kb/text.ts';
import { fieldsOf } from '../../../src/kb/types.ts';
import { type ColumnKind, subjectNamed, type TableContext, type WantedColumn } from '../../../src/tables/new-table.ts';
import { optionsOf, TextInput } from '../../kit/controls/inputs.tsx';
import { bindForm, type Editing, Picker, TextBox } from '../../kit/forms/fields.tsx';

export const ROLES = { test: 'When: a test', set: 'Then: a result', add: 'Add to: a total or list' };

export const KINDS: Record<ColumnKind, string> = {
  number: 'Number',
  money: 'Amount of money',
  percent: 'Percentage',
  choice: 'One of several choices',
  boolean: 'Yes or no',
  text: 'Text',
  date: 'Date',
};

export interface ColumnForm extends Omit<WantedColumn, 'choices'> {
  /** One on each line. */
  choices: string;
}

export const BLANK_COLUMN: ColumnForm = { words: '', role: 'test', kind: 'number', choices: '' };

export const wantedColumn = (form: ColumnForm): WantedColumn => ({
  ...form,
  choices: [...new Set(form.choices.split('\n').map((choice) => choice.trim()))].filter(Boolean),
});

export function ColumnFields({ form, onChange, context }: Editing<ColumnForm> & { context: TableContext }) {
  const names = useId();
  const { change, field } = bindForm({ form, onChange });
  const setRole = (role: string) => change({ role: role as ColumnForm['role'] });
  const setKind = (kind: string) => change({ kind: kind as ColumnKind });
  const isNew = form.words.trim() !== '' && subjectNamed(form.words, context) === undefined;
  const [item] = context.items ?? [];
  const own = fieldsOf(item?.type).filter(({ name }) => form.role === 'test' || item?.concluded.includes(name));
  const ofCase = {
    test: [...context.inputs, ...context.variables],
    set: item ? [] : context.variables,
    add: context.variables,
  };
  const offered = [...own, ...ofCase[form.role]];
  return (
    <div className="form-line">
      <Picker label="Column" options={Object.entries(ROLES)} value={form.role} onChange={setRole} />
      <TextInput
        label="Heading"
        labelClass="form-field"
        list={names}
        autoComplete="off"
        placeholder="A name in the rules, or a new one"
        {...field('words')}
      />
      <datalist id={names}>{optionsOf(new Set(offered.slice(0, 500).map(labelOf)))}</datalist>
      {isNew && (
        <Picker label="This new name holds" options={Object.entries(KINDS)} value={form.kind} onChange={setKind} />
      )}
      {isNew && form.kind === 'choice' && <TextBox label="Choices, one on each line" rows={3} {...field('choices')} />}
    </div>
  );
}
