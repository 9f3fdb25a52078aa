import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { FEE_RULES, screenOf } from './screen.ts';
import { expect, type Studio, test } from './studio.ts';

async function editFee(page: Page, studio: Studio) {
  const screen = screenOf(page);
  const folder = await studio.writeProject({ 'fee.rules': FEE_RULES, 'policy.md': 'Adults pay.\n' });
  await studio.open(folder);
  await screen.replace('500', '900');
  await expect(screen.saving).toHaveText('Unsaved changes');
  return {
    screen,
    onDisk: (path = 'fee.rules') => readFile(join(folder, path), 'utf8'),
    changeOnDisk: (fee: string) => writeFile(join(folder, 'fee.rules'), FEE_RULES.replace('500', fee)),
  };
}

test('Ctrl+S saves every changed file', async ({ page, studio }) => {
  const { screen, onDisk } = await editFee(page, studio);
  await screen.file('policy.md').click();
  await screen.typeAtEnd('Children do not.');
  await page.keyboard.press('ControlOrMeta+s');
  await expect(screen.saving).toHaveText('Saved');
  expect(await onDisk()).toBe(FEE_RULES.replace('500', '900'));
  expect(await onDisk('policy.md')).toBe('Adults pay.\nChildren do not.');
});

test('text typed during a save stays unsaved', async ({ page, studio }) => {
  const { screen, onDisk } = await editFee(page, studio);
  const held = new Promise<() => Promise<void>>((resolve) => {
    void page.route('**/api/save', (route) => resolve(() => route.continue()), { times: 1 });
  });
  await screen.button('Save').click();
  const release = await held;
  await screen.typeAtEnd('# later');
  await release();
  await expect(screen.saving).toHaveText('Unsaved changes');
  expect(await onDisk()).toBe(FEE_RULES.replace('500', '900'));
  await page.keyboard.press('ControlOrMeta+s');
  await expect(screen.saving).toHaveText('Saved');
  expect(await onDisk()).toContain('# later');
});

test('a failed save says why, keeps the text and does not let the project close', async ({ page, studio }) => {
  const { screen } = await editFee(page, studio);
  await studio.stop('SIGKILL');
  await page.getByRole('button', { name: 'close this project' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText(/fee.rules was not saved.*no longer running/)).toBeVisible();
  await expect(screen.saving).toHaveText('Unsaved changes');
  await expect(screen.lines).toContainText('fee = 900');
});

test('a file changed on disk is overwritten only by choice, and loading it can be undone', async ({ page, studio }) => {
  const { screen, onDisk, changeOnDisk } = await editFee(page, studio);
  await changeOnDisk('700');
  await page.keyboard.press('ControlOrMeta+s');
  await screen.button('Load the version on disk').click();
  await expect(screen.lines).toContainText('fee = 700');
  await expect(screen.saving).toHaveText('Saved');
  await screen.focusEditor();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(screen.lines).toContainText('fee = 900');

  await changeOnDisk('800');
  await page.keyboard.press('ControlOrMeta+s');
  await screen.button('Cancel').click();
  await expect(screen.saving).toHaveText('Unsaved changes');
  expect(await onDisk()).toContain('fee = 800');
  await screen.button('Save').click();
  await screen.button('Overwrite with mine').click();
  await expect(screen.saving).toHaveText('Saved');
  expect(await onDisk()).toContain('fee = 900');
});

test('coming back to the window takes in outside changes, but never over unsaved text', async ({ page, studio }) => {
  const { screen, changeOnDisk } = await editFee(page, studio);
  const comeBack = async () => {
    const read = page.waitForResponse('**/api/readProject');
    await page.evaluate(() => window.dispatchEvent(new Event('focus')));
    await read;
  };
  await changeOnDisk('700');
  await comeBack();
  await screen.button('Save').click();
  await screen.button('Overwrite with mine').click();
  await expect(screen.saving).toHaveText('Saved');
  await expect(screen.lines).toContainText('fee = 900');

  await changeOnDisk('600');
  await comeBack();
  await expect(screen.lines).toContainText('fee = 600');
  await expect(screen.saving).toHaveText('Saved');
});

for (const [choice, fee] of [
  ['Save', '900'],
  ['Discard changes', '500'],
] as const) {
  test(`leaving with unsaved work asks first: ${choice}`, async ({ page, studio }) => {
    const { screen, onDisk } = await editFee(page, studio);
    const close = page.getByRole('button', { name: 'close this project' });
    const question = page.getByRole('dialog', { name: 'Save your changes first?' });
    await close.click();
    await expect(question).toBeVisible();
    await page.keyboard.press('Escape');
    await expect(screen.lines).toContainText('fee = 900');
    await close.click();
    await question.getByRole('button', { name: choice }).click();
    await expect(screen.button('New project')).toBeVisible();
    expect(await onDisk()).toContain(`fee = ${fee}`);
  });
}

test('closing the window from another view asks about unsaved work', async ({ page, studio }) => {
  const { screen } = await editFee(page, studio);
  await screen.tab('Graph').click();
  const asking = page.waitForEvent('dialog');
  await page.close({ runBeforeUnload: true });
  const dialog = await asking;
  expect(dialog.type()).toBe('beforeunload');
  await dialog.dismiss();
  await expect(screen.saving).toHaveText('Unsaved changes');
});
