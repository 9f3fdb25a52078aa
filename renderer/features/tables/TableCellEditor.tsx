import {
  type KeyboardEvent,
  type SyntheticEvent,
  useEffect,
  useId,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import { createPortal } from 'react-dom';
import { fold } from '../../../src/kb/text.ts';
import { CellReader } from '../../../src/tables/cells/cell-reader.ts';
import { fromClipboard } from '../../../src/tables/clipboard/clipboard.ts';
import type { CellNames } from '../../../src/tables/columns.ts';
import { withCells } from '../../../src/tables/edit-table.ts';
import { headingsOf } from '../../../src/tables/table-text.ts';
import { ticked } from '../../../src/util/wording.ts';
import { choose } from '../../kit/controls/choices.tsx';
import { isShortcut } from '../../kit/controls/keys.ts';
import { Message } from '../../kit/controls/Message.tsx';
import { attempt, notify } from '../../kit/controls/notices.tsx';
import { useUnsentText } from '../../kit/controls/use-unsent.ts';
import { withoutFlags } from '../../kit/files/without-flags.ts';
import { saveAll } from '../../state/project/save.ts';
import { hintFor, offersFor, sameRowIn } from './cell-help.ts';
import { paste } from './clipboard.ts';
import { changeTable } from './history.ts';
import { beside, currentTable, type ProjectTable, type Spot, select } from './store.ts';
import type { DrawnColumn } from './TableRow.tsx';

export interface CellEdit {
  table: ProjectTable;
  spot: Spot;
  column: DrawnColumn;
  vocabulary: CellNames;
  text: string;
  /** It was begun by typing, which starts from nothing. */
  replaces: boolean;
  box: DOMRect;
}

interface Props {
  edit: CellEdit;
  /** With the point outside the field that was clicked, if one was. */
  onClose(clicked?: { x: number; y: number }): void;
}

const WIDTH = 320;
const ROOM_BELOW = 260;

/**
 * It takes every key and click, so that what is typed is either written or dropped on purpose.
 * The browser's own modal would restyle the whole window for each cell.
 */
export function TableCellEditor({ edit, onClose }: Props) {
  const { table, spot, column, vocabulary, replaces, box } = edit;
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const [typed, setTyped] = useState<string>();
  const [active, setActive] = useState(-1);
  const [isRefused, setRefused] = useState(false);
  const text = typed ?? (replaces ? '' : edit.text);
  const reader = useMemo(() => new CellReader(column, vocabulary), [column, vocabulary]);
  const meaning = reader.read(text);
  const doubts = ('problem' in meaning && meaning.readings) || [];
  const all = useMemo(() => offersFor(column), [column]);
  const matching = all.filter(({ label }) => fold(label).includes(fold(typed?.trim() ?? '')));
  const offers =
    doubts.length > 0 ? doubts.map((cell) => ({ cell, label: cell })) : matching.length > 0 ? matching : all;
  const takesSeveral = column.role === 'test' && doubts.length === 0 && all.length > 3;

  useLayoutEffect(() => {
    const input = dialog.current?.querySelector('input');
    input?.focus();
    input?.select();
  }, []);

  useUnsentText(typed !== undefined);

  useEffect(() => void document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' }), [id, active]);

  function write(cell: string): void {
    const now = currentTable();
    const row = now && sameRowIn(now, table, spot.row);
    if (now && row !== undefined)
      changeTable(
        now,
        withCells(now, [{ ...spot, row, cell }]),
        `the change to ${ticked(column.label)} in row ${row + 1}`,
      );
    else notify('table', 'bad', `${ticked(cell)} was not entered, because the table was changed on disk meanwhile.`);
  }

  /** False if the text cannot be read, which leaves the field open. */
  function finish(
    down: number,
    across: number,
    chosen = offers[active]?.cell,
    clicked?: { x: number; y: number },
  ): boolean {
    const cell = chosen ?? (typed !== undefined && 'cell' in meaning ? meaning.cell : undefined);
    if (cell === undefined && typed !== undefined) {
      setRefused(true);
      return false;
    }
    if (cell !== undefined) write(cell);
    const next = beside({ ...spot, row: spot.row + down }, across, headingsOf(table).length);
    select(next.row < 0 ? spot : next);
    onClose(clicked);
    return true;
  }

  function addToText(label: string): void {
    const isWhole = 'cell' in meaning && text.trim() !== '';
    setTyped(isWhole ? `${text}, ${label}` : label);
    setActive(-1);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, shiftKey } = event;
    const back = shiftKey ? -1 : 1;
    const step = key === 'ArrowDown' ? 1 : key === 'ArrowUp' ? -1 : 0;
    const offer = offers[active];
    if (event.nativeEvent.isComposing) return;
    if (isShortcut(event.nativeEvent, 's')) void (finish(0, 0) && saveAll());
    else if (key === 'Escape') onClose();
    else if (key === 'Enter' && shiftKey && offer && takesSeveral) addToText(offer.label);
    else if (key === 'Enter') finish(Math.max(back, -spot.row), 0);
    else if (key === 'Tab') finish(0, back);
    else if (step && offers.length > 0) setActive(Math.max(-1, Math.min(active + step, offers.length - 1)));
    else if (step) finish(Math.max(step, -spot.row), 0);
    else return;
    event.preventDefault();
  }

  /** A one-line field would run several cells together into one value. */
  async function takeCells(event: SyntheticEvent, copied: string): Promise<void> {
    const rows = fromClipboard(copied.replace(/[\r\n]+$/, ''));
    if (rows.flat().length < 2) return;
    event.preventDefault();
    // Lines without tabs may as well be one text that was broken up.
    if (rows.every(({ length }) => length === 1)) {
      const isWanted = await choose({
        title: 'Paste into several rows?',
        message: `You copied ${rows.length} lines, and a cell holds one. They would replace this cell and those below it.`,
        options: [{ value: 'rows', label: 'Put each in its own row', style: 'primary' }],
      });
      if (!isWanted) return;
    }
    select(spot);
    onClose();
    await attempt(() => paste(copied));
  }

  const isPlain = 'cell' in meaning && column.plain(meaning.cell) === text.trim();
  const problem = 'problem' in meaning && (isRefused || doubts.length > 0) && `${withoutFlags(meaning.problem)}.`;
  const readAs = 'cell' in meaning && typed && !isPlain && `Read as ${ticked(meaning.cell)}.`;
  const opensUp = box.top + ROOM_BELOW > window.innerHeight;
  return createPortal(
    <dialog
      ref={dialog}
      open
      aria-modal
      className="cell-editor table-field"
      aria-label={`Edit ${column.label}, row ${spot.row + 1}`}
      data-up={opensUp}
      style={{
        width: WIDTH,
        left: Math.max(8, Math.min(box.left - 4, window.innerWidth - WIDTH - 8)),
        ...(opensUp ? { top: 'auto', bottom: window.innerHeight - box.bottom - 4 } : { top: box.top - 4 }),
      }}
      onKeyDown={onKeyDown}
      onMouseDown={(event) => {
        if (!(event.target instanceof HTMLInputElement)) event.preventDefault();
        if (event.target === dialog.current) finish(0, 0, undefined, { x: event.clientX, y: event.clientY });
      }}
    >
      <div>
        <input
          type="text"
          role="combobox"
          className="control"
          aria-label={column.label}
          aria-invalid={!!problem}
          aria-expanded={offers.length > 0}
          aria-controls={offers.length > 0 ? `${id}-offers` : undefined}
          aria-activedescendant={offers[active] && `${id}-${active}`}
          aria-describedby={id}
          autoComplete="off"
          spellCheck={false}
          value={text}
          onPaste={(event) => takeCells(event, event.clipboardData.getData('text/plain'))}
          onDrop={(event) => takeCells(event, event.dataTransfer.getData('text/plain'))}
          onChange={({ target }) => {
            setTyped(target.value);
            setActive(-1);
            setRefused(false);
          }}
        />
        {offers.length > 0 && (
          <div id={`${id}-offers`} role="listbox" aria-label={`Values of ${column.label}`}>
            {offers.map(({ cell, label }, at) => (
              // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the field takes the keys
              <div
                key={cell}
                id={`${id}-${at}`}
                role="option"
                aria-selected={at === active}
                onClick={({ shiftKey }) => (shiftKey && takesSeveral ? addToText(label) : finish(0, 0, cell))}
              >
                {label}
              </div>
            ))}
          </div>
        )}
        <p id={id} className={problem ? 'fact-problem' : 'fact-about'} aria-live="polite">
          <Message text={problem || readAs || hintFor(column, takesSeveral)} />
        </p>
      </div>
    </dialog>,
    document.body,
  );
}
