import { useCallback, useState } from 'react';
import { reasonOf } from './notices.tsx';

/** For a dialog that stays open to show why its request was refused. */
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
