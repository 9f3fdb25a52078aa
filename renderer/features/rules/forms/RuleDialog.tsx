import { useMemo, useState } from 'react';
import { listsIn } from '../../../../src/language/editing/item-lists.ts';
import { Segments } from '../../../kit/controls/Segments.tsx';
import { bindForm, Rows, TextBox, Ticks } from '../../../kit/forms/fields.tsx';
import { ListPicker } from '../../../kit/forms/ListPicker.tsx';
import { AdditionDialog } from './AdditionDialog.tsx';
import { AsOfPicker, SourceParts } from './ClauseParts.tsx';
import { ConclusionParts } from './ConclusionParts.tsx';
import { Conditions } from './ConditionParts.tsx';
import { BLANK_CONCLUSION, BLANK_RULE, formOptionsOf, type RuleForm, rivalsOf, ruleAddition } from './rule-form.ts';
import { useFormKb } from './use-form-kb.ts';

const APPLIES = [
  { value: 'all', label: 'When all of these hold' },
  { value: 'any', label: 'When any holds' },
  { value: 'always', label: 'Always' },
  { value: 'default', label: 'When no other rule does' },
] as const;

export function RuleDialog() {
  const [form, setForm] = useState(BLANK_RULE);
  const kb = useFormKb();
  const lists = useMemo(() => listsIn(kb), [kb]);
  const list = lists.find(({ name }) => name === form.list);
  const formOptions = useMemo(() => formOptionsOf(kb, list), [kb, list]);
  // What was concluded for the whole case does not suit an item, nor the other way round.
  const pickList = (name: string) => setForm({ ...form, list: name, conclusions: [BLANK_CONCLUSION] });
  const { field, part } = bindForm<RuleForm>({ form, onChange: setForm });
  const isDefault = form.applies === 'default';
  const overridable = isDefault ? [] : [...rivalsOf(form, formOptions)];
  return (
    <AdditionDialog noun="rule" write={() => ruleAddition(form, formOptions)}>
      {!isDefault && <TextBox label="Title" hint="Such as Heavy bags cost extra" {...field('title')} />}
      <ListPicker label="The rule is for" lists={lists} value={form.list} onChange={pickList} />
      <section>
        <h3>Applies</h3>
        <Segments label="Applies" segments={APPLIES} chosen={form.applies} onChoose={field('applies').onChange} />
        {(form.applies === 'all' || form.applies === 'any') && (
          <Conditions noun="condition" least={1} subjects={formOptions.subjects} {...part('conditions')} />
        )}
      </section>
      <section>
        <h3>Then</h3>
        <Rows noun="conclusion" blank={BLANK_CONCLUSION} least={1} {...part('conclusions')}>
          {(row) => <ConclusionParts {...row} formOptions={formOptions} isDefault={isDefault} />}
        </Rows>
      </section>
      {overridable.length > 0 && (
        <section>
          <h3>Overrides</h3>
          <p className="soft">Tick the rules that give way when this one applies too.</p>
          <Ticks options={overridable} first={20} {...part('overrides')} />
        </section>
      )}
      <TextBox label="Reason for the person affected" hint="May be left empty" {...field('because')} />
      {!isDefault && (
        <div className="form-line">
          <TextBox label="In force from (optional)" type="date" {...field('from')} />
          <TextBox label="Up to and including (optional)" type="date" {...field('to')} />
          {(form.from || form.to) && <AsOfPicker formOptions={formOptions} {...part('asOf')} />}
        </div>
      )}
      <SourceParts {...part('source')} />
    </AdditionDialog>
  );
}
