import { useMemo } from 'react';
import { labelOf } from '../../../../src/kb/text.ts';
import { type Editing, optionsOf, Picker } from '../../../kit/forms/fields.tsx';
import { Conditions } from './ConditionParts.tsx';
import { FieldParts } from './FieldParts.tsx';
import { PLAIN_KINDS } from './field-form.ts';
import {
  BLANK_CONCLUSION,
  type ConclusionForm,
  type FormOptions,
  itemOf,
  NEW_OUTPUT,
  targetType,
} from './rule-form.ts';
import { subjectsInside } from './subjects.ts';
import { OperandParts, StepParts } from './ValueParts.tsx';

interface Props extends Editing<ConclusionForm> {
  vocabulary: FormOptions;
  isDefault: boolean;
}

export function ConclusionParts({ form, onChange, vocabulary, isDefault }: Props) {
  const { subjects, targets, totals, lists } = vocabulary;
  const options = useMemo(
    () => (
      <optgroup label="Concluded by rules">
        {optionsOf([...targets].map(([name, field]) => [name, labelOf(field)]))}
      </optgroup>
    ),
    [targets],
  );
  const type = targetType(form, vocabulary);
  const canAdd = !isDefault && (type?.kind === 'number' || type?.kind === 'list');
  const canRepeat = canAdd && form.action === 'add' && type.kind === 'number' && lists.size > 0;
  const list = canRepeat && lists.get(form.forEach);
  const change = (part: Partial<ConclusionForm>) => onChange({ ...form, ...part });
  const pick = (target: string) =>
    onChange({
      ...BLANK_CONCLUSION,
      target,
      action: totals.has(target) || targets.get(target)?.type.kind === 'list' ? 'add' : 'set',
    });
  return (
    <>
      <div className="form-sentence">
        <Picker inline label="Variable" value={form.target} onChange={pick}>
          <option value="">Pick what follows…</option>
          <option value={NEW_OUTPUT}>A new output…</option>
          {targets.size > 0 && options}
        </Picker>
        {form.target === NEW_OUTPUT && (
          <FieldParts
            kinds={Object.entries(PLAIN_KINDS)}
            hint="Such as Fee"
            form={form.output}
            onChange={(output) =>
              onChange(
                output.kind === form.output.kind
                  ? { ...form, output }
                  : { ...BLANK_CONCLUSION, target: NEW_OUTPUT, output },
              )
            }
          />
        )}
        {canAdd ? (
          <Picker
            inline
            label="How"
            value={form.action}
            onChange={(action) => change({ action: action as 'set' | 'add' })}
          >
            <option value="set">is</option>
            <option value="add">{type.kind === 'list' ? 'gains' : 'goes up by'}</option>
          </Picker>
        ) : (
          type && 'is'
        )}
        {type && (
          <OperandParts
            label="Value"
            type={itemOf(type)}
            subjects={subjects}
            form={form.value}
            onChange={(value) => change({ value })}
          />
        )}
        {type?.kind === 'number' && (
          <StepParts subjects={subjects} form={form.steps} onChange={(steps) => change({ steps })} />
        )}
        {canRepeat && (
          <Picker inline label="How often" value={form.forEach} onChange={(forEach) => change({ forEach, inner: [] })}>
            <option value="">once</option>
            {optionsOf([...lists].map(([key, { label }]) => [key, `for each of ${label}`]))}
          </Picker>
        )}
      </div>
      {list && (
        <Conditions
          noun="item test"
          least={0}
          subjects={subjectsInside(list, subjects)}
          form={form.inner}
          onChange={(inner) => change({ inner })}
        />
      )}
    </>
  );
}
