import { useMemo, useState } from 'react';
import { labelOf } from '../../../../src/kb/text.ts';
import { bindForm, Picker, TextBox } from '../../../kit/forms/fields.tsx';
import { AdditionDialog } from './AdditionDialog.tsx';
import { AsOfPicker, SourceParts } from './ClauseParts.tsx';
import { BLANK_PERIOD, definedIn, type PeriodForm, periodAddition } from './period-form.ts';
import { formOptionsOf } from './rule-form.ts';
import { useFormKb } from './use-form-kb.ts';
import { OperandParts, StepParts } from './ValueParts.tsx';

/** Gives a `define` a new value from a date. */
export function PeriodDialog() {
  const [form, setForm] = useState(BLANK_PERIOD);
  const kb = useFormKb();
  const [defined, formOptions] = useMemo(() => [definedIn(kb), formOptionsOf(kb)] as const, [kb]);
  const { subjects } = formOptions;
  const target = defined.find(({ name }) => name === form.variable);
  const { change, field, part } = bindForm<PeriodForm>({ form, onChange: setForm });
  const prompt = defined.length > 0 ? 'Pick a value…' : 'The rules define none: date a rule instead';
  return (
    <AdditionDialog noun="dated value" write={() => periodAddition(form, target, formOptions)}>
      <div className="form-line">
        <Picker
          label="What changes"
          options={[['', prompt], ...defined.map((each) => [each.name, labelOf(each)] as const)]}
          value={form.variable}
          onChange={(variable) => change({ variable, value: BLANK_PERIOD.value, steps: [] })}
        />
        <TextBox label="From" type="date" {...field('from')} />
        <AsOfPicker formOptions={formOptions} {...part('asOf')} />
      </div>
      {target && (
        <div className="form-sentence row wraps">
          It becomes
          <OperandParts label="Value" type={target.type} subjects={subjects} {...part('value')} />
          {target.type.kind === 'number' && <StepParts subjects={subjects} {...part('steps')} />}
        </div>
      )}
      <SourceParts {...part('source')} />
    </AdditionDialog>
  );
}
