import { type ComponentProps, type KeyboardEvent, type MouseEvent, useId, useLayoutEffect, useRef } from 'react';
import { createPortal } from 'react-dom';
import { TextInput } from '../controls/inputs.tsx';
import { isShortcut } from '../controls/keys.ts';
import { Message } from '../controls/Message.tsx';
import { useUnsentText } from '../controls/use-unsent.ts';

/** An edit in progress, which the grid hands to the cell's editor. */
export interface CellEdit {
  text: string;
  /** False until the user changes the text. */
  isChanged: boolean;
  /** Where the cell is on the screen. */
  box: DOMRect;
  isSpreadsheet: boolean;
  setText(text: string): void;
  /** Closes the editor. In a spreadsheet, the cursor then moves by so many cells. */
  close(down?: number, across?: number): void;
  /** Selects the cell at a point of the window, if there is one. */
  selectAt(x: number, y: number): void;
}

/** Other attributes go on the input. Its `onKeyDown` comes first, and takes a key by preventing the default. */
interface Props extends Omit<ComponentProps<'input'>, 'onChange'> {
  edit: CellEdit;
  title: string;
  hint: string;
  /** Shown in place of the hint. */
  problem: string | undefined;
  /** Writes what was entered. Returns false if it cannot be read, which leaves the editor open. */
  onCommit(): boolean;
  onSave(): void;
}

const WIDTH = 340;
const ROOM_BELOW = 260;

/**
 * The box in which a cell is edited. It takes every key and click, so that typed text is either written or dropped on
 * purpose. It is not a native modal, because opening one restyles the whole window, which is too slow for each cell.
 */
export function CellEditor({ edit, title, hint, problem, onCommit, onSave, children, ...attributes }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const hintId = useId();
  const { box, isSpreadsheet } = edit;
  useUnsentText(edit.isChanged);

  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.select();
    const keepFocus = ({ target }: FocusEvent) => (target as Element).closest('dialog') ?? input.current?.focus();
    document.addEventListener('focusin', keepFocus);
    return () => document.removeEventListener('focusin', keepFocus);
  }, []);

  function commit(down = 0, across = 0): boolean {
    const isWritten = onCommit();
    if (isWritten) edit.close(down, across);
    return isWritten;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, nativeEvent } = event;
    const step = event.shiftKey ? -1 : 1;
    // Where Tab leads to the editor's buttons, it first enters what was typed, which a button would replace.
    const tabEnters = isSpreadsheet || (edit.isChanged && problem === undefined && event.target === input.current);
    if (nativeEvent.isComposing) return;
    if (isShortcut(nativeEvent, 's')) void (commit() && onSave());
    else if (event.isDefaultPrevented()) return;
    else if (key === 'Escape') edit.close();
    else if (key === 'Enter' && event.target === input.current) commit(step);
    else if (key === 'Tab' && tabEnters) commit(0, step);
    else if ((key === 'ArrowDown' || key === 'ArrowUp') && isSpreadsheet) commit(key === 'ArrowDown' ? 1 : -1);
    else return;
    event.preventDefault();
  }

  function onMouseDown(event: MouseEvent): void {
    if (event.target !== input.current) event.preventDefault();
    // A click outside lands on the dialog itself, whose `::before` covers the window.
    if (event.target === event.currentTarget && commit()) edit.selectAt(event.clientX, event.clientY);
  }

  const opensUp = box.top + ROOM_BELOW > window.innerHeight;
  const left = Math.max(8, Math.min(box.left - 4, window.innerWidth - WIDTH - 8));
  const vertical = opensUp ? { bottom: window.innerHeight - box.bottom - 4 } : { top: box.top - 4 };
  return createPortal(
    <dialog
      open
      aria-modal
      className="cell-editor"
      aria-label={title}
      data-up={opensUp}
      style={{ width: WIDTH, left, ...vertical }}
      onKeyDown={onKeyDown}
      onMouseDown={onMouseDown}
    >
      <div>
        <TextInput
          ref={input}
          aria-invalid={problem !== undefined}
          aria-describedby={hintId}
          autoComplete="off"
          spellCheck={false}
          value={edit.text}
          onChange={edit.setText}
          {...attributes}
        />
        {children}
        <p id={hintId} className={problem ? 'fact-problem' : 'fact-about'} aria-live="polite">
          <Message text={problem ?? hint} />
        </p>
      </div>
    </dialog>,
    document.body,
  );
}
