import { readFile } from 'node:fs/promises';
import { screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

const RULES = `record Line
  amount: money in EUR
input lines: list of Line
input excess: money in EUR
output payable: money in EUR
require "The excess is not negative" excess >= 0
define capped(amount: money in EUR) = if amount > 5000 then 5000 else amount
for each line in lines
  output line.paid: money in EUR
  define line.taken = min(line.amount, excess - sum(other.taken for other in before(line)))
  define line.paid = capped(line.amount) - line.taken
define payable = sum(line.paid for line in lines)
`;

const CASES = `- name: Two lines
  facts: { excess: 150, lines: [{ amount: 100 }, { amount: 1400 }] }
  expect:
    lines: [{ paid: 0 }, { paid: 1300 }]
- name: Negative
  facts: { excess: -1, lines: [] }
  refused: The excess is not negative
`;

test('what a case expects of each item is shown, accepted and edited', async ({ page, studio }) => {
  const screen = screenOf(page);
  await studio.open(await studio.writeProject({ 'claim.rules': RULES, 'claim.cases.yaml': CASES }));
  await screen.casesTab.click();
  await expect(screen.totals).toHaveText('1 passed, 1 failed');
  await expect(screen.grid.getByRole('columnheader', { name: 'Paid, line 2' })).toBeVisible();
  await screen.cell('Two lines', 2).click();
  await expect(screen.selectedCase.getByRole('row', { name: /Paid, line 2/ })).toContainText(/€1,300.00\s*€1,350.00/);
  await expect(screen.selectedCase.getByRole('table', { name: 'Items' }).locator('tbody td')).toHaveText([
    '€1,300.00, but got €1,350.00',
    '€1,400.00',
    '€0.00',
    '€100.00',
  ]);
  await screen.button('Accept the new result…').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Accept' }).click();
  await expect(screen.totals).toHaveText('2 passed, 0 failed');

  await screen.cell('Two lines', 2).dblclick();
  await page.getByRole('textbox', { name: 'Paid, line 1' }).fill('€5');
  await page.keyboard.press('Enter');
  await expect(screen.cell('Two lines', 2)).toContainText('€5.00');
  await expect(screen.totals).toHaveText('1 passed, 1 failed');

  await page.getByRole('button', { name: /1 of 2 branches taken/ }).click();
  await expect(page.getByRole('list', { name: 'Gaps' })).toContainText(
    'No case takes the “then” of “if amount > 5000”.',
  );
  await screen.tab('Rules').click();
  await expect(page.locator('.gap-mark.partly-covered')).toHaveCount(1);
});

test('a bulk run gathers the rows of a claim by a column that is picked', async ({ page, studio }) => {
  const screen = screenOf(page);
  await studio.open(await studio.writeProject({ 'claim.rules': RULES }));
  await screen.tab('Bulk run').click();
  const buffer = Buffer.from('Claim no,Excess,Amount\nA,150,100\nA,150,700\nB,150,200\nC,150,900\nB,150,50\n');
  await page.getByLabel('Data file').setInputFiles({ name: 'lines.csv', mimeType: 'text/csv', buffer });
  await screen.button('Run').click();
  await expect(page.getByText('set Group by to the column that they share')).toBeVisible();

  await page.getByRole('combobox', { name: 'Group by' }).selectOption('Claim no');
  await expect(page.getByRole('status', { name: 'Run' })).toHaveText(
    '5 rows in 3 cases: 2 settled, 1 not decided (facts refused)',
  );
  await expect(page.getByRole('region', { name: 'Bad rows' })).toContainText('comes back on line 6');
  await expect(page.getByRole('region', { name: 'Paid, for each item' }).getByRole('listitem')).toHaveCount(3);
  const downloading = page.waitForEvent('download');
  await screen.button('Save as CSV').click();
  expect(await readFile(await (await downloading).path(), 'utf8')).toContain('A,150,100,1 of 2,0,650,settled');

  for (const [heading, kept] of [
    ['Ref', ''],
    ['claim no', 'claim no'],
  ]) {
    const next = Buffer.from(`${heading},Excess,Amount\nA,150,100\n`);
    await page.getByLabel('Data file').setInputFiles({ name: 'next.csv', mimeType: 'text/csv', buffer: next });
    await expect(page.getByRole('combobox', { name: 'Group by' })).toHaveValue(kept);
  }
});
