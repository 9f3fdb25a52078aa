import type { BulkSummary } from '../../../src/bulk/summary.ts';
import type { ReadingOptions } from '../../../src/data/values/options.ts';
import { messageOf } from '../../../src/util/catching.ts';
import type { Format } from '../../kit/files/formats.ts';
import { WorkerClient } from '../../kit/workers/worker-client.ts';
import { download } from '../../state/download.ts';
import { useNavigation } from '../../state/navigation.ts';
import { createProjectStore, onProjectChange } from '../../state/project/store.ts';
import { settledReasoning } from '../../state/reasoning/store.ts';
import { useTry } from '../../state/try/store.ts';
import type { BulkJob, bulkApi } from './bulk.worker.ts';
import BulkWorker from './bulk.worker.ts?worker';
import type { RowSearch } from './find-rows.ts';

type RunState =
  | { stage: 'starting' | 'cancelled' }
  | { stage: 'running'; summary: BulkSummary }
  | { stage: 'done'; summary: BulkSummary; output: Blob }
  | { stage: 'failed'; reason: string };

interface BulkState {
  file?: File;
  to: Format;
  reading: ReadingOptions;
  /** The heading that the rows of a case share. Without it, each row is a case. */
  groupBy?: string | undefined;
  /** What the last run was given, which may differ from the current choices. */
  job?: BulkJob;
  run?: RunState;
  /** Which part of a finished run is shown, and there the row that is open on its why. */
  part: 'charts' | 'rows';
  search: RowSearch;
  openLine?: number | undefined;
  /** Whether the saved file has a `why`. */
  savesWhy: boolean;
  /** The second run that makes that file. */
  saving?: { summary?: BulkSummary; refusal?: string } | undefined;
}

const ALL_ROWS: RowSearch = { from: 0, text: '' };

export const useBulk = createProjectStore<BulkState>({
  to: 'csv',
  reading: {},
  part: 'charts',
  search: ALL_ROWS,
  savesWhy: false,
});

export const worker = new WorkerClient<typeof bulkApi>(BulkWorker, 'run the file');
let running: AbortController | undefined;

onProjectChange(() => running?.abort());

/** Terminates the worker, so the run ends at once and no partial output is offered. */
function end(run: RunState | undefined): void {
  running?.abort();
  useBulk.setState({ run, saving: undefined });
}

export const cancelRun = (): void => end({ stage: 'cancelled' });

export function pickFile(file: File): void {
  end(undefined);
  useBulk.setState({ file, reading: {}, job: undefined, search: ALL_ROWS, openLine: undefined });
}

export async function startRun(): Promise<void> {
  const { rules, outOfDate } = await settledReasoning();
  const { file, to, reading, groupBy } = useBulk.getState();
  if (!file) return;
  if (!rules || outOfDate) return end({ stage: 'failed', reason: 'The rules have errors. Mend them, then run again.' });
  end({ stage: 'starting' });
  const job: BulkJob = {
    kb: rules.kb,
    file,
    options: { ...reading, groupBy, to, today: useTry.getState().currentDate },
  };
  useBulk.setState({ job });
  running = new AbortController();
  const { signal } = running;
  const onProgress = (summary: BulkSummary) =>
    signal.aborted || useBulk.setState({ run: { stage: 'running', summary } });
  await worker.callInNewWorker(signal, 'runBulk', job, onProgress).then(
    (result) => signal.aborted || end({ stage: 'done', ...result }),
    (error) => signal.aborted || end({ stage: 'failed', reason: messageOf(error) }),
  );
}

/** A run that failed, as it may have for want of this choice, is made again. */
export function groupRowsBy(groupBy: string | undefined): void {
  useBulk.setState({ groupBy });
  if (useBulk.getState().run?.stage === 'failed') void startRun();
}

export const searchRows = (search: RowSearch): void => useBulk.setState({ search });

/** The details below explain Try's facts or a case, and could be taken for the row's. */
export function openRow(openLine: number | undefined): void {
  useBulk.setState({ openLine });
  useNavigation.setState({ detailOpen: false });
}

export const cancelSaving = (): void => end(useBulk.getState().run);

/** A why takes far longer than its decision, so the rows are run again for it only when it is to be saved. */
export async function saveResult(job: BulkJob, output: Blob): Promise<void> {
  const name = `${job.file.name.replace(/\.\w+$/, '')} decisions.${job.options.to}`;
  if (!useBulk.getState().savesWhy) return download(name, output);
  running = new AbortController();
  const { signal } = running;
  const show = (saving: BulkState['saving']) => signal.aborted || useBulk.setState({ saving });
  show({});
  try {
    const withWhy = { ...job, options: { ...job.options, why: true } };
    const result = await worker.callInNewWorker(signal, 'runBulk', withWhy, (summary) => show({ summary }));
    download(name, result.output);
    cancelSaving();
  } catch (error) {
    show({ refusal: messageOf(error) });
  }
}
