import { CircleAlert, TriangleAlert } from 'lucide-react';
import { useMemo } from 'react';
import type { RuleResult } from '../../../src/engine/explain/explanation.ts';
import type { Diagnostic } from '../../../src/language/syntax/diagnostic.ts';
import { withCurrency } from '../../../src/tables/cells/plain-cell.ts';
import { plainWriter } from '../../../src/tables/clipboard/copy-paste.ts';
import { type CellNames, columnsOf, firstRowsOf, type TableColumn } from '../../../src/tables/columns.ts';
import { cellAtColumn, cellsIn, commentIn } from '../../../src/tables/row-text.ts';
import { cellsOfRow, lineOfRow } from '../../../src/tables/table-text.ts';
import { Status } from '../../kit/controls/Status.tsx';
import { type EditableCell, Grid } from '../../kit/grid/Grid.tsx';
import type { GridCell, GridColumn, RowContent } from '../../kit/grid/GridRows.tsx';
import { type CellPosition, HEADING_ROW } from '../../kit/grid/selection.ts';
import { useReasoning } from '../../state/reasoning/store.ts';
import { onClipboard } from './clipboard.ts';
import { commandFor, commands } from './commands.ts';
import { useProblems, useRowResults } from './row-results.ts';
import { cellNamesOf, currentNames, type ProjectTable, titleOf, useTables } from './store.ts';
import { TableCellEditor } from './TableCellEditor.tsx';
import { TableFoot, type WithFixes } from './TableFoot.tsx';

/** `plain` gives a cell as a person would type it. */
type Column = TableColumn & GridColumn & { plain(cell: string): string };

interface Row {
  index: number;
  /** Empty in the blank row after the last. */
  line: string;
  problems: Diagnostic[] | undefined;
  result: RuleResult | undefined;
  /** The items that the result is for, in words. */
  items: string;
}

export const GUTTER = { label: 'Row', width: 84 };
export const CAPTIONS = { test: 'When', set: 'Then', add: 'Add to' };

/** Returns the same array until the headings, widths or types change, so that an edit redraws only its own row. */
function useColumns(table: ProjectTable, names: CellNames): Column[] {
  const sized = useMemo(() => {
    const rows = firstRowsOf(table);
    return columnsOf(table, names, rows).map((column, at, all) => {
      const longest = Math.max(
        column.label.length,
        ...rows.map((cells) => withCurrency(cells[at] ?? '', column.type).length),
      );
      const width = Math.min(320, 40 * Math.ceil((Math.max(longest, 9) * 7 + 36) / 40));
      const startsGroup = column.role !== 'test' && all[at - 1]?.role === 'test';
      return { ...column, width, startsGroup, title: column.subject, caption: CAPTIONS[column.role] };
    });
  }, [table, names]);
  const types = [...names.inputs, ...names.variables, ...(names.items ?? [])].map(({ name, type }) => name + type.kind);
  const signature = JSON.stringify([table.key, sized.map(({ cells: _, ...column }) => column), types]);
  return useMemo(() => sized.map((column) => ({ ...column, plain: plainWriter(column, names) })), [signature]);
}

/** The icon for those of a line's problems that lie in the wanted cells. A problem outside every cell has no cell. */
function problemIcon(line: string, all: Diagnostic[] | undefined, isWanted: (cell: number | undefined) => boolean) {
  const problems = all?.filter(({ column }) => isWanted(cellAtColumn(line, column)));
  if (!problems?.length) return null;
  const isError = problems.some(({ severity }) => severity === 'error');
  const title = problems.map(({ message }) => message).join('\n');
  return (
    <span className="status" data-tone={isError ? 'bad' : 'open'} title={title}>
      {isError ? <CircleAlert /> : <TriangleAlert />}
      <span className="spoken">{isError ? 'Error' : 'Warning'}:</span>
    </span>
  );
}

function drawRow({ index, line, problems, result, items }: Row, columns: Column[]): RowContent {
  const written = cellsIn(line);
  const cells = columns.map(({ plain, role, type }, at): GridCell => {
    const text = withCurrency(plain(written[at] ?? ''), type);
    const icon = problemIcon(line, problems, (cell) => cell === at);
    if (text || !line) return { text, icon };
    return { text: role === 'test' ? 'any' : 'nothing', title: '', absence: 'blank', icon };
  });
  const gutter = (
    <>
      <span>{line ? index + 1 : 'New'}</span>
      {result && result !== 'not-met' && <Status name={result} iconOnly />}
      {problemIcon(line, problems, (cell) => cell === undefined || cell >= columns.length)}
    </>
  );
  return { gutter, cells, note: commentIn(line), aside: items, result };
}

export function TableGrid({ table, FixButtons }: { table: ProjectTable } & WithFixes) {
  const all = useReasoning(currentNames);
  const names = useMemo(() => cellNamesOf(table, all), [table, all]);
  const columns = useColumns(table, names);
  const [results, problems] = [useRowResults(table), useProblems(table)];
  const selection = useTables((state) => state.selection);
  const heading = table.heading ?? -1;

  function rowAt(index: number): Row {
    const at = table.rows[index] ?? -1;
    const { result, items = '' } = results.get(at) ?? {};
    return { index, line: lineOfRow(table, index), problems: problems.get(at), result, items };
  }

  function editCell(position: CellPosition): EditableCell | undefined {
    if (position.row === HEADING_ROW) return void commands.changeColumn();
    // `useColumns` keeps a column across edits, so its sample of cells may be out of date.
    const cells = firstRowsOf(table).map((row) => row[position.column] ?? '');
    const column = { ...(columns[position.column] as Column), cells };
    return {
      text: column.plain(cellsOfRow(table, position.row)[position.column] ?? ''),
      editor: (edit) => <TableCellEditor edit={edit} table={table} position={position} column={column} names={names} />,
    };
  }

  return (
    <>
      <Grid
        isSpreadsheet
        label={`Table ${titleOf(table)}`}
        className="table-grid"
        describedBy="table-foot"
        gutter={GUTTER}
        columns={columns}
        headingIcon={(at) => problemIcon(table.lines[heading] ?? '', problems.get(heading), (cell) => cell === at)}
        rowCount={table.rows.length}
        rowAt={rowAt}
        drawRow={drawRow}
        selection={selection}
        onSelect={(selection) => useTables.setState({ selection })}
        onEdit={editCell}
        commandFor={commandFor}
        onClipboard={onClipboard}
      />
      <TableFoot
        table={table}
        row={selection.cursor.row}
        results={results}
        problems={problems}
        FixButtons={FixButtons}
      />
    </>
  );
}
