import { bindForm, type Editing, Picker, TextBox } from '../../../kit/forms/fields.tsx';
import { type FieldForm, numberTypeOf } from './field-form.ts';

interface Props extends Editing<FieldForm> {
  kinds: (readonly [string, string])[];
  hint: string;
}

/** The label and kind of an input, an output or a detail, with whatever that kind needs. */
export function FieldParts({ form, onChange, kinds, hint }: Props) {
  const { field } = bindForm({ form, onChange });
  return (
    <div className="form-line">
      <TextBox label="Label" hint={hint} {...field('label')} />
      <Picker label="Kind" options={kinds} {...field('kind')} />
      {form.kind === 'money' && <TextBox label="Currency" hint="Such as EUR" {...field('currency')} />}
      {numberTypeOf(form) && (
        <div className="form-range">
          <TextBox label="Lowest" hint="No limit" {...field('min')} />
          <TextBox label="Highest" hint="No limit" {...field('max')} />
        </div>
      )}
      {form.kind === 'choice' && <TextBox label="Choices, one on each line" rows={3} {...field('choices')} />}
      {form.kind === 'record' && <TextBox label="One of them is called" hint="Such as Bag" {...field('itemName')} />}
    </div>
  );
}
