import type { QuickFix } from '../../../../src/language/editing/quick-fix.ts';
import type { Diagnostic } from '../../../../src/language/syntax/diagnostic.ts';
import { messageOf } from '../../../../src/util/catching.ts';
import { notify } from '../../../kit/controls/notices.tsx';
import { LANGUAGES, monaco } from '../../../kit/editor/monaco.ts';
import { pathOf } from '../../../state/editor/documents.ts';
import { useReasoning } from '../../../state/reasoning/store.ts';
import { applyFix, fixesFor } from '../problems/quick-fixes.ts';
import { startRename } from '../rename/rename.ts';

const FIX = 'hornbook.fix';

monaco.editor.registerCommand(FIX, (_, problem: Diagnostic, fix: QuickFix) => applyFix(problem, fix));

monaco.languages.registerCodeActionProvider(
  LANGUAGES.rules,
  {
    provideCodeActions(model, { startLineNumber, startColumn }) {
      const path = pathOf(model);
      const isUnderCaret = ({ column, endColumn }: Diagnostic) =>
        Number(column <= startColumn && startColumn <= endColumn);
      const actions = useReasoning
        .getState()
        .diagnostics.filter(({ file, line }) => file === path && line === startLineNumber)
        .sort((a, b) => isUnderCaret(b) - isUnderCaret(a))
        .flatMap((problem) =>
          fixesFor(problem).map((fix) => {
            const title = fix.title.replaceAll('`', '');
            return { title, kind: 'quickfix', command: { id: FIX, title, arguments: [problem, fix] } };
          }),
        );
      return { actions, dispose: () => undefined };
    },
  },
  { providedCodeActionKinds: ['quickfix'] },
);

monaco.editor.addEditorAction({
  id: 'hornbook.rename',
  label: 'Rename everywhere…',
  keybindings: [monaco.KeyCode.F2],
  contextMenuGroupId: '1_modification',
  run(editor) {
    try {
      startRename(editor);
    } catch (error) {
      notify('rename', 'known', messageOf(error));
    }
  },
});
