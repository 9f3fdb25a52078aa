// Form controls. Each takes the attributes of its HTML element, but `onChange` receives the new value and not the event.
import type { ComponentProps, ReactNode } from 'react';

interface Labelled {
  /** Shown with the control. A control without one needs an `aria-label`. */
  label?: ReactNode;
  /** `setting` puts the label beside the control, and `form-field` puts it above in small print. */
  labelClass?: string;
  onChange?(value: string): void;
}

type Props<Tag extends 'input' | 'textarea' | 'select'> = Omit<ComponentProps<Tag>, 'onChange'> & Labelled;

function withLabel(label: ReactNode, className: string | undefined, control: ReactNode) {
  if (label === undefined) return control;
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is passed in
    <label className={className}>
      <span>{label}</span>
      {control}
    </label>
  );
}

const controlProps = (className: string | undefined, onChange: Labelled['onChange']) => ({
  className: className ? `control ${className}` : 'control',
  onChange: (event: { target: { value: string } }) => onChange?.(event.target.value),
});

export function TextInput({ label, labelClass, className, onChange, ...rest }: Props<'input'>) {
  return withLabel(label, labelClass, <input type="text" {...controlProps(className, onChange)} {...rest} />);
}

export function TextArea({ label, labelClass, className, onChange, ...rest }: Props<'textarea'>) {
  return withLabel(label, labelClass, <textarea {...controlProps(className, onChange)} {...rest} />);
}

/** A value and its label, or one text that is both. */
type SelectOption = string | readonly [value: string, label: string];

export const optionsOf = (options: Iterable<SelectOption>): ReactNode =>
  [...options].map((option) => {
    const [value, label] = typeof option === 'string' ? [option, option] : option;
    return (
      <option key={value} value={value}>
        {label}
      </option>
    );
  });

export const optionGroups = (groups: Iterable<readonly [label: string, options: SelectOption[]]>): ReactNode[] =>
  [...groups].map(([label, options]) => (
    <optgroup key={label} label={label}>
      {optionsOf(options)}
    </optgroup>
  ));

interface SelectProps extends Props<'select'> {
  /** The label of a first option, whose value is the empty text. */
  emptyLabel?: string;
  /** These come before any children. */
  options?: Iterable<SelectOption>;
}

export function Select({
  label,
  labelClass,
  className,
  onChange,
  emptyLabel,
  options,
  children,
  ...rest
}: SelectProps) {
  return withLabel(
    label,
    labelClass,
    <select {...controlProps(className, onChange)} {...rest}>
      {emptyLabel !== undefined && <option value="">{emptyLabel}</option>}
      {options && optionsOf(options)}
      {children}
    </select>,
  );
}

interface CheckboxProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  label: ReactNode;
  onChange(checked: boolean): void;
}

/** The `className` and `title` go on the label.  */
export function Checkbox({ label, className, title, onChange, ...rest }: CheckboxProps) {
  return (
    <label className={className} title={title}>
      <input type="checkbox" onChange={({ target }) => onChange(target.checked)} {...rest} />
      {label}
    </label>
  );
}

/** A radio button in a list, with a line of detail under its label.  */
export function Radio({ label, detail, ...rest }: ComponentProps<'input'> & { label: ReactNode; detail: ReactNode }) {
  return (
    <label className="radio">
      <input type="radio" {...rest} />
      {label}
      <span className="soft">{detail}</span>
    </label>
  );
}
