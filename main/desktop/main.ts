import { mkdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { app, dialog, Menu, protocol, safeStorage } from 'electron';
import { z } from 'zod';
import { createBackend, errorReply } from '../backend/backend.ts';
import { defaultAppPaths } from '../backend/storage/app-paths.ts';
import type { Command } from '../protocol/api.ts';
import { nativeDialogs } from './dialogs.ts';
import { pathAmong, REPORT_VARIABLE, WINDOW_IS_UP } from './handshake.ts';
import { systemKeyStore } from './key-store.ts';
import { menuTemplate } from './menu.ts';
import { systemProxyOf } from './system-proxy.ts';
import { bringForward, createWindow, sendCommand } from './window.ts';

const SCHEME = 'hornbook';
const ADDRESS = `${SCHEME}://studio/`;

const appPaths = defaultAppPaths();
const argument = pathAmong(process.argv, app.isPackaged);
let launchPath = argument && resolve(argument);

/** Resolves once the page has loaded, to a function that passes it a path from a later launch. */
async function start(): Promise<(path: string | undefined) => Promise<void>> {
  await app.whenReady();
  const window = createWindow(() => workspace.recovery.discardAll());
  const keyStore = systemKeyStore(safeStorage, process.platform);
  const systemProxy = systemProxyOf(window.webContents.session);
  const host = { kind: 'desktop', dialogs: nativeDialogs(window), keyStore, systemProxy } as const;
  const { handle, workspace } = createBackend(host, appPaths);
  protocol.handle(SCHEME, (request) =>
    request.url.startsWith(ADDRESS) ? handle(request) : errorReply(404, 'There is no such page.'),
  );
  // On Linux the About panel shows only what it is given.
  app.setAboutPanelOptions({ applicationName: 'Hornbook', applicationVersion: app.getVersion() });
  const menu = menuTemplate(process.platform, (name) => void sendCommand(window, { name }));
  Menu.setApplicationMenu(Menu.buildFromTemplate(menu));

  if (launchPath) await workspace.openAtLaunch(launchPath);
  await window.loadURL(ADDRESS).catch((error) => {
    // Closing the window while it loads also rejects, and is no fault.
    if (!window.isDestroyed()) throw error;
  });
  if (process.env[REPORT_VARIABLE]) console.log(WINDOW_IS_UP);

  return async (path) => {
    if (window.isDestroyed()) return;
    bringForward(window);
    if (!path) return;
    const command = await workspace.registerPath(path).then<Command, Command>(
      (id) => ({ name: 'open-recent', id }),
      (error: Error) => ({ name: 'notice', message: `Could not open ${error.message}` }),
    );
    await sendCommand(window, command);
  };
}

function giveUp(error: Error): void {
  // Started from the command line, a failure here falls back to the browser, so no dialog should stand in the way.
  if (process.env[REPORT_VARIABLE]) console.error(error.message);
  else dialog.showErrorBox('Hornbook could not start', error.message);
  app.exit(1);
}

// All that follows must happen before Electron is ready, and it never gets ready while a top-level await is pending.
app.setName('Hornbook');
// The single-instance lock lives in this folder, so a studio with its own HORNBOOK_HOME runs apart from the user's.
const windowData = join(dirname(appPaths.settingsFile), 'window');
mkdirSync(windowData, { recursive: true });
app.setPath('userData', windowData);

if (app.requestSingleInstanceLock({ path: launchPath ?? '' })) {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true, stream: true } },
  ]);
  const started = start().catch(giveUp);
  const handOver = async (path: string | undefined) => (await started)?.(path);

  app.on('second-instance', (_event, _argv, _folder, data) => {
    void handOver(z.object({ path: z.string() }).safeParse(data).data?.path);
  });
  app.on('open-file', (event, path) => {
    event.preventDefault();
    if (app.isReady()) void handOver(path);
    else launchPath = path;
  });
  app.on('window-all-closed', () => app.quit());
} else {
  app.quit();
}
