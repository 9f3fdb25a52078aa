import { editorInFront, inEditor } from '../../state/editor/active-editor.ts';
import { showDetail } from '../../state/navigation.ts';
import { openDialog } from './forms/store.ts';
import { startRename } from './rename/rename.ts';

export const authoringActions = {
  rename: async () => startRename(await editorInFront()),
  'quick-fix': inEditor('editor.action.quickFix'),
  'add-input': () => openDialog({ kind: 'input' }),
  'add-output': () => openDialog({ kind: 'output' }),
  'add-rule': () => openDialog({ kind: 'rule' }),
  reference(): void {
    showDetail('reference');
    requestAnimationFrame(() => document.getElementById('reference-search')?.focus());
  },
};
