import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { FEE_RULES, screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

async function rename(page, line, column, name) {
  await screenOf(page).focusEditor();
  await page.keyboard.press('Control+g');
  await page.keyboard.type(`${line}:${column}\n`);
  await page.keyboard.press('F2');
  await page.keyboard.type(name);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toHaveCount(0);
}

test('a rename reaches other files, the cases and Try, and one Undo takes it all back', async ({ page, studio }) => {
  const { field, value, saving, casesTab, totals, focusEditor, tab } = screenOf(page);
  const files = {
    'a.rules': 'input pay: number\noutput tax: number\n',
    'b.rules': 'define tax = pay / 10\n',
    'a.cases.yaml': '- name: Usual\n  facts: { pay: 3000 } # monthly\n  expect: { tax: 300 }\n',
  };
  const folder = await studio.writeProject(files);
  const saved = async () => {
    await page.keyboard.press('ControlOrMeta+s');
    await expect(saving).toHaveText('Saved');
    return Promise.all(Object.keys(files).map((path) => readFile(join(folder, path), 'utf8')));
  };
  await studio.open(folder);
  await field('Pay').fill('50');
  await rename(page, 1, 8, 'salary');
  await expect(field('Salary')).toHaveValue('50');
  await expect(value('Tax')).toHaveText('5');
  expect(await saved()).toEqual(Object.values(files).map((text) => text.replace('pay', 'salary')));
  await casesTab.click();
  await expect(totals).toContainText('1 passed');

  await tab(/^Rules$/).click();
  await focusEditor();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(field('Pay')).toHaveValue('50');
  expect(await saved()).toEqual(Object.values(files));
});

test('a renamed rule is asked about on closing from another view, and is back after leaving anyway', async ({
  page,
  studio,
}) => {
  const { tab, lines, field } = screenOf(page);
  await studio.open(await studio.writeProject({ 'fee.rules': FEE_RULES }));
  await field('Age').waitFor();
  await rename(page, 6, 7, 'grown_up');
  await tab('Graph').click();
  const asked = [];
  page.on('dialog', (dialog) => asked.push(dialog.type()) && dialog.accept());
  await page.reload();
  expect(asked).toEqual(['beforeunload']);
  await expect(lines).toContainText('rule grown_up');
});

test('a rename is refused if another name has come to stand under the caret', async ({ page, studio }) => {
  const { focusEditor, field, button } = screenOf(page);
  const folder = await studio.writeProject({ 'fee.rules': FEE_RULES });
  await studio.open(folder);
  await focusEditor();
  await page.keyboard.press('Control+g');
  await page.keyboard.type('1:8\n');
  await page.keyboard.press('F2');
  await page.keyboard.type('years');
  await writeFile(join(folder, 'fee.rules'), `input pay: number\n${FEE_RULES}`);
  await field('Pay').waitFor();
  await expect(page.getByRole('dialog')).toContainText('has changed since');
  await expect(button('Rename')).toBeDisabled();
});

test('quick fixes add quotes, correct a spelling and declare an input; the reference is at hand', async ({
  page,
  studio,
}) => {
  const { tab, problems, button, lines, focusEditor } = screenOf(page);
  await studio.open(
    await studio.writeProject({
      'a.rules': `input job: one of "employed", "unemployed"
input salary: number
job = unemployed -> a = 1
salery > 5 -> b = 1
debts > 5 -> c = 1
`,
    }),
  );
  await tab(/^Problems/).click();
  await button('Put unemployed in quotes').click();
  await button('Declare debts as an input').click();
  await expect(lines).toContainText('input debts: number');
  await expect(problems.getByRole('listitem')).toHaveCount(1);
  await focusEditor();
  await page.keyboard.press('F8');
  await page.keyboard.press('ControlOrMeta+.');
  await expect(page.locator('.action-widget').first()).toContainText('Change to salary');
  await page.keyboard.press('Enter');
  await expect(problems).toContainText('No problems');
  for (const line of ['job = "unemployed"', 'salary > 5']) await expect(lines).toContainText(line);

  await page.keyboard.press('F1');
  await page.getByLabel('Search the reference').fill('february');
  await expect(page.getByRole('article', { name: 'Language reference' })).toContainText('a year older on 28 February');
});

test('forms make an input and a quoted rule that decides, with no syntax typed', async ({ page, studio }) => {
  const { button, field, value, lines } = screenOf(page);
  const form = page.getByRole('dialog');
  const part = (name) => form.getByRole('group', { name, exact: true });
  await studio.open(await studio.writeProject({ 'a.rules': '', 'policy.md': 'A bag over 23 kg costs $75.\n' }));
  await button('Add an input').first().click();
  await form.getByLabel('Label').fill('Weight in kg');
  await button('Add the input').click();
  await field('Weight in kg').fill('24');

  await button('Add a rule').last().click();
  await form.getByLabel('Title').fill('Heavy bag');
  await part('condition 1').getByLabel('Variable', { exact: true }).selectOption({ label: 'Weight in kg' });
  await part('condition 1').getByLabel('Value', { exact: true }).fill('23');
  await part('conclusion 1').getByLabel('Variable', { exact: true }).selectOption({ label: 'A new output…' });
  await part('conclusion 1').getByLabel('Label').fill('Fee');
  await part('conclusion 1').getByLabel('Value', { exact: true }).fill('$75');
  await form.getByLabel('Passage').selectOption({ index: 1 });
  await expect(form.getByRole('status', { name: 'In plain words' })).toContainText(/more than 23.*75/);
  await page.keyboard.press('Escape');
  await button('Keep editing').click();
  await button('Add the rule').click();
  await expect(value('Fee')).toHaveText('75');
  await expect(lines).toContainText('source "policy.md" "A bag over 23 kg costs $75."');
});
