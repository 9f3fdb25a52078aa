import type { Caret } from '../../../../src/language/editing/rename.ts';
import { nameText, wordsIn } from '../../../../src/language/parse/words.ts';
import { SourceFile } from '../../../../src/language/syntax/source-file.ts';
import { listed, ticked } from '../../../../src/util/wording.ts';
import { notify } from '../../../kit/controls/notices.tsx';
import type { monaco } from '../../../kit/editor/monaco.ts';
import { caseSources } from '../../../state/cases/store.ts';
import { pathOf } from '../../../state/editor/documents.ts';
import { editFiles } from '../../../state/editor/edit-files.ts';
import { replayChange } from '../../../state/project/merge-text.ts';
import { saveOne } from '../../../state/project/save.ts';
import { fileAt, sourcesOf, updateFile, useProject, whileUnchanged } from '../../../state/project/store.ts';
import { openDialog } from '../forms/store.ts';
import type { RenamePlan } from '../workers/plan-rename.ts';
import { rulesWorker } from '../workers/rules-client.ts';
import { renameInTry } from './rename-in-try.ts';

/** Opens the dialog at once, so that a new name typed straight after F2 cannot land in the rules. */
export function startRename(editor: monaco.editor.ICodeEditor | undefined): void {
  const [model, position] = [editor?.getModel(), editor?.getSelection()?.getStartPosition()];
  const path = (model && pathOf(model)) ?? '';
  const text = model && position && fileAt(path)?.kind === 'rules' ? model.getLineContent(position.lineNumber) : '';
  const at = (position?.column ?? 0) - 1;
  const word = wordsIn({ file: new SourceFile({ path, text }), from: 0, to: text.length }).findLast(
    ({ kind, from, to }) => kind === 'name' && from <= at && at <= to,
  );
  if (!model || !position || !word) throw new Error('Put the caret on a name in the rules, then rename it.');
  openDialog({ kind: 'rename', name: nameText(word.text), caret: { path, offset: model.getOffsetAt(position) } });
}

export function previewRename({ caret, typed }: { caret: Caret; typed: string }): Promise<RenamePlan> {
  const project = useProject.getState();
  const [sources, drafts] = [sourcesOf(project, 'rules'), sourcesOf(project, 'draft')];
  return rulesWorker.call('planRename', { sources, drafts, cases: caseSources(), caret, typed });
}

/** Makes a change in a draft, which has no undo stack, keeping any later decisions. False if they conflict. */
function patchDraft(path: string, from: string, to: string): boolean {
  const file = fileAt(path);
  const text = file && replayChange(file.text, from, to, 0);
  if (text === undefined) return false;
  updateFile(path, { text });
  void saveOne(path);
  return true;
}

/** Renames as one undoable step. Rejects, with a message for the user, if nothing changed. */
export async function rename(caret: Caret, typed: string): Promise<void> {
  const { renamed, changes, drafts } = await whileUnchanged(previewRename({ caret, typed }));
  const { from, to, before, after } = renamed;
  if (from === to) return;
  const moves = drafts.map(({ path, text }) => ({ path, undo: fileAt(path)?.text ?? '', redo: text }));

  function applyOutsideEditor(direction: 'undo' | 'redo'): void {
    renameInTry(direction === 'redo' ? renamed : { from: to, to: from, before: after, after: before });
    const start = direction === 'undo' ? 'redo' : 'undo';
    const failed = moves.filter((move) => !patchDraft(move.path, move[start], move[direction]));
    const names = listed(failed.map(({ path }) => ticked(path)));
    const message = `Hornbook could not ${direction} the rename in ${names}, because of later changes there.`;
    if (names) notify('rename', 'bad', message);
  }

  editFiles(changes, applyOutsideEditor);
  applyOutsideEditor('redo');
  notify('rename', 'good', `Renamed ${ticked(from)} to ${ticked(to)}. Undo takes it back everywhere.`);
}
