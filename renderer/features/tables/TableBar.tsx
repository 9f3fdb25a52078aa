import { ChevronDown, Plus } from 'lucide-react';
import { withFirstMatch } from '../../../src/tables/edit-table.ts';
import { HistoryButtons } from '../../kit/controls/HistoryButtons.tsx';
import { ItemMenu } from '../../kit/controls/ItemMenu.tsx';
import { Tick } from '../../kit/forms/fields.tsx';
import { focusGrid, tableActions } from './actions.ts';
import { changeTable, tablesHistory } from './history.ts';
import { arrange } from './selection-commands.ts';
import { chooseTable, type Table, titleOf } from './store.ts';

const MENUS = {
  Row: [
    { label: 'Add a row above', keys: 'Ctrl+Shift+Enter', run: arrange.rowAbove },
    { label: 'Add a row below', keys: 'Ctrl+Enter', run: arrange.rowBelow },
    { label: 'Duplicate', keys: 'Ctrl+D', run: arrange.repeatRows },
    { label: 'Move up', keys: 'Alt+↑', run: arrange.rowsUp },
    { label: 'Move down', keys: 'Alt+↓', run: arrange.rowsDown },
    { label: 'Delete', keys: 'Ctrl+Delete', run: arrange.deleteRows },
  ],
  Column: [
    { label: 'Add a column on the left…', run: arrange.columnLeft },
    { label: 'Add a column on the right…', run: arrange.columnRight },
    { label: 'Change…', run: arrange.changeColumn },
    { label: 'Move left', keys: 'Alt+←', run: arrange.columnsLeft },
    { label: 'Move right', keys: 'Alt+→', run: arrange.columnsRight },
    { label: 'Delete', run: arrange.deleteColumns },
  ],
  Table: [
    { label: 'Add a table…', run: tableActions['new-table'] },
    { label: 'Import a sheet as a table…', run: tableActions['import-table'] },
    { label: 'Quote its source…', run: tableActions['quote-table'] },
    { label: 'Show its text', run: arrange.showText },
    { label: 'Delete this table', run: arrange.deleteTable },
  ],
};

export const FIRST_MATCH = 'Only the first matching row applies';

export function TableBar({ table, tables }: { table: Table; tables: Table[] }) {
  const spansFiles = tables.some(({ path }) => path !== table.path);
  return (
    <div className="toolbar">
      <select
        className="control"
        aria-label="Table"
        value={table.key}
        onChange={({ target }) => chooseTable(target.value)}
      >
        {tables.map((each) => (
          <option key={each.key} value={each.key}>
            {titleOf(each)}
            {spansFiles && ` (${each.path})`}
          </option>
        ))}
      </select>
      <Tick
        label={FIRST_MATCH}
        value={table.firstMatch}
        onChange={(isOn) => changeTable(table, withFirstMatch(table, isOn), 'the change to how rows apply')}
      />
      <div className="toolbar-end">
        <button
          type="button"
          className="icon-button"
          aria-label="Add a row"
          title="Add a row at the end"
          disabled={table.heading === undefined}
          onClick={() => {
            arrange.rowAtEnd();
            focusGrid();
          }}
        >
          <Plus />
        </button>
        {Object.entries(MENUS).map(([word, items]) => (
          <ItemMenu
            key={word}
            word={word}
            label={`${word} actions`}
            icon={<ChevronDown />}
            items={() => items}
            refocus={focusGrid}
          />
        ))}
        <HistoryButtons history={tablesHistory} />
      </div>
    </div>
  );
}
