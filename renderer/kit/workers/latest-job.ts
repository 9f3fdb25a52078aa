interface Handlers<Job, Reply> {
  /** Calls the worker. */
  run(job: Job): Promise<Reply>;
  /** `isLatest` is false when a newer job is waiting, so the reply must not be shown as current. */
  replied(job: Job, reply: Reply, isLatest: boolean): void;
  /** Called only for the latest job. */
  failed(reason: string, job: Job): void;
}

/** How long an outdated job may delay the one that replaced it, before its worker is terminated. */
const TIMEOUT_MS = 4000;

/** Runs one job at a time in a worker. Of the jobs that are submitted meanwhile, only the latest is kept. */
export function latestJob<Job, Reply>(worker: { stop(): void }, { run, replied, failed }: Handlers<Job, Reply>) {
  let running: Promise<Reply> | undefined;
  let waiting: Job | undefined;
  let timeout: ReturnType<typeof setTimeout> | undefined;

  function runNext(): void {
    const job = waiting;
    clearTimeout(timeout);
    running = waiting = timeout = undefined;
    if (job === undefined) return;
    const call = run(job);
    running = call;
    call.then(
      (reply) => {
        if (call !== running) return;
        const isLatest = waiting === undefined;
        runNext();
        replied(job, reply, isLatest);
      },
      (error: Error) => {
        if (call !== running) return;
        const isLatest = waiting === undefined;
        // The worker may have been left with its caches half updated.
        restart();
        if (isLatest) failed(error.message, job);
      },
    );
  }

  function restart(): void {
    worker.stop();
    runNext();
  }

  return {
    submit(job: Job): void {
      waiting = job;
      if (running) timeout ??= setTimeout(restart, TIMEOUT_MS);
      else runNext();
    },
    end(): void {
      waiting = undefined;
      restart();
    },
  };
}
