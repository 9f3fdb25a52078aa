import { join } from 'node:path';
import { BrowserWindow, Menu, nativeTheme } from 'electron';
import { packageFolder } from '../../src/disk/package-folder.ts';
import type { Command, CommandEventName } from '../protocol/api.ts';
import { agreesToDiscard, agreesToReload } from './dialogs.ts';
import { contextMenuTemplate } from './menu.ts';

const COMMAND_EVENT: CommandEventName = 'hornbook:command';

export function createWindow(discardUnsaved: () => void): BrowserWindow {
  const window = new BrowserWindow({
    title: 'Hornbook',
    width: 1440,
    height: 900,
    minWidth: 960,
    minHeight: 600,
    icon: join(packageFolder(), 'resources', 'icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#171f1e' : '#ffffff',
    webPreferences: { sandbox: true, contextIsolation: true, nodeIntegration: false, spellcheck: false },
  });

  const page = window.webContents;
  // The studio makes no request of its own, but the session downloads dictionaries whatever `spellcheck` says.
  page.session.setSpellCheckerEnabled(false);
  page.session.setSpellCheckerLanguages([]);
  page.setWindowOpenHandler(() => ({ action: 'deny' }));
  page.on('will-navigate', (event) => {
    // Reloading is the one navigation allowed.
    if (event.url !== page.getURL()) event.preventDefault();
  });
  page.session.setPermissionRequestHandler((_page, permission, grant) => grant(permission.startsWith('clipboard-')));
  page.session.setPermissionCheckHandler((_page, permission) => permission.startsWith('clipboard-'));
  // Not sent where the page shows a menu of its own, as the editor does.
  page.on('context-menu', (_event, target) => {
    const items = contextMenuTemplate(target);
    if (items.length > 0) Menu.buildFromTemplate(items).popup({ window, frame: target.frame ?? undefined });
  });
  // Downloads are left to Electron, which shows the system's Save dialog unless a `will-download` handler sets a path.
  page.on('will-prevent-unload', (event) => {
    if (!agreesToDiscard(window)) return;
    discardUnsaved();
    // Here, preventing the default overrules the page and lets the window close.
    event.preventDefault();
  });
  page.on('render-process-gone', async (_event, { reason }) => {
    if (reason === 'clean-exit' || window.isDestroyed()) return;
    if (await agreesToReload(window)) page.reload();
    else window.destroy();
  });
  return window;
}

/** Commands travel one way, so the page needs no preload script and has no channel into this process. */
export async function sendCommand(window: BrowserWindow, detail: Command): Promise<void> {
  if (window.isDestroyed()) return;
  const event = `new CustomEvent(${JSON.stringify(COMMAND_EVENT)}, ${JSON.stringify({ detail })})`;
  await window.webContents.executeJavaScript(`window.dispatchEvent(${event})`, true);
}

export function bringForward(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.focus();
}
