import { type ComponentProps, useId } from 'react';
import { TextInput } from '../../kit/controls/inputs.tsx';
import { Paragraph } from '../../kit/controls/Message.tsx';

interface Props extends ComponentProps<typeof TextInput> {
  hint?: string | undefined;
  /** Shown in place of the hint. */
  problem?: string | undefined;
}

/** A text field with its label above and a remark below. Any children stand beside the input. */
export function Field({ label, hint, problem, children, ...input }: Props) {
  const id = useId();
  const remark = problem ?? hint;
  return (
    <div className="model-field stack">
      <label htmlFor={id}>{label}</label>
      <div className="row">
        <TextInput
          id={id}
          autoComplete="off"
          spellCheck={false}
          aria-invalid={problem !== undefined}
          aria-describedby={`${id}-remark`}
          {...input}
        />
        {children}
      </div>
      {remark !== undefined && <Paragraph id={`${id}-remark`} data-tone={problem ? 'bad' : 'plain'} text={remark} />}
    </div>
  );
}
