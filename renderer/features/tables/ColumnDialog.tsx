import { useState } from 'react';
import { headingFor, readHeading } from '../../../src/tables/columns.ts';
import { withHeading, withNewColumn } from '../../../src/tables/edit-table.ts';
import { declaredAbove, planColumn } from '../../../src/tables/new-table.ts';
import { headingsOf } from '../../../src/tables/table-text.ts';
import { FormDialog } from '../../kit/controls/FormDialog.tsx';
import { BLANK_COLUMN, ColumnFields, type ColumnForm, wantedColumn } from './ColumnFields.tsx';
import { changeTable, closeDialog, currentContext, currentTable, select } from './store.ts';

const currentHeadings = (): string[] => {
  const table = currentTable();
  return table ? headingsOf(table) : [];
};

export function ColumnDialog({ at, isNew }: { at: number; isNew: boolean }) {
  const [context] = useState(() => currentContext(currentTable()?.blocks));
  const [headings] = useState(currentHeadings);
  const [form, setForm] = useState<ColumnForm>(() => {
    const { role, subject } = readHeading(headings[isNew ? at - 1 : at] ?? '');
    return { ...BLANK_COLUMN, role, words: isNew ? '' : subject };
  });

  async function submit(): Promise<void> {
    const table = currentTable();
    if (!table || currentHeadings().join('|') !== headings.join('|'))
      throw new Error('The table was changed on disk meanwhile.');
    const column = planColumn(wantedColumn(form), currentContext(table.blocks));
    const text = (isNew ? withNewColumn : withHeading)(table, at, headingFor(column));
    const declared = declaredAbove(text, table, column);
    changeTable(table, declared, isNew ? 'adding a column' : 'changing a column');
    select({ row: 0, column: at });
    closeDialog();
  }

  return (
    <FormDialog
      title={isNew ? 'Add a column' : 'Change the column'}
      action={isNew ? 'Add the column' : 'Change the column'}
      disabled={form.words.trim() === ''}
      onSubmit={submit}
      onCancel={closeDialog}
    >
      <div className="form-body">
        <ColumnFields form={form} onChange={setForm} context={context} />
        {!isNew && (
          <p className="soft">
            This points the column at something else. To give a name another spelling everywhere, rename it in the Rules
            view.
          </p>
        )}
      </div>
    </FormDialog>
  );
}
