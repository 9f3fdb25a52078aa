import { useMemo, useState } from 'react';
import { planColumn, tableText } from '../../../src/tables/new-table.ts';
import { BLANK } from '../../../src/tables/row-text.ts';
import { FormDialog } from '../../kit/controls/FormDialog.tsx';
import { Rows, TextBox, Tick } from '../../kit/forms/fields.tsx';
import { addTable } from './add-table.ts';
import { BLANK_COLUMN, ColumnFields, type ColumnForm, wantedColumn } from './ColumnFields.tsx';
import { closeDialog, currentContext } from './store.ts';
import { FIRST_MATCH } from './TableBar.tsx';
import { useListChoice } from './use-list-choice.tsx';

export function NewTableDialog() {
  const { picker, loops } = useListChoice();
  const context = useMemo(() => currentContext(loops), [loops]);
  const [title, setTitle] = useState('');
  const [firstMatch, setFirstMatch] = useState(false);
  const [forms, setForms] = useState<ColumnForm[]>([BLANK_COLUMN, { ...BLANK_COLUMN, role: 'set' }]);

  async function submit(): Promise<void> {
    const now = currentContext(loops);
    const columns = forms
      .map((form) => planColumn(wantedColumn(form), now))
      .sort((a, b) => Number(a.role !== 'test') - Number(b.role !== 'test'));
    addTable(tableText({ title, firstMatch, columns, rows: [{ cells: columns.map(() => BLANK) }] }, now));
  }

  return (
    <FormDialog title="Add a table" action="Add the table" onSubmit={submit} onCancel={closeDialog}>
      <div className="form-body">
        <TextBox label="Name of the table" hint="Such as Bag fees" value={title} onChange={setTitle} />
        {picker}
        <Rows noun="column" blank={BLANK_COLUMN} least={1} form={forms} onChange={setForms}>
          {(row) => <ColumnFields {...row} context={context} />}
        </Rows>
        <Tick label={FIRST_MATCH} value={firstMatch} onChange={setFirstMatch} />
      </div>
    </FormDialog>
  );
}
