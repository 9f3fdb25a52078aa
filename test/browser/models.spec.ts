import { once } from 'node:events';
import type { Page } from '@playwright/test';
import { type WireServer, wireServer } from '../llm/wire-server.ts';
import { test as base, expect } from './studio.ts';

const KEY = 'sk-test-4f9a1c7e0b2d8365a9c1';

const test = base.extend<{ server: WireServer }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  server: async ({}, use) => {
    const server = await wireServer({ models: ['small-model', 'middle-model', 'large-model'], key: KEY });
    await use(server);
    await server.close();
  },
});

function settingsOf(page: Page) {
  const dialog = page.getByRole('dialog', { name: 'Settings' });
  return {
    dialog,
    open: () => page.getByRole('button', { name: 'Settings', exact: true }).click(),
    field: (label: string) => dialog.getByLabel(label, { exact: true }),
    button: (name: string) => dialog.getByRole('button', { name }),
  };
}

test('Claude is set up with a key that the window never gets back', async ({ page, studio, server }) => {
  const { dialog, open, field, button } = settingsOf(page);
  const replies: Promise<string>[] = [];
  page.on('response', (reply) => reply.url().includes('/api/') && replies.push(reply.text().catch(() => '')));
  await studio.open(undefined, { env: { ANTHROPIC_BASE_URL: server.url } });
  await open();
  await expect(field('Address')).toHaveValue(server.url);
  await expect(dialog).toContainText('a key is kept only until Hornbook stops');

  await field('Key').fill('a-wrong-key');
  await button('Test connection').click();
  await expect(dialog.getByRole('alert')).toContainText('did not accept the key');
  await field('Key').fill(KEY);
  await button('List models').click();
  await button('large model').click();
  await button('Test connection').click();
  await expect(dialog.getByRole('status')).toHaveText('The connection works: large-model answered.');
  await button('Save').click();
  await expect(dialog).toBeHidden();

  await open();
  await expect(field('Model')).toHaveValue('large-model');
  await expect(field('Key')).toHaveValue('');
  await expect(dialog).toContainText('A key for this address is kept');
  await field('Address').fill(`${server.url}/elsewhere`);
  await expect(dialog).toContainText('a key is kept only until');
  await field('Address').fill(server.url);
  await button('Forget key').click();
  await expect(dialog).toContainText('a key is kept only until');
  expect((await Promise.all(replies)).join()).not.toContain(KEY);
});

test('a server of one’s own is set up from the menu, and consent is taken back', async ({ page, studio, server }) => {
  const { dialog, open, field, button } = settingsOf(page);
  await studio.open(undefined, { env: { OPENAI_BASE_URL: server.url, OPENAI_API_KEY: KEY } });
  await page.getByRole('heading', { level: 1 }).waitFor();
  await page.evaluate(() => dispatchEvent(new CustomEvent('hornbook:command', { detail: { name: 'settings' } })));
  await dialog.getByRole('radio', { name: 'OpenAI-compatible server' }).check();
  await expect(dialog).toContainText('The key in OPENAI_API_KEY is used');
  await field('Model').fill('small-model');
  await field('Address').fill('not an address');
  await expect(dialog).toContainText('That is not the address of a server');
  await field('Address').fill(new URL(server.url).host);
  await field('Context size').fill('12');
  await expect(button('Save')).toBeDisabled();
  await field('Context size').fill('8,192');

  const reached = new Promise<NodeJS.EventEmitter>((raw) => server.answer(() => ({ raw })));
  await button('Test connection').click();
  const hungUp = once(await reached, 'close');
  await button('Stop the test').click();
  await hungUp;
  await expect(dialog).toContainText('Hornbook will ask before it first sends text to the server at 127.0.0.1');
  await button('Save').click();
  await expect(dialog).toBeHidden();

  const consent = { provider: 'openai', address: server.url, agreed: true };
  await page.request.post(new URL('/api/setModelConsent', page.url()).href, { data: consent });
  await studio.restart();
  await open();
  await expect(field('Context size')).toHaveValue('8192');
  await expect(dialog).toContainText('You have agreed to send text');
  await button('Ask me again').click();
  await expect(dialog).toContainText('Hornbook will ask before');
});
