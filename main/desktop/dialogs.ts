import { extname } from 'node:path';
import { type BrowserWindow, dialog } from 'electron';
import type { Dialogs } from '../backend/routes/handlers.ts';

export function nativeDialogs(window: BrowserWindow): Dialogs {
  return {
    // Windows and Linux cannot offer files and folders in one dialog, hence the two kinds.
    async chooseProject(kind, startIn) {
      const { canceled, filePaths } = await dialog.showOpenDialog(window, {
        defaultPath: startIn,
        ...(kind === 'folder'
          ? { title: 'Open Project Folder', properties: ['openDirectory'] }
          : {
              title: 'Open Rules File',
              properties: ['openFile'],
              filters: [{ name: 'Rules', extensions: ['rules'] }],
            }),
      });
      return canceled ? undefined : filePaths[0];
    },
    async chooseExport(suggested) {
      const extension = extname(suggested).slice(1);
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        title: 'Export',
        defaultPath: suggested,
        filters: extension ? [{ name: extension.toUpperCase(), extensions: [extension] }] : [],
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      });
      return canceled ? undefined : filePath;
    },
  };
}

/** Synchronous, because Electron decides whether to close as soon as its event handler returns. */
export function agreesToDiscard(window: BrowserWindow): boolean {
  const choice = dialog.showMessageBoxSync(window, {
    type: 'warning',
    message: 'You have changes that are not saved.',
    detail:
      'If you close now, changes to files are kept only under “Restore an earlier save”, and what is in an open dialog is lost.',
    buttons: ['Keep Editing', 'Discard Changes'],
    defaultId: 0,
    cancelId: 0,
    noLink: true,
  });
  return choice === 1;
}

export async function agreesToReload(window: BrowserWindow): Promise<boolean> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'error',
    message: 'The Hornbook window stopped working.',
    detail: 'Everything you had saved is safe. Hornbook also keeps unsaved text as you type, and brings it back.',
    buttons: ['Reopen', 'Quit'],
    noLink: true,
  });
  return response === 0;
}
