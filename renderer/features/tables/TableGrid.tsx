// biome-ignore-all lint/a11y/useSemanticElements: only some rows are drawn, each placed by itself, which a table cannot do
import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type MouseEvent, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { HEADINGS, plainWriter } from '../../../src/tables/clipboard/copy-paste.ts';
import { type CellNames, columnsOf, firstRowsOf } from '../../../src/tables/columns.ts';
import { cellsOfRow, lineOfRow } from '../../../src/tables/table-text.ts';
import { attempt } from '../../kit/controls/notices.tsx';
import { copyInto, paste } from './clipboard.ts';
import { commands, currentSelection } from './commands.ts';
import { actionOfKey, beginsTyping } from './grid-keys.ts';
import { useProblems, useRowResults } from './row-results.ts';
import { areaBetween, type ProjectTable, type Spot, select, titleOf, useTables, within } from './store.ts';
import { type CellEdit, TableCellEditor } from './TableCellEditor.tsx';
import { TableFoot, type WithFixes } from './TableFoot.tsx';
import { CURSOR_ID, type DrawnColumn, GUTTER, HEAD_HEIGHT, ROW_HEIGHT, TableHead, TableRow } from './TableRow.tsx';

/** The same objects for as long as the columns are alike, so that an edit redraws one row. */
function useColumns(table: ProjectTable, vocabulary: CellNames): DrawnColumn[] {
  const sized = useMemo(() => {
    const rows = firstRowsOf(table);
    return columnsOf(table, vocabulary, rows).map((column, at) => {
      const longest = Math.max(column.label.length, ...rows.map((cells) => cells[at]?.length ?? 0));
      return { ...column, width: Math.min(320, 40 * Math.ceil((Math.max(longest, 9) * 7 + 36) / 40)) };
    });
  }, [table, vocabulary]);
  const names = [...vocabulary.inputs, ...vocabulary.variables].map(({ name, type }) => name + type.kind);
  const likeness = JSON.stringify([sized.map(({ cells: _, ...column }) => column), names]);
  return useMemo(() => sized.map((column) => ({ ...column, plain: plainWriter(column, vocabulary) })), [likeness]);
}

function spotOf(element: Element | null): { row: number; column: number | undefined } | undefined {
  const row = element?.closest<HTMLElement>('.table-grid [data-row]')?.dataset.row;
  const column = element?.closest<HTMLElement>('[data-column]')?.dataset.column;
  return row === undefined
    ? undefined
    : { row: Number(row), column: column === undefined ? undefined : Number(column) };
}

