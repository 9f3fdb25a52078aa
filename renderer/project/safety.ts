import { create } from 'zustand';

/** What the user should know of how safe their text is. */
interface Safety {
  /** Why the backend cannot be reached. */
  cutOff: string | undefined;
  /** Why the project cannot be read from disk any more. */
  unreadable: string | undefined;
  /** The backend does not hold the latest unsaved text. */
  unkept: { reason: string; inBrowser: boolean } | undefined;
  /** Files whose unsaved text was brought back. */
  recovered: string[];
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
