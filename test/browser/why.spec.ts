import { readFile } from 'node:fs/promises';
import { screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

test.use({ viewport: { width: 1280, height: 720 } });

const lineIn = (page, label) => page.getByRole('region', { name: 'Why' }).getByRole('button', { name: label }).first();

test('a why opens by keyboard, stays open while facts change, leads to a row, and is saved on one page', async ({
  page,
  context,
  studio,
}) => {
  const screen = screenOf(page);
  const line = (label) => lineIn(page, label);
  await studio.open();
  await screen.openSample('Home contents claims');
  await screen.picker('Sample').selectOption({ index: 1 });
  await screen.button('Why?').click();
  await line('Payable €1,989.99').focus();
  for (const key of ['Down', 'Down', 'Right', 'Right']) await page.keyboard.press(`Arrow${key}`);
  await expect(line('Line 2: Allowed')).toBeFocused();
  for (const key of ['Down', 'Right']) await page.keyboard.press(`Arrow${key}`);
  await line(/^Excess €/).click();

  // The facts are refused on the way, so for a moment there is no why.
  await screen.field('Date received').fill('2026-12-01');
  await expect(screen.verdict).toHaveText('These facts are refused');
  await screen.field('Date received').fill('2026-12-18');
  await screen.field('Postcode').fill('1O11');
  await expect(line('Excess €250.00')).toHaveAttribute('aria-expanded', 'true');
  await expect(screen.result.getByText('Excess is €250.00 by default, as no row of excesses.csv has')).toBeInViewport();
  const below = screen.result.getByRole('button', { name: /below/ });
  await expect(below).toHaveText(
    /^\d more items below · Line 4: Refusal “claimed twice” · Line 5: Refusal “no receipt”$/,
  );
  await below.click();
  await expect(screen.result.getByRole('rowheader').last()).toBeInViewport({ ratio: 1 });
  await expect(below).toHaveCount(0);

  const downloading = page.waitForEvent('download');
  await screen.button('Save report').click();
  const report = await context.newPage();
  await report.setContent(await readFile(await (await downloading).path(), 'utf8'));
  await expect(report.getByRole('region', { name: 'Result' })).toContainText('An item of €600.00 needs a receipt.');
  for (const format of ['A4', 'Letter'])
    expect((await report.pdf({ format })).toString('latin1').match(/\/Type \/Page\b/g)).toHaveLength(1);
  await report.close();

  const height = async () => (await screen.explanation.boundingBox()).height;
  for (const view of ['Graph', 'Compare']) {
    await expect.poll(height).toBeGreaterThan(350);
    await screen.tab(view).click();
    await screen.tab('Graph').click();
    await expect.poll(height).toBeLessThan(200);
    await screen.button('Why?').first().click();
  }

  await screen.button('Why? Explain Line 5').click();
  await expect(line('Line 5: Refusal “no receipt”')).toHaveAttribute('aria-expanded', 'true');
  await expect(line('Payable')).toHaveCount(0);
  await screen.button('“A valuable item needs a receipt”').click();
  await expect(screen.caretLine).toHaveText('66');

  await screen.field('Date received').fill('never');
  await screen.button('Save report').click();
  await expect(page.getByText('No report was saved.')).toContainText('cannot be read');
});

test('a long chain keeps its width, a refusal has its reasons in sight, and a row of a sheet is found', async ({
  page,
  studio,
}) => {
  const screen = screenOf(page);
  const chain = Array.from({ length: 2000 }, (_, at) => `define step${at} = step${at + 1} + 1`).join('\n');
  const rules = `input code: text
output accepted: boolean
table first
  | code | -> unused |
  | "a"  | 1         |
table fees from "fees.csv"
  | code | -> fee: number |
rule dear "Too dear"
  when fee > 100 and step0 > 0
  then accepted = false
define step2000 = fee
${chain}
`;
  const rows = Array.from({ length: 500 }, (_, at) => `c${at},${at}`).join('\n');
  await studio.open(await studio.writeProject({ 'a.rules': rules, 'fees.csv': `code,fee\n${rows}\n` }));
  await screen.field('Code').fill('c400');
  await expect(screen.result.getByText('Too dear: Fee (400) is more than 100')).toBeInViewport();

  await screen.button('Why?').click();
  await lineIn(page, 'Step0 2,400').focus();
  for (let press = 0; press < 60; press++) await page.keyboard.press('ArrowRight');
  await expect(lineIn(page, 'Step30 2,370')).toBeFocused();
  const [pane, deepest] = await Promise.all([screen.explanation.boundingBox(), lineIn(page, 'Step30').boundingBox()]);
  expect(deepest.x).toBeGreaterThan(pane.x);
  expect(deepest.width).toBeGreaterThan(pane.width * 0.6);

  await lineIn(page, 'Fee 400').click();
  await screen.button('row 402 of fees.csv').click();
  await expect(page.getByRole('grid', { name: 'Table Fees' }).getByText('c400')).toBeInViewport();
});
