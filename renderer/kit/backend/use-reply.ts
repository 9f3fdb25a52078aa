import { useEffect, useState } from 'react';
import type { ApiRoute, Replies, Requests } from '../../../main/protocol/api.ts';
import { messageOf } from '../../../src/util/catching.ts';
import { call } from './call.ts';

/** The result of `work` for this input, and never for an earlier one. Empty until the work ends, and without an input. */
export function useResultFor<Input, Result>(
  input: Input | undefined,
  work: (input: Input, signal: AbortSignal) => Promise<Result>,
): { result?: Result; refusal?: string } {
  const [ended, setEnded] = useState<{ input: Input; result?: Result; refusal?: string }>();
  useEffect(() => {
    if (input === undefined) return;
    const running = new AbortController();
    work(input, running.signal).then(
      (result) => running.signal.aborted || setEnded({ input, result }),
      (error) => running.signal.aborted || setEnded({ input, refusal: messageOf(error) }),
    );
    return () => running.abort();
  }, [input, work]);
  return ended && ended.input === input ? ended : {};
}

const callWithJson = (json: string) => call(...(JSON.parse(json) as Parameters<typeof call>));

/** The backend's reply to this request. It is asked again when the request's content changes. */
export function useReply<R extends ApiRoute>(route: R, request: Requests[R] | undefined) {
  const { result, refusal } = useResultFor(request && JSON.stringify([route, request]), callWithJson);
  return { reply: result as Replies[R] | undefined, fault: refusal };
}
