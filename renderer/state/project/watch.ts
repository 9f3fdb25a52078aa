import { isSameUse, sheetUsesIn } from '../../../src/language/sheet-uses.ts';
import type { SheetUse } from '../../../src/language/syntax/diagnostic.ts';
import { messageOf } from '../../../src/util/catching.ts';
import { call } from '../../kit/backend/call.ts';
import { UnsavedBackup } from './backup.ts';
import { unsavedAmong } from './reconcile.ts';
import { forgetKeptRecoveries, lockOf, recoverUnsaved } from './recover.ts';
import { useSafety } from './safety-store.ts';
import { syncWithDisk } from './save.ts';
import { rulesFiles, useProject } from './store.ts';

const POLL_MS = 1000;
const TYPING_PAUSE_MS = 200;
const TIMEOUT_MS = 30_000;

/** Notices changes on disk, and a backend that has stopped or come back. */
async function pollBackend(backup: UnsavedBackup, signal: AbortSignal): Promise<void> {
  let seen: string | undefined;
  let took = 0;
  while (true) {
    // A folder that is slow to scan is scanned less often.
    await new Promise((resolve) => setTimeout(resolve, POLL_MS + Math.min(took * 4, 9000)));
    if (signal.aborted) return;
    const began = performance.now();
    const status = await call('glance', { project: backup.project, window: backup.window }, TIMEOUT_MS).catch(
      messageOf,
    );
    took = performance.now() - began;
    if (signal.aborted) return;
    useSafety.setState({ connectionError: typeof status === 'string' ? status : undefined });
    if (typeof status === 'string') continue;
    backup.confirm(status.isKept);
    // Not awaited, because a save that hangs would delay the warning that the backend has stopped.
    if (status.stamp !== seen || useSafety.getState().unreadable) void syncWithDisk();
    seen = status.stamp;
  }
}

/** Runs until the project is left. By then its text has been saved, or the user has chosen to discard it. */
async function protectUnsavedText(backup: UnsavedBackup, signal: AbortSignal): Promise<void> {
  const leave = () => backup.storeInBrowser();
  const flush = () => void backup.flush();
  window.addEventListener('pagehide', leave);
  window.addEventListener('beforeunload', flush, { signal });
  void pollBackend(backup, signal);
  void recoverUnsaved(backup, signal);
  if (!signal.aborted) await new Promise((resolve) => signal.addEventListener('abort', resolve));
  await backup.flush();
  window.removeEventListener('pagehide', leave);
}

/** Waits for the last project, so that text just discarded is gone before the same project looks for text to recover. */
const protectAfter = (last: Promise<unknown>, backup: UnsavedBackup, signal: AbortSignal): Promise<unknown> =>
  last.then(() => navigator.locks.request(lockOf(backup.window), () => protectUnsavedText(backup, signal)));

/** Gives a function to call when the text changes. It fetches a sheet that a table has come to name, once typing pauses. */
function sheetFetcher(): () => void {
  let pause: ReturnType<typeof setTimeout> | undefined;
  const fetchMissing = () => {
    const state = useProject.getState();
    const isHere = (use: SheetUse) => state.sheets.some((sheet) => isSameUse(sheet, use));
    if (!sheetUsesIn(rulesFiles(state)).every(isHere)) void syncWithDisk();
  };
  return () => {
    clearTimeout(pause);
    pause = setTimeout(fetchMissing, TYPING_PAUSE_MS);
  };
}

/** For each project that is opened: backs up unsaved text, recovers text from closed windows, and watches the disk. */
export function watchOpenProject(): void {
  let current: { backup: UnsavedBackup; stop: AbortController } | undefined;
  let ended: Promise<unknown> = Promise.resolve();
  const fetchSheets = sheetFetcher();
  useProject.subscribe(({ project, opening, files }, before) => {
    if (opening !== before.opening) {
      current?.backup.update([]);
      current?.stop.abort();
      useSafety.getState().comparing?.settle(undefined);
      useSafety.setState(useSafety.getInitialState(), true);
      current = project && { backup: new UnsavedBackup(project.id), stop: new AbortController() };
      if (current) ended = protectAfter(ended, current.backup, current.stop.signal);
    }
    if (files === before.files) return;
    fetchSheets();
    forgetKeptRecoveries();
    current?.backup.update(unsavedAmong(useProject.getState().files));
  });
}
