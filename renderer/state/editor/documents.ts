// Keeps one Monaco model for each file in step with the project's store.
import type { Diagnostic } from '../../../src/language/syntax/diagnostic.ts';
import { LANGUAGES, monaco } from '../../kit/editor/monaco.ts';
import { changesBetween } from '../../kit/editor/text-changes.ts';
import { showView, useNavigation } from '../navigation.ts';
import { type OpenFile, updateFile, useProject } from '../project/store.ts';
import { useReasoning } from '../reasoning/store.ts';

export interface Document {
  model: monaco.editor.ITextModel;
  /** The text on which the model and the project last agreed. */
  text: string;
  /** The caret and scroll position, kept while another file is shown. */
  viewState: monaco.editor.ICodeEditorViewState | null;
}

/** Models outlive the views, so that the undo history survives a change of view or file. */
const documents = new Map<string, Document>();

export const documentAt = (path: string | undefined): Document | undefined => documents.get(path ?? '');

/** The model starts from the saved text, so that Undo takes back recovered text. */
function open({ path, kind, savedText, gone, text: unsaved }: OpenFile): Document | undefined {
  if (kind === 'draft') return undefined;
  const text = gone ? unsaved : savedText;
  const model = monaco.editor.createModel(text, LANGUAGES[kind]);
  model.setEOL(monaco.editor.EndOfLineSequence.LF);
  model.updateOptions({
    tabSize: 2,
    indentSize: 2,
    insertSpaces: true,
    trimAutoWhitespace: false,
    bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
  });
  const document: Document = { model, text, viewState: null };
  replaceText(document, unsaved);
  document.text = unsaved;
  model.onDidChangeContent(() => {
    document.text = model.getValue();
    // The file may have been renamed since.
    updateFile(pathOf(model) ?? path, { text: document.text });
  });
  documents.set(path, document);
  return document;
}

export const rangeIn = (model: monaco.editor.ITextModel, { from, to }: { from: number; to: number }): monaco.Range =>
  monaco.Range.fromPositions(model.getPositionAt(from), model.getPositionAt(to));

/** Applies text from outside the editor as one undoable edit, which touches only what differs. */
export function replaceText({ model, text: before }: Document, text: string): void {
  const edits = changesBetween(before, text).map((change) => ({ range: rangeIn(model, change), text: change.text }));
  if (edits.length === 0) return;
  model.pushStackElement();
  model.pushEditOperations(null, edits, () => null);
  model.pushStackElement();
}

function matchProject(files: OpenFile[], isAnotherProject: boolean): void {
  const paths = new Set(isAnotherProject ? [] : files.map(({ path }) => path));
  for (const [path, document] of [...documents]) {
    if (paths.has(path)) continue;
    documents.delete(path);
    const renamed = files.find((file) => file.formerPath === path && !documents.has(file.path));
    if (renamed) documents.set(renamed.path, document);
    else document.model.dispose();
  }
  for (const file of files) {
    const document = documents.get(file.path) ?? open(file);
    if (document && document.text !== file.text) replaceText(document, file.text);
  }
}

function markerFor({ severity, message, help, ...place }: Diagnostic): monaco.editor.IMarkerData {
  return {
    severity: severity === 'error' ? monaco.MarkerSeverity.Error : monaco.MarkerSeverity.Warning,
    message: help ? `${message}\n${help}` : message,
    startLineNumber: place.line,
    startColumn: place.column,
    endLineNumber: place.endLine,
    endColumn: place.endColumn,
  };
}

function mark(diagnostics: Diagnostic[]): void {
  for (const [path, { model }] of documents) {
    monaco.editor.setModelMarkers(model, 'hornbook', diagnostics.filter(({ file }) => file === path).map(markerFor));
  }
}

export const pathOf = (model: monaco.editor.ITextModel): string | undefined =>
  [...documents].find(([, document]) => document.model === model)?.[0];

export function stepHistory(step: 'undo' | 'redo'): void {
  // The user must see what is undone.
  showView('rules');
  void documentAt(useNavigation.getState().file)?.model[step]();
}

matchProject(useProject.getState().files, true);
mark(useReasoning.getState().diagnostics);
useProject.subscribe((now, before) => {
  if (now.files !== before.files) matchProject(now.files, now.opening !== before.opening);
});
useReasoning.subscribe((now, before) => now.diagnostics !== before.diagnostics && mark(now.diagnostics));
