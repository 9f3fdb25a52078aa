import { Table2 } from 'lucide-react';
import { useEffect, useMemo, useState } from 'react';
import { ReadBack } from '../../../src/engine/explain/read-back.ts';
import { withCommas } from '../../../src/kb/limits.ts';
import type { Sheet, SheetColumn } from '../../../src/kb/model.ts';
import { columnType, sheetCellInWords } from '../../../src/tables/cells/sheet-cell-words.ts';
import { readHeading } from '../../../src/tables/columns.ts';
import { headingsOf } from '../../../src/tables/table-text.ts';
import { fewOf } from '../../../src/util/wording.ts';
import { LinkButton } from '../../kit/controls/Button.tsx';
import { Empty } from '../../kit/controls/Empty.tsx';
import { Note } from '../../kit/controls/Note.tsx';
import { notify } from '../../kit/controls/notices.tsx';
import { Status } from '../../kit/controls/Status.tsx';
import { TextBox } from '../../kit/forms/fields.tsx';
import { Grid } from '../../kit/grid/Grid.tsx';
import type { GridColumn, RowContent } from '../../kit/grid/GridRows.tsx';
import { selectionOf } from '../../kit/grid/selection.ts';
import { useNavigation } from '../../state/navigation.ts';
import { useProject } from '../../state/project/store.ts';
import { useReasoning } from '../../state/reasoning/store.ts';
import { keptElsewhere } from './commands.ts';
import { type RowResults, useProblems, useRowResults } from './row-results.ts';
import { isInTable, type ProjectTable, titleOf } from './store.ts';
import { CAPTIONS, GUTTER } from './TableGrid.tsx';

type Column = SheetColumn & GridColumn & { isTest: boolean };
type Row = { index: number; number: number } & Partial<NonNullable<ReturnType<RowResults['get']>>>;

const MOST_LINKED = 6;

function drawRow({ index, number, result, items }: Row, columns: Column[]): RowContent {
  const cells = columns.map((column) => {
    const { cells, isTest } = column;
    const text = sheetCellInWords(cells[index] ?? '', columnType(column));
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

/** The studio cannot open other programs, so it gives the whole path. A project may be one `.rules` file. */
function pathOnDisk(location: string, file: string): string {
  const separator = location.startsWith('/') ? '/' : '\\';
  return [location.replace(/[\\/]([^\\/]*\.rules)?$/i, ''), ...file.split('/')].join(separator);
}

function NoRow({ table, sheet, search }: { table: ProjectTable; sheet: Sheet; search: string }) {
  const kb = useReasoning(({ rules }) => rules?.kb);
  const otherwise = useMemo(() => {
    const results = kb?.rules.find((rule) => rule.table === table.name)?.conclusions.map(({ variable }) => variable);
    const defaults = kb?.rules.filter(
      ({ kind, conclusions }) => kind === 'default' && results?.includes(conclusions[0]?.variable ?? ''),
    );
    return kb && defaults?.length ? new ReadBack(kb).rules(defaults).join(' ') : '';
  }, [kb, table.name]);
  const mayCover = sheet.tests.some(({ cells }) => cells.some((cell) => typeof cell !== 'string' || cell === ''));
  const keys = sheet.tests.map(({ heading }) => heading).join(' or ');
  return (
    <Empty
      icon={Table2}
      title={`No row lists “${search}”${keys && ` under ${keys}`}`}
      text={
        mayCover ? 'A range or a blank cell may still cover it. Enter it in Try to see which row applies.' : otherwise
      }
    />
  );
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
  const location = useProject(({ project }) => project?.location ?? '');
  const wanted = search.trim().toLowerCase();
  const isSearching = wanted !== '';
  // A value is found both as it is stored and as it is shown, such as 0.2 and 20%.
  const searched = useMemo(() => {
    const textOf = (row: number) =>
      columns.map((column) => `${column.cells[row]}\n${sheetCellInWords(column.cells[row] ?? '', columnType(column))}`);
    return isSearching ? sheet.rowNumbers.map((_, row) => textOf(row).join('\n').toLowerCase()) : [];
  }, [sheet, columns, isSearching]);
  const shown = useMemo(
    () => [...sheet.rowNumbers.keys()].filter((row) => !wanted || searched[row]?.includes(wanted)),
    [sheet, searched, wanted],
  );

  function rowAt(place: number): Row {
    const index = shown[place] ?? 0;
    const number = sheet.rowNumbers[index] ?? 0;
    return { index, number, ...results.get(number) };
  }

  function show(text: string, row: number): void {
    setSearch(text);
    setSelection(selectionOf({ row, column: 0 }));
  }

  const wantedRow = useNavigation(({ sheetRow }) => sheetRow && isInTable(table, sheetRow.place) && sheetRow.row);
  useEffect(() => {
    if (!wantedRow) return;
    show('', Math.max(0, sheet.rowNumbers.indexOf(wantedRow)));
    useNavigation.setState({ sheetRow: undefined });
  });

  const fired = [...results].filter(([, { result }]) => result === 'applied');
  const linked = fewOf(fired, MOST_LINKED);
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
        <span className="soft sheet-place">
          To change the rows, open <code>{pathOnDisk(location, sheet.file)}</code> in your spreadsheet program, and save
          it.
        </span>
      </div>
      <Grid
        label={`Table ${titleOf(table)}`}
        className="table-grid"
        describedBy="table-foot"
        gutter={GUTTER}
        columns={columns}
        rowCount={shown.length}
        empty={<NoRow table={table} sheet={sheet} search={search.trim()} />}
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
          {linked.map(([number, { items }]) => (
            <LinkButton
              key={number}
              label={`row ${number}${items && ` for ${items}`}`}
              onClick={() => show('', sheet.rowNumbers.indexOf(number))}
            />
          ))}
          {fired.length > linked.length && <span>and {fired.length - linked.length} more</span>}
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
