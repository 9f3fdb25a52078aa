import { type Description, descriptionAt } from '../../../../src/language/editing/description.ts';
import { excerptAt } from '../../../../src/language/editing/excerpt.ts';
import { holdsRules, LANGUAGES, monaco } from '../../../kit/editor/monaco.ts';
import type { CodeEditor } from '../../../state/editor/active-editor.ts';
import { useReasoning } from '../../../state/reasoning/store.ts';
import { projectNames } from './project-symbols.ts';

export interface Hovered {
  description: Description;
  range: monaco.Range;
}

const HOVER_DELAY_MS = 350;
const MODIFIER = /^(Control|Meta|Shift|Alt)$/;

async function describe(editor: CodeEditor, { lineNumber, column }: monaco.IPosition): Promise<Hovered | undefined> {
  const model = editor.getModel();
  if (!holdsRules(model)) return undefined;
  const excerpt = excerptAt(model, lineNumber, column);
  const description = await descriptionAt(excerpt, projectNames(), useReasoning.getState().rules?.kb);
  const shift = column - excerpt.caret;
  return (
    description && {
      description,
      range: new monaco.Range(lineNumber, description.from + shift, lineNumber, description.to + shift),
    }
  );
}

/** Where a problem is underlined, the editor shows that instead. */
const hasProblem = (editor: CodeEditor, position: monaco.IPosition): boolean =>
  editor
    .getDecorationsInRange(monaco.Range.fromPositions(position))
    ?.some(({ options }) => options.className?.startsWith('squiggly')) ?? false;

/** Tells `show` of the name on which the pointer rests or that is asked about, and of its leaving. Gives a way to stop. */
export function trackHover(editor: CodeEditor, card: HTMLElement, show: (hovered: Hovered | undefined) => void) {
  let shown: Hovered | undefined;
  let rest: ReturnType<typeof setTimeout> | undefined;
  let turn = 0;

  async function moveTo(position?: monaco.IPosition | null): Promise<void> {
    clearTimeout(rest);
    const own = ++turn;
    const hovered = position ? await describe(editor, position) : undefined;
    if (own !== turn || hovered === shown) return;
    shown = hovered;
    show(hovered);
  }

  const hide = () => void moveTo();
  const restAt = (position?: monaco.IPosition | null) => {
    clearTimeout(rest);
    if (position && shown?.range.containsPosition(position)) return;
    rest = setTimeout(
      () => card.matches(':hover') || moveTo(position && !hasProblem(editor, position) ? position : undefined),
      HOVER_DELAY_MS,
    );
  };

  const listeners = [
    editor.onMouseMove(({ target, event }) =>
      restAt(
        target.type === monaco.editor.MouseTargetType.CONTENT_TEXT && event.buttons === 0 ? target.position : undefined,
      ),
    ),
    editor.onMouseLeave(() => restAt()),
    editor.onKeyDown(({ browserEvent }) => MODIFIER.test(browserEvent.key) || hide()),
    editor.onDidChangeCursorPosition(hide),
    editor.onDidChangeModelContent(hide),
    editor.onDidChangeModel(hide),
    editor.onDidScrollChange(
      ({ scrollTopChanged, scrollLeftChanged }) => (scrollTopChanged || scrollLeftChanged) && hide(),
    ),
    editor.onDidBlurEditorWidget(hide),
    editor.addAction({
      id: 'hornbook.describe',
      label: 'Describe this name',
      keybindings: [monaco.KeyMod.CtrlCmd | monaco.KeyCode.KeyI],
      precondition: `editorLangId == ${LANGUAGES.rules}`,
      contextMenuGroupId: 'navigation',
      contextMenuOrder: 1.5,
      // A turn later, so that the key that asks does not also hide the answer.
      run: () => void setTimeout(() => moveTo(editor.getPosition())),
    }),
  ];
  return () => {
    hide();
    for (const listener of listeners) listener.dispose();
  };
}
