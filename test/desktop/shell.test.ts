// Runs the shell against a stand-in for Electron. This checks our own wiring; only smoke.spec.ts checks Electron's side.
import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { Command } from '../../main/protocol/api.ts';
import { scratch } from '../disk/scratch.ts';
import { proxyServer } from '../llm/proxy-server.ts';
import { serverForTest } from '../llm/support.ts';
import { standInStorage } from './safe-storage.ts';

const PATIENTLY = { timeout: 60_000 };

async function startShell({ first = true, path = '' } = {}) {
  const commands: Command[] = [];
  const pageGlobals = { CustomEvent, window: { dispatchEvent: (event: CustomEvent) => commands.push(event.detail) } };
  const page = Object.assign(new EventEmitter(), {
    session: {
      setPermissionRequestHandler: vi.fn(),
      setPermissionCheckHandler: vi.fn(),
      setSpellCheckerEnabled: vi.fn(),
      setSpellCheckerLanguages: vi.fn(),
      resolveProxy: vi.fn(async () => 'DIRECT'),
    },
    setWindowOpenHandler: vi.fn(),
    getURL: () => 'hornbook://studio/',
    executeJavaScript: async (code: string) => runInNewContext(code, pageGlobals),
  });
  const loadURL = vi.fn(async () => undefined);
  const popup = vi.fn();
  const electron = {
    app: Object.assign(new EventEmitter(), {
      isPackaged: true,
      isReady: () => true,
      whenReady: async () => undefined,
      requestSingleInstanceLock: vi.fn(() => first),
      getVersion: () => '1.2.3',
      setAboutPanelOptions: vi.fn(),
      setName: vi.fn(),
      setPath: vi.fn(),
      quit: vi.fn(),
    }),
    BrowserWindow: vi.fn(
      class {
        webContents = page;
        loadURL = loadURL;
        isDestroyed = () => false;
        isMinimized = () => false;
        focus = vi.fn();
      },
    ),
    Menu: { buildFromTemplate: vi.fn(() => ({ popup })), setApplicationMenu: vi.fn() },
    dialog: { showMessageBoxSync: vi.fn() },
    nativeTheme: {},
    safeStorage: standInStorage(),
    protocol: { registerSchemesAsPrivileged: vi.fn(), handle: vi.fn() },
  };

  const { argv } = process;
  process.argv = ['Hornbook', path];
  vi.stubEnv('HORNBOOK_HOME', scratch());
  onTestFinished(() => {
    process.argv = argv;
    vi.unstubAllEnvs();
  });
  vi.resetModules();
  vi.doMock('electron', () => electron);
  await import('../../main/desktop/main.ts');
  if (first) await vi.waitFor(() => expect(loadURL).toHaveBeenCalledWith('hornbook://studio/'), PATIENTLY);

  async function call(route: string, body: object) {
    const request = new Request(`hornbook://studio/api/${route}`, { method: 'POST', body: JSON.stringify(body) });
    return (await electron.protocol.handle.mock.lastCall?.[1](request))?.json();
  }
  function isPrevented(name: string, details = {}): boolean {
    const event = Object.assign(new Event(name, { cancelable: true }), details);
    page.emit(name, event);
    return event.defaultPrevented;
  }
  return { ...electron, page, popup, commands, call, isPrevented };
}

test('the launch path is open in a sandboxed window that cannot navigate away', async () => {
  const location = scratch({ 'a.rules': '' });
  const { BrowserWindow, call, isPrevented } = await startShell({ path: location });
  expect(await call('start', {})).toMatchObject({ host: 'desktop', project: { location } });
  expect(BrowserWindow.mock.calls).toMatchObject([[{ webPreferences: { sandbox: true, contextIsolation: true } }]]);
  expect(isPrevented('will-navigate', { url: 'https://elsewhere.invalid/' })).toBe(true);
});

test('no dictionary is asked for, and About has something to show', async () => {
  const { app, page } = await startShell();
  expect(page.session.setSpellCheckerEnabled).toHaveBeenCalledWith(false);
  expect(page.session.setSpellCheckerLanguages).toHaveBeenCalledWith([]);
  expect(app.setAboutPanelOptions).toHaveBeenCalledWith({ applicationName: 'Hornbook', applicationVersion: '1.2.3' });
});

