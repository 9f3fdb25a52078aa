import { create } from 'zustand';
import { Button } from './Button.tsx';
import { DISCARD_QUESTION, Dialog } from './Dialog.tsx';
import { Message } from './Message.tsx';

interface Choice<Value extends string> {
  title: string;
  message: string;
  /** The words on the button that chooses nothing. */
  cancel?: string;
  options: { value: Value; label: string; style?: 'primary' | 'danger' }[];
}

type Pending = Choice<string> & { settle(value: string | undefined): void };

const usePending = create<{ pending?: Pending | undefined }>(() => ({}));

/** Puts a choice to the user. Resolves to undefined on Cancel or Escape. */
export function choose<Value extends string>(choice: Choice<Value>): Promise<Value | undefined> {
  usePending.getState().pending?.settle(undefined);
  return new Promise((resolve) => {
    const settle = (value: string | undefined) => {
      usePending.setState({ pending: undefined });
      resolve(value as Value | undefined);
    };
    usePending.setState({ pending: { ...choice, settle } });
  });
}

/** For what would sweep away text that is in no file yet. */
export async function mayDiscardEntries(): Promise<boolean> {
  const message = 'What you typed or pasted has not been used yet.';
  const options = [{ value: 'discard', label: 'Discard', style: 'danger' } as const];
  return !!(await choose({ ...DISCARD_QUESTION, message, options }));
}

export function ChoiceDialog() {
  const { pending } = usePending();
  if (!pending) return null;
  const { title, message, cancel = 'Cancel', options, settle } = pending;
  return (
    <Dialog key={title + message} title={title} onCancel={() => settle(undefined)}>
      <p>
        <Message text={message} />
      </p>
      <footer>
        <Button label={cancel} onClick={() => settle(undefined)} />
        {options.map(({ value, label, style = '' }) => (
          <button key={value} type="button" className={`button ${style}`} onClick={() => settle(value)}>
            {label}
          </button>
        ))}
      </footer>
    </Dialog>
  );
}
