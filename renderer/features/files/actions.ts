import { useNavigation } from '../../state/navigation.ts';
import { saveAll } from '../../state/project/save.ts';
import { chooseEncodingsAgain } from './choose-encodings.ts';
import { deletePath } from './file-operations.ts';
import { exportRules } from './import-export/start-export.ts';
import { type NewKind, showFileDialog } from './store.ts';

/** The row of the tree that has the focus, or else the file in the editor. */
const focusedPath = (): string =>
  document.activeElement?.closest<HTMLElement>('.file-tree [data-path]')?.dataset.path ??
  useNavigation.getState().file ??
  '';

const add = (kind: NewKind) => () => showFileDialog({ name: 'new', kind, folder: '' });

export const fileActions = {
  save: saveAll,
  export: exportRules,
  'text-encodings': chooseEncodingsAgain,
  'new-rules': add('rules'),
  'new-policy': add('policy'),
  'new-cases': add('cases'),
  'rename-file': () => showFileDialog({ name: 'rename', path: focusedPath() }),
  'delete-file': () => deletePath(focusedPath()),
  'deleted-files': () => showFileDialog({ name: 'deleted' }),
  'local-history': () => showFileDialog({ name: 'history', path: useNavigation.getState().file ?? '' }),
};
