import type { Page } from '@playwright/test';
import type { Command } from '../../main/protocol/api.ts';
import { FEE_RULES, screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

const send = (page: Page, detail: Command) =>
  page.evaluate((command) => window.dispatchEvent(new CustomEvent('hornbook:command', { detail: command })), detail);

// The page's half of the desktop app, with the native dialogs stood in for.
test('on the desktop, the menu exports and opens through native dialogs', async ({ page, studio }) => {
  const screen = screenOf(page);
  await page.route('**/api/start', async (route) => {
    const start = await (await route.fetch()).json();
    await route.fulfill({ json: { ...start, host: 'desktop' } });
  });
  await page.route('**/api/saveExport', (route) => route.fulfill({ json: { status: 'saved', location: 'fees.json' } }));
  await page.route('**/api/chooseProject', (route) => route.fulfill({ json: null }));
  await studio.open(await studio.writeProject({ 'fee.rules': FEE_RULES }));
  await screen.replace('500', '900');

  const exporting = page.waitForRequest('**/api/saveExport');
  await send(page, { name: 'export' });
  await screen.exportAs('Hornbook');
  expect(atob((await exporting).postDataJSON().base64)).toContain('"900"');
  await expect(page.getByText('Exported fees.json, with your unsaved changes.')).toBeVisible();

  await send(page, { name: 'view-graph' });
  await expect(screen.node('Rule Adults pay: Open')).toBeVisible();

  // Cancelling the system's dialog keeps the edits, even after agreeing to discard them.
  const choosing = page.waitForResponse('**/api/chooseProject');
  await send(page, { name: 'open-folder' });
  await screen.button('Discard changes').click();
  await choosing;
  await expect(screen.saving).toHaveText('Unsaved changes');
  await send(page, { name: 'save' });
  await expect(screen.saving).toHaveText('Saved');
});