export function TableGrid({
  table,
  vocabulary,
  FixButtons,
}: { table: ProjectTable; vocabulary: CellNames } & WithFixes) {
  const frame = useRef<HTMLDivElement>(null);
  const isDragging = useRef(false);
  const lastKey = useRef('');
  const columns = useColumns(table, vocabulary);
  const [lights, problems] = [useRowResults(table), useProblems(table)];
  const [editing, setEditing] = useState<CellEdit>();
  const wanted = useTables((state) => state.cursor);
  const inside = (spot: Spot) => within(spot, table.rows.length, columns.length);
  const cursor = inside(wanted);
  const area = areaBetween(cursor, inside(useTables((state) => state.anchor)));
  const virtual = useVirtualizer({
    count: table.rows.length + 1,
    getScrollElement: () => frame.current,
    estimateSize: () => ROW_HEIGHT,
    paddingStart: HEAD_HEIGHT,
    overscan: 6,
  });

  function reveal(): void {
    const box = frame.current;
    if (!box) return;
    const start = columns.slice(0, cursor.column).reduce((sum, { width }) => sum + width, 0);
    const end = start + GUTTER + (columns[cursor.column]?.width ?? 0);
    box.scrollLeft = Math.min(start, Math.max(box.scrollLeft, end - box.clientWidth));
    const top = cursor.row * ROW_HEIGHT;
    if (top >= 0)
      box.scrollTop = Math.min(top, Math.max(box.scrollTop, top + HEAD_HEIGHT + ROW_HEIGHT - box.clientHeight));
  }
  // Only a move of the cursor scrolls.
  useLayoutEffect(reveal, [wanted]);

  useEffect(() => {
    // Where nothing can be typed, browsers send these to the page rather than to what has the focus.
    function onClipboard(event: ClipboardEvent): void {
      const { clipboardData, type } = event;
      if (document.activeElement !== frame.current || !clipboardData) return;
      event.preventDefault();
      if (type === 'paste') void attempt(() => paste(clipboardData.getData('text/plain')));
      else copyInto(clipboardData);
      if (type === 'cut') commands.clear();
    }
    const listening = new AbortController();
    for (const type of ['copy', 'cut', 'paste'] as const) document.addEventListener(type, onClipboard, listening);
    return () => listening.abort();
  }, []);

  function beginEdit(replaces: boolean): void {
    const column = columns[cursor.column];
    if (cursor.row === HEADINGS || !column) {
      if (!replaces) commands.changeColumn();
      return;
    }
    reveal();
    const box = document.getElementById(CURSOR_ID)?.getBoundingClientRect();
    // The drawn column outlives edits, and so has cells that may be out of date.
    const cells = firstRowsOf(table).map((row) => row[cursor.column] ?? '');
    const text = column.plain(cellsOfRow(table, cursor.row)[cursor.column] ?? '');
    // The field must have the focus before the key that opened it is typed.
    if (box)
      flushSync(() =>
        setEditing({ table, spot: cursor, column: { ...column, cells }, vocabulary, text, replaces, box }),
      );
  }

  function onKeyDown(event: KeyboardEvent): void {
    const isLeaving = event.key === 'Tab' && lastKey.current === 'Escape';
    if (event.key !== 'Shift') lastKey.current = event.key;
    if (isLeaving) return;
    const selection = currentSelection();
    const page = Math.max(1, Math.floor(((frame.current?.clientHeight ?? 0) - HEAD_HEIGHT) / ROW_HEIGHT));
    const action = selection && actionOfKey(event, selection, page);
    if (action || ['Enter', 'F2', ' '].includes(event.key)) {
      event.preventDefault();
      if (action) action();
      else beginEdit(false);
    } else if (beginsTyping(event)) beginEdit(true);
  }

  function point(element: Element | null, extend: boolean): void {
    const spot = spotOf(element);
    if (!spot) return;
    const { anchor } = useTables.getState();
    const { row, column } = spot;
    const right = columns.length - 1;
    if (column !== undefined) select({ row, column }, extend ? anchor : undefined);
    else if (row === HEADINGS) select({ row, column: 0 }, { row: table.rows.length - 1, column: right });
    else select({ row, column: 0 }, { row: extend ? anchor.row : row, column: right });
  }

  function onMouseOver({ target, buttons }: MouseEvent): void {
    isDragging.current &&= buttons === 1;
    if (isDragging.current) point(target as Element, true);
  }

  const rowProps = (row: number, place: number) => {
    const isSelected = row >= area.rows[0] && row <= area.rows[1];
    const [from, to] = isSelected ? area.columns : [0, -1];
    return {
      row,
      columns,
      from,
      to,
      problems: problems.get(place),
      cursor: row === cursor.row ? cursor.column : undefined,
    };
  };
  // The cursor's row is drawn even out of sight, since keys and screen readers address it.
  const drawn = new Set([...virtual.getVirtualItems().map(({ index }) => index), Math.max(0, cursor.row)]);
  const heading = table.heading ?? -1;
  return (
    <>
      {/* biome-ignore lint/a11y/useKeyWithMouseEvents: Shift with the arrows selects as dragging does */}
      <div
        ref={frame}
        role="grid"
        className="grid table-grid"
        tabIndex={0}
        aria-label={`Table ${titleOf(table)}`}
        aria-multiselectable
        aria-rowcount={table.rows.length + 2}
        aria-activedescendant={CURSOR_ID}
        aria-describedby="table-foot"
        onKeyDown={onKeyDown}
        onMouseDown={({ target, shiftKey, button }) => {
          isDragging.current = button === 0 && spotOf(target as Element) !== undefined;
          if (button === 0) point(target as Element, shiftKey);
        }}
        onMouseOver={onMouseOver}
        onDoubleClick={({ target }) => spotOf(target as Element)?.column !== undefined && beginEdit(false)}
      >
        <div
          role="rowgroup"
          className="grid-rows"
          style={{ height: virtual.getTotalSize(), width: columns.reduce((sum, { width }) => sum + width, GUTTER) }}
        >
          <TableHead {...rowProps(HEADINGS, heading)} line={table.lines[heading] ?? ''} />
          {[...drawn]
            .filter((row) => row <= table.rows.length)
            .sort((a, b) => a - b)
            .map((row) => {
              const place = table.rows[row] ?? -1;
              return (
                <TableRow
                  key={row}
                  {...rowProps(row, place)}
                  line={lineOfRow(table, row)}
                  result={lights.get(place)?.result}
                />
              );
            })}
        </div>
      </div>
      <TableFoot table={table} row={cursor.row} lights={lights} problems={problems} FixButtons={FixButtons} />
      {editing && (
        <TableCellEditor
          edit={editing}
          onClose={(clicked) => {
            flushSync(() => setEditing(undefined));
            frame.current?.focus();
            if (clicked) point(document.elementFromPoint(clicked.x, clicked.y), false);
          }}
        />
      )}
    </>
  );
}
