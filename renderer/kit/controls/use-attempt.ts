import { useCallback, useState } from 'react';
import { reasonOf } from './notices.tsx';

/** Tracks a request: `busy` while it runs, and `refusal` with the reason if it fails. */
export function useAttempt() {
  const [state, setState] = useState<{ busy: boolean; refusal?: string }>({ busy: false });
  const attempt = useCallback((request: () => Promise<unknown>) => {
    setState({ busy: true });
    request().then(
      () => setState({ busy: false }),
      (error) => setState({ busy: false, refusal: reasonOf(error) }),
    );
  }, []);
  return { ...state, attempt };
}
