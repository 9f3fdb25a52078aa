import type { UnsavedFile } from '../../../main/protocol/files.ts';
import type { Source } from '../../../src/language/syntax/diagnostic.ts';
import { messageOf } from '../../../src/util/catching.ts';
import { call } from '../../kit/backend/call.ts';
import { dismiss, notify } from '../../kit/controls/notices.tsx';
import type { UnsavedBackup } from './backup.ts';
import { listBrowserBackups, readBackupCookies, readBrowserBackup, removeBackupCookie } from './browser-backup.ts';
import { copyToHistory } from './discard.ts';
import { withUnsaved } from './reconcile.ts';
import { useSafety } from './safety-store.ts';
import { inFileQueue, listPaths, reloadProject } from './save.ts';
import { fileAt, isUnsaved, useProject } from './store.ts';

/** A window holds this lock while it has the project open. The browser releases it even if the window crashes. */
export const lockOf = (window: string): string => `hornbook-window-${window}`;

/** Restores text as unsaved edits, and returns the paths. If a file has other edits, the text goes to its history. */
export async function restoreUnsaved(project: string, unsaved: readonly UnsavedFile[]): Promise<string[]> {
  const { files, restored, conflicting } = withUnsaved(useProject.getState().files, unsaved);
  if (restored.length > 0) useProject.setState({ files });
  await copyToHistory(conflicting, project);
  if (conflicting.length > 0) {
    const names = listPaths(conflicting.map(({ path }) => path));
    notify('rivals', 'bad', `Another window left other changes to ${names}. They are under “Restore an earlier save”.`);
  }
  return restored;
}

function isUnchangedSinceRecovery({ path, text }: Source): boolean {
  const file = fileAt(path);
  return file?.text === text && isUnsaved(file);
}

/** Stops offering to discard recovered text once it is saved or changed, since that would discard new work too. */
export function forgetKeptRecoveries(): void {
  const { recovered } = useSafety.getState();
  if (!recovered.every(isUnchangedSinceRecovery))
    useSafety.setState({ recovered: recovered.filter(isUnchangedSinceRecovery) });
}

async function recoverFrom(backup: UnsavedBackup, window: string, signal: AbortSignal): Promise<void> {
  const { project } = backup;
  // A backup in the browser is always newer than the one with the backend.
  const inBrowser = readBrowserBackup(project, window);
  const isObsolete = readBackupCookies(project).some((cookie) => cookie.window === window && !cookie.port);
  const unsaved = inBrowser?.files ?? (isObsolete ? [] : await call('readUnsaved', { project, window }));
  await inFileQueue(async () => {
    // The other window may have saved since this one last looked.
    if (unsaved.length > 0) await reloadProject();
    signal.throwIfAborted();
    const paths = await restoreUnsaved(project, unsaved);
    const restored = unsaved.filter(({ path }) => paths.includes(path));
    useSafety.setState(({ recovered }) => ({
      recovered: [...recovered, ...restored].filter(isUnchangedSinceRecovery),
    }));
  });
  await backup.takeOver([window, ...(inBrowser?.replaces ?? [])]);
  if (isObsolete && !inBrowser && !useSafety.getState().connectionError) removeBackupCookie(project, window);
}

/** Recovers the unsaved text of closed windows. That of a window that is still open is recovered when it closes. */
export async function recoverUnsaved(backup: UnsavedBackup, signal: AbortSignal): Promise<void> {
  const { project } = backup;
  const report = (error: unknown) =>
    signal.aborted || notify('recovery', 'bad', `Some unsaved text could not be brought back. ${messageOf(error)}`);
  const inBrowser = listBrowserBackups(project);
  const withBackend = await call('listUnsaved', { project }).catch((error) => void report(error));
  const backupsOnOtherPorts = readBackupCookies(project).flatMap(({ window, port }) =>
    port && port !== location.port ? { window, port } : [],
  );
  if (!signal.aborted) useSafety.setState({ backupsOnOtherPorts });

  for (const window of new Set([...inBrowser, ...(withBackend ?? [])])) {
    if (window === backup.window || signal.aborted) continue;
    const recover = () => recoverFrom(backup, window, signal).catch(report);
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
