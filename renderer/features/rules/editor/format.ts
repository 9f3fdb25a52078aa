import { counted } from '../../../../src/util/wording.ts';
import { notify } from '../../../kit/controls/notices.tsx';
import { holdsRules, type monaco } from '../../../kit/editor/monaco.ts';
import { pathOf, rangeIn } from '../../../state/editor/documents.ts';
import { rulesWorker } from '../workers/rules-client.ts';

const letters = (text: string): number => text.replace(/\s/g, '').length;

/** The offset after `count` characters other than white space. Formatting changes little else, so the caret goes there. */
function offsetAfter(count: number, text: string): number {
  let offset = 0;
  for (let seen = 0; seen < count && offset < text.length; offset++) if (text.charCodeAt(offset) > 32) seen++;
  return offset;
}

export async function formatFile(editor: monaco.editor.ICodeEditor): Promise<void> {
  const model = editor.getModel();
  const path = model && pathOf(model);
  if (!holdsRules(model) || !path) throw new Error('Only a rules file can be formatted. Open one first.');
  const [text, version] = [model.getValue(), model.getVersionId()];
  const { changes, errors } = await rulesWorker.call('format', { path, text });
  if (editor.getModel() !== model) return;
  if (model.getVersionId() !== version)
    throw new Error('The text changed while it was being formatted. Format it again.');

  const caret = model.getOffsetAt(editor.getPosition() ?? { lineNumber: 1, column: 1 });
  const isCaretLost = changes.some(({ from, to }) => from < caret && caret < to);
  if (changes.length > 0) {
    editor.pushUndoStop();
    const edits = changes.map((change) => ({ range: rangeIn(model, change), text: change.text }));
    editor.executeEdits('format', edits);
    if (isCaretLost)
      editor.setPosition(model.getPositionAt(offsetAfter(letters(text.slice(0, caret)), model.getValue())));
    editor.pushUndoStop();
  }
  const unread = `Formatted, apart from what cannot be read. Problems lists the ${counted(errors.length, 'error')} there.`;
  if (errors.length > 0) notify('assistance', 'open', unread);
  else if (changes.length === 0) notify('assistance', 'good', 'This file is already formatted.');
}
