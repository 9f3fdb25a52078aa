import { readdir, readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { FEE_RULES, screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

test('files are made, renamed, deleted and restored by keyboard, and quotes follow their policy', async ({
  page,
  studio,
}) => {
  const { act, file, button, lines, value, saving } = screenOf(page);
  const { keyboard } = page;
  const folder = await studio.writeProject({
    'fee.rules': `${FEE_RULES}  source "policy.md" "Adults pay."\n`,
    'policy.md': 'Adults pay.\n',
  });
  const name = async (words) => {
    await expect(page.getByRole('dialog').getByLabel('Name')).toBeFocused();
    await keyboard.type(words);
    await keyboard.press('Enter');
  };
  await studio.open(folder);
  await expect(lines).toContainText('Adults pay');

  await act('New rules file');
  await name('fee');
  await expect(page.getByRole('dialog')).toContainText('There is already a file called fee.rules');
  await keyboard.press('ControlOrMeta+a');
  await name('extras/tax');
  await expect(page.getByRole('textbox', { name: 'Text of extras/tax.rules' })).toBeFocused();
  await keyboard.type('output tax: number\ndefault tax = 7 ');
  await expect(value('Tax')).toHaveText('7');

  await file('extras/tax.rules').focus();
  await keyboard.press('End');
  await keyboard.press('F2');
  await name('terms');
  await expect(file('terms.md')).toBeFocused();
  await expect.poll(() => readFile(join(folder, 'fee.rules'), 'utf8')).toContain('source "terms.md"');

  await file('fee.rules').press('Enter');
  await expect(page.getByRole('textbox', { name: 'Text of fee.rules' })).toBeFocused();
  await keyboard.press('ControlOrMeta+z');
  await expect(page.getByText('the quotes no longer lead to terms.md')).toBeVisible();
  await keyboard.press('ControlOrMeta+Shift+z');

  await file('extras').focus();
  await keyboard.press('Delete');
  await button('Delete').press('Enter');
  await expect(value('Tax')).toHaveCount(0);
  expect(await readdir(folder)).toEqual(['fee.rules', 'terms.md', 'terms.md.draft.json']);
  await act('Restore a deleted file');
  await button('Restore extras').press('Enter');
  await expect(value('Tax')).toHaveText('7');
  await keyboard.press('ControlOrMeta+s');
  await expect(saving).toHaveText('Saved');
  expect(await readFile(join(folder, 'extras/tax.rules'), 'utf8')).toContain('default tax = 7');
});

test('in an empty project, every view offers a next step', async ({ page, studio }) => {
  await studio.open(await studio.writeProject({ 'empty.rules': '' }));
  for (const view of ['Tables', 'Graph', 'Cases', 'Bulk run', 'Draft']) {
    await screenOf(page).tab(view).click();
    const panel = page.getByRole('tabpanel', { name: view, exact: true });
    await expect(panel, view).toContainText(/(Add|Write|Choose|Paste) /);
  }
});

test('a policy that rules quote is missed when it is deleted or renamed, here or outside', async ({ page, studio }) => {
  const { tab, problems, file, button, act } = screenOf(page);
  const folder = await studio.writeProject({
    'fee.rules': `${FEE_RULES}  source "policy.md" "Adults pay"\n  source "annex.pdf" "Adults"\n`,
    'policy.md': 'Adults pay.\n',
    'annex.pdf': '',
  });
  await studio.open(folder);
  await tab('Problems').click();
  await expect(problems).toContainText('No problems');
  await file('policy.md').press('Delete');
  await expect(page.getByRole('dialog')).toContainText('1 quote');
  await button('Delete').click();
  await expect(problems).toContainText('policy.md is not in the project');
  await act('Restore a deleted file');
  await button('Restore policy.md').click();
  await expect(problems).toContainText('No problems');

  await rename(join(folder, 'policy.md'), join(folder, 'terms.md'));
  await expect(problems).toContainText('policy.md is not in the project');
  await rm(join(folder, 'annex.pdf'));
  await expect(problems).toContainText('annex.pdf is not in the project');
});
