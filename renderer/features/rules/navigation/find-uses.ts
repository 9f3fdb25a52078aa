import { definitionsAmong } from '../../../../src/language/editing/uses.ts';
import { statementsOf } from '../../../../src/language/statements.ts';
import { counted, ticked } from '../../../../src/util/wording.ts';
import { notify } from '../../../kit/controls/notices.tsx';
import { holdsRules, type monaco } from '../../../kit/editor/monaco.ts';
import { pathOf } from '../../../state/editor/documents.ts';
import { showQuote } from '../../../state/navigation.ts';
import { sourcesOf, useProject } from '../../../state/project/store.ts';
import { rulesWorker } from '../workers/rules-client.ts';
import { showUse, useCodeNavigation } from './store.ts';

type Editor = monaco.editor.ICodeEditor;

async function usesAtCaret(editor: Editor) {
  const [model, position] = [editor.getModel(), editor.getPosition()];
  const path = model && pathOf(model);
  const sources = sourcesOf(useProject.getState(), 'rules');
  const found =
    holdsRules(model) &&
    path &&
    position &&
    (await rulesWorker.call('usesAt', sources, path, model.getOffsetAt(position)));
  // If the user has moved on meanwhile, a late reply must not move the caret.
  if (editor.getModel() !== model || !position?.equals(editor.getPosition() ?? position)) return undefined;
  if (!found)
    notify('assistance', 'open', 'Put the caret on the name of a variable, rule, function, record or field first.');
  return found || undefined;
}

/** If the caret is on a `source` clause, shows the quoted words in the policy and returns true. */
function followQuote(editor: Editor): boolean {
  const [model, position] = [editor.getModel(), editor.getPosition()];
  if (!holdsRules(model) || !position) return false;
  const [statement] = statementsOf({ path: '', text: model.getLineContent(position.lineNumber) });
  const citation = statement?.citations.findLast(({ fileAt }) => fileAt.from - 'source '.length < position.column);
  if (citation) showQuote(citation, { file: pathOf(model), line: position.lineNumber, column: 1 });
  return citation !== undefined;
}

export async function goToDefinition(editor: Editor): Promise<void> {
  const found = !followQuote(editor) && (await usesAtCaret(editor));
  if (!found) return;
  const uses = definitionsAmong(found.uses);
  if (uses.length > 1)
    useCodeNavigation.setState({ found: { title: `${counted(uses.length, 'place')} define ${found.name}`, uses } });
  else if (uses[0]) showUse(uses[0]);
  else notify('assistance', 'open', `Nothing declares or concludes ${ticked(found.name)}.`);
}

export async function findUses(editor: Editor): Promise<void> {
  const found = await usesAtCaret(editor);
  if (!found) return;
  const { name, uses } = found;
  useCodeNavigation.setState({ found: { title: `${counted(uses.length, 'use')} of ${name}`, uses } });
}
