import { useEffect } from 'react';

let unsentCount = 0;

export const hasUnsentText = (): boolean => unsentCount > 0;

/** While `isUnsent`, the studio asks before closing the project or the window, since typed text would be lost. */
export function useUnsentText(isUnsent: boolean): void {
  useEffect(() => {
    if (!isUnsent) return;
    unsentCount++;
    return () => void unsentCount--;
  }, [isUnsent]);
}
