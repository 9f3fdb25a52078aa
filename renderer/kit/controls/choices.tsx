import { Button } from './Button.tsx';
import { DISCARD_QUESTION, Dialog } from './Dialog.tsx';
import { Paragraph } from './Message.tsx';
import { createPrompt } from './prompt.ts';

interface Choice<Value extends string> {
  title: string;
  message: string;
  /** The words on the button that chooses nothing. */
  cancel?: string;
  options: { value: Value; label: string; style?: 'primary' | 'danger' }[];
}

const prompt = createPrompt();

export const ChoiceDialog = prompt.Outlet;

/** Asks the user to choose. Resolves to undefined on Cancel or Escape. */
export function choose<Value extends string>({ title, message, cancel = 'Cancel', options }: Choice<Value>) {
  return prompt.ask<Value>((settle) => (
    <Dialog key={title + message} title={title} onCancel={() => settle(undefined)}>
      <Paragraph text={message} />
      <footer>
        <Button label={cancel} onClick={() => settle(undefined)} />
        {options.map(({ value, label, style }) => (
          <Button key={value} className={style} label={label} onClick={() => settle(value)} />
        ))}
      </footer>
    </Dialog>
  ));
}

/** Asks before an action that would lose text which is not in any file yet. */
export async function mayDiscardEntries(): Promise<boolean> {
  const message = 'What you typed or pasted has not been used yet.';
  const options = [{ value: 'discard', label: 'Discard', style: 'danger' } as const];
  return !!(await choose({ ...DISCARD_QUESTION, message, options }));
}
