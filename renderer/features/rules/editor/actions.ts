import { type CodeEditor, focusEditor } from '../../../state/editor/active-editor.ts';
import { findUses, goToDefinition } from '../navigation/find-uses.ts';
import { suggest } from './completion.ts';
import { formatFile } from './format.ts';

const withEditor = (action: (editor: CodeEditor) => unknown) => async () => {
  const editor = await focusEditor();
  if (editor) await action(editor);
};

/** Runs one of Monaco's own commands. */
const inEditor = (command: string) => withEditor((editor) => editor.trigger('menu', command, null));

export const editorActions = {
  format: withEditor(formatFile),
  complete: withEditor(suggest),
  definition: withEditor(goToDefinition),
  uses: withEditor(findUses),
  find: inEditor('editor.action.startFindReplaceAction'),
  'next-problem': inEditor('editor.action.marker.next'),
  'quick-fix': inEditor('editor.action.quickFix'),
  'fold-all': inEditor('editor.foldAll'),
  'unfold-all': inEditor('editor.unfoldAll'),
};
