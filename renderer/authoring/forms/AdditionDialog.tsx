import { type ReactNode, useEffect, useRef } from 'react';
import { choose } from '../../design/choices.tsx';
import { FormDialog } from '../../design/FormDialog.tsx';
import { Message } from '../../design/Message.tsx';
import { Note } from '../../design/Note.tsx';
import { useAttempt } from '../../design/use-attempt.ts';
import { showPlace } from '../../workspace/navigation.ts';
import { usePreview } from '../background.ts';
import { closeDialog } from '../store.ts';
import { add, previewAddition } from './adding.ts';
import type { Addition } from './addition.ts';
import { Unfinished } from './typed.ts';

interface Props {
  noun: string;
  isTouched: boolean;
  /** Throws `Unfinished` while the form is. */
  write(): Addition;
  children: ReactNode;
}

function written(write: Props['write']): Addition | Unfinished {
  try {
    return write();
  } catch (error) {
    if (error instanceof Unfinished) return error;
    throw error;
  }
}

/** A form, with what it would add read back and checked as it is filled in. */
export function AdditionDialog({ noun, isTouched, write, children }: Props) {
  const addition = written(write);
  const isUnfinished = addition instanceof Unfinished;
  const preview = usePreview(isUnfinished ? undefined : addition, previewAddition);
  const { busy, refusal, attempt } = useAttempt();
  const { meaning = [], problems = [], notes = [] } = preview.result ?? {};
  const hasErrors = problems.some(({ severity }) => severity === 'error');
  const body = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const dialog = body.current?.closest('dialog');
    if (!isTouched) return;
    // One stray Escape must not throw away a form that took minutes to fill in.
    async function ask(event: KeyboardEvent): Promise<void> {
      if (event.key !== 'Escape') return;
      event.preventDefault();
      const options = [{ value: 'discard', label: 'Discard it', style: 'danger' } as const];
      if (await choose({ title: `Discard this ${noun}?`, message: 'It has not been added yet.', options }))
        closeDialog();
    }
    dialog?.addEventListener('keydown', ask);
    return () => dialog?.removeEventListener('keydown', ask);
  }, [isTouched, noun]);

  async function submit(): Promise<void> {
    if (addition instanceof Unfinished) return;
    const place = await add(addition);
    closeDialog();
    showPlace(place);
  }

  return (
    <FormDialog
      title={`Add ${noun === 'rule' ? 'a' : 'an'} ${noun}`}
      action={`Add the ${noun}`}
      disabled={busy || isUnfinished || (hasErrors && preview.isCurrent)}
      refusal={preview.refusal ?? (hasErrors ? undefined : refusal)}
      onSubmit={() => attempt(submit)}
      onCancel={closeDialog}
    >
      <div ref={body} className="form-body" data-noun={noun}>
        {children}
      </div>
      <div
        role="status"
        aria-label="In plain words"
        className="read-back follows-edits"
        aria-busy={!isUnfinished && !preview.isCurrent}
      >
        {isUnfinished && !addition.isSlip && <p className="soft">{addition.message}</p>}
        {isUnfinished && addition.isSlip && (
          <Note quiet tone="bad">
            <Message text={addition.message} />
          </Note>
        )}
        {meaning.length > 0 && <p>{meaning.join('\n')}</p>}
        {problems.map(({ severity, message, help }, at) => (
          <Note quiet key={at} tone={severity === 'error' ? 'bad' : 'open'}>
            <Message text={help ? `${message}: ${help}.` : `${message}.`} />
          </Note>
        ))}
        {notes.map((note) => (
          <Note quiet key={note} tone="known">
            <Message text={note} />
          </Note>
        ))}
      </div>
    </FormDialog>
  );
}
