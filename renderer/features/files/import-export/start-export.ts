import { counted } from '../../../../src/util/wording.ts';
import { dismiss, notify } from '../../../kit/controls/notices.tsx';
import { showDialog } from '../../../state/dialog.ts';
import { showDetail } from '../../../state/navigation.ts';
import { useProject } from '../../../state/project/store.ts';
import { settledReasoning, useReasoning } from '../../../state/reasoning/store.ts';
import { waitFor } from '../../../state/wait-for.ts';

/** Opens the Export dialog, unless the rules have errors. */
export async function exportRules(): Promise<void> {
  if (!useProject.getState().project) return;
  const { rules, outOfDate, diagnostics } = await settledReasoning();
  if (!useProject.getState().project) return;
  dismiss('export');
  if (rules && !outOfDate) return showDialog('export');
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  const reason = errors ? `have ${counted(errors, 'error')}. See Problems` : 'could not be checked';
  showDetail('problems');
  void waitFor(useReasoning, (state) => !state.outOfDate).then(() => dismiss('export'));
  notify('export', 'bad', `Nothing was exported, because the rules ${reason}.`);
}
