import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton, LinkButton } from '../controls/Button.tsx';
import { Checkbox, Select } from '../controls/inputs.tsx';

/** A part of a form, which hands back the whole of itself on each change. */
export interface Editing<Form> {
  form: Form;
  onChange(form: Form): void;
}

interface Labelled {
  label: string;
  /** The label is only spoken, because the box stands in a sentence. */
  inline?: boolean;
  value: string;
  onChange(value: string): void;
}

const labelled = ({ label, inline }: Labelled, control: ReactNode) =>
  inline ? (
    control
  ) : (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is passed in
    <label className="form-field">
      <span>{label}</span>
      {control}
    </label>
  );

export const TextBox = (props: Labelled & { hint?: string; type?: 'text' | 'date' | 'search'; rows?: number }) => {
  const { label, value, hint, type = 'text', rows, onChange } = props;
  const shared = { className: 'control', 'aria-label': label, placeholder: hint, value };
  return labelled(
    props,
    rows ? (
      <textarea {...shared} rows={rows} onChange={({ target }) => onChange(target.value)} />
    ) : (
      <input {...shared} type={type} autoComplete="off" onChange={({ target }) => onChange(target.value)} />
    ),
  );
};

export const Picker = (props: Labelled & { children: ReactNode }) =>
  labelled(
    props,
    <Select aria-label={props.label} value={props.value} onChange={(value) => props.onChange(value)}>
      {props.children}
    </Select>,
  );

export const optionsOf = (words: Iterable<readonly [string, string]>): ReactNode =>
  [...words].map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));

export const Tick = ({ label, value, onChange }: { label: string; value: boolean; onChange(value: boolean): void }) => (
  <Checkbox label={label} className="form-tick" checked={value} onChange={onChange} />
);

export const toggled = (items: readonly string[], item: string, isIn: boolean): string[] =>
  isIn ? [...items, item] : items.filter((other) => other !== item);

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
    <div className="form-rows">
      {rows.map((form, at) => (
        <fieldset key={at} aria-label={`${noun} ${at + 1}`}>
          <div>{children({ form, onChange: (changed) => onChange(rows.with(at, changed)) })}</div>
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
