import { useEffect } from 'react';

let holders = 0;

export const hasUnsentText = (): boolean => holders > 0;

/** Has the studio ask before the project or the window closes on text that is typed and not yet entered. */
export function useUnsent(isUnsent: boolean): void {
  useEffect(() => {
    if (!isUnsent) return;
    holders++;
    return () => void holders--;
  }, [isUnsent]);
}
