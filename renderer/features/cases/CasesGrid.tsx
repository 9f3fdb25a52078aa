// biome-ignore-all lint/a11y/useSemanticElements: only some rows are drawn, each placed by itself, which a table cannot do
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus, since a focused cell may scroll away
// biome-ignore-all lint/a11y/useKeyWithClickEvents: the grid handles the keys of all its cells
import { useVirtualizer } from '@tanstack/react-virtual';
import { WandSparkles, X } from 'lucide-react';
import { type KeyboardEvent, memo, useEffect, useId, useMemo, useRef, useState } from 'react';
import { notify } from '../../kit/controls/notices.tsx';
import { WORKBOOK_IS_READ_ONLY } from '../../state/cases/edit.ts';
import { type CaseRow, currentRun, isAt, useCases } from '../../state/cases/store.ts';
import { showDetail } from '../../state/navigation.ts';
import { CaseCellEditor, type Editing } from './CaseCellEditor.tsx';
import { CaseStatus } from './CaseStatus.tsx';
import { type CaseColumn, cellOf, differs, GROUPS } from './columns.ts';

const ROW_HEIGHT = 30;
const HEAD_HEIGHT = 60;
const RESULT_WIDTH = 104;

function whyNotEditable({ source, content }: CaseRow, { kind, steps }: CaseColumn): string | undefined {
  const { blocked } = useCases.getState();
  if (source.base64 !== undefined) return WORKBOOK_IS_READ_ONLY;
  if (blocked) return 'Mend the errors in the rules first.';
  if (kind === 'question') return 'A hypothesis or a list of missing facts is changed in the text of the file.';
  if (steps.length === 1) return undefined;
  return content.problems.length > 0 ? 'Part of this case cannot be read. Mend it in the text of the file.' : undefined;
}

/** Where the selected case would stand among these rows, once a filter has taken it out. */
function gapAmong(rows: CaseRow[]): number {
  const { run, selected } = useCases.getState();
  const all = run?.rows ?? [];
  const before = new Set(
    all.slice(
      0,
      Math.max(
        0,
        all.findIndex((row) => isAt(row, selected)),
      ),
    ),
  );
  return rows.filter((row) => before.has(row)).length;
}

const Head = memo(function Head({ columns }: { columns: CaseColumn[] }) {
  return (
    <div role="row" aria-rowindex={1} className="grid-head" style={{ height: HEAD_HEIGHT }}>
      <div role="columnheader" data-kind="result" style={{ width: RESULT_WIDTH }}>
        <span>Result</span>
      </div>
      {columns.map(({ id, kind, label, width }, at) => {
        const begins = GROUPS[kind] !== GROUPS[columns[at - 1]?.kind ?? 'name'];
        return (
          <div key={id} role="columnheader" data-kind={kind} data-begins={begins} title={label} style={{ width }}>
            <small className={begins ? undefined : 'spoken'}>{GROUPS[kind]}</small> <span>{label}</span>
          </div>
        );
      })}
    </div>
  );
});

interface CellsProps {
  row: CaseRow;
  columns: CaseColumn[];
  isCurrent: boolean;
  /** The position of the cursor's column, if the cursor is in this row. */
  cursor: number | undefined;
  cursorId: string;
}

const Cells = memo(function Cells({ row, columns, isCurrent, cursor, cursorId }: CellsProps) {
  return (
    <>
      <div role="gridcell" data-kind="result" style={{ width: RESULT_WIDTH }}>
        <CaseStatus result={row.result} />
      </div>
      {columns.map((column, at) => {
        const { text, absence } = cellOf(row.content, column);
        const isWrong = isCurrent && differs(row, column);
        return (
          <div
            key={column.id}
            id={at === cursor ? cursorId : undefined}
            role={column.kind === 'name' ? 'rowheader' : 'gridcell'}
            data-column={at}
            data-kind={column.kind}
            data-begins={GROUPS[column.kind] !== GROUPS[columns[at - 1]?.kind ?? 'name']}
            data-absence={absence}
            data-wrong={isWrong}
            data-cursor={at === cursor}
            title={column.kind === 'name' ? `${text}\n${row.path}` : text}
            style={{ width: column.width }}
          >
            {isWrong && <X aria-label="Not met:" role="img" aria-hidden={false} />}
            {column.kind === 'name' && row.content.generated && (
              <WandSparkles className="generated" aria-label="Generated:" role="img" aria-hidden={false} />
            )}
            <span>{text}</span>
          </div>
        );
      })}
    </>
  );
});

