import type { CompiledKb } from '../../../src/kb/model.ts';
import { WorkerClient } from '../../kit/workers/worker-client.ts';
import { useTry } from '../try/store.ts';
import type { casesApi } from './cases.worker.ts';
import CasesWorker from './cases.worker.ts?worker';
import type { CaseRow } from './store.ts';

const worker = new WorkerClient<typeof casesApi>(CasesWorker, 'explain the case');

/** For each of these cases, why the rules gave what it did not expect or, if it passes, what it expects. */
export const explainCases = (kb: CompiledKb, rows: readonly CaseRow[], signal?: AbortSignal) =>
  worker.callInNewWorker(
    signal,
    'explainCases',
    kb,
    rows.map(({ content, result }) => [content, result]),
    useTry.getState().currentDate,
  );
