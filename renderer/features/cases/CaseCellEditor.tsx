import { type KeyboardEvent, useId, useLayoutEffect, useRef, useState } from 'react';
import { writeJson } from '../../../src/kb/json.ts';
import { isCompound } from '../../../src/kb/types.ts';
import { capitalised } from '../../../src/util/wording.ts';
import { isShortcut } from '../../kit/controls/keys.ts';
import { Message } from '../../kit/controls/Message.tsx';
import { dismiss, notify, reasonOf } from '../../kit/controls/notices.tsx';
import { useUnsentText } from '../../kit/controls/use-unsent.ts';
import { withoutFlags } from '../../kit/files/without-flags.ts';
import { choicesOf } from '../../kit/values/choices.ts';
import { Meanings } from '../../kit/values/Meanings.tsx';
import { readTypedText, type TypedReading } from '../../kit/values/read-typed.ts';
import { inWords } from '../../kit/values/words.ts';
import { changeCase } from '../../state/cases/edit.ts';
import type { CaseRow } from '../../state/cases/store.ts';
import { saveAll } from '../../state/project/save.ts';
import { BLANKS, type CaseColumn, type CellEntry, cellOf, changeFor, valueIn } from './columns.ts';

export interface Editing {
  row: CaseRow;
  column: CaseColumn;
  /** The key that began it, if one did. */
  typed: string | undefined;
  box: DOMRect;
}

const WIDTH = 340;
const HEIGHT = 230;
const CHOICES_OFFERED = 12;

function textOf({ row, column }: Editing): string {
  const value = valueIn(row.content, column) ?? '';
  return typeof value === 'string' ? value : typeof value === 'boolean' ? inWords(value) : writeJson(value);
}

function offersFor({ kind, type }: CaseColumn): [string, CellEntry][] {
  if (kind === 'name') return [];
  const declared = type.declared ?? type;
  const choices = (choicesOf(declared) ?? []).map(({ text, label }): [string, CellEntry] => [
    label,
    { value: readTypedText(text, declared, { isLiteral: true }).value },
  ]);
  const offers = choices.length > CHOICES_OFFERED ? [] : choices;
  if (kind === 'expected') offers.push(['No value', { value: null }], ['Not settled', { status: 'undetermined' }]);
  else if (type.optional) offers.push(['None', { value: null }]);
  return [...offers, [capitalised(BLANKS[kind]), { value: undefined }]];
}

const HINTS: Partial<Record<CaseColumn['kind'], string>> = {
  expected: 'Blank is not judged. “No value” expects the rules to give none.',
  today: 'Blank runs the case as of the current date.',
  fact: 'Blank is unknown.',
};

/** A modal, so that what is typed is either written or dropped on purpose. */
export function CaseCellEditor({ editing, onClose }: { editing: Editing; onClose(): void }) {
  const { row, column, typed, box } = editing;
  const dialog = useRef<HTMLDialogElement>(null);
  const help = useId();
  const [text, setText] = useState(typed ?? textOf(editing));
  const [isTouched, setIsTouched] = useState(typed !== undefined);
  const name: TypedReading = text.trim() === '' ? { problem: 'A case needs a name.' } : { value: text.trim() };
  const options = { field: column.field, isLiteral: !isTouched };
  const { value, problem, meanings } = column.kind === 'name' ? name : readTypedText(text, column.type, options);
  useUnsentText(isTouched);

  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    if (typed === undefined) element?.querySelector('input')?.select();
    return () => element?.close();
  }, [typed]);

  /** It closes at once, since keys pressed while the file is being written belong to the grid. */
  function set(setting: CellEntry): void {
    const { name: called } = row.content;
    const entered = 'value' in setting && setting.value !== undefined ? inWords(setting.value) : 'The change';
    const topic = `cell ${row.path} ${row.index} ${column.id}`;
    onClose();
    dismiss(topic);
    changeCase(row, changeFor(column, setting), `the change to “${called}”`).catch((error) =>
      notify(
        topic,
        'bad',
        `${entered} was not entered for ${column.label} in “${called}”. ${withoutFlags(reasonOf(error))}`,
      ),
    );
  }

  function commit(): void {
    if (!isTouched) onClose();
    else if (!problem) set({ value });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (!isShortcut(event.nativeEvent, 's')) return;
    commit();
    // Saving takes its turn after the change.
    saveAll();
  }

  const isNested = isCompound(column.type);
  const readAs = isTouched && value !== undefined && inWords(value) !== text.trim() && `Read as ${inWords(value)}.`;
  const hint = `${isNested ? 'Write it as JSON, or build it in Try. ' : ''}${HINTS[column.kind] ?? ''}`;
  const shown = cellOf(row.content, column);
  return (
    <dialog
      ref={dialog}
      className="cell-editor"
      aria-label={`Edit ${column.label}`}
      style={{
        width: WIDTH,
        left: Math.max(8, Math.min(box.left - 8, window.innerWidth - WIDTH - 8)),
        top: Math.max(8, Math.min(box.top - 8, window.innerHeight - HEIGHT)),
      }}
      onCancel={onClose}
      onKeyDown={onKeyDown}
      onMouseDown={(event) => event.target === dialog.current && commit()}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          commit();
        }}
      >
        <input
          type="text"
          className="control"
          aria-label={column.label}
          aria-invalid={problem !== undefined}
          aria-describedby={help}
          autoComplete="off"
          spellCheck={false}
          placeholder={shown.absence && !isTouched ? shown.text : BLANKS[column.kind]}
          value={text}
          onChange={({ target }) => {
            setText(target.value);
            setIsTouched(true);
          }}
        />
        <div className="cell-offers">
          {offersFor(column).map(([label, setting]) => (
            <button key={label + JSON.stringify(setting)} type="button" className="button" onClick={() => set(setting)}>
              {label}
            </button>
          ))}
        </div>
        <p id={help} className={problem ? 'fact-problem' : 'fact-about'} aria-live="polite">
          <Message text={problem ?? (readAs || `${hint} Enter keeps, Esc cancels.`)} />
        </p>
        <Meanings meanings={meanings} onChoose={(meant) => set({ value: meant })} />
      </form>
    </dialog>
  );
}
