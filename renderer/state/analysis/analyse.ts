import type { Requests } from '../../../main/protocol/api.ts';
import type { Limits } from '../../../src/analysis/limits.ts';
import type { Results, TaskProgress } from '../../../src/analysis/thread/task.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { cached } from '../../../src/util/cache.ts';
import { call } from '../../kit/backend/call.ts';
import { pollJob } from '../../kit/backend/poll-job.ts';
import { settledReasoning } from '../reasoning/store.ts';
import { useTry } from '../try/store.ts';

type Task = Requests['startAnalysis']['task'];

export interface TaskContext {
  signal: AbortSignal;
  onProgress(progress: TaskProgress): void;
}

/** Changes to the solver's usual limits. The date is Try's unless one is given. */
export type LimitOverrides = Partial<Limits>;

/** Higher limits, for questions that the usual ones left undecided. */
export const THOROUGH: LimitOverrides = { seconds: 120, items: 10 };

const texts = new WeakMap<CompiledKb, string>();

/** The knowledge base as JSON. Equal rules give equal text, wherever they were compiled. */
export const kbJson = (kb: CompiledKb): string => cached(texts, kb, () => JSON.stringify(kb));

/** The editor's current rules, compiled. Rejects if there are none or they have errors. */
export async function requireCompiledRules() {
  const { rules, outOfDate } = await settledReasoning();
  if (!rules || outOfDate) throw new Error('The rules have errors. Mend them first.');
  if (rules.kb.rules.length === 0) throw new Error('There are no rules yet.');
  return rules;
}

/** The solver needs threads and WebAssembly, which the window is not allowed, so the backend runs it. */
export async function analyse<Requested extends Task>(
  task: Requested,
  { signal, onProgress }: TaskContext,
  limits: LimitOverrides = {},
): Promise<Results[Requested['kind']]> {
  signal.throwIfAborted();
  const job = await call('startAnalysis', { task, limits: { today: useTry.getState().currentDate, ...limits } });
  const end = await pollJob('pollAnalysis', job, signal, ({ progress }) => progress && onProgress(progress));
  if ('refusal' in end) throw new Error(end.refusal);
  return end.result as Results[Requested['kind']];
}
