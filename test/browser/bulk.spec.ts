import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { read, utils, write } from '@e965/xlsx';
import type { Page } from '@playwright/test';
import { FEE_RULES, screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

async function pick(page: Page, text: string): Promise<void> {
  await screenOf(page).tab('Bulk run').click();
  await page
    .getByLabel('Data file')
    .setInputFiles({ name: 'visits.csv', mimeType: 'text/csv', buffer: Buffer.from(text) });
}

async function saved(page: Page): Promise<{ name: string; bytes: Buffer }> {
  const downloading = page.waitForEvent('download');
  await page.getByRole('button', { name: /^Save as (?!case)/ }).click();
  const download = await downloading;
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

test('a bad row is reported, the rest are decided and charted, and the result is saved', async ({ page, studio }) => {
  const screen = screenOf(page);
  await studio.open(await studio.writeProject({ 'fee.rules': FEE_RULES }));
  await pick(page, 'Ticket,Age\n007,40\n008,old\n009,9\n010,70\n');
  await screen.button('Run').click();
  await expect(page.getByRole('status', { name: 'Run' })).toHaveText('4 rows: 3 settled, 1 unreadable');
  const bad = page.getByRole('region', { name: 'Bad rows' }).getByRole('cell');
  await expect(bad).toHaveText(['3', 'Age', 'old', /whole number/]);
  await expect(page.getByRole('region', { name: 'Fee' }).getByRole('listitem')).toHaveText([
    /^0\s*1 33%/,
    /^500\s*2 67%/,
  ]);
  await expect(page.getByRole('region', { name: 'How often each rule fired' })).toContainText(/Adults pay\s*2/);
  const { name, bytes } = await saved(page);
  expect(name).toBe('visits decisions.csv');
  expect(bytes.toString()).toMatch(/007,40,500.*,settled,.*008,old,,.*unreadable.*009,9,0/s);

  await screen.tab('Rules').click();
  await screen.replace('500', '600');
  await screen.tab('Bulk run').click();
  await expect(page.getByText('Out of date: the rules have changed')).toBeVisible();
});

test('a workbook written by a bulk run serves as cases, which cannot be edited', async ({ page, studio }) => {
  const screen = screenOf(page);
  const folder = await studio.writeProject({ 'fee.rules': FEE_RULES });
  await studio.open(folder);
  await pick(page, 'Name,Age\nAdult,40\nChild,9\n');
  await page.getByRole('combobox', { name: 'Write' }).selectOption('xlsx');
  await screen.button('Run').click();
  await writeFile(join(folder, 'fee.cases.xlsx'), (await saved(page)).bytes);
  await page.evaluate(() => window.dispatchEvent(new Event('focus')));
  await screen.casesTab.click();
  await expect(screen.totals).toHaveText('2 passed, 0 failed');
  await screen.cell('Adult', 1).dblclick();
  await expect(screen.selectedCase).toContainText('never writes to them');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(screen.button('Delete the case')).toBeDisabled();
});

test('a workbook keeps its types and formats, and a damaged one is refused', async ({ page, studio }) => {
  const screen = screenOf(page);
  await studio.open(await studio.writeProject({ 'fee.rules': FEE_RULES }));
  const kept = [
    { t: 's', v: 'Łódź – 😀 €' },
    { t: 'n', v: 45720, z: 'dd/mm/yyyy' },
    { t: 'n', v: 0.125, z: '0.0%' },
    { t: 'n', v: 1234, z: '#,##0.00 "€"' },
  ];
  const rows = [
    ['Name', 'Visit', 'Share', 'Paid', 'Age'],
    [...structuredClone(kept), 39.99999999999999],
  ];
  const book = write(utils.book_new(utils.aoa_to_sheet(rows), 'Visits'), { type: 'buffer', bookSST: true });
  const run = async (buffer: Buffer, to: string) => {
    await page.getByLabel('Data file').setInputFiles({ name: 'visits.xlsx', mimeType: 'application/zip', buffer });
    await page.getByRole('combobox', { name: 'Write' }).selectOption(to);
    await screen.button('Run').click();
  };
  await screen.tab('Bulk run').click();
  await run(book, 'xlsx');
  await expect(page.getByRole('status', { name: 'Run' })).toHaveText('1 row: 1 settled');
  const { Decisions } = read((await saved(page)).bytes, { cellNF: true, dense: true }).Sheets;
  expect(Decisions['!data'][1].slice(0, 4)).toMatchObject(kept);
  await run(book, 'csv');
  expect((await saved(page)).bytes.toString()).toContain('Łódź – 😀 €,2025-03-04,12.5%,"1,234.00 €",40,500');

  await run(Buffer.from(book.toString('latin1').replace('>1234<', '>9234<'), 'latin1'), 'csv');
  await expect(page.getByRole('alert').filter({ hasText: 'visits.xlsx' })).toContainText('damaged');
});

test('a long run shows its progress and can be cancelled', async ({ page, studio }) => {
  const screen = screenOf(page);
  await studio.open(await studio.writeProject({ 'fee.rules': FEE_RULES }));
  await pick(page, `age\n${'40\n'.repeat(5_000_000)}`);
  await screen.button('Run').click();
  await expect(page.getByRole('progressbar')).toHaveAttribute('value', /^[1-9]/);
  await screen.button('Cancel').click();
  await expect(page.getByText('The run was cancelled')).toBeVisible();
  await expect(screen.button('Save as CSV')).toHaveCount(0);
  await expect.poll(() => page.workers().filter((worker) => worker.url().includes('bulk'))).toHaveLength(0);

  await pick(page, 'colour\nred\n');
  await screen.button('Run').click();
  await expect(page.getByRole('alert').filter({ hasText: 'visits.csv' })).toContainText('no column names anything');
});

test('the saved result gives its advice without flags, and a row of totals is named on screen', async ({
  page,
  studio,
}) => {
  await studio.open(await studio.writeProject({ 'fee.rules': 'input pay: number\ndefine fee = pay / 10' }));
  await pick(page, 'Name;pay\nA;25.000\nB;300\nSubtotal;25300\n');
  await screenOf(page).button('Run').click();
  await expect(page.getByText(/^Line 4 .* is a row of totals/)).toBeVisible();
  expect((await saved(page)).bytes.toString()).toMatch(/^[^-]*say how this file writes them[^-]*$/);
});

test('any row opens on its why, which leads to the rule and can be saved in a column', async ({ page, studio }) => {
  const screen = screenOf(page);
  await studio.open(await studio.writeProject({ 'fee.rules': FEE_RULES }));
  await pick(page, `Ticket,Age\nT1,old\n${'T2,9\n'.repeat(60)}Last,40\n`);
  await screen.button('Run').click();
  await page.getByRole('radio', { name: 'Each row, and why' }).check();
  const rows = page.getByRole('region', { name: 'Rows', exact: true });
  await screen.button('Why for row 2').click();
  await expect(rows.getByRole('alert')).toContainText('whole number');
  await screen.button('Next rows').click();
  await expect(rows.getByRole('rowheader').first()).toHaveText('52');
  await rows.getByLabel('Find').fill('last');
  await expect(rows.getByRole('cell')).toHaveText(['Last', '40', '500', 'settled']);
  await screen.button('Why for row 63').click();
  await expect(rows.getByRole('region', { name: 'Why' })).toContainText(/Fee\s*500.*Adults pay.*Age \(40\)/);

  expect((await saved(page)).bytes.toString()).not.toContain('why');
  await page.getByLabel('With a why column').check();
  expect((await saved(page)).bytes.toString()).toMatch(/,why\r\n.*Last,40,500,.*Fee = 500, by “Adults pay”/s);
  await rows.getByRole('button', { name: '“Adults pay”' }).click();
  await expect(screen.tab('Rules')).toHaveAttribute('aria-selected', 'true');
});

test('a key that is in no row of a sheet is told in the summary and in the opened row', async ({ page, studio }) => {
  const screen = screenOf(page);
  const [rules, sheet] = await Promise.all(
    ['home.rules', 'excesses.csv'].map((name) => readFile(`samples/home/${name}`)),
  );
  await studio.open(await studio.writeProject({ 'home.rules': rules, 'excesses.csv': sheet }));
  await pick(
    page,
    'claim,loss_date,received,postcode,category,amount,receipt\nC2,2026-12-10,2026-12-18,1O11,electronics,900,yes\n',
  );
  await page.getByLabel('Group by').selectOption('claim');
  await screen.button('Run').click();
  await expect(page.getByText(/Excess took its default in 1 case.*“1O11”/)).toBeVisible();
  await page.getByRole('radio', { name: 'Each row, and why' }).check();
  await screen.button('Why for row 2').click();
  await expect(page.getByRole('region', { name: 'Rows' })).toContainText(/Excess is €250\.00 by default.*“1O11”/);
});
