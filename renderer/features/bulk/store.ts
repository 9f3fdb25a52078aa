import { create } from 'zustand';
import type { ReadingOptions } from '../../../src/data/values/options.ts';
import { download } from '../../state/download.ts';
import { useProject } from '../../state/project/store.ts';
import { settledReasoning } from '../../state/reasoning/store.ts';
import { useTry } from '../../state/try/store.ts';
import type { BulkJob, BulkNews } from './bulk.worker.ts';
import BulkWorker from './bulk.worker.ts?worker';

export type Format = 'csv' | 'xlsx' | 'jsonl';

interface Bulk {
  file: File | undefined;
  to: Format;
  reading: ReadingOptions;
  /** What the last run was given, which may no longer be what is chosen. */
  job: BulkJob | undefined;
  news: BulkNews | { stage: 'starting' } | { stage: 'cancelled' } | undefined;
}

export const useBulk = create<Bulk>(() => ({
  file: undefined,
  to: 'csv',
  reading: {},
  job: undefined,
  news: undefined,
}));

let worker: Worker | undefined;

/** Ending the worker ends the run at once, and nothing half-written is ever offered. */
function end(news: Bulk['news']): void {
  worker?.terminate();
  worker = undefined;
  useBulk.setState({ news });
}

export const cancelRun = (): void => end({ stage: 'cancelled' });

export function pickFile(file: File): void {
  end(undefined);
  useBulk.setState({ file, reading: {}, job: undefined });
}

export async function startRun(): Promise<void> {
  const { rules, outOfDate } = await settledReasoning();
  const { file, to, reading } = useBulk.getState();
  if (!file) return;
  if (!rules || outOfDate) return end({ stage: 'failed', reason: 'The rules have errors. Mend them, then run again.' });
  end({ stage: 'starting' });
  const job: BulkJob = { kb: rules.kb, file, options: { ...reading, to, today: useTry.getState().currentDate } };
  const started = new BulkWorker();
  worker = started;
  started.onmessage = ({ data: news }: MessageEvent<BulkNews>) => {
    if (worker !== started) return;
    if (news.stage === 'running') useBulk.setState({ news });
    else end(news);
  };
  started.onerror = (event) => {
    event.preventDefault();
    if (worker === started)
      end({ stage: 'failed', reason: `Hornbook itself failed to run the file (${event.message}).` });
  };
  useBulk.setState({ job });
  started.postMessage(job);
}

export function saveResult({ file, options }: BulkJob, output: Blob): void {
  download(`${file.name.replace(/\.\w+$/, '')} decisions.${options.to}`, output);
}

useProject.subscribe((now, before) => {
  if (now.opening === before.opening) return;
  end(undefined);
  useBulk.setState(useBulk.getInitialState());
});
