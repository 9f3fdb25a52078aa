import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

const RULES = `input amount: number from 0
input ltv: number from 0 to 100
input born: date
output twice: number
output birth_year: number
define twice = 2 * amount
define birth_year = year(born)
`;

const meanings = (page: Page) => page.getByRole('group', { name: 'Which do you mean?' }).getByRole('button');

test('Try asks what 25.000 and a two-digit year mean, but not about its own 1.234', async ({ page, studio }) => {
  const screen = screenOf(page);
  const cases = '- { name: Small, facts: { amount: 1.234 }, expect: { twice: 2.468 } }\n';
  await studio.open(await studio.writeProject({ 'a.rules': RULES, 'a.cases.yaml': cases }));
  await screen.picker('Sample').selectOption({ label: 'Small' });
  await expect(screen.field('Amount')).toHaveValue('1.234');
  await expect(screen.value('Twice')).toHaveText('2.468');

  for (const [meant, twice] of [
    ['25000', '50,000'],
    ['25', '50'],
  ] as const) {
    await screen.field('Amount').fill('25.000');
    await expect(screen.result).toContainText('Amount cannot be read');
    await meanings(page).getByText(meant, { exact: true }).click();
    await expect(screen.value('Twice')).toHaveText(twice);
  }
  await screen.field('Amount').fill('4.125');
  await meanings(page).getByText('4.125').click();
  await expect(screen.value('Twice')).toHaveText('8.25');
  await expect(screen.field('Amount')).toBeFocused();

  await screen.field('Born').fill('25/03/28');
  await expect(meanings(page)).toHaveText(['1928-03-25', '2028-03-25']);
  await meanings(page).first().click();
  await expect(screen.value('Birth year')).toHaveText('1928');

  await screen.field('Ltv').fill('95%');
  await expect(screen.field('Ltv')).toHaveAccessibleDescription(/can be 95 or 0\.95/);

  await screen.picker('Question').selectOption({ label: 'Twice' });
  await page.getByLabel('Value to test').fill('8.250');
  await meanings(page).getByText('8.25', { exact: true }).click();
  await expect(screen.verdict).toHaveText('Confirmed');
});

test('the grid asks too, and what it writes between tabs reads back', async ({ page, studio }) => {
  const screen = screenOf(page);
  const folder = await studio.writeProject({ 'a.rules': RULES, 'a.cases.tsv': 'name\tamount\ttwice\nA\t1\t2.5\n' });
  await studio.open(folder);
  await screen.casesTab.click();
  await screen.cell('A', 3).click();
  await page.keyboard.type('1.250\n');
  await expect(meanings(page)).toHaveText(['1.25', '1250']);
  await meanings(page).first().click();
  await expect(screen.totals).toHaveText('1 passed, 0 failed');

  await screen.cell('A', 3).click();
  await page.keyboard.type('1.234');
  await meanings(page).first().click();
  await expect(screen.cell('A', 3)).toHaveText('1.234');
  await screen.cell('A', 3).dblclick();
  await expect(page.getByRole('dialog')).toContainText('Enter keeps');
  await page.keyboard.press('Escape');
  await page.keyboard.press('ControlOrMeta+s');
  await expect.poll(() => readFile(join(folder, 'a.cases.tsv'), 'utf8')).toContain('A\t1.2340\t2.5');
});

test('a file of cases with two-digit years asks where they lie', async ({ page, studio }) => {
  const screen = screenOf(page);
  const cases = 'name,born,birth_year\nOld,25/03/28,1928\n';
  await studio.open(await studio.writeProject({ 'a.rules': RULES, 'a.cases.csv': cases }));
  await screen.casesTab.click();
  await expect(screen.totals).toHaveText('0 passed, 1 failed');
  await screen.picker('Two-digit years').selectOption({ label: '1900 to 1999' });
  await expect(screen.totals).toHaveText('1 passed, 0 failed');
});

test('a bulk run leaves totals out, and lists what can mean two things', async ({ page, studio }) => {
  const screen = screenOf(page);
  await studio.open(await studio.writeProject({ 'a.rules': RULES }));
  await screen.tab('Bulk run').click();
  const buffer = Buffer.from(
    'name,amount,ltv,born\nAnn,1000,60,1990-01-01\nBob,2000,95%,1990-01-01\nCy,500,70,25/03/28\nDi,5\nTotal,3500,,\n',
  );
  await page.getByLabel('Data file').setInputFiles({ name: 'loans.csv', mimeType: 'text/csv', buffer });
  await screen.button('Run').click();
  const bad = page.getByRole('region', { name: 'Bad rows' }).getByRole('row');
  await expect(bad).toHaveText([/Why/, /can be 95 or 0\.95/, /does not say its century/, /cut short/]);
  await expect(page.getByText(/Line 6 \("Total"\) is a row of totals/)).toBeVisible();

  await screen.picker('Two-digit years').selectOption({ label: '1900 to 1999' });
  await screen.button('Run').click();
  await expect(bad).toHaveText([/Why/, /can be 95 or 0\.95/, /cut short/]);
  await expect(page.getByRole('region', { name: 'Birth year' })).toContainText('1928');
});
