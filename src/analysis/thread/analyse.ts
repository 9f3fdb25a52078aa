import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { packageFolder } from '../../disk/package-folder.ts';
import { HornbookError } from '../../kb/errors.ts';
import { readExport } from '../../kb/exported.ts';
import { type Limits, withBudget } from '../limits.ts';
import type { Verification } from '../verify/finding.ts';
import { mostSeriousFirst, nothingChecked, withEarlier } from '../verify/standing.ts';
import type { Results, Task, TaskKind, TaskProgress, WorkerInput, WorkerMessage } from './task.ts';

interface ProgressOptions {
  /** Stops the work at once, and makes it throw the signal's reason. */
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: TaskProgress) => void) | undefined;
  /** The `process.uptime` from which a budget counts, if the work began before this call. */
  began?: number;
}

interface ThreadLocation {
  script: string;
  /** How long past its time limit a question may run. Z3 does not check its timeout in every loop. */
  graceSeconds: number;
}

const MAX_RESTARTS = 5;
const POLL_MS = 250;
/** How long past its budget a verification may take to end by itself. */
const OVERRUN_SECONDS = 0.5;

/** A thread cannot load its script or WebAssembly from inside the desktop app's archive. */
const defaultThread = (): ThreadLocation => ({
  script: join(packageFolder().replace(/\.asar$/, '.asar.unpacked'), 'dist/analysis/worker.mjs'),
  graceSeconds: 15,
});

const isOutOfMemory = (error: Error & { code?: string }): boolean =>
  error.code === 'ERR_WORKER_OUT_OF_MEMORY' || /out of memory|\bOOM\b|enlarge memory/i.test(error.message);

/** Runs the task in a new thread, until it ends, is cancelled, passes its deadline or stays too long on one question. */
function attempt(
  input: WorkerInput,
  { signal, onProgress }: ProgressOptions,
  { script, graceSeconds }: ThreadLocation,
) {
  signal?.throwIfAborted();
  // Formulas over long chains of rules are deep.
  const worker = new Worker(script, { workerData: input, resourceLimits: { stackSizeMb: 64 } });
  const finished = new AbortController();
  let watchdog: NodeJS.Timeout;
  return new Promise<{ result: unknown } | { stuckOn: number }>((resolve, reject) => {
    watchdog = setInterval(() => {
      const [question, due] = [Atomics.load(input.question, 0), Atomics.load(input.question, 1)];
      const now = process.uptime();
      if (now > input.deadline + OVERRUN_SECONDS || (question > 0 && now > due + graceSeconds))
        resolve({ stuckOn: question });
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

/** Starts again without each question that a thread got stuck on. Undefined if no thread came to an end. */
async function persevere(
  input: Pick<WorkerInput, 'task' | 'limits' | 'deadline'>,
  optionsForThread: () => ProgressOptions,
  thread: ThreadLocation,
): Promise<unknown> {
  const givenUp: number[] = [];
  do {
    const question = new Int32Array(new SharedArrayBuffer(8));
    const end = await attempt({ ...input, question, givenUp }, optionsForThread(), thread);
    if ('result' in end) return end.result;
    givenUp.push(end.stuckOn);
  } while (givenUp.length <= MAX_RESTARTS && process.uptime() < input.deadline);
  return undefined;
}

/** However its threads end, the result is all that they had found by then. */
async function verifyInTime(
  task: Task<'verify'>,
  given: Limits,
  { signal, onProgress, began = process.uptime() }: ProgressOptions,
  thread: ThreadLocation,
): Promise<Verification> {
  const limits = withBudget(given);
  let latest: Verification | undefined;
  const optionsForThread = (): ProgressOptions => {
    const earlier = latest;
    return {
      signal,
      onProgress({ soFar, ...progress }) {
        if (soFar) latest = earlier ? withEarlier(soFar, earlier) : soFar;
        onProgress?.({ ...progress, ...(soFar && latest && { soFar: latest }) });
      },
    };
  };
  const graceSeconds = Math.min(thread.graceSeconds, Math.max(limits.budget / 12, 2));
  await persevere({ task, limits, deadline: began + limits.budget }, optionsForThread, { ...thread, graceSeconds });
  return mostSeriousFirst(latest ?? nothingChecked(typeof task.kb === 'string' ? readExport(task.kb) : task.kb));
}

/** Runs one analysis in a thread of its own, which is the only way to stop the solver at any moment. */
export async function analyse<Kind extends TaskKind>(
  task: Task<Kind>,
  limits: Limits,
  options: ProgressOptions = {},
  thread = defaultThread(),
): Promise<Results[Kind]> {
  const any = task as Task;
  const result = await (any.kind === 'verify'
    ? verifyInTime(any, limits, options, thread)
    : persevere({ task: any, limits, deadline: Infinity }, () => options, thread));
  if (result === undefined) throw new HornbookError('the solver got stuck again and again, so nothing is proved');
  return result as Results[Kind];
}
