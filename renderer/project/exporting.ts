import { writeExport } from '../../src/kb/exported.ts';
import { counted, ticked } from '../../src/kb/text.ts';
import { dismiss, notify, reasonOf } from '../design/notices.tsx';
import { settledReasoning, useReasoning } from '../reasoning/store.ts';
import { showDetail } from '../workspace/navigation.ts';
import { saveExport } from './download.ts';
import { hasUnsavedWork, useProject } from './store.ts';

/** Exports the rules as they stand in the editor, saved or not. */
export async function exportRules(): Promise<void> {
  if (!useProject.getState().project) return;
  const { rules, outOfDate, diagnostics } = await settledReasoning();
  const state = useProject.getState();
  if (!state.project) return;
  if (!rules || outOfDate) {
    const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
    const reason = errors ? `have ${counted(errors, 'error')}. See Problems` : 'could not be checked';
    showDetail('problems');
    const stop = useReasoning.subscribe((now) => {
      if (now.outOfDate) return;
      stop();
      dismiss('export');
    });
    return notify('export', 'bad', `Nothing was exported, because the rules ${reason}.`);
  }
  dismiss('export');
  const name = `${(rules.kb.name ?? state.project.name).replace(/[\\/:*?"<>|]/g, '-')}.json`;
  const done = (where: string) =>
    notify('export', 'good', `Exported ${ticked(where)}${hasUnsavedWork(state) ? ', with your unsaved changes' : ''}.`);
  try {
    const where = await saveExport(name, new Blob([writeExport(rules.kb)], { type: 'application/json' }));
    if (where) done(where);
  } catch (error) {
    notify('export', 'bad', `Nothing was exported. ${reasonOf(error)}`);
  }
}
