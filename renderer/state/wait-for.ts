import type { StoreApi } from 'zustand';

/** Resolves with the store's state as soon as it meets the condition, which may be at once. */
export function waitFor<State>(store: StoreApi<State>, isMet: (state: State) => boolean): Promise<State> {
  return new Promise((resolve) => {
    const check = (state: State) => {
      if (!isMet(state)) return;
      stop();
      resolve(state);
    };
    const stop = store.subscribe(check);
    check(store.getState());
  });
}
