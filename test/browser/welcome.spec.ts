import { FEE_RULES, screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

test('a new project opens without problems, and returns from the recent list', async ({ page, studio }) => {
  const screen = screenOf(page);
  await studio.open();
  const create = async () => {
    await screen.button('New project').click();
    await expect(page.getByLabel('Project name')).toBeFocused();
    await page.keyboard.type('Travel');
    await page.keyboard.press('Enter');
  };
  await create();
  await screen.tab('Problems').click();
  await expect(screen.problems).toContainText('No problems');

  await page.getByRole('button', { name: 'close this project' }).click();
  await create();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('Travel');
  await screen.button('Cancel').click();
  await screen.button('Discard').click();

  const recent = page.getByRole('region', { name: 'Recent projects' });
  await recent.getByRole('button', { name: /^Travel/ }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Travel');
  await page.getByRole('button', { name: 'close this project' }).click();
  await screen.button('Remove Travel from this list').click();
  await expect(recent.getByRole('listitem')).toHaveCount(0);
});

test('Open walks through folders, and says why one cannot be opened', async ({ page, studio }) => {
  const screen = screenOf(page);
  await studio.writeProject({ 'fee.rules': FEE_RULES }, 'fees');
  const empty = await studio.writeProject({ 'notes.md': 'Nothing yet.' }, 'notes');
  await studio.open();
  await screen.button('Open…').click();
  await expect(page.getByLabel('Location')).not.toHaveValue('');
  await page.getByLabel('Location').fill(empty);
  await page.keyboard.press('Enter');
  await expect(page.getByText('No folders or rules files here.')).toBeVisible();
  await screen.button('Open this folder').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('rules');

  await screen.button('Up one folder').click();
  await screen.button('fees').click();
  await expect(screen.button('fee.rules')).toBeVisible();
  await screen.button('Open this folder').click();
  await expect(screen.lines).toContainText('Adults pay');
});

test('one project leaves nothing behind for the next', async ({ page, studio }) => {
  const screen = screenOf(page);
  await studio.open(await studio.writeProject({ 'passengers.rules': FEE_RULES }));
  await screen.field('Age').fill('40');
  await screen.picker('Question').selectOption('fee');
  await page.getByRole('button', { name: 'close this project' }).click();
  await screen.openSample('Passenger types');
  await expect(screen.verdict).toHaveText('Still needed');
  await screen.focusEditor();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(screen.lines).toContainText('knowledge base passengers');
});

test('the theme follows the system until one is chosen, and is remembered', async ({ page, studio }) => {
  const root = page.locator('html');
  await studio.open(await studio.writeProject({ 'fee.rules': FEE_RULES }));
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(root).toHaveCSS('color-scheme', 'dark');
  await expect(page.locator('.monaco-editor.vs-dark').first()).toBeVisible();
  const saved = page.waitForResponse('**/api/saveSettings');
  await page.getByRole('radio', { name: 'Light' }).check();
  await saved;
  await page.reload();
  await expect(root).toHaveCSS('color-scheme', 'light');
});
