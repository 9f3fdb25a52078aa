import { execFileSync } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

const PROJECT = {
  'rates/fee.rules': 'input code: text\noutput fee: number\n\ntable fees from "fees.csv"\n  | code | -> fee |\n',
  'rates/fees.csv': 'Code,Fee\n01,5\n02,7\n',
  'rates/other.csv': 'Code,Fee\n02,70\n',
  'fee.cases.yaml': '- name: Second\n  facts: { code: "02" }\n  expect: { fee: 7 }\n',
};

test('every view follows the sheet that a table is kept in', async ({ page, studio }) => {
  const { tab, field, value, explanation, casesTab, totals, node, replace } = screenOf(page);
  const folder = await studio.writeProject(PROJECT);
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { cwd: folder });
  git('init', '-q');
  git('add', '.');
  git('commit', '-qm', 'First');
  await studio.open(folder);
  await field('Code').fill('02');
  await expect(value('Fee')).toHaveText('7');
  await expect(explanation).toContainText('row 3 of rates/fees.csv');
  await casesTab.click();
  await expect(totals).toContainText('1 passed');

  await writeFile(join(folder, 'rates/fees.csv'), 'Code,Fee\n01,5\n02,8\n');
  await expect(value('Fee')).toHaveText('8');
  await expect(totals).toContainText('1 failed');
  await tab('Graph').click();
  await expect(node('Table Fees: Fired')).toBeVisible();
  await tab('Tables').click();
  await expect(page.getByRole('tabpanel', { name: 'Tables' })).toContainText(/fees\.csv/);
  await tab('Verify').click();
  await expect(page.getByRole('list', { name: 'Findings' })).toContainText('Fee');
  await tab('Compare').click();
  await expect(page.getByRole('status', { name: 'Baseline' })).toContainText('as opened');
  await page.getByLabel('With', { exact: false }).first().selectOption({ index: 2 });
  await expect(page.getByRole('status', { name: 'Baseline' })).toContainText('revision');
  await expect(page.getByRole('list', { name: 'Differences' })).toContainText(/“02”.*7.*8/);

  await tab('Rules').click();
  await replace('fees.csv', 'other.csv');
  await expect(value('Fee')).toHaveText('70');
});

test('Compare sees a changed sheet, against a save and against picked files', async ({ page, studio }) => {
  const { tab, field, value, replace } = screenOf(page);
  const folder = await studio.writeProject(PROJECT);
  const differences = page.getByRole('list', { name: 'Differences' });
  const alert = page.getByRole('main').getByRole('alert');
  const pick = (files) =>
    page
      .getByLabel('Other version')
      .setInputFiles(
        Object.entries(files).map(([name, text]) => ({ name, mimeType: '', buffer: Buffer.from(text, 'latin1') })),
      );
  await studio.open(folder);
  await field('Code').fill('02');
  await expect(value('Fee')).toHaveText('7');
  for (const fee of ['8', '9']) {
    await writeFile(join(folder, 'rates/fees.csv'), `Code,Fee\n01,5\n02,${fee}\n`);
    await expect(value('Fee')).toHaveText(fee);
  }
  await tab('Compare').click();
  await expect(differences).toContainText(/“02”.*7.*9/);

  await tab('Rules').click();
  await replace('table fees', 'table prices');
  await page.keyboard.press('ControlOrMeta+s');
  await tab('Compare').click();
  await expect(page.getByRole('region', { name: 'Changed rules' })).toContainText(/Prices.*Row 3 of rates.*7.*9/);

  const rules = `${PROJECT['rates/fee.rules'].replace('fees.csv', '../old/fees.csv')}  encoding windows-1252\n`;
  const sheet = 'Code,Fee\n01,5\n02,9\né,4\n';
  await pick({ 'old.rules': rules });
  await expect(alert).toContainText('Select that file together with the rules');
  await pick({ 'fees.csv': sheet, 'old.rules': rules });
  await expect(differences).toContainText(/“é”.*4/);
  await pick({ 'fees.csv': sheet });
  await expect(alert).toContainText('A sheet holds no rules');
  await pick({ 'fees.csv': sheet, 'old.rules': `${rules}table more from "new/fees.csv"\n  | code | -> fee |\n` });
  await expect(alert).toContainText('cannot be told apart');
});

test('a table still finds its sheet after its rules are moved', async ({ page, studio }) => {
  const { file, field, value } = screenOf(page);
  const folder = await studio.writeProject({ ...PROJECT, 'fees.csv': 'Code,Fee\n02,1\n' });
  await studio.open(folder);
  await file('rates/fee.rules').press('F2');
  await page.getByRole('dialog').getByLabel('Name').fill('fee.rules');
  await page.keyboard.press('Enter');
  await expect.poll(() => readFile(join(folder, 'fee.rules'), 'utf8').catch(() => '')).toContain('"rates/fees.csv"');
  await expect(page.getByRole('dialog')).toBeHidden();
  await field('Code').fill('02');
  await expect(value('Fee')).toHaveText('7');
});
