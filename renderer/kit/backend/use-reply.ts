import { useEffect, useState } from 'react';
import type { ApiRoute, Replies, Requests } from '../../../main/protocol/api.ts';
import { reasonOf } from '../controls/notices.tsx';
import { call } from './call.ts';

/** The backend's reply to this request, and never to an earlier one. Without a request, nothing is asked. */
export function useReply<R extends ApiRoute>(route: R, request: Requests[R] | undefined) {
  const asked = JSON.stringify(request);
  const [state, setState] = useState<{ asked: string; reply?: Replies[R]; fault?: string }>();
  useEffect(() => {
    if (!asked) return;
    let isWanted = true;
    call(route, JSON.parse(asked)).then(
      (reply) => isWanted && setState({ asked, reply }),
      (error) => isWanted && setState({ asked, fault: reasonOf(error) }),
    );
    return () => {
      isWanted = false;
    };
  }, [route, asked]);
  return state?.asked === asked ? state : undefined;
}