test('the menu reaches the page', async () => {
  const { Menu, commands } = await startShell();
  const menus: { submenu?: { label: string; click(): void }[] }[] = Menu.buildFromTemplate.mock.lastCall?.[0];
  const items = menus.flatMap((menu) => menu.submenu ?? []);
  for (const label of ['Save', 'Undo', 'Graph', 'Settings…']) items.find((item) => item.label === label)?.click();
  expect(commands).toEqual([{ name: 'save' }, { name: 'undo' }, { name: 'view-graph' }, { name: 'settings' }]);
});

test('a right click offers the clipboard in a text field, Copy on selected text, and elsewhere nothing', async () => {
  const { Menu, page, popup } = await startShell();
  const editFlags = { canCut: false, canCopy: false, canPaste: true, canSelectAll: true };
  const offered = () =>
    Menu.buildFromTemplate.mock.lastCall?.[0].filter(({ role, enabled }) => role && enabled !== false);
  page.emit('context-menu', {}, { isEditable: true, selectionText: '', editFlags });
  expect(offered()).toMatchObject([{ role: 'paste' }, { role: 'selectAll' }]);
  page.emit('context-menu', {}, { isEditable: false, selectionText: 'fee', editFlags });
  expect(offered()).toEqual([{ role: 'copy' }]);
  page.emit('context-menu', {}, { isEditable: false, selectionText: '', editFlags });
  expect(popup).toHaveBeenCalledTimes(2);
});

test('with no variable set, a model is reached through the system’s proxy', async () => {
  const [server, proxy] = [await serverForTest(), await proxyServer()];
  const { call, page } = await startShell();
  const destination = { provider: 'openai', address: proxy.remote(server.url) };
  page.session.resolveProxy.mockResolvedValueOnce(`PROXY ${proxy.host};DIRECT`);
  for (const _ of ['through the proxy', 'straight there'])
    expect(await call('listModels', destination)).toMatchObject([{ id: 'wire-model' }]);
  expect(proxy.asked).toEqual([`GET ${destination.address}/v1/models`]);
});

test('a key goes to the system’s key store', async () => {
  const { call } = await startShell();
  const access = await call('setModelKey', { provider: 'openai', address: 'http://127.0.0.1:1', key: 'a-test-key' });
  expect(access).toMatchObject({ key: 'key-store', keyStore: 'available' });
});

test('a second launch passes its path on and quits', async () => {
  const path = scratch();
  const { app, BrowserWindow } = await startShell({ first: false, path });
  expect(app.requestSingleInstanceLock).toHaveBeenCalledWith({ path });
  expect(app.quit).toHaveBeenCalled();
  expect(BrowserWindow).not.toHaveBeenCalled();
});

test('a path handed over opens only when the page agrees, and a bad one is explained', async () => {
  const { app, commands, call } = await startShell();
  const location = scratch({ 'a.rules': '' });
  app.emit('second-instance', {}, [], '', { path: location });
  await vi.waitFor(() => expect(commands).toMatchObject([{ name: 'open-recent' }]), PATIENTLY);
  expect(await call('start', {})).toMatchObject({ project: null });
  expect(await call('openRecent', commands[0] ?? {})).toMatchObject({ location });

  app.emit('open-file', new Event('open-file'), join(location, "it's gone.rules"));
  const explained = { name: 'notice', message: expect.stringContaining("it's gone.rules: there is no such file") };
  await vi.waitFor(() => expect(commands[1]).toEqual(explained), PATIENTLY);
});

test('unsaved work is discarded only by the button that says so', async () => {
  const { dialog, isPrevented } = await startShell();
  dialog.showMessageBoxSync.mockImplementationOnce((_window, { cancelId }) => cancelId);
  dialog.showMessageBoxSync.mockImplementationOnce((_window, { defaultId }) => defaultId);
  dialog.showMessageBoxSync.mockImplementationOnce((_window, { buttons }) => buttons.indexOf('Discard Changes'));
  expect([1, 2, 3].map(() => isPrevented('will-prevent-unload'))).toEqual([false, false, true]);
});
