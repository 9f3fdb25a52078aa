import type { Replies } from '../../../main/protocol/api.ts';
import { call } from './call.ts';

const CANCEL = { pollAnalysis: 'cancelAnalysis', pollModelJob: 'cancelModelJob' } as const;

/** Polls a job that the backend has started, and resolves with its end. The signal cancels the job. */
export async function pollJob<Route extends keyof typeof CANCEL>(
  route: Route,
  job: { job: string },
  signal: AbortSignal | undefined,
  onUpdate: (update: Replies[Route]) => void,
): Promise<NonNullable<Replies[Route]['end']>> {
  // If this request is lost, the backend cancels the job once nobody polls it.
  const cancel = () => void call<(typeof CANCEL)[keyof typeof CANCEL]>(CANCEL[route], job).catch(() => undefined);
  signal?.addEventListener('abort', cancel);
  if (signal?.aborted) cancel();
  try {
    for (;;) {
      const update = await call(route, job);
      onUpdate(update);
      if (update.end) return update.end;
    }
  } finally {
    signal?.removeEventListener('abort', cancel);
  }
}
