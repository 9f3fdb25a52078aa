import type { Requests } from '../../../main/protocol/api.ts';
import type { Limits, Progress } from '../../../src/analysis/limits.ts';
import type { Results } from '../../../src/analysis/thread/task.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { call } from '../../kit/backend/call.ts';
import { settledReasoning } from '../reasoning/store.ts';
import { useTry } from '../try/store.ts';

type Task = Requests['startAnalysis']['task'];

export interface TaskContext {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

/** The date is Try's unless one is given. */
export type LimitOverrides = Partial<Limits>;

/** For a second try at what the usual limits left open. */
export const THOROUGH: LimitOverrides = { seconds: 120, items: 10 };

const texts = new WeakMap<CompiledKb, string>();

/** Equal for rules that are the same, wherever they were compiled. */
export function kbJson(kb: CompiledKb): string {
  if (!texts.has(kb)) texts.set(kb, JSON.stringify(kb));
  return texts.get(kb) as string;
}

/** The rules as they stand in the editor. */
export async function requireCompiledRules() {
  const { rules, outOfDate } = await settledReasoning();
  if (!rules || outOfDate) throw new Error('The rules have errors. Mend them first.');
  if (rules.kb.rules.length === 0) throw new Error('There are no rules yet.');
  return rules;
}

/** The solver needs threads and WebAssembly, which the window is not allowed, so the backend runs it. */
export async function analyse<Asked extends Task>(
  task: Asked,
  { signal, onProgress }: TaskContext,
  effort: LimitOverrides = {},
): Promise<Results[Asked['kind']]> {
  signal.throwIfAborted();
  const job = await call('startAnalysis', { task, limits: { today: useTry.getState().currentDate, ...effort } });
  // If this does not get through, the backend cancels the job once nobody polls it.
  const cancel = () => void call('cancelAnalysis', job).catch(() => undefined);
  signal.addEventListener('abort', cancel);
  if (signal.aborted) cancel();
  try {
    for (;;) {
      const { progress, end } = await call('pollAnalysis', job);
      if (progress) onProgress(progress);
      if (end && 'refusal' in end) throw new Error(end.refusal);
      if (end) return end.result as Results[Asked['kind']];
    }
  } finally {
    signal.removeEventListener('abort', cancel);
  }
}
