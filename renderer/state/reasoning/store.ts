import { create } from 'zustand';
import type { Diagnostic } from '../../../src/language/syntax/diagnostic.ts';
import type { Answer, DeclaredNames, Rules } from './reasoner.ts';

interface Reasoning {
  diagnostics: Diagnostic[];
  /** Follows the text even while it has errors. */
  names: DeclaredNames | undefined;
  /** The last rules that had no errors. The form and the graph keep showing them while errors are mended. */
  rules: Rules | undefined;
  /** Whether the text has moved on from `rules` and cannot be compiled. */
  outOfDate: boolean;
  answer: Answer | undefined;
  /** Whether the text or the facts have changed since `answer`. */
  working: boolean;
  /** In a large project: only what was edited has been checked so far. */
  checking: boolean;
}

export const useReasoning = create<Reasoning>(() => ({
  diagnostics: [],
  names: undefined,
  rules: undefined,
  outOfDate: false,
  answer: undefined,
  working: true,
  checking: false,
}));

/** Resolves once the state reflects the text and facts as they now stand. */
export function settledReasoning(): Promise<Reasoning> {
  return new Promise((resolve) => {
    const check = (state: Reasoning) => {
      if (state.working) return;
      stop();
      resolve(state);
    };
    const stop = useReasoning.subscribe(check);
    check(useReasoning.getState());
  });
}
