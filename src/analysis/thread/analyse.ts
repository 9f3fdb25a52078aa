import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { packageFolder } from '../../disk/package-folder.ts';
import { HornbookError } from '../../kb/errors.ts';
import { DEFAULT_SECONDS, type Limits, type Progress } from '../limits.ts';
import type { Results, Task, TaskKind, WorkerInput, WorkerMessage } from './task.ts';

interface ProgressOptions {
  /** Stops the work at once, and makes it throw the signal's reason. */
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
}

interface ThreadLocation {
  script: string;
  /** How long past its time limit a question may run. Z3 does not check its timeout in every loop. */
  graceSeconds: number;
}

const MAX_RESTARTS = 5;
const POLL_MS = 250;

/** A thread cannot load its script or WebAssembly from inside the desktop app's archive. */
const defaultThread = (): ThreadLocation => ({
  script: join(packageFolder().replace(/\.asar$/, '.asar.unpacked'), 'dist/analysis/worker.mjs'),
  graceSeconds: 15,
});

const isOutOfMemory = (error: Error & { code?: string }): boolean =>
  error.code === 'ERR_WORKER_OUT_OF_MEMORY' || /out of memory|\bOOM\b|enlarge memory/i.test(error.message);

/** Runs the task in a new thread, until it ends, is cancelled, or stays on one question for too long. */
function attempt(
  input: WorkerInput,
  { signal, onProgress }: ProgressOptions,
  { script, graceSeconds }: ThreadLocation,
) {
  signal?.throwIfAborted();
  // Formulas over long chains of rules are deep.
  const worker = new Worker(script, { workerData: input, resourceLimits: { stackSizeMb: 64 } });
  const stuckAfterMs = ((input.limits.seconds ?? DEFAULT_SECONDS) + graceSeconds) * 1000;
  const finished = new AbortController();
  let watchdog: NodeJS.Timeout;
  return new Promise<{ result: unknown } | { stuckOn: number }>((resolve, reject) => {
    let current = { question: 0, since: 0 };
    watchdog = setInterval(() => {
      const question = Atomics.load(input.question, 0);
      if (question !== current.question) current = { question, since: performance.now() };
      else if (question > 0 && performance.now() - current.since > stuckAfterMs) resolve({ stuckOn: question });
    }, POLL_MS);
    signal?.addEventListener('abort', () => reject(signal.reason), { signal: finished.signal });
    worker.on('message', (message: WorkerMessage) => {
      if ('result' in message) resolve(message);
      else if ('refusal' in message) reject(new HornbookError(message.refusal));
      else if (!finished.signal.aborted) onProgress?.(message.progress);
    });
    worker.on('error', (error: Error) =>
      reject(isOutOfMemory(error) ? new HornbookError('the solver ran out of memory, so nothing is proved') : error),
    );
    worker.on('exit', () => reject(new Error('the solver stopped without an answer')));
  }).finally(() => {
    clearInterval(watchdog);
    finished.abort();
    void worker.terminate();
  });
}

/** Runs one analysis in a thread of its own, which is the only way to stop the solver at any moment. */
export async function analyse<Kind extends TaskKind>(
  task: Task<Kind>,
  limits: Limits,
  options: ProgressOptions = {},
  thread = defaultThread(),
): Promise<Results[Kind]> {
  const givenUp: number[] = [];
  while (givenUp.length <= MAX_RESTARTS) {
    const question = new Int32Array(new SharedArrayBuffer(4));
    const end = await attempt({ task: task as Task, limits, question, givenUp }, options, thread);
    if ('result' in end) return end.result as Results[Kind];
    givenUp.push(end.stuckOn);
  }
  throw new HornbookError('the solver got stuck again and again, so nothing is proved');
}
