import { useEffect, useRef, useState } from 'react';
import { documentAt } from '../../../state/editor/documents.ts';
import { type Destination, useNavigation } from '../../../state/navigation.ts';
import { rulesFiles, useProject } from '../../../state/project/store.ts';
import { markGaps } from './coverage-marks.ts';
import { Hover } from './Hover.tsx';
import { enableClickToDefinition } from './keybindings.ts';
import './editor.css';
import { editorTheme, holdsRules, monaco } from '../../../kit/editor/monaco.ts';
import { type CodeEditor, setEditor as setActiveEditor } from '../../../state/editor/active-editor.ts';
import { textSizeOf } from '../../../state/editor/text-size.ts';

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  model: null,
  automaticLayout: true,
  fontFamily: '"JetBrains Mono Variable", ui-monospace, monospace',
  fontSize: 13,
  lineHeight: 21,
  padding: { top: 10, bottom: 10 },
  glyphMargin: true,
  lineNumbersMinChars: 3,
  // Monaco recomputes every fold after an edit, so more would slow typing.
  foldingMaximumRegions: 2000,
  minimap: { enabled: false },
  stickyScroll: { enabled: false },
  guides: { indentation: false },
  scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10 },
  overviewRulerBorder: false,
  scrollBeyondLastLine: false,
  wrappingIndent: 'indent',
  fixedOverflowWidgets: true,
  // A list that opens by itself has nothing selected, so that Enter never swaps a word for another.
  suggest: { selectionMode: 'never', snippetsPreventQuickSuggestions: false, insertMode: 'replace' },
  acceptSuggestionOnCommitCharacter: false,
  suggestLineHeight: 22,
  // Rules are written in any language; only characters that cannot be seen are worth flagging.
  unicodeHighlight: { ambiguousCharacters: false },
  unusualLineTerminators: 'off',
  links: false,
  occurrencesHighlight: 'off',
};

/** In a policy or a case file, words are suggested only when asked for. */
const suggestOptions = (isRules: boolean): monaco.editor.IEditorOptions & monaco.editor.IGlobalEditorOptions => ({
  quickSuggestions: isRules && { other: true, strings: true, comments: false },
  wordBasedSuggestions: isRules ? 'off' : 'currentDocument',
});

function goTo(editor: CodeEditor, destination: Destination): void {
  const model = editor.getModel();
  if (!model) return;
  const isQuote = 'start' in destination;
  const from = isQuote
    ? model.getPositionAt(destination.start)
    : model.validatePosition({ lineNumber: destination.line, column: destination.column });
  const range = monaco.Range.fromPositions(from, isQuote ? model.getPositionAt(destination.end) : from);
  // The words are highlighted rather than selected, so that a stray key cannot replace them.
  editor.setPosition(from);
  editor.revealRangeInCenter(range, monaco.editor.ScrollType.Immediate);
  editor.focus();
  const highlight = editor.createDecorationsCollection([
    { range, options: isQuote ? { inlineClassName: 'arrived' } : { className: 'arrived', isWholeLine: true } },
  ]);
  const listener = editor.onDidChangeCursorPosition(() => {
    highlight.clear();
    listener.dispose();
  });
}

export function Editor() {
  const container = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<CodeEditor>();
  const path = useNavigation((state) => state.file);
  const destination = useNavigation((state) => state.destination);
  const exists = useProject(({ files }) => files.some((file) => file.path === path));
  const wraps = useProject(({ files }) => !textSizeOf(files.find((file) => file.path === path)).hasWideTable);
  const folds = useProject(({ files }) => !textSizeOf(files.find((file) => file.path === path)).isLong);

  useEffect(() => {
    const created = monaco.editor.create(container.current as HTMLElement, { ...OPTIONS, theme: editorTheme() });
    enableClickToDefinition(created);
    setEditor(created);
    setActiveEditor(created);
    return () => {
      setActiveEditor(undefined);
      created.dispose();
    };
  }, []);

  useEffect(() => {
    const document = documentAt(path);
    if (!exists) useNavigation.setState({ file: rulesFiles(useProject.getState())[0]?.path });
    if (!editor || !document) return;
    editor.setModel(document.model);
    editor.restoreViewState(document.viewState);
    editor.updateOptions({ ariaLabel: `Text of ${path}`, ...suggestOptions(holdsRules(document.model)) });
    return () => {
      document.viewState = editor.saveViewState();
    };
  }, [editor, path, exists]);

  useEffect(() => editor && markGaps(editor), [editor]);

  useEffect(() => editor?.updateOptions({ wordWrap: wraps ? 'on' : 'off', folding: folds }), [editor, wraps, folds]);

  useEffect(() => {
    if (editor && destination) goTo(editor, destination);
  }, [editor, destination]);

  return (
    <>
      <div ref={container} id="editor" className="editor" />
      {editor && <Hover editor={editor} />}
    </>
  );
}
