import { ChevronDown, Plus } from 'lucide-react';
import { withFirstMatch } from '../../../src/tables/edit-table.ts';
import { IconButton } from '../../kit/controls/Button.tsx';
import { HistoryButtons } from '../../kit/controls/HistoryButtons.tsx';
import { ItemMenu } from '../../kit/controls/ItemMenu.tsx';
import { Select } from '../../kit/controls/inputs.tsx';
import { Tick } from '../../kit/forms/fields.tsx';
import { focusGrid, tableActions } from './actions.ts';
import { commands } from './commands.ts';
import { changeTable, chooseTable, type ProjectTable, tablesHistory, titleOf } from './store.ts';

const MENUS = {
  Row: [
    { label: 'Add a row above', keys: 'Ctrl+Shift+Enter', run: commands.rowAbove },
    { label: 'Add a row below', keys: 'Ctrl+Enter', run: commands.rowBelow },
    { label: 'Duplicate', keys: 'Ctrl+D', run: commands.repeatRows },
    { label: 'Move up', keys: 'Alt+↑', run: commands.rowsUp },
    { label: 'Move down', keys: 'Alt+↓', run: commands.rowsDown },
    { label: 'Delete', keys: 'Ctrl+Delete', run: commands.deleteRows },
  ],
  Column: [
    { label: 'Add a column on the left…', run: commands.columnLeft },
    { label: 'Add a column on the right…', run: commands.columnRight },
    { label: 'Change…', run: commands.changeColumn },
    { label: 'Move left', keys: 'Alt+←', run: commands.columnsLeft },
    { label: 'Move right', keys: 'Alt+→', run: commands.columnsRight },
    { label: 'Delete', run: commands.deleteColumns },
  ],
  Table: [
    { label: 'Add a table…', run: tableActions['new-table'] },
    { label: 'Import a sheet as a table…', run: tableActions['import-table'] },
    { label: 'Quote its source…', run: tableActions['quote-table'] },
    { label: 'Show its text', run: commands.showText },
    { label: 'Delete this table', run: commands.deleteTable },
  ],
};

export const FIRST_MATCH = 'Only the first matching row applies';

export function TableBar({ table, tables }: { table: ProjectTable; tables: ProjectTable[] }) {
  const spansFiles = tables.some(({ path }) => path !== table.path);
  const block = table.blocks.at(-1);
  const options = tables.map((each) => [each.key, titleOf(each) + (spansFiles ? ` (${each.path})` : '')] as const);
  return (
    <div className="toolbar">
      <Select aria-label="Table" value={table.key} options={options} onChange={chooseTable} />
      <Tick
        label={FIRST_MATCH}
        value={table.firstMatch}
        onChange={(isOn) => changeTable(table, withFirstMatch(table, isOn), 'the change to how rows apply')}
      />
      {block && (
        <span className="soft">
          For each {block.item} in {block.steps.join('.')}
        </span>
      )}
      <div className="toolbar-end">
        <IconButton
          icon={Plus}
          label="Add a row"
          title="Add a row at the end"
          disabled={table.heading === undefined || table.sheet !== undefined}
          onClick={tableActions['add-row']}
        />
        {Object.entries(table.sheet === undefined ? MENUS : { Table: MENUS.Table }).map(([word, items]) => (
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
