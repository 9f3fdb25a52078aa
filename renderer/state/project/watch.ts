import { call } from '../../kit/backend/call.ts';
import { reasonOf } from '../../kit/controls/notices.tsx';
import { UnsavedBackup } from './backup.ts';
import { unsavedAmong } from './reconcile.ts';
import { forgetKeptRecoveries, lockOf, recoverUnsaved } from './recover.ts';
import { useSafety } from './safety-store.ts';
import { syncWithDisk } from './save.ts';
import { useProject } from './store.ts';

const POLL_MS = 1000;
const TIMEOUT_MS = 30_000;

/** Notices changes on disk, and a backend that has stopped or come back. */
async function pollBackend(keeper: UnsavedBackup, signal: AbortSignal): Promise<void> {
  let seen: string | undefined;
  let took = 0;
  while (true) {
    // A folder that is slow to look through is looked through less often.
    await new Promise((resolve) => setTimeout(resolve, POLL_MS + Math.min(took * 4, 9000)));
    if (signal.aborted) return;
    const began = performance.now();
    const glance = await call('glance', { project: keeper.project, window: keeper.window }, TIMEOUT_MS).catch(reasonOf);
    took = performance.now() - began;
    if (signal.aborted) return;
    useSafety.setState({ cutOff: typeof glance === 'string' ? glance : undefined });
    if (typeof glance === 'string') continue;
    keeper.confirm(glance.isKept);
    // Not awaited, because a save that hangs would hold up the news that the backend has stopped.
    if (glance.stamp !== seen || useSafety.getState().unreadable) void syncWithDisk();
    seen = glance.stamp;
  }
}

/** Runs until the project is left. By then its text has been saved, or the user has chosen to discard it. */
async function protectUnsavedText(keeper: UnsavedBackup, signal: AbortSignal): Promise<void> {
  const leave = () => keeper.storeInBrowser();
  const flush = () => void keeper.flush();
  window.addEventListener('pagehide', leave);
  window.addEventListener('beforeunload', flush, { signal });
  void pollBackend(keeper, signal);
  void recoverUnsaved(keeper, signal);
  if (!signal.aborted) await new Promise((resolve) => signal.addEventListener('abort', resolve));
  await keeper.flush();
  window.removeEventListener('pagehide', leave);
}

/** For whichever project is open: keeps its unsaved text, brings back what was left, and follows the disk. */
export function watchOpenProject(): void {
  let current: { keeper: UnsavedBackup; stop: AbortController } | undefined;
  let ended: Promise<unknown> = Promise.resolve();
  useProject.subscribe(({ project, opening, files }, before) => {
    if (opening !== before.opening) {
      current?.keeper.update([]);
      current?.stop.abort();
      useSafety.getState().comparing?.settle(undefined);
      useSafety.setState(useSafety.getInitialState());
      current = project && { keeper: new UnsavedBackup(project.id), stop: new AbortController() };
      const next = current;
      // In turn, so that text just discarded is gone before the same project looks for some to bring back.
      if (next) {
        const { keeper, stop } = next;
        ended = ended.then(() =>
          navigator.locks.request(lockOf(keeper.window), () => protectUnsavedText(keeper, stop.signal)),
        );
      }
    }
    if (files === before.files) return;
    forgetKeptRecoveries();
    current?.keeper.update(unsavedAmong(useProject.getState().files));
  });
}
