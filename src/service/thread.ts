import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { packageFolder } from '../disk/package-folder.ts';
import type { FromThread, ThreadSetup, ToThread } from './job.ts';

/** The heap that one request may fill. */
const REQUEST_MB = 1024;

/** How many times their serialised size rules may take in memory, once they are prepared for deciding. */
const MEMORY_PER_SERIALISED_BYTE = 30;

/** The main thread's handle on one thread that runs worker.ts. */
export class Thread {
  readonly setup: ThreadSetup;
  /** How long it took to get ready, which is what ending it would waste. */
  startMs = 0;
  readonly #worker: Worker;

  /** `onMessage` is not called after `end`. An error means that the thread has died. */
  constructor(setup: ThreadSetup, onMessage: (thread: Thread, message: FromThread | Error) => void) {
    const began = performance.now();
    this.setup = setup;
    const rulesMb = setup.kbs.reduce((bytes, { serialised }) => bytes + serialised.length, 0) / 2 ** 20;
    const resourceLimits = { maxOldGenerationSizeMb: Math.ceil(REQUEST_MB + MEMORY_PER_SERIALISED_BYTE * rulesMb) };
    const script = join(packageFolder(), 'dist/cli/service-worker.mjs');
    this.#worker = new Worker(script, { workerData: setup, resourceLimits })
      .on('message', (message: FromThread) => {
        if (message === 'ready') this.startMs = performance.now() - began;
        onMessage(this, message);
      })
      .on('error', (error: Error) => onMessage(this, error));
  }

  /** Milliseconds spent computing so far. Waiting for a model or for the solver does not count. */
  get workedMs(): number {
    return this.#worker.performance.eventLoopUtilization().active;
  }

  send(message: ToThread): void {
    this.#worker.ref();
    this.#worker.postMessage(message);
  }

  /** An idle thread does not keep the process alive. */
  unref(): void {
    this.#worker.unref();
  }

  end(): void {
    this.#worker.removeAllListeners('message').removeAllListeners('error');
    void this.#worker.on('error', () => undefined).terminate();
  }
}
