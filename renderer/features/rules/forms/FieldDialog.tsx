import { useMemo, useState } from 'react';
import { listsIn } from '../../../../src/language/editing/item-lists.ts';
import type { NewDeclaration } from '../../../../src/language/editing/write-declarations.ts';
import { Segments } from '../../../kit/controls/Segments.tsx';
import { bindForm, Rows, TextBox, Tick } from '../../../kit/forms/fields.tsx';
import { ListPicker } from '../../../kit/forms/ListPicker.tsx';
import { AdditionDialog } from './AdditionDialog.tsx';
import { FieldParts } from './FieldParts.tsx';
import { BLANK_FIELD, type FieldForm, fieldAddition, KINDS, nameOf, PLAIN_KINDS, recordsIn } from './field-form.ts';
import { useFormKb } from './use-form-kb.ts';

const ROLES = [
  { value: 'input', label: 'Input: a fact of the case' },
  { value: 'output', label: 'Output: what the rules decide' },
] as const;

/** Adds an input or an output. `name` is given when the rules already use a name that they have not declared. */
export function FieldDialog({ role: first, name }: { role: NewDeclaration['role']; name?: string }) {
  const [role, setRole] = useState(first);
  const [form, setForm] = useState<FieldForm>({ ...BLANK_FIELD, name, details: [BLANK_FIELD] });
  const [list, setList] = useState('');
  const kb = useFormKb();
  const records = useMemo(() => recordsIn([...kb.inputs, ...kb.variables]), [kb]);
  const isFact = role === 'input';
  const lists = useMemo(() => (isFact ? [] : listsIn(kb)), [kb, isFact]);
  const loops = lists.find((each) => each.name === list)?.loops;
  const recordKinds = [...records.keys()].map((kind) => [kind, kind.replace('record ', 'The details of: ')] as const);
  const detailKinds = [...Object.entries(PLAIN_KINDS), ...recordKinds];
  const { change, field, part } = bindForm<FieldForm>({ form, onChange: setForm });
  const hint = isFact ? 'Such as Weight in kg' : 'Such as Fee';
  return (
    <AdditionDialog noun={role} write={() => fieldAddition(form, role, records, loops)}>
      <FieldParts
        form={form}
        onChange={setForm}
        kinds={[...Object.entries(KINDS), ...recordKinds]}
        hint={hint}
        isFact={isFact}
      />
      <ListPicker label="The output is for" lists={lists} value={list} onChange={setList} />
      {form.kind === 'record' && (
        <Rows noun="detail" blank={BLANK_FIELD} least={1} {...part('details')}>
          {(row) => <FieldParts {...row} kinds={detailKinds} hint="Such as Weight in kg" isFact={isFact} />}
        </Rows>
      )}
      <div className="form-line">
        <Tick label="A list: there can be several" {...field('isList')} />
        <Tick label="Optional: there may be none" {...field('isOptional')} />
      </div>
      <div className="form-line">
        {isFact && <TextBox label="Question that asks for it" hint="May be left empty" {...field('question')} />}
        <TextBox label="Name in rules and data files" value={nameOf(form)} onChange={(name) => change({ name })} />
      </div>
      <Segments<NewDeclaration['role']> label="Input or output" segments={ROLES} chosen={role} onChoose={setRole} />
    </AdditionDialog>
  );
}
