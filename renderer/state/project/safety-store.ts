import { create } from 'zustand';
import type { Source } from '../../../src/language/syntax/diagnostic.ts';

/** The warnings about the user's unsaved text. */
interface Safety {
  /** Why the backend cannot be reached. */
  connectionError?: string;
  /** Why the project cannot be read from disk any more. */
  unreadable?: string;
  /** Set while the backend has no backup of the latest unsaved text. */
  backupFailure?: { reason: string; inBrowser: boolean };
  /** Recovered text that has been neither saved nor changed since. */
  recovered: Source[];
  /** Backups in this browser that only a studio on another port can read. */
  backupsOnOtherPorts: { window: string; port: string }[];
  /** The file whose comparison with the disk is open. */
  comparing?: { path: string; settle(choice: 'load' | 'overwrite' | undefined): void };
}

export const useSafety = create<Safety>(() => ({ recovered: [], backupsOnOtherPorts: [] }));
