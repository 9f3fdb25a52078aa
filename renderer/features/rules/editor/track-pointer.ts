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
  if (!description) return undefined;
  const columnAt = (offset: number) => column + offset - excerpt.caret;
  const range = new monaco.Range(lineNumber, columnAt(description.from), lineNumber, columnAt(description.to));
  return { description, range };
}

/** Where a problem is underlined, the editor shows that instead. */
const hasProblem = (editor: CodeEditor, position: monaco.IPosition): boolean =>
  editor
    .getDecorationsInRange(monaco.Range.fromPositions(position))
    ?.some(({ options }) => options.className?.startsWith('squiggly')) ?? false;

/** Calls `show` with the hovered name, and with undefined when it should be hidden. Returns a function that stops this. */
export function trackHover(editor: CodeEditor, card: HTMLElement, show: (hovered: Hovered | undefined) => void) {
  let shown: Hovered | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let latestRequest = 0;

  async function moveTo(position?: monaco.IPosition | null): Promise<void> {
    clearTimeout(timer);
    const request = ++latestRequest;
    const hovered = position ? await describe(editor, position) : undefined;
    if (request !== latestRequest || hovered === shown) return;
    shown = hovered;
    show(hovered);
  }

  const hide = () => void moveTo();
  const hoverAt = (position?: monaco.IPosition | null) => {
    clearTimeout(timer);
    if (position && shown?.range.containsPosition(position)) return;
    timer = setTimeout(
      () => card.matches(':hover') || moveTo(position && !hasProblem(editor, position) ? position : undefined),
      HOVER_DELAY_MS,
    );
  };

  const listeners = [
    editor.onMouseMove(({ target, event }) => {
      const isOnText = target.type === monaco.editor.MouseTargetType.CONTENT_TEXT;
      hoverAt(isOnText && event.buttons === 0 ? target.position : undefined);
    }),
    editor.onMouseLeave(() => hoverAt()),
    editor.onKeyDown(({ browserEvent }) => MODIFIER.test(browserEvent.key) || hide()),
    editor.onDidChangeCursorPosition(hide),
    editor.onDidChangeModelContent(hide),
    editor.onDidChangeModel(hide),
    editor.onDidScrollChange((event) => (event.scrollTopChanged || event.scrollLeftChanged) && hide()),
    editor.onDidBlurEditorWidget(hide),
    editor.addAction({
      id: 'hornbook.describe',
      label: 'Describe this name',
      keybindings: [monaco.KeyMod.CtrlCmd | monaco.KeyCode.KeyI],
      precondition: `editorLangId == ${LANGUAGES.rules}`,
      contextMenuGroupId: 'navigation',
      contextMenuOrder: 1.5,
      // Deferred, so that the key press that asks for the description does not also hide it.
      run: () => void setTimeout(() => moveTo(editor.getPosition())),
    }),
  ];
  return () => {
    hide();
    for (const listener of listeners) listener.dispose();
  };
}
