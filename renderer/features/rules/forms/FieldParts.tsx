import { type Editing, optionsOf, Picker, TextBox } from '../../../kit/forms/fields.tsx';
import type { FieldForm } from './field-form.ts';

interface Props extends Editing<FieldForm> {
  kinds: [string, string][];
  hint: string;
}

/** The label and kind of an input, an output or a detail, with whatever that kind needs. */
export function FieldParts({ form, onChange, kinds, hint }: Props) {
  const box = (key: 'label' | 'kind' | 'min' | 'max' | 'choices' | 'itemName') => ({
    value: form[key],
    onChange: (value: string) => onChange({ ...form, [key]: value }),
  });
  return (
    <div className="form-line">
      <TextBox label="Label" hint={hint} {...box('label')} />
      <Picker label="Kind" {...box('kind')}>
        {optionsOf(kinds)}
      </Picker>
      {(form.kind === 'number' || form.kind === 'whole') && (
        <div className="form-range">
          <TextBox label="Lowest" hint="No limit" {...box('min')} />
          <TextBox label="Highest" hint="No limit" {...box('max')} />
        </div>
      )}
      {form.kind === 'choice' && <TextBox label="Choices, one on each line" rows={3} {...box('choices')} />}
      {form.kind === 'record' && <TextBox label="One of them is called" hint="Such as Bag" {...box('itemName')} />}
    </div>
  );
}
