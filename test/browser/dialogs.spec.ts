import { FEE_RULES, screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

async function openFees(page, studio) {
  const screen = screenOf(page);
  await studio.open(await studio.writeProject({ 'fee.rules': FEE_RULES, 'policy.md': 'Adults pay.\n' }));
  await screen.field('Age').waitFor();
  return { ...screen, question: page.getByRole('dialog', { name: 'Discard what you entered?' }) };
}

for (const [action, label] of [
  ['Add a table', 'Name of the table'],
  ['Add a policy', 'Policy text'],
  ['Add a case', 'Name of the case'],
] as const) {
  test(`${action}: what was typed outlasts Escape and Cancel, until it is discarded`, async ({ page, studio }) => {
    const { act, button, question } = await openFees(page, studio);
    const box = page.getByLabel(label);
    await act(action);
    await box.fill('Half of it');
    // A browser lets a page hold back only the first of several Escapes.
    for (let round = 0; round < 3; round++) {
      await page.keyboard.press('Escape');
      await expect(question).toBeVisible();
      await page.keyboard.press('Escape');
      await expect(question).toBeHidden();
    }
    await expect(box).toBeFocused();
    await button('Cancel').click();
    await button('Keep editing').click();
    await expect(box).toHaveValue('Half of it');
    await box.blur();
    await page.keyboard.press('Escape');
    await button('Discard').click();
    await expect(page.getByRole('dialog')).toHaveCount(0);
  });
}

test('a dialog that holds no work closes at once', async ({ page, studio }) => {
  const { act } = await openFees(page, studio);
  const closesAtOnce = async () => {
    await page.getByRole('dialog').waitFor();
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toHaveCount(0);
  };
  await act('Add a table');
  await closesAtOnce();
  await act('Add a table');
  await page.getByLabel('Name of the table').fill('Fees');
  await page.getByLabel('Name of the table').clear();
  await closesAtOnce();
  await act('Export the rules');
  await page.getByRole('dialog').getByRole('radio').last().check();
  await closesAtOnce();
  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('combobox', { name: 'Command' }).fill('tab');
  await closesAtOnce();
});

test('a pasted policy outlasts a cancelled file picker, another project and a closing window', async ({
  page,
  studio,
}) => {
  const { act, button } = await openFees(page, studio);
  await act('Add a policy');
  await page.getByLabel('Policy text').fill('Children go free.');
  await page.getByRole('dialog').getByLabel('Policy file').dispatchEvent('cancel', { bubbles: true });
  await expect(page.getByRole('dialog')).toHaveText(/^Add a policy/);

  const detail = { name: 'open-recent', id: 'another' };
  await page.evaluate((detail) => window.dispatchEvent(new CustomEvent('hornbook:command', { detail })), detail);
  await button('Keep editing').click();

  const asking = page.waitForEvent('dialog');
  await page.close({ runBeforeUnload: true });
  await (await asking).dismiss();
  await expect(page.getByLabel('Policy text')).toHaveValue('Children go free.');
});

test('an open cell of a case refuses a sheet, and is asked about before another project opens', async ({
  page,
  context,
  studio,
}) => {
  const { casesTab, cell, button } = screenOf(page);
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const cases = '- name: Adult\n  facts: { age: 30 }\n  expect: { fee: 500 }\n';
  await studio.open(await studio.writeProject({ 'fee.rules': FEE_RULES, 'fee.cases.yaml': cases }));
  await casesTab.click();
  await cell('Adult', 0).dblclick();
  const box = page.getByRole('dialog').getByRole('textbox');
  await box.fill('41');
  await page.evaluate(() => navigator.clipboard.writeText('1\n000\n'));
  await page.keyboard.press('ControlOrMeta+v');
  await expect(page.getByText('Nothing was pasted')).toBeVisible();

  const detail = { name: 'open-recent', id: 'another' };
  await page.evaluate((detail) => window.dispatchEvent(new CustomEvent('hornbook:command', { detail })), detail);
  await button('Keep editing').click();
  await expect(box).toHaveValue('41');
});
