import { fieldInWords } from '../../../../src/engine/explain/read-back.ts';
import { type QuickFix, quickFixes } from '../../../../src/language/editing/quick-fix.ts';
import type { Diagnostic } from '../../../../src/language/syntax/diagnostic.ts';
import { messageOf } from '../../../../src/util/catching.ts';
import { ticked } from '../../../../src/util/wording.ts';
import { notify } from '../../../kit/controls/notices.tsx';
import { documentAt } from '../../../state/editor/documents.ts';
import { editFiles } from '../../../state/editor/edit-files.ts';
import { showPlace } from '../../../state/navigation.ts';
import { sourcesOf, useProject } from '../../../state/project/store.ts';
import { settledReasoning } from '../../../state/reasoning/store.ts';
import { add } from '../forms/add.ts';
import { openDialog } from '../forms/store.ts';
import { rulesWorker } from '../workers/rules-client.ts';

export function fixesFor(problem: Diagnostic): QuickFix[] {
  const model = documentAt(problem.file)?.model;
  return model && problem.line <= model.getLineCount() ? quickFixes(problem, model.getLineContent(problem.line)) : [];
}

async function declare(name: string): Promise<void> {
  const field = await rulesWorker.call('guessInput', sourcesOf(useProject.getState(), 'rules'), name);
  // If the uses do not settle the type, the author is asked for it.
  const place = field && (await add({ declared: [{ role: 'input', field }], rules: '' }).catch(() => undefined));
  if (!place) return openDialog({ kind: 'input', name });
  showPlace(place);
  notify('fix', 'known', `Declared ${ticked(name)}, going by how it is used. ${fieldInWords(field)}`);
}

async function apply(problem: Diagnostic, fix: QuickFix): Promise<void> {
  // Problems lag behind the typing, and a fix for a place that has moved would overwrite other text.
  const { diagnostics } = await settledReasoning();
  const { file, line, column, message } = problem;
  const isHere = (each: Diagnostic) => each.file === file && each.line === line && each.column === column;
  const current = diagnostics.find((each) => isHere(each) && each.message === message);
  const document = documentAt(file);
  const isOffered = current && fixesFor(current).some((each) => JSON.stringify(each) === JSON.stringify(fix));
  if (!document || !isOffered) throw new Error('The text has changed since that fix was offered, so it was not made.');
  if (fix.kind === 'declare') return declare(fix.name);
  const start = document.model.getOffsetAt({ lineNumber: line, column: 1 });
  const text = document.text.slice(0, start + fix.from) + fix.text + document.text.slice(start + fix.to);
  editFiles([{ path: file, text }]);
  showPlace({ file, line, column: fix.from + fix.text.length + 1 });
}

export const applyFix = (problem: Diagnostic, fix: QuickFix): Promise<void> =>
  apply(problem, fix).catch((error) => notify('fix', 'open', messageOf(error)));
