import { focusEditor } from '../../state/editor/active-editor.ts';
import { showDetail, useNavigation } from '../../state/navigation.ts';
import { editorActions } from './editor/actions.ts';
import { openDialog } from './forms/store.ts';
import { useCodeNavigation } from './navigation/store.ts';
import { startRename } from './rename/rename.ts';

export const rulesActions = {
  ...editorActions,
  rename: async () => startRename(await focusEditor()),
  'add-input': () => openDialog({ kind: 'input' }),
  'add-output': () => openDialog({ kind: 'output' }),
  'add-rule': () => openDialog({ kind: 'rule' }),
  'add-dated-value': () => openDialog({ kind: 'period' }),
  'add-requirement': () => openDialog({ kind: 'requirement' }),
  'toggle-files': () => useNavigation.setState(({ filesOpen }) => ({ filesOpen: !filesOpen })),
  'show-problems': () => showDetail('problems'),
  outline() {
    useNavigation.setState({ view: 'rules', filesOpen: true });
    useCodeNavigation.setState({ wantsOutline: true });
  },
  reference(): void {
    showDetail('reference');
    requestAnimationFrame(() => document.getElementById('reference-search')?.focus());
  },
};
