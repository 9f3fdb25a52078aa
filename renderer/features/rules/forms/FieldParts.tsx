import { bindForm, type Editing, Picker, TextBox } from '../../../kit/forms/fields.tsx';
import { useReasoning } from '../../../state/reasoning/store.ts';
import { canAssume, choicesIn, currencyFrom, type FieldForm, numberTypeOf, soleCurrencyOf } from './field-form.ts';

interface Props extends Editing<FieldForm> {
  kinds: (readonly [string, string])[];
  hint: string;
  isFact?: boolean;
}

function Assumed({ form, onChange }: Editing<FieldForm>) {
  const props = { label: 'Assumed if not given', ...bindForm({ form, onChange }).field('assumed') };
  const choices =
    form.kind === 'boolean'
      ? Object.entries({ true: 'Yes', false: 'No' })
      : [...new Set(choicesIn(form))].map((choice) => [choice, choice] as const);
  if (form.kind !== 'boolean' && form.kind !== 'choice')
    return <TextBox hint={form.isOptional ? 'A value, or none' : 'Nothing'} {...props} />;
  const none = form.isOptional && !choicesIn(form).includes('none') ? [['none', 'None'] as const] : [];
  return <Picker options={[['', 'Nothing'], ...choices, ...none]} {...props} />;
}

/** The label and kind of an input, an output or a detail, with whatever that kind needs. */
export function FieldParts({ form, onChange, kinds, hint, isFact }: Props) {
  const { change, field } = bindForm({ form, onChange });
  const names = useReasoning((state) => state.names);
  const fields = () => [...(names?.inputs ?? []), ...(names?.variables ?? [])];
  const pickKind = (kind: string) => change({ kind, assumed: '', currency: form.currency || soleCurrencyOf(fields()) });
  return (
    <div className="form-line">
      <TextBox label="Label" hint={hint} {...field('label')} />
      <Picker label="Kind" options={kinds} value={form.kind} onChange={pickKind} />
      {form.kind === 'money' && (
        <TextBox
          label="Currency"
          hint="Such as EUR or €"
          value={form.currency}
          onChange={(typed) => change({ currency: currencyFrom(typed, fields()) })}
        />
      )}
      {numberTypeOf(form) && (
        <div className="form-range">
          <TextBox label="Lowest" hint="No limit" {...field('min')} />
          <TextBox label="Highest" hint="No limit" {...field('max')} />
        </div>
      )}
      {form.kind === 'choice' && <TextBox label="Choices, one on each line" rows={3} {...field('choices')} />}
      {form.kind === 'record' && <TextBox label="One of them is called" hint="Such as Bag" {...field('itemName')} />}
      {isFact && canAssume(form) && <Assumed form={form} onChange={onChange} />}
    </div>
  );
}
