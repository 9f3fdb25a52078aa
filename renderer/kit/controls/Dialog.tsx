import { type MouseEvent, type ReactNode, useId, useLayoutEffect, useRef, useState } from 'react';
import { Button } from './Button.tsx';

interface Props {
  title: string;
  /** What is typed in it only looks something up, so there is nothing to lose. */
  isSearch?: boolean;
  children: ReactNode;
  onCancel(): void;
}

/** The open dialogs, the topmost last. */
const openDialogs: { holdsWork(): boolean }[] = [];

/** Whether an open dialog has fields that the user has changed. */
export const dialogsHoldWork = (): boolean => openDialogs.some((dialog) => dialog.holdsWork());

export const DISCARD_QUESTION = { title: 'Discard what you entered?', cancel: 'Keep editing' };

/** The fields that count as work. A radio button does not: it takes one click, and often only chooses what to see. */
const FIELDS = 'input:not([type="radio"]), textarea:not([readonly]), select';

const fieldValuesIn = (dialog: HTMLElement | null): string =>
  JSON.stringify(
    [...(dialog?.querySelectorAll<HTMLInputElement>(FIELDS) ?? [])].map(({ value, checked }) => [value, checked]),
  );

/**
 * A modal dialog. Once its fields have been changed, it asks before Escape or a Cancel button in its footer throws
 * that away. It reads the fields itself, so that no dialog has to remember to.
 */
export function Dialog({ title, isSearch, onCancel, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const [isAsking, setAsking] = useState(false);
  const [work] = useState(() => ({
    isTouched: false,
    initialValues: '',
    holdsWork: (): boolean => work.isTouched && fieldValuesIn(dialog.current) !== work.initialValues,
  }));

  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>('[data-first]')?.focus();
    work.initialValues = fieldValuesIn(element);
    openDialogs.push(work);
    return () => {
      openDialogs.splice(openDialogs.indexOf(work), 1);
      // Closing before removal hands the focus back to where it was.
      element?.close();
    };
  }, [work]);

  const dismiss = () => (work.holdsWork() ? setAsking(true) : onCancel());

  useLayoutEffect(() => {
    // Escape is handled before the browser acts on it, because a page cannot prevent two `cancel` events in a row.
    function onKeyDown(event: KeyboardEvent): void {
      if (event.key !== 'Escape' || event.defaultPrevented || event.isComposing || openDialogs.at(-1) !== work) return;
      event.preventDefault();
      dismiss();
    }
    window.addEventListener('keydown', onKeyDown);
    return () => window.removeEventListener('keydown', onKeyDown);
  });

  function askBeforeCancel(event: MouseEvent): void {
    if ((event.target as Element).closest('footer button')?.textContent !== 'Cancel' || !work.holdsWork()) return;
    event.stopPropagation();
    setAsking(true);
  }

  return (
    <>
      <dialog
        ref={dialog}
        className="dialog"
        aria-labelledby={heading}
        onChangeCapture={({ target }) => {
          work.isTouched ||= !isSearch && (target as Element).matches(FIELDS);
        }}
        onClickCapture={askBeforeCancel}
        onCancel={(event) => {
          // A file picker that is cancelled sends this event too.
          if (event.target !== dialog.current) return;
          event.preventDefault();
          dismiss();
        }}
      >
        <h2 id={heading}>{title}</h2>
        {children}
      </dialog>
      {isAsking && (
        <Dialog title={DISCARD_QUESTION.title} onCancel={() => setAsking(false)}>
          <p>What you entered in “{title}” has not been used yet.</p>
          <footer>
            <Button label={DISCARD_QUESTION.cancel} data-first onClick={() => setAsking(false)} />
            <Button danger label="Discard" onClick={onCancel} />
          </footer>
        </Dialog>
      )}
    </>
  );
}
