import { Table2 } from 'lucide-react';
import { useEffect } from 'react';
import { Button } from '../../kit/controls/Button.tsx';
import { Empty } from '../../kit/controls/Empty.tsx';
import { useNavigation } from '../../state/navigation.ts';
import { useProject } from '../../state/project/store.ts';
import { tableActions } from './actions.ts';
import { commands } from './commands.ts';
import { SheetGrid } from './SheetGrid.tsx';
import { chooseTable, chosenTable, isInTable, tablesOf, useTables } from './store.ts';
import { TableBar } from './TableBar.tsx';
import type { WithFixes } from './TableFoot.tsx';
import { TableGrid } from './TableGrid.tsx';
import './tables.css';

function Tables({ FixButtons }: WithFixes) {
  const tables = tablesOf(useProject((state) => state.files));
  const chosen = useTables((state) => state.chosen);
  const table = chosenTable(tables, chosen);
  const wanted = useNavigation(
    ({ sheetRow }) => sheetRow && tables.find((each) => isInTable(each, sheetRow.place))?.key,
  );
  useEffect(() => {
    if (wanted) chooseTable(wanted);
  }, [wanted]);
  if (!table) {
    return (
      <Empty icon={Table2} title="No tables yet">
        <p>A table suits rules that look alike, such as fees by class and weight: each row is one rule.</p>
        <div className="form-line">
          <Button primary label="Add a table" onClick={tableActions['new-table']} />
          <Button label="Import a CSV or Excel sheet" onClick={tableActions['import-table']} />
        </div>
      </Empty>
    );
  }
  return (
    <div className="tables-view column">
      <TableBar table={table} tables={tables} />
      {table.sheet !== undefined ? (
        <SheetGrid table={table} />
      ) : table.heading === undefined ? (
        <Empty icon={Table2} title="This table has no columns yet">
          <Button primary label="Add a column" onClick={commands.columnRight} />
        </Empty>
      ) : (
        <TableGrid table={table} FixButtons={FixButtons} />
      )}
    </div>
  );
}

/** It is not drawn while hidden, since that would slow every key in the editor. The store keeps the selection. */
export const TablesView = (props: WithFixes) =>
  useNavigation(({ view }) => view === 'tables') ? <Tables {...props} /> : null;
