import { Table2 } from 'lucide-react';
import { useMemo, useState } from 'react';
import { withCommas } from '../../../src/kb/limits.ts';
import type { Sheet, SheetColumn } from '../../../src/kb/model.ts';
import { sheetCellInWords } from '../../../src/tables/cells/sheet-cell-words.ts';
import { readHeading } from '../../../src/tables/columns.ts';
import { headingsOf } from '../../../src/tables/table-text.ts';
import { LinkButton } from '../../kit/controls/Button.tsx';
import { Empty } from '../../kit/controls/Empty.tsx';
import { Note } from '../../kit/controls/Note.tsx';
import { notify } from '../../kit/controls/notices.tsx';
import { Status } from '../../kit/controls/Status.tsx';
import { TextBox } from '../../kit/forms/fields.tsx';
import { Grid } from '../../kit/grid/Grid.tsx';
import type { GridColumn, RowContent } from '../../kit/grid/GridRows.tsx';
import { selectionOf } from '../../kit/grid/selection.ts';
import { useReasoning } from '../../state/reasoning/store.ts';
import { keptElsewhere } from './commands.ts';
import { type RowResults, useProblems, useRowResults } from './row-results.ts';
import { type ProjectTable, titleOf } from './store.ts';
import { CAPTIONS, GUTTER } from './TableGrid.tsx';

type Column = SheetColumn & GridColumn & { isTest: boolean };
type Row = { index: number; number: number } & Partial<NonNullable<ReturnType<RowResults['get']>>>;

const MOST_LINKED = 6;

function drawRow({ index, number, result, items }: Row, columns: Column[]): RowContent {
  const cells = columns.map(({ cells, type, isTest }) => {
    const text = sheetCellInWords(cells[index] ?? '', type);
    return text ? { text } : { text: isTest ? 'any' : 'nothing', title: '', absence: 'blank' as const };
  });
  const gutter = (
    <>
      <span>{number}</span>
      {result && <Status name={result} iconOnly />}
    </>
  );
  return { gutter, cells, aside: items, result };
}

function Rows({ table, sheet }: { table: ProjectTable; sheet: Sheet }) {
  const [search, setSearch] = useState('');
  const [selection, setSelection] = useState(selectionOf({ row: 0, column: 0 }));
  const results = useRowResults(table);
  const columns = useMemo(() => {
    const roles = headingsOf(table)
      .map((heading) => readHeading(heading).role)
      .filter((role) => role !== 'test');
    return [...sheet.tests, ...sheet.results].map((column, at): Column => {
      const role = roles[at - sheet.tests.length] ?? 'test';
      return {
        ...column,
        label: column.heading,
        width: 180,
        caption: CAPTIONS[role],
        isTest: role === 'test',
        startsGroup: at > 0 && at === sheet.tests.length,
      };
    });
  }, [table, sheet]);
  const shown = useMemo(() => {
    const wanted = search.trim().toLowerCase();
    const holds = (row: number) => columns.some(({ cells }) => String(cells[row]).toLowerCase().includes(wanted));
    const all = [...sheet.rowNumbers.keys()];
    return wanted ? all.filter(holds) : all;
  }, [sheet, columns, search]);

  function rowAt(place: number): Row {
    const index = shown[place] ?? 0;
    const number = sheet.rowNumbers[index] ?? 0;
    return { index, number, ...results.get(number) };
  }

  function show(text: string, row: number): void {
    setSearch(text);
    setSelection(selectionOf({ row, column: 0 }));
  }

  const fired = [...results].filter(([, { result }]) => result === 'applied');
  const count = sheet.rowNumbers.length;
  return (
    <>
      <div className="toolbar">
        <TextBox
          inline
          type="search"
          label="Find a row"
          hint="Find a row"
          value={search}
          onChange={(text) => show(text, 0)}
        />
        <span className="soft">The rows are kept in {sheet.file}. To change them, edit that file.</span>
      </div>
      <Grid
        label={`Table ${titleOf(table)}`}
        className="table-grid"
        describedBy="table-foot"
        gutter={GUTTER}
        columns={columns}
        rowCount={shown.length}
        empty={<Empty icon={Table2} title="No row holds these words" />}
        rowAt={rowAt}
        drawRow={drawRow}
        selection={selection}
        onSelect={setSelection}
        onEdit={() => void notify('table', 'open', keptElsewhere(table))}
      />
      <div id="table-foot" className="table-foot">
        <p className="row" role="status" aria-label="Rows in Try">
          <span className="soft">
            {shown.length < count && `${withCommas(shown.length)} of `}
            {withCommas(count)} {count === 1 ? 'row' : 'rows'}
          </span>{' '}
          {fired.length > 0 && <Status name="applied" />}{' '}
          {fired.slice(0, MOST_LINKED).map(([number, { items }]) => (
            <LinkButton
              key={number}
              label={`row ${number}${items && ` for ${items}`}`}
              onClick={() => show('', sheet.rowNumbers.indexOf(number))}
            />
          ))}
          {fired.length > MOST_LINKED && <span>and {fired.length - MOST_LINKED} more</span>}
        </p>
      </div>
    </>
  );
}

/** A table that is kept in a sheet, as its rows were read. They are only shown, since the file is someone else's. */
export function SheetGrid({ table }: { table: ProjectTable }) {
  const sheet = useReasoning(({ names }) => names?.tables.find(({ name }) => name === table.name)?.sheet);
  const problems = [...useProblems(table).values()].flat();
  return (
    <>
      {sheet?.rowNumbers.length ? (
        <Rows key={table.key} table={table} sheet={sheet} />
      ) : (
        <Empty icon={Table2} title={`The rows of ${table.sheet} have not been read`} />
      )}
      {problems.length > 0 && (
        <div className="table-foot stack">
          {problems.slice(0, 3).map(({ severity, message, help }) => (
            <Note
              quiet
              key={message}
              tone={severity === 'error' ? 'bad' : 'open'}
              text={`${message}${help ? `: ${help}` : ''}.`}
            />
          ))}
        </div>
      )}
    </>
  );
}
