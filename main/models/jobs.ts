import { randomUUID } from 'node:crypto';
import type { CallOptions, ModelReply } from '../../src/llm/model.ts';
import { ModelError } from '../../src/llm/model-error.ts';
import { Refusal } from '../refusal.ts';
import type { JobNews } from './api.ts';

const PACE = {
  /** How long a poll waits for news. */
  pollMs: 5000,
  /** Pieces that come this close together travel together. */
  gatherMs: 50,
  /** A window that has not polled for this long is gone, and its tokens would be paid for and never read. */
  abandonMs: 30_000,
};

interface Job {
  news: JobNews;
  stop: AbortController;
  abandon: NodeJS.Timeout;
  /** Tells a waiting poll that there is news. */
  wake?: (() => void) | undefined;
}

/** Calls to a model, which outlast any one request of the window. */
export class Jobs {
  readonly #jobs = new Map<string, Job>();

  start(run: (options: CallOptions) => Promise<ModelReply>): string {
    const id = randomUUID();
    const abandon = setTimeout(() => this.#drop(id), PACE.abandonMs).unref();
    const job: Job = { news: { text: '' }, stop: new AbortController(), abandon };
    this.#jobs.set(id, job);

    const onText = (piece: string) => {
      job.news.text += piece;
      job.wake?.();
    };
    void run({ signal: job.stop.signal, onText })
      .then((reply) => ({ reply }), endOf)
      .then((end) => {
        job.news.end = end;
        job.wake?.();
      });
    return id;
  }

  async poll(id: string): Promise<JobNews> {
    const job = this.#jobs.get(id);
    if (!job) throw new Refusal(404, 'The request to the model was given up, because this window fell silent.');
    job.abandon.refresh();
    if (!job.news.text && !job.news.end) await waitForNews(job);
    if (!job.news.end) await new Promise((done) => setTimeout(done, PACE.gatherMs));
    const { news } = job;
    job.news = { text: '' };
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

function waitForNews(job: Job): Promise<void> {
  return new Promise((done) => {
    const timer = setTimeout(done, PACE.pollMs).unref();
    job.wake = () => {
      clearTimeout(timer);
      done();
    };
  });
}

function endOf(error: unknown): JobNews['end'] {
  if (error instanceof ModelError) return { fault: error.fault, message: error.message, partial: error.partial };
  const reason = error instanceof Error ? error.message : String(error);
  return { fault: 'rejected', message: `Something went wrong inside Hornbook: ${reason}`, partial: undefined };
}
