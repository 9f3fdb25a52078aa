import type { Diagnostic } from '../../../src/language/syntax/diagnostic.ts';
import { createProjectStore } from '../project/store.ts';
import type { Answer } from '../try/answer.ts';
import { waitFor } from '../wait-for.ts';
import type { DeclaredNames, Rules } from './reasoner.ts';

interface Reasoning {
  diagnostics: Diagnostic[];
  /** Kept up to date even while the text has errors. */
  names: DeclaredNames | undefined;
  /** The last rules that had no errors. The form and the graph keep showing them while errors are fixed. */
  rules: Rules | undefined;
  /** Whether the current text cannot be compiled, so that `rules` come from an earlier text. */
  outOfDate: boolean;
  answer: Answer | undefined;
  /** Whether the text or the facts have changed since `answer`. */
  working: boolean;
  /** In a large project: only what was edited has been checked so far. */
  checking: boolean;
}

export const useReasoning = createProjectStore<Reasoning>({
  diagnostics: [],
  names: undefined,
  rules: undefined,
  outOfDate: false,
  answer: undefined,
  working: true,
  checking: false,
});

/** Resolves once the state reflects the current text and facts. */
export const settledReasoning = (): Promise<Reasoning> => waitFor(useReasoning, ({ working }) => !working);
