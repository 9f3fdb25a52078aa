import type { Strength } from '../../../src/analysis/strength/report.ts';
import { analyse, kbJson, type LimitOverrides } from '../analysis/analyse.ts';
import { cancellableTask } from '../analysis/cancellable-task.ts';
import { showDetail } from '../navigation.ts';
import { type CasesRun, currentRun, useCases } from './store.ts';

/** `run` is that of the rules and cases which were judged. */
export const strengthCheck = cancellableTask<{ run: CasesRun; strength: Strength }>();

export function checkStrength(limits?: LimitOverrides): void {
  const state = useCases.getState();
  const run = currentRun(state);
  showDetail('strength');
  if (!run) return;
  const cases = run.rows.map(({ content }) => content);
  const task = { kind: 'strength', kb: kbJson(run.kb), cases, tolerance: state.tolerance } as const;
  strengthCheck.start(async (context) => ({ run, strength: await analyse(task, context, limits) }));
}
