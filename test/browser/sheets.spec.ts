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
  await page.getByLabel('With', { exact: false }).first().selectOption({ index: 1 });
  await expect(page.getByRole('list', { name: 'Differences' })).toContainText(/“02”.*7.*8/);

  await tab('Rules').click();
  await replace('fees.csv', 'other.csv');
  await expect(value('Fee')).toHaveText('70');
});

test('a table still finds its sheet after its rules are moved', async ({ page, studio }) => {
  const { file, field, value } = screenOf(page);
  const folder = await studio.writeProject({ ...PROJECT, 'fees.csv': 'Code,Fee\n02,1\n' });
  await studio.open(folder);
  await file('rates/fee.rules').press('F2');
  await page.getByRole('dialog').getByLabel('Name').fill('fee.rules');
  await page.keyboard.press('Enter');
  await expect.poll(() => readFile(join(folder, 'fee.rules'), 'utf8').catch(() => '')).toContain('"rates/fees.csv"');
  await field('Code').fill('02');
  await expect(value('Fee')).toHaveText('7');
});
