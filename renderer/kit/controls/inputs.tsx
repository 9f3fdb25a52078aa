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
type Option = string | readonly [value: string, label: string];

export const optionsOf = (options: Iterable<Option>): ReactNode =>
  [...options].map((option) => {
    const [value, label] = typeof option === 'string' ? [option, option] : option;
    return (
      <option key={value} value={value}>
        {label}
      </option>
    );
  });

/** The `options` come first, then any children, such as an `optgroup`. */
export function Select(props: Props<'select'> & { options?: Iterable<Option> }) {
  const { label, labelClass, className, onChange, options = [], children, ...rest } = props;
  return withLabel(
    label,
    labelClass,
    <select {...controlProps(className, onChange)} {...rest}>
      {optionsOf(options)}
      {children}
    </select>,
  );
}

interface CheckboxProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  label: ReactNode;
  onChange(checked: boolean): void;
}

/** The `className` and `title` go on the label. With `type="radio"` it is a radio button. */
export function Checkbox({ label, className, title, onChange, ...rest }: CheckboxProps) {
  return (
    <label className={className} title={title}>
      <input type="checkbox" onChange={({ target }) => onChange(target.checked)} {...rest} />
      {label}
    </label>
  );
}
