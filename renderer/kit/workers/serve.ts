import './errors.ts';
import { expose, type Remote, releaseProxy } from 'comlink';

/** A worker's functions. Their arguments and results are copied, but an argument may also be a callback. */
export type WorkerApi = Record<string, (...args: never[]) => unknown>;

/**
 * Lets a `WorkerClient` in the window call these functions, and returns them so that the client can import their type.
 * A callback can be used until its call returns.
 */
export function serve<Api extends WorkerApi>(api: Api): Api {
  const releasingCallbacks =
    (run: WorkerApi[string]) =>
    async (...args: unknown[]) => {
      try {
        return await run(...(args as never[]));
      } finally {
        for (const arg of args) if (typeof arg === 'function') (arg as Remote<() => void>)[releaseProxy]();
      }
    };
  expose(Object.fromEntries(Object.entries(api).map(([name, run]) => [name, releasingCallbacks(run)])));
  return api;
}
