import { isMac } from '../../../kit/backend/host.ts';
import { attempt } from '../../../kit/controls/notices.tsx';
import { holdsRules, LANGUAGES, monaco } from '../../../kit/editor/monaco.ts';
import type { CodeEditor } from '../../../state/editor/active-editor.ts';
import { editorActions } from './actions.ts';
import { suggest } from './completion.ts';

const { KeyCode, KeyMod } = monaco;
const IN_RULES = `editorLangId == ${LANGUAGES.rules}`;

const IN_MENU: [id: keyof typeof editorActions, label: string, keys: number][] = [
  ['definition', 'Go to definition', KeyCode.F12],
  ['uses', 'Find uses', KeyMod.Shift | KeyCode.F12],
  ['format', 'Format the file', KeyMod.Shift | KeyMod.Alt | KeyCode.KeyF],
];

for (const [contextMenuOrder, [id, label, keys]] of IN_MENU.entries()) {
  monaco.editor.addEditorAction({
    id: `hornbook.${id}`,
    label,
    keybindings: [keys],
    precondition: IN_RULES,
    contextMenuGroupId: 'navigation',
    contextMenuOrder,
    run: () => attempt(editorActions[id]),
  });
}

monaco.editor.addEditorAction({
  id: 'hornbook.complete',
  label: 'Suggest what comes next',
  keybindings: [(isMac() ? KeyMod.WinCtrl : KeyMod.CtrlCmd) | KeyCode.Space],
  precondition: IN_RULES,
  run: suggest,
});

// Nothing is selected in a list that opened by itself, but Tab should still accept its first line.
monaco.editor.addKeybindingRule({
  keybinding: KeyCode.Tab,
  command: 'focusAndAcceptSuggestion',
  when: 'textInputFocus && suggestWidgetVisible && !suggestWidgetHasFocusedSuggestion && !inSnippetMode',
});

/** Makes Ctrl+click, or Cmd+click on a Mac, go to a name's definition. */
export function enableClickToDefinition(editor: CodeEditor): void {
  editor.onMouseUp(({ event, target }) => {
    const isOnText = target.type === monaco.editor.MouseTargetType.CONTENT_TEXT && editor.getSelection()?.isEmpty();
    if (event.leftButton && (isMac() ? event.metaKey : event.ctrlKey) && isOnText && holdsRules(editor.getModel()))
      void attempt(editorActions.definition);
  });
}
