import { useEffect, useState } from 'react';
import { reasonOf } from '../../../kit/controls/notices.tsx';
import { doInWorker } from '../../../kit/workers/one-job.ts';
import type { ExchangeJob } from './convert.worker.ts';
import ExchangeWorker from './convert.worker.ts?worker';

interface Conversion<Result> {
  result?: Result;
  refusal?: string;
}

/** Empty while the job is in hand. What an earlier job gave is never shown for a later one. */
export function useConversion<Result>(job: ExchangeJob | undefined): Conversion<Result> {
  const [ended, setEnded] = useState<Conversion<Result> & { job: ExchangeJob }>();
  useEffect(() => {
    if (!job) return;
    const running = new AbortController();
    const { signal } = running;
    doInWorker<Result>(ExchangeWorker, job, { purpose: 'convert the rules', signal }).then(
      (result) => signal.aborted || setEnded({ job, result }),
      (error) => signal.aborted || setEnded({ job, refusal: reasonOf(error) }),
    );
    return () => running.abort();
  }, [job]);
  return ended && ended.job === job ? ended : {};
}
