import type { Progress } from '../../../src/analysis/limits.ts';
import { HornbookError } from '../../../src/kb/errors.ts';

export type JobNews<Result> = { progress: Progress } | { result: Result } | { refusal: string };

/** What a worker cannot do itself, with the port that the answer goes to. */
type Errand = { errand: unknown; port: MessagePort };

/** In a worker: has the window do something. */
export function askWindow<Reply>(errand: unknown): Promise<Reply> {
  const { port1, port2: port } = new MessageChannel();
  self.postMessage({ errand, port }, { transfer: [port] });
  return new Promise<Reply>((resolve, reject) => {
    port1.onmessage = ({ data }) => ('reply' in data ? resolve(data.reply) : reject(new HornbookError(data.refusal)));
  }).finally(() => port1.close());
}

interface Options {
  /** What the worker is for, such as "compare the versions". */
  purpose: string;
  signal: AbortSignal;
  onProgress?(progress: Progress): void;
  onErrand?(errand: unknown): Promise<unknown>;
}

/** Gives one job to a worker of its own, which ends with it. Rejects with words fit to show. */
export function doInWorker<Result>(
  Kind: new () => Worker,
  job: unknown,
  { purpose, signal, onProgress, onErrand }: Options,
): Promise<Result> {
  signal.throwIfAborted();
  const worker = new Kind();
  return new Promise<Result>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    worker.onmessage = ({ data }: MessageEvent<JobNews<Result> | Errand>) => {
      if ('errand' in data)
        onErrand?.(data.errand).then(
          (reply) => data.port.postMessage({ reply }),
          (error: Error) => data.port.postMessage({ refusal: error.message }),
        );
      else if ('progress' in data) onProgress?.(data.progress);
      else if ('result' in data) resolve(data.result);
      else reject(new Error(data.refusal));
    };
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(`Hornbook itself failed to ${purpose} (${event.message}).`));
    };
    worker.postMessage(job);
  }).finally(() => worker.terminate());
}
