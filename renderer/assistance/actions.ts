import { type CodeEditor, editorInFront, inEditor } from '../editor/in-front.ts';
import { useNavigation } from '../workspace/navigation.ts';
import { formatFile } from './formatting.ts';
import { findUses, goToDefinition } from './going.ts';
import { useAssistance } from './store.ts';
import { suggest } from './suggesting.ts';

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
