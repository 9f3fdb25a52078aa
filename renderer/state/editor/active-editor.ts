import type { monaco } from '../../kit/editor/monaco.ts';
import { showView, useNavigation } from '../navigation.ts';
import { documentAt } from './documents.ts';

export type CodeEditor = monaco.editor.IStandaloneCodeEditor;

let mounted: CodeEditor | undefined;

export function setEditor(editor: CodeEditor | undefined): void {
  mounted = editor;
}

/** Shows the Rules view, and resolves to its editor once that shows the chosen file and has the focus. */
export async function focusEditor(): Promise<CodeEditor | undefined> {
  showView('rules');
  // React needs one turn of the event loop to show the view, and more the first time, to create the editor.
  for (let turn = 0; turn < 100; turn++) {
    await new Promise((resolve) => setTimeout(resolve, turn === 0 ? 0 : 20));
    const isShown = mounted && !mounted.getDomNode()?.closest('[inert]');
    if (!isShown || mounted?.getModel() !== documentAt(useNavigation.getState().file)?.model) continue;
    mounted?.focus();
    return mounted;
  }
  return undefined;
}
