import type { KeyboardEvent, MouseEvent, ReactNode } from 'react';
import { useEffect, useId, useLayoutEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { notify } from '../controls/notices.tsx';
import type { CellEdit } from './CellEditor.tsx';
import { type GridColumn, type GridContent, GridRows, ROW_HEIGHT, widthOf } from './GridRows.tsx';
import * as select from './selection.ts';

export interface EditableCell {
  text: string;
  /** Draws a `CellEditor`. It is kept for the whole edit, so it sees the data as it was when the edit began. */
  editor(edit: CellEdit): ReactNode;
}

interface Props<Row, Column> extends GridContent<Row, Column> {
  label: string;
  className: string;
  describedBy?: string;
  rowCount: number;
  /** Shown in place of a grid without rows. An open editor stays open. */
  empty?: ReactNode;
  /** The cursor is scrolled into view whenever this object is replaced. It may lie outside the grid. */
  selection: select.GridSelection;
  onSelect(selection: select.GridSelection): void;
  /** Called when the user starts to edit a cell. Returns undefined if that cell has no editor. */
  onEdit(position: select.CellPosition): EditableCell | undefined;
  /** What a key does in this view, if anything. These keys come before the grid's own. */
  commandFor?(event: KeyboardEvent): (() => void) | undefined;
  onClipboard?(type: string, data: DataTransfer): void;
}

/** A letter, an accent that waits for one, or the start of composed input. AltGr counts as Ctrl and Alt on Windows. */
const startsTyping = ({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean =>
  /^(\S|Dead|Process)$/u.test(key) && !metaKey && (!ctrlKey || altKey);

/** A grid of any number of rows, worked by keyboard and mouse. The view keeps the data and the selection. */
export function Grid<Row, Column extends GridColumn>(props: Props<Row, Column>) {
  const { gutter, columns, rowCount, isSpreadsheet = false, onSelect, onClipboard } = props;
  const [frame, setFrame] = useState<HTMLElement | null>(null);
  const [editing, setEditing] = useState<EditableCell & Pick<CellEdit, 'isChanged' | 'box'>>();
  const cursorId = useId();
  const isDragging = useRef(false);
  const lastKey = useRef('');
  const unenteredText = useRef('');
  const shape = { rowCount, columnCount: columns.length, isSpreadsheet };
  const { isHidden } = props.selection;
  const selection = isHidden ? props.selection : select.clampSelection(props.selection, shape);
  const { cursor, anchor } = selection;
  // A spreadsheet ends with a blank row.
  const count = isSpreadsheet ? rowCount + 1 : rowCount;
  const bodyHeight = () => (frame?.clientHeight ?? 0) - (frame?.querySelector('.grid-head')?.clientHeight ?? 0);

  function scrollToCursor(): void {
    const column = columns[cursor.column];
    if (!frame || !column || isHidden) return;
    const top = cursor.row * ROW_HEIGHT;
    if (top >= 0) frame.scrollTop = Math.min(top, Math.max(frame.scrollTop, top + ROW_HEIGHT - bodyHeight()));
    if (column.isRowHeader) return;
    const pinned = columns[0]?.isRowHeader ? columns[0].width : 0;
    const left = widthOf(columns.slice(0, cursor.column));
    const right = gutter.width + left + column.width;
    frame.scrollLeft = Math.min(left - pinned, Math.max(frame.scrollLeft, right - frame.clientWidth));
  }
  useLayoutEffect(scrollToCursor, [frame, props.selection]);

  useEffect(() => {
    // Where nothing can be typed, browsers send these events to the page and not to the focused element.
    function onEvent(event: ClipboardEvent): void {
      if (!onClipboard || document.activeElement !== frame || !event.clipboardData) return;
      event.preventDefault();
      onClipboard(event.type, event.clipboardData);
    }
    const listening = new AbortController();
    for (const type of ['copy', 'cut', 'paste'] as const) document.addEventListener(type, onEvent, listening);
    return () => listening.abort();
  }, [frame, onClipboard]);

  // The whole grid can go while a cell is open, as when its file changes on disk.
  unenteredText.current = editing?.isChanged ? editing.text : '';
  useEffect(
    () => () => {
      if (unenteredText.current)
        notify('cell', 'bad', `“${unenteredText.current}” was not entered, because its cell is no longer there.`);
    },
    [],
  );

  function startEdit(start: { text?: string; isChanged?: boolean } = {}): void {
    const cell = !isHidden && props.onEdit(cursor);
    if (!cell) return;
    scrollToCursor();
    const box = document.getElementById(cursorId)?.getBoundingClientRect();
    // The editor must have the focus before the browser types the key that opened it.
    if (box) flushSync(() => setEditing({ ...cell, isChanged: false, box, ...start }));
  }

  function close(down = 0, across = 0): void {
    unenteredText.current = '';
    const steps = isSpreadsheet ? down * columns.length + across : 0;
    if (steps !== 0) onSelect(select.selectionOf(select.cellAfter(cursor, steps, columns.length) ?? cursor));
    flushSync(() => setEditing(undefined));
    frame?.focus();
  }

  function onKeyDown(event: KeyboardEvent) {
    const { key } = event;
    const isLeaving = key === 'Tab' && lastKey.current === 'Escape';
    if (key !== 'Shift') lastKey.current = key;
    if (isLeaving) return;
    const command = props.commandFor?.(event);
    const moved = select.selectionAfterKey(event, selection, shape, Math.max(1, Math.floor(bodyHeight() / ROW_HEIGHT)));
    if (command) command();
    else if (moved) onSelect(moved);
    // The browser goes on to type this key into the editor.
    else if (cursor.row !== select.HEADING_ROW && startsTyping(event)) return startEdit({ text: '' });
    else if (key === 'Enter' || key === 'F2' || key === ' ') startEdit();
    else if ((key === 'Delete' || key === 'Backspace') && !event.altKey) startEdit({ text: '', isChanged: true });
    else return;
    event.preventDefault();
  }

  function selectElement(element: Element | null, extend: boolean): boolean {
    const clicked = frame?.contains(element) && select.selectionAfterClick(element, shape, extend ? anchor : undefined);
    if (clicked) onSelect(clicked);
    return !!clicked;
  }

  function onMouseDown({ target, button, shiftKey }: MouseEvent): void {
    isDragging.current = button === 0 && selectElement(target as Element, shiftKey) && isSpreadsheet;
  }

  function onMouseOver({ target, buttons }: MouseEvent): void {
    isDragging.current &&= buttons === 1;
    if (isDragging.current) selectElement(target as Element, true);
  }

  return (
    <>
      {count === 0 ? (
        props.empty
      ) : (
        // biome-ignore lint/a11y/useSemanticElements lint/a11y/useKeyWithMouseEvents: the keys select as a drag does
        <div
          ref={setFrame}
          role="grid"
          className={`grid ${props.className}`}
          tabIndex={0}
          aria-label={props.label}
          aria-describedby={props.describedBy}
          aria-multiselectable={isSpreadsheet}
          aria-rowcount={count + 1}
          aria-activedescendant={isHidden ? undefined : cursorId}
          onKeyDown={onKeyDown}
          onMouseDown={onMouseDown}
          onMouseOver={onMouseOver}
          onDoubleClick={({ target }) => (target as Element).closest('[data-cursor="true"]') && startEdit()}
        >
          <GridRows {...props} frame={frame} count={count} selection={selection} cursorId={cursorId} />
        </div>
      )}
      {editing?.editor({
        ...editing,
        isSpreadsheet,
        close,
        setText: (text) => setEditing({ ...editing, text, isChanged: true }),
        selectAt: (x, y) => selectElement(document.elementFromPoint(x, y), false),
      })}
    </>
  );
}
