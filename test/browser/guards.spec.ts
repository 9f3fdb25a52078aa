import { once } from 'node:events';
import { readFile, symlink, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { FEE_RULES, screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

test('a page without the token, and a page on another port, are both turned away', async ({ page, studio }) => {
  const address = new URL(await studio.start(await studio.writeProject({ 'fee.rules': FEE_RULES })));
  expect(address.hostname).toBe('127.0.0.1');
  expect((await page.goto(address.origin)).status()).toBe(401);
  await page.goto(address.href);
  await expect(screenOf(page).lines).toContainText('Adults pay');
  expect((await page.request.get(address.href, { headers: { host: `other.test:${address.port}` } })).status()).toBe(
    403,
  );

  // This page is on the same site as the studio, so its requests carry the studio's cookie.
  const stranger = createServer((_, reply) => reply.end('another program')).listen(0, '127.0.0.1');
  await once(stranger, 'listening');
  await page.goto(`http://127.0.0.1:${stranger.address().port}`);
  await page.setContent(`<form method="post" action="${address.origin}/api/start"><button>Go</button></form>`);
  const reply = page.waitForResponse('**/api/start');
  await page.getByRole('button').click();
  expect((await reply).status()).toBe(403);
  stranger.close().closeAllConnections();
});

test('nothing outside the project is shown or made, by dots, a link or a source clause', async ({ page, studio }) => {
  const { lines, act, focusEditor, file } = screenOf(page);
  const folder = await studio.writeProject({ 'fee.rules': `${FEE_RULES}  source "../secret.md" "The"\n` });
  await writeFile(join(studio.home, 'secret.md'), 'The password');
  await symlink(join(studio.home, 'secret.md'), join(folder, 'link.md'));
  const replies = [];
  page.on('response', (reply) => reply.url().includes('/api/') && replies.push(reply.text().catch(() => '')));
  await studio.open(folder);
  await expect(page.getByText(/Left out link.md/)).toBeVisible();
  await expect(file('link.md')).toHaveCount(0);

  await focusEditor();
  await lines.getByText('secret.md').click();
  await page.keyboard.press('F12');
  await expect(page.getByText(/secret.md.* is not among the files/)).toBeVisible();
  await act('New policy file');
  await page.getByRole('dialog').getByLabel('Name').fill('../secret');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toContainText('cannot be put outside its project');
  expect((await Promise.all(replies)).join()).not.toContain('password');
});

test('markup in names, labels, cases and policies stays text in every view, and in the report', async ({
  page,
  studio,
}) => {
  const { tab, act, button, picker, explanation, focusEditor } = screenOf(page);
  const markup = '<img src=x id=planted>[a](https://example.test)';
  await studio.open(
    await studio.writeProject({
      'a.rules': `input kind: one of "${markup}", "b"
  label "${markup}"
output fee: number
table fees "${markup}"
  | kind | -> fee |
  | "${markup}" | 1 | # ${markup}
  source "policy.md" "${markup}"
`,
      'policy.md': `${markup}\n`,
      'a.cases.yaml': `- name: "${markup}"\n  facts: { kind: "${markup}" }\n  expect: { fee: 2 }\n`,
    }),
  );
  const planted = '#planted, a[href*="example.test"], [data-href*="example.test"]';
  async function expectText(place) {
    await expect(place).toContainText(markup);
    await expect(page.locator(planted)).toHaveCount(0);
  }
  await picker('Sample').selectOption({ index: 1 });
  await expectText(explanation);
  await focusEditor();
  await page.keyboard.press('Control+g');
  await page.keyboard.type('1:8\n');
  await page.keyboard.press('ControlOrMeta+i');
  await expectText(page.getByRole('tooltip'));
  await act('Add a rule');
  await expectText(page.getByRole('dialog'));
  await page.keyboard.press('Escape');
  for (const view of ['Tables', 'Cases']) {
    await tab(view).click();
    await expectText(page.getByRole('tabpanel', { name: view }).first());
  }
  const download = page.waitForEvent('download');
  await button('Report').click();
  const report = await readFile(await (await download).path(), 'utf8');
  await page.goto('about:blank');
  await page.setContent(report);
  await expectText(page.locator('body'));
});
