import { randomUUID } from 'node:crypto';
import { HttpError } from './http-error.ts';

const PACE = {
  /** How long a poll waits for news. */
  pollMs: 5000,
  /** Pieces that come this close together travel together. */
  gatherMs: 50,
  /** A window that has not polled for this long is gone, and nobody would read what its job costs to make. */
  abandonMs: 30_000,
};

interface Job<News> {
  /** Undefined while there is none. */
  news?: News | undefined;
  stop: AbortController;
  abandon: NodeJS.Timeout;
  /** Tells a waiting poll that there is news. */
  wake?: (() => void) | undefined;
}

/** Does the work, adding to the news as it goes, and gives its end. It must not reject. */
export type JobWork<News extends { end?: unknown }> = (
  signal: AbortSignal,
  tell: (add: (soFar: News) => News) => void,
) => Promise<News['end']>;

const unfinished = new Set<AbortController>();

/** For quitting: a call to a model, or the solver's thread, would keep the process alive. */
export function cancelAllJobs(): void {
  for (const stop of unfinished) stop.abort();
}

/** Work that outlasts any one request of the window. */
export class Jobs<News extends { end?: unknown }> {
  readonly #jobs = new Map<string, Job<News>>();
  readonly #noNews: News;
  readonly #name: string;

  /** `name` starts a sentence, as in "The request to the model". */
  constructor(name: string, noNews: News) {
    this.#name = name;
    this.#noNews = noNews;
  }

  start(work: JobWork<News>): { job: string } {
    const id = randomUUID();
    const abandon = setTimeout(() => this.#drop(id), PACE.abandonMs).unref();
    const job: Job<News> = { stop: new AbortController(), abandon };
    this.#jobs.set(id, job);
    const tell = (add: (soFar: News) => News) => {
      job.news = add(job.news ?? this.#noNews);
      job.wake?.();
    };
    unfinished.add(job.stop);
    void work(job.stop.signal, tell).then((end) => {
      unfinished.delete(job.stop);
      tell((news) => ({ ...news, end }));
    });
    return { job: id };
  }

  async poll(id: string): Promise<News> {
    const job = this.#jobs.get(id);
    if (!job) throw new HttpError(404, `${this.#name} was given up, because this window fell silent.`);
    job.abandon.refresh();
    if (!job.news) await waitForNews(job);
    if (!job.news?.end) await new Promise((done) => setTimeout(done, PACE.gatherMs));
    const { news = this.#noNews } = job;
    job.news = undefined;
    if (news.end) this.#drop(id);
    return news;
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

function waitForNews(job: Job<unknown>): Promise<void> {
  return new Promise((done) => {
    const timer = setTimeout(done, PACE.pollMs).unref();
    job.wake = () => {
      clearTimeout(timer);
      done();
    };
  });
}
