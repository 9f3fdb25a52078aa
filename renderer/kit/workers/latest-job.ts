/** The part of a `Worker` that is needed here. */
export type Background = Pick<Worker, 'postMessage' | 'terminate' | 'onmessage' | 'onerror'>;

interface Listener<Job, Reply, Early> {
  /** A worker may post `{ early }` before its reply. */
  heardEarly?(job: Job, early: Early): void;
  /** `isLatest` is false when a newer job is waiting, so the reply must not be shown as current. */
  replied(job: Job, reply: Reply, isLatest: boolean): void;
  failed(reason: string): void;
}

/** How long a job that nobody wants any more may hold up the one that replaced it. */
const PATIENCE_MS = 4000;

/** Runs one job at a time in a worker and keeps only the newest waiting, so replies cannot cross. */
export class LatestJob<Job, Reply, Early = never> {
  readonly #start: () => Background;
  readonly #listener: Listener<Job, Reply, Early>;
  #worker: Background | undefined;
  #running: Job | undefined;
  #waiting: Job | undefined;
  #impatience: ReturnType<typeof setTimeout> | undefined;

  constructor(start: () => Background, listener: Listener<Job, Reply, Early>) {
    this.#start = start;
    this.#listener = listener;
  }

  /** Starts the worker before there is a job, so that the first need not wait for it. */
  prepare(): Background {
    this.#worker ??= this.#listenTo(this.#start());
    return this.#worker;
  }

  submit(job: Job): void {
    this.#waiting = job;
    if (this.#running === undefined) this.#next();
    else this.#impatience ??= setTimeout(() => this.#restart(), PATIENCE_MS);
  }

  end(): void {
    this.#waiting = undefined;
    this.#restart();
  }

  #restart(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#next();
  }

  #next(): void {
    clearTimeout(this.#impatience);
    this.#impatience = undefined;
    this.#running = this.#waiting;
    this.#waiting = undefined;
    if (this.#running === undefined) return;
    this.prepare().postMessage(this.#running);
  }

  #listenTo(worker: Background): Background {
    worker.onmessage = ({ data }) => {
      const job = this.#running;
      if (worker !== this.#worker || job === undefined) return;
      if (data?.early) return this.#listener.heardEarly?.(job, data.early);
      const isLatest = this.#waiting === undefined;
      this.#next();
      this.#listener.replied(job, data, isLatest);
    };
    worker.onerror = (event) => {
      if (worker !== this.#worker) return;
      event.preventDefault();
      const isLatest = this.#waiting === undefined;
      this.#restart();
      if (isLatest) this.#listener.failed(event.message || 'its background work could not start');
    };
    return worker;
  }
}
