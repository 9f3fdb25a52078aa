import type { ReactNode } from 'react';
import { Button } from './Button.tsx';
import { Dialog } from './Dialog.tsx';
import { Form } from './Form.tsx';
import { Refusal } from './Refusal.tsx';
import { useAttempt } from './use-attempt.ts';

interface Props {
  title: string;
  /** The words on the button that submits. */
  action: string;
  disabled?: boolean;
  refusal?: string | undefined;
  children: ReactNode;
  /** If this returns a promise, the button is disabled until it settles, and the reason for a rejection is shown. */
  onSubmit(): unknown;
  onCancel(): void;
}

export function FormDialog({ title, action, disabled, refusal, children, onSubmit, onCancel }: Props) {
  const submission = useAttempt();
  function submit(): void {
    const result = onSubmit();
    if (result instanceof Promise) submission.attempt(() => result);
  }
  return (
    <Dialog title={title} onCancel={onCancel}>
      <Form className="dialog-form" onSubmit={submit}>
        {children}
        <Refusal reason={refusal ?? submission.refusal} />
        <footer>
          <Button label="Cancel" onClick={onCancel} />
          <Button type="submit" primary label={action} disabled={disabled || submission.busy} />
        </footer>
      </Form>
    </Dialog>
  );
}