export function CasesGrid({ rows, columns }: { rows: CaseRow[]; columns: CaseColumn[] }) {
  const frame = useRef<HTMLDivElement>(null);
  const cursorId = useId();
  const selected = useCases((state) => state.selected);
  const isCurrent = useCases((state) => currentRun(state) !== undefined);
  const [wantedColumn, setColumn] = useState(0);
  const [editing, setEditing] = useState<Editing>();
  const across = Math.min(wantedColumn, columns.length - 1);
  const down = useMemo(() => rows.findIndex((row) => isAt(row, selected)), [rows, selected]);
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => frame.current,
    estimateSize: () => ROW_HEIGHT,
    paddingStart: HEAD_HEIGHT,
    scrollPaddingStart: HEAD_HEIGHT,
    overscan: 8,
  });

  useEffect(() => {
    if (down >= 0) virtual.scrollToIndex(down);
  }, [virtual, down]);

  function moveTo(toRow: number, toColumn: number): void {
    const row = rows[Math.max(0, Math.min(toRow, rows.length - 1))];
    const at = Math.max(0, Math.min(toColumn, columns.length - 1));
    if (!row || !frame.current) return;
    useCases.setState({ selected: { path: row.path, index: row.index } });
    setColumn(at);
    showDetail('case');
    if (at === 0) return;
    // The first two columns stay put, so the room for the others begins after them.
    const widths = columns.slice(0, at + 1).map(({ width }) => width);
    const end = widths.reduce((sum, width) => sum + width, RESULT_WIDTH);
    const start = end - RESULT_WIDTH - (widths[0] ?? 0) - (widths[at] ?? 0);
    frame.current.scrollLeft = Math.min(start, Math.max(frame.current.scrollLeft, end - frame.current.clientWidth));
  }

  function beginEdit(typed?: string): void {
    const [row, column] = [rows[down], columns[across]];
    const box = (document.getElementById(cursorId) ?? frame.current)?.getBoundingClientRect();
    if (!row || !column || !box) return;
    const reason = whyNotEditable(row, column);
    if (reason) notify('case edit', 'open', reason);
    else setEditing({ row, column, typed, box });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key } = event;
    const isFar = event.ctrlKey || event.metaKey;
    const page = Math.max(1, Math.floor(((frame.current?.clientHeight ?? 0) - HEAD_HEIGHT) / ROW_HEIGHT));
    const here = down < 0 ? gapAmong(rows) : down;
    const moves: Record<string, [number, number]> = {
      ArrowUp: [here - 1, across],
      ArrowDown: [down < 0 ? here : here + 1, across],
      ArrowLeft: [here, across - 1],
      ArrowRight: [here, across + 1],
      PageUp: [here - page, across],
      PageDown: [here + page, across],
      Home: isFar ? [0, across] : [here, 0],
      End: isFar ? [rows.length, across] : [here, columns.length],
    };
    const move = moves[key];
    if (move) moveTo(...move);
    else if (key === 'Enter' || key === 'F2') beginEdit();
    else if (key === 'Delete' || key === 'Backspace') beginEdit('');
    else if (/^\S$/u.test(key) && !isFar) beginEdit(key);
    else return;
    event.preventDefault();
  }

  const width = columns.reduce((sum, column) => sum + column.width, RESULT_WIDTH);
  return (
    <>
      <div
        ref={frame}
        role="grid"
        className="grid"
        tabIndex={0}
        aria-label="Cases"
        aria-rowcount={rows.length + 1}
        aria-activedescendant={down >= 0 ? cursorId : undefined}
        onKeyDown={onKeyDown}
      >
        <div role="rowgroup" className="grid-rows" style={{ height: virtual.getTotalSize(), width }}>
          <Head columns={columns} />
          {virtual.getVirtualItems().map(({ index, start }) => {
            const row = rows[index] as CaseRow;
            return (
              <div
                key={`${row.index} ${row.path}`}
                role="row"
                className="grid-row"
                aria-rowindex={index + 2}
                aria-selected={index === down}
                style={{ top: start, height: ROW_HEIGHT }}
                onClick={({ target }) => {
                  const cell = (target as HTMLElement).closest<HTMLElement>('[data-column]');
                  moveTo(index, Number(cell?.dataset.column ?? 0));
                }}
                onDoubleClick={() => beginEdit()}
              >
                <Cells
                  row={row}
                  columns={columns}
                  isCurrent={isCurrent}
                  cursor={index === down ? across : undefined}
                  cursorId={cursorId}
                />
              </div>
            );
          })}
        </div>
      </div>
      {editing && <CaseCellEditor editing={editing} onClose={() => setEditing(undefined)} />}
    </>
  );
}
