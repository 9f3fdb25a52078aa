import { Plus, X } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { IconButton, LinkButton } from '../controls/Button.tsx';
import { Checkbox, Select, TextArea, TextInput } from '../controls/inputs.tsx';
import { PagedList } from '../controls/Paged.tsx';

/** The props of a component that edits a value, and passes a changed copy of it to `onChange`. */
export interface Editing<Form> {
  form: Form;
  onChange(form: Form): void;
}

/** Ties controls to the keys of a form. Spread `field(key)` on a control, and `part(key)` on an `Editing` component. */
export function bindForm<Form>({ form, onChange }: Editing<Form>) {
  const change = (changes: Partial<Form>) => onChange({ ...form, ...changes });
  const field = <Key extends keyof Form>(key: Key) => ({
    value: form[key],
    onChange: (value: Form[Key]) => onChange({ ...form, [key]: value }),
  });
  const part = <Key extends keyof Form>(key: Key) => ({ form: form[key], onChange: field(key).onChange });
  return { change, field, part };
}

/** `TextBox` and `Picker` are the inputs of a large form, with a small label above. */
interface FieldProps {
  label: string;
  /** The label is only for screen readers, because the control stands in a sentence or a table. */
  inline?: boolean;
  value: string;
  onChange(value: string): void;
}

const labelProps = (label: string, inline: boolean | undefined) => ({
  'aria-label': label,
  ...(!inline && { label, labelClass: 'form-field' }),
});

interface TextBoxProps extends FieldProps {
  hint?: string;
  autoFocus?: boolean;
  type?: 'text' | 'date' | 'search';
  /** Makes it a text area of this height. */
  rows?: number;
}

export function TextBox({ label, inline, hint, rows, ...rest }: TextBoxProps) {
  const props = { ...labelProps(label, inline), placeholder: hint, ...rest };
  return rows ? <TextArea rows={rows} {...props} /> : <TextInput autoComplete="off" {...props} />;
}

type PickerProps = FieldProps & Pick<ComponentProps<typeof Select>, 'options' | 'children'>;

export const Picker = ({ label, inline, ...rest }: PickerProps) => <Select {...labelProps(label, inline)} {...rest} />;

export const Tick = ({ value, ...rest }: { label: string; value: boolean; onChange(value: boolean): void }) => (
  <Checkbox className="form-tick" checked={value} {...rest} />
);

interface TicksProps extends Editing<string[]> {
  options: (readonly [value: string, label: string])[];
  /** How many to draw at first. */
  first: number;
}

/** A tick box for each option. The form is the list of the values that are ticked. */
export function Ticks({ form: ticked, onChange, options, first }: TicksProps) {
  const set = (value: string, isTicked: boolean) =>
    onChange(isTicked ? [...ticked, value] : ticked.filter((other) => other !== value));
  return (
    <PagedList className="form-ticks row wraps" items={options} first={first} keyOf={([value]) => value}>
      {([value, label]) => <Tick label={label} value={ticked.includes(value)} onChange={(to) => set(value, to)} />}
    </PagedList>
  );
}

interface RowsProps<Form> extends Editing<Form[]> {
  /** What one row is, such as `condition`. */
  noun: string;
  blank: Form;
  least: number;
  children(row: Editing<Form>): ReactNode;
}

/** Rows that can be added and removed. The focus goes to a new row, and is not lost with an old one. */
export function Rows<Form>({ form: rows, onChange, noun, blank, least, children }: RowsProps<Form>) {
  const focusLater = (button: HTMLElement, selector: string) => {
    const list = button.closest('.form-rows');
    requestAnimationFrame(() => list?.querySelector<HTMLElement>(selector)?.focus());
  };
  return (
    <div className="form-rows stack">
      {rows.map((form, at) => (
        <fieldset key={at} aria-label={`${noun} ${at + 1}`}>
          <div className="stack">{children({ form, onChange: (changed) => onChange(rows.with(at, changed)) })}</div>
          {rows.length > least && (
            <IconButton
              icon={X}
              label={`Remove ${noun} ${at + 1}`}
              title={`Remove this ${noun}`}
              onClick={({ currentTarget }) => {
                focusLater(currentTarget, ':scope > button');
                onChange(rows.toSpliced(at, 1));
              }}
            />
          )}
        </fieldset>
      ))}
      <LinkButton
        icon={Plus}
        onClick={({ currentTarget }) => {
          focusLater(currentTarget, ':scope > fieldset:last-of-type :is(input, select)');
          onChange([...rows, blank]);
        }}
      >
        Add {/^[aeiou]/.test(noun) ? 'an' : 'a'} {noun}
      </LinkButton>
    </div>
  );
}
