import type { ReactNode } from 'react';
import { create } from 'zustand';

/** Closes the dialog with an answer, or with undefined to cancel. */
export type Settle<Answer> = (answer: Answer | undefined) => void;

/** A dialog whose answer can be awaited. `Outlet` renders it, and a new question cancels the one that is open. */
export function createPrompt() {
  const useOpen = create<{ dialog?: ReactNode; cancel?(): void }>(() => ({}));
  function ask<Answer>(render: (settle: Settle<Answer>) => ReactNode): Promise<Answer | undefined> {
    useOpen.getState().cancel?.();
    return new Promise((resolve) => {
      const settle: Settle<Answer> = (answer) => {
        useOpen.setState({}, true);
        resolve(answer);
      };
      useOpen.setState({ dialog: render(settle), cancel: () => settle(undefined) });
    });
  }
  return { ask, Outlet: () => useOpen().dialog };
}
