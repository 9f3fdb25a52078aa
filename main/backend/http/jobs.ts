import { randomUUID } from 'node:crypto';
import { HttpError } from './http-error.ts';

const TIMING = {
  /** How long a poll waits for an update. */
  pollMs: 5000,
  /** Updates that come within this time are sent as one. */
  gatherMs: 50,
  /** A window that has not polled for this long is gone, so its job is cancelled. */
  abandonMs: 30_000,
};

interface Job<Update> {
  /** What has happened since the last poll, if anything. */
  update?: Update | undefined;
  stop: AbortController;
  abandon: NodeJS.Timeout;
  /** Ends the wait of a poll. */
  wake?: (() => void) | undefined;
}

/** Does the work, publishes updates as it goes, and resolves to the final `end`. It must not reject. */
export type JobWork<Update extends { end?: unknown }> = (
  signal: AbortSignal,
  publish: (add: (soFar: Update) => Update) => void,
) => Promise<Update['end']>;

const unfinished = new Set<AbortController>();

/** For quitting: a call to a model, or the solver's thread, would keep the process alive. */
export function cancelAllJobs(): void {
  for (const stop of unfinished) stop.abort();
}

/** Long-running work, which the window starts, polls for updates and may cancel. */
export class Jobs<Update extends { end?: unknown }> {
  readonly #jobs = new Map<string, Job<Update>>();
  readonly #empty: Update;
  readonly #name: string;

  /** `name` starts a sentence, as in "The request to the model". */
  constructor(name: string, empty: Update) {
    this.#name = name;
    this.#empty = empty;
  }

  start(work: JobWork<Update>): { job: string } {
    const id = randomUUID();
    const abandon = setTimeout(() => this.#drop(id), TIMING.abandonMs).unref();
    const job: Job<Update> = { stop: new AbortController(), abandon };
    this.#jobs.set(id, job);
    const publish = (add: (soFar: Update) => Update) => {
      job.update = add(job.update ?? this.#empty);
      job.wake?.();
    };
    unfinished.add(job.stop);
    void work(job.stop.signal, publish).then((end) => {
      unfinished.delete(job.stop);
      publish((update) => ({ ...update, end }));
    });
    return { job: id };
  }

  async poll(id: string): Promise<Update> {
    const job = this.#jobs.get(id);
    if (!job) throw new HttpError(404, `${this.#name} was given up, because this window fell silent.`);
    job.abandon.refresh();
    if (!job.update) await waitForUpdate(job);
    if (!job.update?.end) await new Promise((done) => setTimeout(done, TIMING.gatherMs));
    const { update = this.#empty } = job;
    job.update = undefined;
    if (update.end) this.#drop(id);
    return update;
  }

  /** The next poll tells how the job ended. One that is over already is left as it is. */
  cancel(id: string): void {
    this.#jobs.get(id)?.stop.abort();
  }

  #drop(id: string): void {
    this.cancel(id);
    clearTimeout(this.#jobs.get(id)?.abandon);
    this.#jobs.delete(id);
  }
}

function waitForUpdate(job: Job<unknown>): Promise<void> {
  return new Promise((done) => {
    const timer = setTimeout(done, TIMING.pollMs).unref();
    job.wake = () => {
      clearTimeout(timer);
      done();
    };
  });
}
