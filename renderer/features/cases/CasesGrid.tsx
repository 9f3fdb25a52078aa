import { WandSparkles, X } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { notify } from '../../kit/controls/notices.tsx';
import { type EditableCell, Grid } from '../../kit/grid/Grid.tsx';
import type { RowContent } from '../../kit/grid/GridRows.tsx';
import { type CellPosition, type GridSelection, selectionOf } from '../../kit/grid/selection.ts';
import { WORKBOOK_IS_READ_ONLY } from '../../state/cases/edit.ts';
import { type CaseRow, currentRun, isAt, useCases } from '../../state/cases/store.ts';
import { showDetail } from '../../state/navigation.ts';
import { CaseCellEditor } from './CaseCellEditor.tsx';
import { CaseStatus } from './CaseStatus.tsx';
import { type CaseColumn, cellOf, differs, textToEdit } from './columns.ts';

const GUTTER = { label: 'Result', width: 104 };
const NOT_MET = <X aria-label="Not met:" role="img" aria-hidden={false} />;
const GENERATED = <WandSparkles className="generated" aria-label="Generated:" role="img" aria-hidden={false} />;

function drawRow({ row, isCurrent }: { row: CaseRow; isCurrent: boolean }, columns: CaseColumn[]): RowContent {
  const cells = columns.map((column) => {
    const cell = cellOf(row.content, column);
    if (column.isRowHeader)
      return { ...cell, title: `${cell.text}\n${row.path}`, icon: row.content.generated && GENERATED };
    const isWrong = isCurrent && differs(row, column);
    return { ...cell, isWrong, icon: isWrong && NOT_MET };
  });
  return { gutter: <CaseStatus result={row.result} />, cells };
}

function whyNotEditable({ source, content }: CaseRow, { kind, steps }: CaseColumn): string | undefined {
  if (source.base64 !== undefined) return WORKBOOK_IS_READ_ONLY;
  if (useCases.getState().blocked) return 'Mend the errors in the rules first.';
  if (kind === 'question') return 'A hypothesis or a list of missing facts is changed in the text of the file.';
  if (steps.length === 1) return undefined;
  return content.problems.length > 0 ? 'Part of this case cannot be read. Mend it in the text of the file.' : undefined;
}

/** The index that the selected case would have among these rows, had a filter not taken it out. */
function indexOfHiddenCase(rows: CaseRow[]): number {
  const { run, selected } = useCases.getState();
  const index = run?.rows.findIndex((row) => isAt(row, selected)) ?? 0;
  const earlier = new Set(run?.rows.slice(0, Math.max(0, index)));
  return rows.filter((row) => earlier.has(row)).length;
}

export function CasesGrid({ rows, columns, empty }: { rows: CaseRow[]; columns: CaseColumn[]; empty: ReactNode }) {
  const selected = useCases((state) => state.selected);
  const isCurrent = useCases((state) => currentRun(state) !== undefined);
  const [column, setColumn] = useState(0);
  const index = useMemo(() => rows.findIndex((row) => isAt(row, selected)), [rows, selected]);
  const isHidden = index < 0;
  const row = isHidden ? indexOfHiddenCase(rows) : index;
  const selection = useMemo(() => ({ ...selectionOf({ row, column }), isHidden }), [row, column, isHidden, selected]);

  function select({ cursor }: GridSelection): void {
    const { path, index } = rows[cursor.row] as CaseRow;
    useCases.setState({ selected: { path, index } });
    setColumn(cursor.column);
    showDetail('case');
  }

  function editCell(position: CellPosition): EditableCell | undefined {
    const [row, column] = [rows[position.row] as CaseRow, columns[position.column] as CaseColumn];
    const reason = whyNotEditable(row, column);
    if (reason) return void notify('case edit', 'open', reason);
    const text = textToEdit(row.content, column);
    return { text, editor: (edit) => <CaseCellEditor edit={edit} row={row} column={column} /> };
  }

  return (
    <Grid
      label="Cases"
      className="cases-grid"
      gutter={GUTTER}
      columns={columns}
      rowCount={rows.length}
      rowAt={(at) => ({ row: rows[at] as CaseRow, isCurrent })}
      drawRow={drawRow}
      empty={empty}
      selection={selection}
      onSelect={select}
      onEdit={editCell}
    />
  );
}
