import { type ReactNode, useId } from 'react';
import { TextInput } from '../../kit/controls/inputs.tsx';
import { Message } from '../../kit/controls/Message.tsx';

interface Props {
  label: string;
  value: string;
  hint?: string | undefined;
  /** Shown in place of the hint. */
  problem?: string | undefined;
  placeholder?: string | undefined;
  secret?: boolean;
  /** Stands beside the input. */
  children?: ReactNode;
  onChange(value: string): void;
}

export function Field({ label, value, hint, problem, placeholder, secret, children, onChange }: Props) {
  const id = useId();
  const remark = problem ?? hint;
  return (
    <div className="model-field stack">
      <label htmlFor={id}>{label}</label>
      <div className="row">
        <TextInput
          id={id}
          type={secret ? 'password' : 'text'}
          autoComplete="off"
          spellCheck={false}
          placeholder={placeholder}
          aria-invalid={problem !== undefined}
          aria-describedby={`${id}-remark`}
          value={value}
          onChange={onChange}
        />
        {children}
      </div>
      {remark !== undefined && (
        <p id={`${id}-remark`} data-tone={problem ? 'bad' : 'plain'}>
          <Message text={remark} />
        </p>
      )}
    </div>
  );
}
