import { ColumnDialog } from './ColumnDialog.tsx';
import { ImportDialog } from './ImportDialog.tsx';
import { NewTableDialog } from './NewTableDialog.tsx';
import { SourceDialog } from './SourceDialog.tsx';
import { useTables } from './store.ts';
import './tables.css';

export function TableDialogs() {
  const dialog = useTables((state) => state.dialog);
  if (dialog?.kind === 'column') return <ColumnDialog at={dialog.at} isNew={dialog.isNew} />;
  if (dialog?.kind === 'source') return <SourceDialog />;
  return dialog && (dialog.kind === 'new' ? <NewTableDialog /> : <ImportDialog />);
}
