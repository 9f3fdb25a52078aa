import type { UnsavedFile } from '../../../main/protocol/files.ts';
import type { Source } from '../../../src/language/syntax/diagnostic.ts';
import { call } from '../../kit/backend/call.ts';
import { dismiss, notify, reasonOf } from '../../kit/controls/notices.tsx';
import type { UnsavedBackup } from './backup.ts';
import {
  readBackupCookies,
  readBrowserBackup,
  removeBackupCookie,
  windowsWithBrowserBackup,
} from './browser-backup.ts';
import { withUnsaved } from './reconcile.ts';
import { useSafety } from './safety-store.ts';
import { inFileQueue, listPaths, reloadProject } from './save.ts';
import { fileAt, isUnsaved, useProject } from './store.ts';

/** A window holds its lock while it has the project open. The browser lets go of it however the window ends. */
export const lockOf = (window: string): string => `hornbook-window-${window}`;

/** Puts text back as unsaved edits, and gives the paths. Where a file has other edits, the text goes to its history. */
export async function restoreUnsaved(project: string, unsaved: readonly UnsavedFile[]): Promise<string[]> {
  const { files, returned, rivals } = withUnsaved(useProject.getState().files, unsaved);
  if (returned.length > 0) useProject.setState({ files });
  for (const { path, text } of rivals) await call('setAside', { project, path, text });
  if (rivals.length > 0) {
    const names = listPaths(rivals.map(({ path }) => path));
    notify('rivals', 'bad', `Another window left other changes to ${names}. They are under “Restore an earlier save”.`);
  }
  return returned;
}

function isUnchangedSinceRecovery({ path, text }: Source): boolean {
  const file = fileAt(path);
  return file?.text === text && isUnsaved(file);
}

/** To save or change what was brought back is to keep it. An offer to discard it would then take new work too. */
export function forgetKeptRecoveries(): void {
  const { recovered } = useSafety.getState();
  if (!recovered.every(isUnchangedSinceRecovery))
    useSafety.setState({ recovered: recovered.filter(isUnchangedSinceRecovery) });
}

async function recoverFrom(keeper: UnsavedBackup, window: string, signal: AbortSignal): Promise<void> {
  const { project } = keeper;
  // What a window left in the browser is later than what it gave the backend.
  const left = readBrowserBackup(project, window);
  const isVoid = readBackupCookies(project).some((post) => post.window === window && !post.port);
  const unsaved = left?.files ?? (isVoid ? [] : await call('readUnsaved', { project, window }));
  await inFileQueue(async () => {
    // The other window may have saved since this one last looked.
    if (unsaved.length > 0) await reloadProject();
    signal.throwIfAborted();
    const paths = await restoreUnsaved(project, unsaved);
    const returned = unsaved.filter(({ path }) => paths.includes(path));
    useSafety.setState(({ recovered }) => ({
      recovered: [...recovered, ...returned].filter(isUnchangedSinceRecovery),
    }));
  });
  await keeper.takeOver([window, ...(left?.replaces ?? [])]);
  if (isVoid && !left && !useSafety.getState().cutOff) removeBackupCookie(project, window);
}

/** Brings back what closed windows left unsaved. The text of a window that is still open follows if that closes. */
export async function recoverUnsaved(keeper: UnsavedBackup, signal: AbortSignal): Promise<void> {
  const { project } = keeper;
  const report = (error: unknown) =>
    signal.aborted || notify('recovery', 'bad', `Some unsaved text could not be brought back. ${reasonOf(error)}`);
  const inBrowser = windowsWithBrowserBackup(project);
  const withBackend = await call('listUnsaved', { project }).catch((error) => void report(error));
  const stranded = readBackupCookies(project).flatMap(({ window, port }) =>
    port && port !== location.port ? { window, port } : [],
  );
  if (!signal.aborted) useSafety.setState({ stranded });

  for (const window of new Set([...inBrowser, ...(withBackend ?? [])])) {
    if (window === keeper.window || signal.aborted) continue;
    const recover = () => recoverFrom(keeper, window, signal).catch(report);
    const isOpen = await navigator.locks.request(lockOf(window), { ifAvailable: true }, async (lock) => {
      if (lock) await recover();
      return !lock;
    });
    if (!isOpen) continue;
    notify('windows', 'open', 'Another window has unsaved changes to this project. They come here if it closes.');
    const whenClosed = () => recover().finally(() => dismiss('windows'));
    navigator.locks.request(lockOf(window), { signal }, whenClosed).catch(report);
  }
}
