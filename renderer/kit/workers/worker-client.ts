import './errors.ts';
import { proxy, wrap } from 'comlink';
import { HornbookError } from '../../../src/kb/errors.ts';
import type { WorkerApi } from './serve.ts';

type Result<Api extends WorkerApi, Name extends keyof Api> = Promise<Awaited<ReturnType<Api[Name]>>>;
type Remote = Record<PropertyKey, (...args: unknown[]) => Promise<never>>;

/** A callback is passed by proxy. What it throws is written for the user, so the worker gets a `HornbookError`. */
function toArgument(value: unknown): unknown {
  if (typeof value !== 'function') return value;
  return proxy(async (...args: unknown[]) => {
    try {
      return await value(...args);
    } catch (error) {
      throw new HornbookError((error as Error).message);
    }
  });
}

/**
 * Calls the functions that a worker has passed to `serve`. The worker starts with the first call, and again after a
 * crash. A failed call rejects with a message for the user.
 */
export class WorkerClient<Api extends WorkerApi> {
  readonly #Script: new () => Worker;
  readonly #purpose: string;
  readonly #waiting = new Set<(reason: unknown) => void>();
  #running: { worker: Worker; remote: Remote } | undefined;

  /** `purpose` completes the message "Hornbook itself failed to …". */
  constructor(Script: new () => Worker, purpose: string) {
    this.#Script = Script;
    this.#purpose = purpose;
  }

  start(): Remote {
    if (this.#running) return this.#running.remote;
    const worker = new this.#Script();
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      if (this.#running?.worker === worker) this.stop(this.#failure(event.message));
    });
    this.#running = { worker, remote: wrap(worker) as unknown as Remote };
    return this.#running.remote;
  }

  /** Terminates the worker, and rejects the calls that wait for it. */
  stop(reason: unknown = new Error('The work was cancelled.')): void {
    this.#running?.worker.terminate();
    this.#running = undefined;
    for (const reject of this.#waiting) reject(reason);
    this.#waiting.clear();
  }

  call<Name extends keyof Api>(name: Name, ...args: Parameters<Api[Name]>): Result<Api, Name> {
    return new Promise((resolve, reject) => {
      const run = this.start()[name] as Remote[string];
      this.#waiting.add(reject);
      run(...args.map(toArgument))
        .then(resolve, (error) => reject(error instanceof HornbookError ? error : this.#failure(error.message)))
        .finally(() => this.#waiting.delete(reject));
    });
  }

  /** Makes the call in a worker of its own, which is terminated when the call ends or the signal aborts. */
  async callInNewWorker<Name extends keyof Api>(
    signal: AbortSignal | undefined,
    name: Name,
    ...args: Parameters<Api[Name]>
  ): Result<Api, Name> {
    signal?.throwIfAborted();
    const client = new WorkerClient<Api>(this.#Script, this.#purpose);
    signal?.addEventListener('abort', () => client.stop(signal.reason));
    return client.call(name, ...args).finally(() => client.stop());
  }

  #failure(detail: string | undefined): Error {
    return new Error(
      `Hornbook itself failed to ${this.#purpose} (${detail || 'its background work could not start'}).`,
    );
  }
}
