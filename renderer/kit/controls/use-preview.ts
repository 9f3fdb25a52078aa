import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../../src/util/catching.ts';

interface Preview<Result> {
  result?: Result;
  refusal?: string;
  /** False while what is shown belongs to an earlier request. */
  isCurrent: boolean;
}

/** The result of a request that changes as the user types. One runs at a time, and only the latest runs next. */
export function usePreview<Request, Result>(
  request: Request | undefined,
  work: (request: Request) => Promise<Result>,
): Preview<Result> {
  const key = JSON.stringify(request);
  const [done, setDone] = useState<{ key: string; result?: Result; refusal?: string }>();
  const isWorking = useRef(false);
  useEffect(() => {
    if (request === undefined || isWorking.current || done?.key === key) return;
    isWorking.current = true;
    void work(request)
      .then(
        (result) => ({ key, result }),
        (error) => ({ key, refusal: messageOf(error) }),
      )
      .then((outcome) => {
        isWorking.current = false;
        setDone(outcome);
      });
  });
  return request === undefined ? { isCurrent: false } : { ...done, isCurrent: done?.key === key };
}
