import { useState } from 'react';
import { QuoteFinder } from '../../../src/documents/quotes/find-quote.ts';
import { withSource } from '../../../src/tables/edit-table.ts';
import { ticked } from '../../../src/util/wording.ts';
import { FormDialog } from '../../kit/controls/FormDialog.tsx';
import { notify } from '../../kit/controls/notices.tsx';
import { QuotePicker } from '../../kit/forms/QuotePicker.tsx';
import { fileAt, sourcesOf, useProject } from '../../state/project/store.ts';
import { changeTable, closeDialog, currentTable, titleOf } from './store.ts';

export function SourceDialog() {
  const [key] = useState(currentTable()?.key);
  const [source, setSource] = useState({ file: '', quote: '' });
  const quote = source.quote.trim();

  async function submit(): Promise<void> {
    const table = currentTable();
    if (!table || table.key !== key) throw new Error('The table was changed on disk meanwhile.');
    if (!new QuoteFinder(fileAt(source.file)?.text ?? '').has(quote))
      throw new Error(`These words are not in ${ticked(source.file)}. Quote the policy word for word.`);
    changeTable(table, withSource(table, source), 'quoting the source');
    closeDialog();
    notify('table', 'good', `“${titleOf(table)}” now cites these words whenever one of its rows applies.`);
  }

  return (
    <FormDialog
      title="Quote the table’s source"
      action="Add the quote"
      disabled={quote === ''}
      onSubmit={submit}
      onCancel={closeDialog}
    >
      <div className="form-body">
        <QuotePicker policies={sourcesOf(useProject.getState(), 'policy')} form={source} onChange={setSource} />
      </div>
    </FormDialog>
  );
}
