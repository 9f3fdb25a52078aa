import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { packageFolder } from '../disk/package-folder.ts';
import type { FromThread, ThreadSetup, ToThread } from './job.ts';

/** The heap that one request may fill. */
const REQUEST_MB = 1024;

/** How many times their serialised size rules may take, once they are laid out for deciding. */
const LAID_OUT = 30;

/** The listener's side of one thread that runs worker.ts. */
export class Thread {
  readonly setup: ThreadSetup;
  /** How long it took to get ready, which is what ending it would waste. */
  startMs = 0;
  readonly #worker: Worker;

  /** `hear` is told nothing once `end` has been called. An error means that the thread is gone. */
  constructor(setup: ThreadSetup, hear: (thread: Thread, news: FromThread | Error) => void) {
    const began = performance.now();
    this.setup = setup;
    const rulesMb = setup.kbs.reduce((bytes, { serialised }) => bytes + serialised.length, 0) / 2 ** 20;
    const resourceLimits = { maxOldGenerationSizeMb: Math.ceil(REQUEST_MB + LAID_OUT * rulesMb) };
    const script = join(packageFolder(), 'dist/cli/service-worker.mjs');
    this.#worker = new Worker(script, { workerData: setup, resourceLimits })
      .on('message', (news: FromThread) => {
        if (news === 'ready') this.startMs = performance.now() - began;
        hear(this, news);
      })
      .on('error', (error: Error) => hear(this, error));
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
  rest(): void {
    this.#worker.unref();
  }

  end(): void {
    this.#worker.removeAllListeners('message').removeAllListeners('error');
    void this.#worker.on('error', () => undefined).terminate();
  }
}
