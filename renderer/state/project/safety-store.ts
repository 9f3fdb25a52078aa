import { create } from 'zustand';
import type { Source } from '../../../src/language/syntax/diagnostic.ts';

/** What the user should know of how safe their text is. */
interface Safety {
  /** Why the backend cannot be reached. */
  cutOff: string | undefined;
  /** Why the project cannot be read from disk any more. */
  unreadable: string | undefined;
  /** The backend does not hold the latest unsaved text. */
  unkept: { reason: string; inBrowser: boolean } | undefined;
  /** Unsaved text that was brought back, for as long as it is neither saved nor changed. */
  recovered: Source[];
  /** Text that this browser holds where only a studio on another port can read it. */
  stranded: { window: string; port: string }[];
  /** The file whose comparison with the disk is open. */
  comparing: { path: string; settle(choice: 'load' | 'overwrite' | undefined): void } | undefined;
}

export const useSafety = create<Safety>(() => ({
  cutOff: undefined,
  unreadable: undefined,
  unkept: undefined,
  recovered: [],
  stranded: [],
  comparing: undefined,
}));
