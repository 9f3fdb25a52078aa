import { type CodeEditor, editorInFront, inEditor } from '../../../state/editor/active-editor.ts';
import { useNavigation } from '../../../state/navigation.ts';
import { findUses, goToDefinition } from '../navigation/find-uses.ts';
import { useAssistance } from '../navigation/store.ts';
import { suggest } from './completion.ts';
import { formatFile } from './format.ts';

const withEditor = (action: (editor: CodeEditor) => unknown) => async () => {
  const editor = await editorInFront();
  if (editor) await action(editor);
};

export const assistanceActions = {
  format: withEditor(formatFile),
  complete: withEditor(suggest),
  definition: withEditor(goToDefinition),
  uses: withEditor(findUses),
  outline() {
    useNavigation.setState({ view: 'rules', filesOpen: true });
    useAssistance.setState({ wantsOutline: true });
  },
  'fold-all': inEditor('editor.foldAll'),
  'unfold-all': inEditor('editor.unfoldAll'),
};
