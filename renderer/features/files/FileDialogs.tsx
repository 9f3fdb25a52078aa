import { useProject } from '../../state/project/store.ts';
import { DeletedDialog } from './DeletedDialog.tsx';
import { HistoryDialog } from './HistoryDialog.tsx';
import { NewFileDialog, RenameFileDialog } from './NameDialogs.tsx';
import { useFiles } from './store.ts';

export function FileDialogs() {
  const dialog = useFiles((state) => state.dialog);
  const project = useProject((state) => state.project?.id);
  if (!dialog || !project) return null;
  if (dialog.name === 'new') return <NewFileDialog kind={dialog.kind} folder={dialog.folder} />;
  if (dialog.name === 'deleted') return <DeletedDialog project={project} />;
  if (dialog.name === 'rename') return <RenameFileDialog path={dialog.path} />;
  return <HistoryDialog project={project} path={dialog.path} />;
}
