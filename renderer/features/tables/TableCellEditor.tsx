import { type KeyboardEvent, type SyntheticEvent, useEffect, useId, useMemo, useState } from 'react';
import { printText } from '../../../src/kb/print.ts';
import { fold } from '../../../src/kb/text.ts';
import { CellReader } from '../../../src/tables/cells/cell-reader.ts';
import { fromClipboard } from '../../../src/tables/clipboard/clipboard.ts';
import type { CellNames, TableColumn } from '../../../src/tables/columns.ts';
import { BLANK } from '../../../src/tables/row-text.ts';
import { ticked } from '../../../src/util/wording.ts';
import { choose } from '../../kit/controls/choices.tsx';
import { attempt, notify } from '../../kit/controls/notices.tsx';
import { withoutFlags } from '../../kit/files/without-flags.ts';
import { type CellEdit, CellEditor } from '../../kit/grid/CellEditor.tsx';
import type { CellPosition } from '../../kit/grid/selection.ts';
import { choicesOf } from '../../kit/values/choices.ts';
import { saveAll } from '../../state/project/save.ts';
import { paste } from './clipboard.ts';
import { sameRowIn, writeCell } from './commands.ts';
import { currentTable, type ProjectTable, select } from './store.ts';

interface Props {
  edit: CellEdit;
  /** As it was when the edit began. */
  table: ProjectTable;
  position: CellPosition;
  column: TableColumn & { plain(cell: string): string };
  names: CellNames;
}

/** The drop-down of a column whose values can be listed. */
function optionsFor({ type, role }: TableColumn): { cell: string; label: string }[] {
  const values = ((type && choicesOf(type)) ?? []).map(({ text, label }) =>
    type?.kind === 'text' ? { cell: printText(text), label } : { cell: text, label: label.toLowerCase() },
  );
  return values.length === 0 ? [] : [...values, { cell: BLANK, label: role === 'test' ? '(any)' : '(nothing)' }];
}

function hintFor({ role, type }: TableColumn, takesSeveral: boolean): string {
  if (role !== 'test') return 'A value or a calculation. Blank concludes nothing.';
  if (takesSeveral) return 'Hold Shift to pick several, or type `not` before them.';
  if (type?.kind === 'number' && type.unit === 'percent')
    return 'Such as `20%`, `>= 20%` or `10% to 20%`. Blank passes anything.';
  if (type?.kind === 'number') return 'Such as `18`, `>= 18` or `18 to 65`. Blank passes anything.';
  if (type?.kind === 'date') return 'Such as `2025-03-01` or `before 2025-03-01`. Blank passes anything.';
  return 'Blank passes anything.';
}

export function TableCellEditor({ edit, table, position, column, names }: Props) {
  const { text, isChanged } = edit;
  const id = useId();
  const [active, setActive] = useState(-1);
  /** A problem is not shown while the user is still typing, but only once they try to enter the text. */
  const [refusedText, setRefusedText] = useState<string>();
  const reader = useMemo(() => new CellReader(column, names), [column, names]);
  const reading = reader.read(text);
  const cell = 'cell' in reading ? reading.cell : undefined;
  const meanings = (('problem' in reading && reading.readings) || []).map((cell) => ({ cell, label: cell }));
  const all = useMemo(() => optionsFor(column), [column]);
  const matching = all.filter(({ label }) => !isChanged || fold(label).includes(fold(text.trim())));
  const options = meanings.length > 0 ? meanings : matching.length > 0 ? matching : all;
  const takesSeveral = column.role === 'test' && meanings.length === 0 && all.length > 3;

  useEffect(() => void document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' }), [id, active]);

  function commit(): boolean {
    const entered = options[active]?.cell ?? (isChanged ? cell : undefined);
    if (entered !== undefined) writeCell(table, position, entered, column.label);
    else setRefusedText(text);
    return entered !== undefined || !isChanged;
  }

  function pick(option: { cell: string; label: string }, isAdded: boolean): void {
    if (isAdded && takesSeveral) {
      edit.setText(cell !== undefined && text.trim() !== '' ? `${text}, ${option.label}` : option.label);
      setActive(-1);
    } else {
      writeCell(table, position, option.cell, column.label);
      edit.close();
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = event.key === 'ArrowDown' ? 1 : event.key === 'ArrowUp' ? -1 : 0;
    const option = options[active];
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Enter' && event.shiftKey && option && takesSeveral) pick(option, true);
    else if (step && options.length > 0) setActive(Math.max(-1, Math.min(active + step, options.length - 1)));
    else return;
    event.preventDefault();
  }

  /** Several cells go into the table, since the input would run them together into one value. */
  async function pasteCells(event: SyntheticEvent, copied: string): Promise<void> {
    const rows = fromClipboard(copied.replace(/[\r\n]+$/, ''));
    if (rows.flat().length < 2) return;
    event.preventDefault();
    // Lines without tabs could also be one text that was wrapped.
    if (rows.every(({ length }) => length === 1)) {
      const isWanted = await choose({
        title: 'Paste into several rows?',
        message: `You copied ${rows.length} lines, and a cell holds one. They would replace this cell and those below it.`,
        options: [{ value: 'rows', label: 'Put each in its own row', style: 'primary' }],
      });
      if (!isWanted) return;
    }
    const row = sameRowIn(currentTable(), table, position.row);
    if (row === undefined)
      return notify('table', 'bad', 'Nothing was pasted: the table was changed on disk meanwhile.');
    select({ ...position, row });
    edit.close();
    await attempt(() => paste(copied));
  }

  const showsProblem = 'problem' in reading && (refusedText === text || meanings.length > 0);
  const isReworded = isChanged && text !== '' && cell !== undefined && column.plain(cell) !== text.trim();
  return (
    <CellEditor
      edit={edit}
      title={`Edit ${column.label}, row ${position.row + 1}`}
      hint={isReworded ? `Read as ${ticked(cell)}.` : hintFor(column, takesSeveral)}
      problem={showsProblem ? `${withoutFlags(reading.problem)}.` : undefined}
      onCommit={commit}
      onSave={saveAll}
      role="combobox"
      aria-label={column.label}
      aria-expanded={options.length > 0}
      aria-controls={options.length > 0 ? id : undefined}
      aria-activedescendant={options[active] && `${id}-${active}`}
      onKeyDown={onKeyDown}
      onInput={() => setActive(-1)}
      onPaste={(event) => pasteCells(event, event.clipboardData.getData('text/plain'))}
      onDrop={(event) => pasteCells(event, event.dataTransfer.getData('text/plain'))}
    >
      {options.length > 0 && (
        <div id={id} role="listbox" className="cell-options" aria-label={`Values of ${column.label}`}>
          {options.map((option, at) => (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the input takes the keys
            <div
              key={option.cell}
              id={`${id}-${at}`}
              role="option"
              className="hoverable"
              aria-selected={at === active}
              onClick={({ shiftKey }) => pick(option, shiftKey)}
            >
              {option.label}
            </div>
          ))}
        </div>
      )}
    </CellEditor>
  );
}
