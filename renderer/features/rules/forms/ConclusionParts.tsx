import { X } from 'lucide-react';
import { useMemo } from 'react';
import { labelOf } from '../../../../src/kb/text.ts';
import { itemOrSelf } from '../../../../src/kb/types.ts';
import { IconButton } from '../../../kit/controls/Button.tsx';
import { optionGroups, Select } from '../../../kit/controls/inputs.tsx';
import { bindForm, type Editing, TextBox } from '../../../kit/forms/fields.tsx';
import { Conditions } from './ConditionParts.tsx';
import { FieldParts } from './FieldParts.tsx';
import { type FieldForm, PLAIN_KINDS } from './field-form.ts';
import { BLANK_CONCLUSION, type ConclusionForm, type FormOptions, NEW_OUTPUT, targetType } from './rule-form.ts';
import { subjectsInside } from './subjects.ts';
import { OperandParts, StepParts } from './ValueParts.tsx';

interface Props extends Editing<ConclusionForm> {
  formOptions: FormOptions;
  isDefault: boolean;
}

export function ConclusionParts({ form, onChange, formOptions, isDefault }: Props) {
  const { subjects, targets, totals, lists } = formOptions;
  const { change, field, part } = bindForm({ form, onChange });
  const targetOptions = useMemo(
    () => optionGroups([['Concluded by rules', [...targets].map(([name, target]) => [name, labelOf(target)])]]),
    [targets],
  );
  const type = targetType(form, formOptions);
  const canAdd = !isDefault && (type?.kind === 'number' || type?.kind === 'list');
  const canExtend = form.target !== NEW_OUTPUT && type && itemOrSelf(type).kind === 'text';
  const canRepeat = canAdd && form.action === 'add' && type.kind === 'number' && lists.size > 0;
  const list = canRepeat && lists.get(form.forEach);
  const actions = { set: 'is', add: type?.kind === 'list' ? 'gains' : 'goes up by' };

  function pickTarget(target: string): void {
    const adds = totals.has(target) || targets.get(target)?.type.kind === 'list';
    onChange({ ...BLANK_CONCLUSION, target, action: adds ? 'add' : 'set' });
  }

  // A value that was entered for one kind of output does not suit another.
  const changeOutput = (output: FieldForm) =>
    onChange(
      output.kind === form.output.kind ? { ...form, output } : { ...BLANK_CONCLUSION, target: NEW_OUTPUT, output },
    );

  return (
    <>
      <div className="form-sentence row wraps">
        <Select aria-label="Variable" emptyLabel="Pick what follows…" value={form.target} onChange={pickTarget}>
          <option value={NEW_OUTPUT}>A new output…</option>
          {targets.size > 0 && targetOptions}
        </Select>
        {form.target === NEW_OUTPUT && (
          <FieldParts
            kinds={Object.entries(PLAIN_KINDS)}
            hint="Such as Fee"
            form={form.output}
            onChange={changeOutput}
          />
        )}
        {canAdd ? <Select aria-label="How" options={Object.entries(actions)} {...field('action')} /> : type && 'is'}
        {type && form.newChoice === undefined && (
          <OperandParts
            label="Value"
            type={itemOrSelf(type)}
            subjects={subjects}
            onNewChoice={canExtend ? () => change({ newChoice: '' }) : undefined}
            {...part('value')}
          />
        )}
        {form.newChoice !== undefined && (
          <span className="form-operand row">
            <TextBox
              inline
              autoFocus
              label="New choice"
              hint="The new choice"
              value={form.newChoice}
              onChange={(newChoice) => change({ newChoice })}
            />
            <IconButton icon={X} label="Pick from the list instead" onClick={() => change({ newChoice: undefined })} />
          </span>
        )}
        {type?.kind === 'number' && <StepParts subjects={subjects} {...part('steps')} />}
        {canRepeat && (
          <Select
            aria-label="How often"
            emptyLabel="once"
            options={[...lists].map(([key, { label }]) => [key, `for each of ${label}`] as const)}
            value={form.forEach}
            onChange={(forEach) => change({ forEach, inner: [] })}
          />
        )}
      </div>
      {list && <Conditions noun="item test" least={0} subjects={subjectsInside(list, subjects)} {...part('inner')} />}
    </>
  );
}
