import { useCallback, useState } from 'react';
import { messageOf } from '../../../src/util/catching.ts';

/** Tracks a request: `busy` while it runs, and `refusal` with the reason if it fails. */
export function useAttempt() {
  const [state, setState] = useState<{ busy: boolean; refusal?: string }>({ busy: false });
  const attempt = useCallback((request: () => Promise<unknown>) => {
    setState({ busy: true });
    request().then(
      () => setState({ busy: false }),
      (error) => setState({ busy: false, refusal: messageOf(error) }),
    );
  }, []);
  return { ...state, attempt };
}
