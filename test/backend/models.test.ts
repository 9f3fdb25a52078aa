import { copyFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { cancelAllJobs } from '../../main/backend/http/jobs.ts';
import type { Host } from '../../main/backend/routes/handlers.ts';
import { systemKeyStore } from '../../main/desktop/key-store.ts';
import type { Provider } from '../../src/llm/providers.ts';
import { standInStorage } from '../desktop/safe-storage.ts';
import { scratch } from '../disk/scratch.ts';
import { KEY, REQUEST, serverForTest, withoutModelVariables } from '../llm/support.ts';
import { testBackend } from './backend.ts';

withoutModelVariables();

function desktop(storage = standInStorage()): Host {
  const never = async () => undefined;
  const dialogs = { chooseProject: never, chooseExport: never };
  return { kind: 'desktop', dialogs, keyStore: systemKeyStore(storage, 'linux') };
}

async function studioWithServer(provider: Provider, options?: Parameters<typeof testBackend>[0]) {
  const server = await serverForTest();
  const studio = testBackend(options);
  const settings = { provider, address: server.url, model: 'wire-model', contextTokens: 8192 };
  async function follow(job: { job: string }) {
    for (let heard = ''; ; ) {
      const { text, end } = await studio.call('pollModelJob', job);
      heard += text;
      if (end) return { heard, ...end };
    }
  }
  const agree = (agreed = true) => studio.call('setModelConsent', { ...settings, agreed });
  const start = (address = server.url) =>
    studio.call('startModelJob', { settings: { ...settings, address }, request: REQUEST });
  return { ...studio, server, settings, follow, agree, start };
}

const everythingIn = (home: string): string =>
  readdirSync(home, { recursive: true, withFileTypes: true })
    .flatMap((entry) => (entry.isFile() ? [readFileSync(join(entry.parentPath, entry.name), 'utf8')] : []))
    .join('\n');

test('a stored address that is refused stays chosen, so that its reason is shown', async () => {
  const address = 'https://models.invalid/openai/deployments/gpt-4o/v1';
  const model = { provider: 'openai', address, model: 'gpt-4o', contextTokens: 8192 };
  const home = scratch({
    'settings.json': JSON.stringify({ version: 1, settings: { theme: 'dark' }, recent: [], model }),
  });
  const { call } = testBackend({ home });
  expect((await call('modelSetup', {})).settings).toEqual(model);
  await expect(call('modelAccess', model)).rejects.toThrow('/openai/v1');
});

test('quitting hangs up on a model that is still thinking', async () => {
  const { server, agree, start, follow } = await studioWithServer('openai');
  const thinking = new Promise((raw) => server.answer(() => ({ raw })));
  await agree();
  const job = await start();
  await thinking;
  cancelAllJobs();
  expect(await follow(job)).toMatchObject({ fault: 'cancelled' });
  await server.requests[0].closed;
});

test('settings are added to a file from before there were any, and last', async () => {
  const home = scratch({ 'settings.json': '{"version": 1, "settings": {"theme": "dark"}, "recent": []}' });
  const { call, settings, server } = await studioWithServer('openai', { home });
  expect(await call('modelSetup', {})).toMatchObject({ ready: false, settings: { model: 'claude-sonnet-5-6' } });
  await call('saveModelSettings', settings);
  const later = testBackend({ home });
  expect(await later.call('modelSetup', {})).toMatchObject({
    ready: true,
    agreed: false,
    settings: { ...settings, address: `${server.url}/v1` },
  });
  expect((await later.call('start', {})).settings.theme).toBe('dark');
});

test('a provider that this release does not know does not spoil the file', async () => {
  const stored = { version: 1, settings: { theme: 'dark' }, recent: [], model: { provider: 'new' }, modelConsents: 1 };
  const { call } = testBackend({ home: scratch({ 'settings.json': JSON.stringify(stored) }) });
  expect(await call('modelSetup', {})).toMatchObject({ ready: false, agreed: false });
  expect(await call('start', {})).not.toHaveProperty('notice');
});

test('text goes only where the user has agreed, and for as long as they do', async () => {
  const { server, start, follow, agree, home, settings } = await studioWithServer('openai');
  const other = await serverForTest();
  await expect(start()).rejects.toThrow('403 You have not agreed');
  await agree();
  await expect(start(other.url)).rejects.toThrow('403');
  expect([server.requests, other.requests]).toEqual([[], []]);

  expect(await follow(await start(`${server.url}/v1/`))).toMatchObject({
    heard: '{"ok": true}',
    reply: { text: '{"ok": true}' },
  });
  expect(await testBackend({ home }).call('modelAccess', settings)).toMatchObject({ agreed: true });
  await agree(false);
  await expect(start()).rejects.toThrow('403');
});

test.each([
  ['in a browser', { kind: 'browser' } as Host, 'not-in-browser'],
  ['without a keyring', desktop(standInStorage({ backend: 'basic_text' })), 'unavailable'],
])('%s a key stays in memory', async (_, host, keyStore) => {
  const { call, settings, home, server } = await studioWithServer('anthropic', { host });
  expect(await call('setModelKey', { ...settings, key: ` ${KEY}\n` })).toEqual({
    key: 'memory',
    keyStore,
    agreed: false,
  });
  const setup = await call('saveModelSettings', settings);
  expect(setup.ready).toBe(true);
  await call('listModels', settings);
  expect(server.listings).toMatchObject([{ key: KEY }]);
  expect(JSON.stringify(setup) + everythingIn(home)).not.toContain(KEY);
  expect(existsSync(join(home, 'keys'))).toBe(false);
  expect(await testBackend({ host, home }).call('modelAccess', settings)).toMatchObject({ key: 'none' });
});

test('on the desktop a key is sealed, outlasts the launch, and can be forgotten', async () => {
  const { call, settings, home, server } = await studioWithServer('anthropic', { host: desktop() });
  expect(await call('setModelKey', { ...settings, key: KEY })).toMatchObject({ key: 'key-store' });
  expect(everythingIn(home)).not.toContain(KEY);
  const later = testBackend({ host: desktop(), home });
  await later.call('listModels', settings);
  expect(server.listings).toMatchObject([{ key: KEY }]);
  expect(await later.call('forgetModelKey', settings)).toMatchObject({ key: 'none' });
  expect(readdirSync(join(home, 'keys'))).toEqual([]);
});

test('a key does not follow a change of address, even if its file does', async () => {
  const { call, settings, home } = await studioWithServer('openai', { host: desktop() });
  const other = await serverForTest();
  const elsewhere = { ...settings, address: other.url };
  const files = () => readdirSync(join(home, 'keys')).map((name) => join(home, 'keys', name));
  await call('setModelKey', { ...settings, key: KEY });
  await call('listModels', elsewhere);

  const [first = ''] = files();
  await call('setModelKey', { ...elsewhere, key: 'another' });
  copyFileSync(first, files().find((file) => file !== first) ?? '');
  await call('listModels', elsewhere);
  expect(other.listings).toMatchObject([{ key: undefined }, { key: undefined }]);
});

test('a key in the environment goes only to the address named there', async () => {
  const { call, settings, server } = await studioWithServer('openai');
  const other = await serverForTest();
  vi.stubEnv('OPENAI_API_KEY', KEY);
  await call('listModels', settings);
  vi.stubEnv('OPENAI_BASE_URL', server.url);
  await call('listModels', settings);
  await call('listModels', { ...settings, address: other.url });
  expect([...server.listings, ...other.listings].map(({ key }) => key)).toEqual([undefined, KEY, undefined]);
  expect(await call('modelAccess', settings)).toMatchObject({ key: 'environment' });
});

test('the connection test needs no consent, and does not keep the key that it tries', async () => {
  const { call, settings, server, follow } = await studioWithServer('anthropic');
  const tryKey = async () => follow(await call('startModelTest', { ...settings, key: KEY }));
  expect(await tryKey()).toHaveProperty('reply');
  server.answer(() => ({ fail: 'truncated' }));
  expect(await tryKey()).toHaveProperty('reply');
  server.answer(() => ({ fail: 'rejected', message: `no credit for ${KEY}` }));
  expect(await tryKey()).toMatchObject({ fault: 'rejected', message: expect.stringContaining('no credit for [key]') });
  expect(await call('modelAccess', settings)).toMatchObject({ key: 'none' });
});

test('a job tells its text as it comes, and can be cancelled', async () => {
  const { call, server, start, follow, agree } = await studioWithServer('openai');
  server.answer(() => ({ fail: 'timeout', text: '{"a' }));
  await agree();
  const job = await start();
  await expect.poll(() => call('pollModelJob', job), { timeout: 60_000 }).toEqual({ text: '{"a' });
  await call('cancelModelJob', job);
  expect(await follow(job)).toMatchObject({ heard: '', fault: 'cancelled', partial: { text: '{"a' } });
  await server.requests[0]?.closed;
  await expect(call('pollModelJob', job)).rejects.toThrow('404');
});

test('a job that nobody polls is cancelled', async () => {
  const { call, server, start, agree } = await studioWithServer('openai');
  await agree();
  const reached = new Promise((raw) => server.answer(() => ({ raw })));
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const job = await start();
  await reached;
  vi.advanceTimersByTime(30_000);
  await server.requests[0]?.closed;
  await expect(call('pollModelJob', job)).rejects.toThrow('404');
});
