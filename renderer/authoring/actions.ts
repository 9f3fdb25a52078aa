import { editorInFront, inEditor } from '../editor/in-front.ts';
import { showDetail } from '../workspace/navigation.ts';
import { startRename } from './rename/renaming.ts';
import { openDialog } from './store.ts';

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
