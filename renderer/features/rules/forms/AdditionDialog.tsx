import type { ReactNode } from 'react';
import { FormDialog } from '../../../kit/controls/FormDialog.tsx';
import { Note } from '../../../kit/controls/Note.tsx';
import { useAttempt } from '../../../kit/controls/use-attempt.ts';
import { usePreview } from '../../../kit/controls/use-preview.ts';
import { showPlace } from '../../../state/navigation.ts';
import type { Addition } from '../workers/check-addition.ts';
import { add, previewAddition } from './add.ts';
import { closeDialog } from './store.ts';
import { IncompleteForm } from './typed-values.ts';
import './forms.css';

interface Props {
  noun: string;
  /** Turns the form into rule text. Throws `IncompleteForm` until it is filled in. */
  write(): Addition;
  children: ReactNode;
}

function tryWrite(write: Props['write']): Addition | IncompleteForm {
  try {
    return write();
  } catch (error) {
    if (error instanceof IncompleteForm) return error;
    throw error;
  }
}

/** A form that adds to the rules. As it is filled in, the addition is checked and shown in plain words. */
export function AdditionDialog({ noun, write, children }: Props) {
  const addition = tryWrite(write);
  const isIncomplete = addition instanceof IncompleteForm;
  const preview = usePreview(isIncomplete ? undefined : addition, previewAddition);
  const { busy, refusal, attempt } = useAttempt();
  const { meaning = [], problems = [], notes = [] } = preview.result ?? {};
  const hasErrors = problems.some(({ severity }) => severity === 'error');

  async function submit(): Promise<void> {
    if (addition instanceof IncompleteForm) return;
    const place = await add(addition);
    closeDialog();
    showPlace(place);
  }

  return (
    <FormDialog
      title={`Add ${/^[aeiou]/.test(noun) ? 'an' : 'a'} ${noun}`}
      action={`Add the ${noun}`}
      disabled={busy || isIncomplete || (hasErrors && preview.isCurrent)}
      refusal={preview.refusal ?? (hasErrors ? undefined : refusal)}
      onSubmit={() => attempt(submit)}
      onCancel={closeDialog}
    >
      <div className="form-body">{children}</div>
      <div
        role="status"
        aria-label="In plain words"
        className="read-back follows-edits"
        aria-busy={!isIncomplete && !preview.isCurrent}
      >
        {isIncomplete && !addition.isInvalid && <p className="soft">{addition.message}</p>}
        {isIncomplete && addition.isInvalid && <Note quiet tone="bad" text={addition.message} />}
        {meaning.length > 0 && <p>{meaning.join('\n')}</p>}
        {problems.map(({ severity, message, help }, at) => (
          <Note
            quiet
            key={at}
            tone={severity === 'error' ? 'bad' : 'open'}
            text={help ? `${message}: ${help}.` : `${message}.`}
          />
        ))}
        {notes.map((note) => (
          <Note quiet key={note} tone="known" text={note} />
        ))}
      </div>
    </FormDialog>
  );
}
