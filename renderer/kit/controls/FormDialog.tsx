import type { ReactNode } from 'react';
import { Button } from './Button.tsx';
import { Dialog } from './Dialog.tsx';
import { Refusal } from './Refusal.tsx';

interface Props {
  title: string;
  /** The words on the button that submits. */
  action: string;
  disabled: boolean;
  refusal?: string | undefined;
  children: ReactNode;
  onSubmit(): void;
  onCancel(): void;
}

export function FormDialog({ title, action, disabled, refusal, children, onSubmit, onCancel }: Props) {
  return (
    <Dialog title={title} onCancel={onCancel}>
      <form
        className="dialog-form"
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
      >
        {children}
        <Refusal reason={refusal} />
        <footer>
          <Button label="Cancel" onClick={onCancel} />
          <Button type="submit" primary label={action} disabled={disabled} />
        </footer>
      </form>
    </Dialog>
  );
}
