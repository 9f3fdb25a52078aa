import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { packageFolder } from '../../disk/package-folder.ts';
import { HornbookError } from '../../kb/errors.ts';
import { DEFAULT_SECONDS, type Limits, type Progress } from '../limits.ts';
import type { Message, Order } from './messages.ts';
import type { Results, Task, TaskKind } from './task.ts';

export interface ProgressOptions {
  /** Stops the work at once, and makes it throw the signal's reason. */
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
}

export interface ThreadLocation {
  script: string;
  /** How long past its limit a question may run. Z3 does not look at the clock in every loop. */
  graceSeconds: number;
}

const MOST_RESTARTS = 5;
const LOOK_EVERY_MS = 250;

/** A thread cannot load its script or WebAssembly from inside the desktop app's archive. */
const usualThread = (): ThreadLocation => ({
  script: join(packageFolder().replace(/\.asar$/, '.asar.unpacked'), 'dist/analysis/worker.mjs'),
  graceSeconds: 15,
});

const isOutOfMemory = (error: Error & { code?: string }): boolean =>
  error.code === 'ERR_WORKER_OUT_OF_MEMORY' || /out of memory|\bOOM\b|enlarge memory/i.test(error.message);

function attempt(order: Order, { signal, onProgress }: ProgressOptions, { script, graceSeconds }: ThreadLocation) {
  signal?.throwIfAborted();
  // Formulas over long chains of rules are deep.
  const worker = new Worker(script, { workerData: order, resourceLimits: { stackSizeMb: 64 } });
  const patience = ((order.limits.seconds ?? DEFAULT_SECONDS) + graceSeconds) * 1000;
  const over = new AbortController();
  let watch: NodeJS.Timeout;
  return new Promise<{ result: unknown } | { stuckOn: number }>((resolve, reject) => {
    let current = { question: 0, since: 0 };
    watch = setInterval(() => {
      const question = Atomics.load(order.question, 0);
      if (question !== current.question) current = { question, since: performance.now() };
      else if (question > 0 && performance.now() - current.since > patience) resolve({ stuckOn: question });
    }, LOOK_EVERY_MS);
    signal?.addEventListener('abort', () => reject(signal.reason), { signal: over.signal });
    worker.on('message', (message: Message) => {
      if ('result' in message) resolve(message);
      else if ('refusal' in message) reject(new HornbookError(message.refusal));
      else if (!over.signal.aborted) onProgress?.(message.progress);
    });
    worker.on('error', (error: Error) =>
      reject(isOutOfMemory(error) ? new HornbookError('the solver ran out of memory, so nothing is proved') : error),
    );
    worker.on('exit', () => reject(new Error('the solver stopped without an answer')));
  }).finally(() => {
    clearInterval(watch);
    over.abort();
    void worker.terminate();
  });
}

/** Runs one analysis in a thread of its own, which is the only way to stop the solver at any moment. */
export async function analyse<Kind extends TaskKind>(
  task: Task<Kind>,
  limits: Limits,
  watching: ProgressOptions = {},
  thread = usualThread(),
): Promise<Results[Kind]> {
  const givenUp: number[] = [];
  while (givenUp.length <= MOST_RESTARTS) {
    const question = new Int32Array(new SharedArrayBuffer(4));
    const end = await attempt({ task: task as Task, limits, question, givenUp }, watching, thread);
    if ('result' in end) return end.result as Results[Kind];
    givenUp.push(end.stuckOn);
  }
  throw new HornbookError('the solver got stuck again and again, so nothing is proved');
}
