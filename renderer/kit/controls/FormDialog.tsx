import type { ReactNode } from 'react';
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
          <button type="button" className="button" onClick={onCancel}>
            Cancel
          </button>
          <button type="submit" className="button primary" disabled={disabled}>
            {action}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
