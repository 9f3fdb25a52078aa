import { useMemo, useState } from 'react';
import type { NewDeclaration } from '../../../../src/language/editing/write-declarations.ts';
import { Segments } from '../../../kit/controls/Segments.tsx';
import { Rows, TextBox, Tick } from '../../../kit/forms/fields.tsx';
import { useReasoning } from '../../../state/reasoning/store.ts';
import { AdditionDialog } from './AdditionDialog.tsx';
import { FieldParts } from './FieldParts.tsx';
import { BLANK_FIELD, fieldAddition, KINDS, nameOf, PLAIN_KINDS, recordsIn } from './field-form.ts';

const ROLES = [
  { value: 'input', label: 'Input: a fact of the case' },
  { value: 'output', label: 'Output: what the rules decide' },
] as const;

/** `name` is one that the rules already use. */
export function FieldDialog({ role: first, name }: { role: NewDeclaration['role']; name?: string }) {
  const [role, setRole] = useState(first);
  const [form, setForm] = useState<typeof BLANK_FIELD>({ ...BLANK_FIELD, name, details: [BLANK_FIELD] });
  const names = useReasoning((state) => state.names);
  const records = useMemo(() => recordsIn([...(names?.inputs ?? []), ...(names?.variables ?? [])]), [names]);
  const known = [...records.keys()].map((kind): [string, string] => [
    kind,
    kind.replace('record ', 'The details of: '),
  ]);
  const change = (part: Partial<typeof form>) => setForm({ ...form, ...part });
  return (
    <AdditionDialog noun={role} write={() => fieldAddition(form, role, records)}>
      <FieldParts
        form={form}
        onChange={setForm}
        kinds={[...Object.entries(KINDS), ...known]}
        hint={role === 'input' ? 'Such as Weight in kg' : 'Such as Fee'}
      />
      {form.kind === 'record' && (
        <Rows
          noun="detail"
          blank={BLANK_FIELD}
          least={1}
          form={form.details}
          onChange={(details) => change({ details })}
        >
          {(row) => (
            <FieldParts {...row} kinds={[...Object.entries(PLAIN_KINDS), ...known]} hint="Such as Weight in kg" />
          )}
        </Rows>
      )}
      <div className="form-line">
        <Tick label="A list: there can be several" value={form.isList} onChange={(isList) => change({ isList })} />
        <Tick
          label="Optional: there may be none"
          value={form.isOptional}
          onChange={(isOptional) => change({ isOptional })}
        />
      </div>
      <div className="form-line">
        {role === 'input' && (
          <TextBox
            label="Question that asks for it"
            hint="May be left empty"
            value={form.question}
            onChange={(question) => change({ question })}
          />
        )}
        <TextBox
          label="Name in rules and data files"
          value={nameOf(form)}
          onChange={(typed) => change({ name: typed })}
        />
      </div>
      <Segments<NewDeclaration['role']> label="Input or output" segments={ROLES} chosen={role} onChoose={setRole} />
    </AdditionDialog>
  );
}
