import { readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { longTable, wideTable } from '../../bench/large-projects.ts';
import { STYLE, styled, workbook } from '../data/support.ts';
import { screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

async function openTable(page, studio, files) {
  const screen = screenOf(page);
  const folder = await studio.writeProject(files);
  await studio.open(folder);
  await screen.tab('Tables').click();
  const grid = page.getByRole('grid', { name: /^Table / });
  return {
    ...screen,
    grid,
    lit: page.getByRole('status', { name: 'Rows in Try' }),
    cells: (row) => grid.locator(`[data-row="${row}"] [data-column]`),
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    async changeOnDisk(text) {
      // In one step, or the studio may first see a part of the text, and the test would type into that.
      await writeFile(`${folder}.next`, text);
      await rename(`${folder}.next`, join(folder, Object.keys(files)[0]));
      await page.evaluate(() => window.dispatchEvent(new Event('focus')));
    },
    async saved() {
      // A dialog closes once its change is in the text.
      await expect(page.getByRole('dialog')).toBeHidden();
      await page.keyboard.press('ControlOrMeta+s');
      await expect(screen.saving).toHaveText('Saved');
      return readFile(join(folder, Object.keys(files)[0]), 'utf8');
    },
  };
}

const RATES = `input tier: one of "gold", "silver"
input spend: number
output rate: number

table rates first match
  | tier   | spend  | -> rate |
  | -      | >= 100 | 5       | # usual
  | -      | >= 500 | 12      |
`;

test('a grid is edited by keyboard, lit by Try and warned of, on the editor’s own undo stack', async ({
  page,
  studio,
}) => {
  const { grid, cells, press, field, value, lit, saved, tab, focusEditor, button } = await openTable(page, studio, {
    'a.rules': RATES,
  });
  await field('Spend').fill('600');
  await expect(lit).toContainText('Fired row 1');
  await grid.focus();
  await press('ArrowDown');
  await expect(page.locator('#table-foot')).toContainText(/can never apply, because row 1/);
  await press('Alt+ArrowUp');
  await expect(value('Rate')).toHaveText('12');
  await expect(page.locator('#table-foot')).not.toContainText('never');

  await press('ControlOrMeta+Shift+Enter', 'Enter', 'ArrowDown');
  await expect(page.getByRole('listbox').getByRole('option')).toHaveText(['gold', 'silver', '(any)']);
  await press('Tab');
  await screenOf(page).type('50 to 80\t9\n');
  await expect(cells(0)).toHaveText(['gold', 'between 50 and 80', '9']);
  await press('Home', 'Alt+ArrowRight');
  expect((await saved()).split('first match\n')[1]).toBe(`  | spend             | tier   | -> rate |
  | between 50 and 80 | "gold" | 9       |
  | >= 500            | -      | 12      |
  | >= 100            | -      | 5       | # usual
`);

  await button('Column actions').press('Enter');
  await page.getByRole('menuitem', { name: 'Add a column on the right' }).press('Enter');
  await page.getByLabel('Heading').fill('Member');
  await page.getByLabel('This new name holds').selectOption('boolean');
  await button('Add the column').press('Enter');
  await expect(page.getByRole('radiogroup', { name: 'Member' })).toBeVisible();
  await expect(grid).toBeFocused();
  await press('ControlOrMeta+z');
  await expect(cells(0)).toHaveCount(3);

  await tab(/^Rules$/).click();
  await focusEditor();
  await press(...Array(6).fill('ControlOrMeta+z'));
  expect(await saved()).toBe(RATES);
});

test('a summing table goes out to the clipboard and back, with a text that holds quotes', async ({ page, studio }) => {
  const rules = `input age: number
input member: boolean
input plan: text
output points: number

table bonus
  | age   | member | plan                    | -> add points |
  | >= 60 | -      | -                       | 5             |
  | -     | true   | "Gold \\"Plus\\", annual" | 3             |
`;
  const { grid, press, cells, field, answer, value, saved } = await openTable(page, studio, { 'a.rules': rules });
  await field('Age').fill('70');
  await answer('Member', 'Yes');
  await field('Plan').fill('Gold "Plus", annual');
  await grid.focus();
  await press('ControlOrMeta+a', 'ControlOrMeta+c', 'ControlOrMeta+Delete');
  await expect(value('Points')).toHaveText('No value');
  // Windows ends the clipboard's lines in its own way.
  expect((await page.evaluate(() => navigator.clipboard.readText())).replaceAll('\r\n', '\n')).toBe(
    'age\tmember\tplan\t→ add points\n>= 60\t\t\t5\n\tyes\tGold "Plus", annual\t3\n',
  );
  await press('ControlOrMeta+v');
  await expect(value('Points')).toHaveText('8');
  expect(await saved()).toBe(rules);

  await page.evaluate(() => navigator.clipboard.writeText('100%\r\n25%\r\n \r\n'));
  await press('End', 'ControlOrMeta+v');
  await screenOf(page).button('In shares: 50% is 0.5').click();
  for (const [row, points] of ['1', '0.25', 'nothing'].entries()) await expect(cells(row).last()).toHaveText(points);
});

test('a workbook and a CSV file are imported as tables, and a faulty sheet is not', async ({ page, studio }) => {
  const { button, act, cells, field, value } = await openTable(page, studio, { 'a.rules': '' });
  const pick = (name, content) =>
    page.getByLabel('Sheet to import').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
  const shares = [
    ['Code', 'Share'],
    [1, styled(1, STYLE.percent)],
    [2, styled(0.25, STYLE.percent)],
    [3, ' '],
  ];
  await button('Import a CSV or Excel sheet').click();
  await pick('Shares.xlsx', workbook({ Shares: shares }));
  await button('Import 3 rows').click();
  for (const [row, share] of ['1', '0.25', 'nothing'].entries()) await expect(cells(row).last()).toHaveText(share);

  await act('Import a sheet');
  await pick('Plans.csv', 'Code,Plan\n1,Basic\ntwo,Other\n');
  await expect(page.getByRole('status', { name: 'What was found' })).toContainText(/Line 3.*two/);
  await expect(button('Import')).toBeDisabled();
  await pick('Plans.csv', 'Code,Plan\n1,Basic\n2,"Gold ""Plus"", annual"\n');
  await button('Import 2 rows').click();
  // The field is there already, but takes no text while the dialog is open.
  await expect(page.getByRole('dialog')).toBeHidden();
  await field('Code').fill('2');
  await expect(value('Plan')).toContainText('Gold "Plus", annual');
  await expect(value('Share')).toHaveText('0.25');
});

test('typing goes on into new rows, Tab skips cells, and a shorter paste asks about the rest', async ({
  page,
  studio,
}) => {
  const { grid, press, cells, type, field, button, saved } = await openTable(page, studio, { 'a.rules': RATES });
  await field('Spend').waitFor();
  await grid.focus();
  await press('ControlOrMeta+End');
  await type('13\tgold\t\t1\tsilver\t5\t2\n');
  await expect(cells(1).last()).toHaveText('13');
  await expect(cells(2)).toHaveText(['gold', 'any', '1']);
  await expect(cells(3)).toHaveText(['silver', '5', '2']);
  await press('Home', 'Escape', 'Tab');
  await expect(grid).not.toBeFocused();

  await grid.focus();
  await page.evaluate(() => navigator.clipboard.writeText('Level\tSpend\tRate\ngold\t7\t8\n'));
  await press('ControlOrMeta+a', 'ControlOrMeta+v');
  await button('Yes, leave it out').click();
  await button('Delete the last 3 rows').click();
  expect(await saved()).toMatch(/-> rate \|\n {2}\| "gold" \| 7 +\| 8 +\| # usual\n$/);
});

test('while a declaration has a slip, its column keeps the type that it had', async ({ page, studio }) => {
  const rules = RATES.replace('spend: number', 'spend: number from 0 to 100');
  const { tab, replace, verdict, cells } = await openTable(page, studio, { 'a.rules': rules });
  await expect(verdict).toHaveText('Still needed');
  await tab(/^Rules$/).click();
  await replace('to 100', 'to 100 oops ');
  await expect(verdict).toHaveText('No answer');
  await tab('Tables').click();
  await cells(0).nth(1).click();
  await page.keyboard.type('25%\n');
  await expect(page.getByRole('dialog')).toContainText('can be 25 or 0.25');
});

test('a table quotes its source from the grid, and only words that the policy holds', async ({ page, studio }) => {
  const files = { 'a.rules': RATES, 'policy.md': 'Spending 100 earns 5.\n' };
  const { button, saved, act, tab } = await openTable(page, studio, files);
  await tab('Graph').click();
  await act('Delete the selected rows');
  await expect(page.getByText('Select the place in the table')).toBeVisible();
  await act('Quote the table’s source');
  await page.getByLabel('Passage').selectOption({ index: 1 });
  const quote = page.getByRole('textbox', { name: /^Quote/ });
  await quote.fill('Spending 10 earns 5');
  await button('Add the quote').click();
  await expect(page.getByRole('dialog')).toContainText('not in policy.md');
  await quote.fill('Spending 100');
  await button('Add the quote').click();
  expect(await saved()).toBe(`${RATES}  source "policy.md" "Spending 100"\n`);
});

test('twenty characters typed into the last cell of a 100 × 35 table are all kept, in order', async ({
  page,
  studio,
}) => {
  const { grid, press, saved, field } = await openTable(page, studio, wideTable(100, 35));
  await field('Amount 0').waitFor();
  await grid.focus();
  await press('ControlOrMeta+End');
  await page.keyboard.type('abcdefghijklmnopqrst\n');
  expect(await saved()).toMatch(/\| "abcdefghijklmnopqrst" +\|\n$/);
});

test('a table of 6,000 rows answers for its last, and leads to it', async ({ page, studio }) => {
  const { grid, field, value, lit, cells } = await openTable(page, studio, longTable(6000));
  await field('Code').fill('5999');
  await field('Region').selectOption('north');
  await field('Weight').fill('1');
  await expect(value('Cost')).toHaveText(/^11,?998$/);
  await lit.getByRole('button', { name: 'row 6000' }).click();
  await expect(cells(5999).last()).toBeInViewport();
  await expect(grid.locator('[data-result="applied"]')).toContainText('Fired');
  expect(await grid.getByRole('row').count()).toBeLessThan(60);
});

const GAINED = `input zone: text
input member: boolean
output price: number

table prices
  | zone    | member | -> price |
  | "north" | true   | 5        |
  | "south" | false  | 7        |
  | "west"  | true   | 9        |
`;

test('a half-typed cell follows its row through a change on disk, or is refused with its text', async ({
  page,
  studio,
}) => {
  const { grid, cells, field, type, saved, changeOnDisk } = await openTable(page, studio, { 'a.rules': GAINED });
  const longer = GAINED.replace('  | "north"', '  | "east"  | true   | 1        |\n  | "north"');
  await field('Zone').waitFor();
  await cells(1).last().click();
  await type('4');
  await changeOnDisk(longer);
  await expect(cells(0).first()).toHaveText('east');
  await type('2\n');
  expect(await saved()).toBe(longer.replace('7 ', '42'));

  await type('6');
  await changeOnDisk(GAINED.replace('table prices', 'table fares'));
  await expect(grid).toHaveAccessibleName('Table Fares');
  await type('6\n');
  await expect(page.getByText('66 was not entered')).toBeVisible();
  await expect(grid).not.toContainText('66');

  await type('77');
  await changeOnDisk(GAINED.slice(0, GAINED.indexOf('table prices')));
  await expect(page.getByText('“77” was not entered')).toBeVisible();
});

const copy = (page, text) => page.evaluate((text) => navigator.clipboard.writeText(text), text);

test('cells pasted into an open cell follow its row through a change on disk, and reach no other table', async ({
  page,
  studio,
}) => {
  const { grid, cells, press, field, saved, changeOnDisk } = await openTable(page, studio, { 'a.rules': GAINED });
  const longer = GAINED.replace('  | "north"', '  | "east"  | true   | 1        |\n  | "north"');
  await field('Zone').waitFor();
  await copy(page, 'true\t8');
  await cells(1).nth(1).dblclick();
  await changeOnDisk(GAINED.replace('table prices', 'table fares'));
  await expect(grid).toHaveAccessibleName('Table Fares');
  await press('ControlOrMeta+v');
  await expect(page.getByText('Nothing was pasted')).toBeVisible();
  await expect(cells(1).last()).toHaveText('7');

  await changeOnDisk(longer);
  await expect(cells(0).first()).toHaveText('east');
  await press('ControlOrMeta+v');
  expect(await saved()).toBe(longer.replace('false  | 7', 'true   | 8'));
});

test('a shorter sheet over a table that has gained a column asks about that column, and the old rows', async ({
  page,
  studio,
}) => {
  const { grid, press, field, button, saved } = await openTable(page, studio, { 'a.rules': GAINED });
  await field('Zone').waitFor();
  await grid.focus();
  await copy(page, 'Zone\tPrice\nsouth\t8\nwest\t10\n');
  await press('ControlOrMeta+v');
  await expect(page.getByRole('dialog')).toContainText('Member');
  await press('Escape');
  expect(await saved()).toBe(GAINED);
  await press('ControlOrMeta+v');
  await button('Move them with their rows').click();
  await button('Delete the last 1 row').click();
  expect((await saved()).split('price |\n')[1]).toBe(`  | "south" | false  | 8        |
  | "west"  | true   | 10       |
`);
});

test('a sheet pasted into an open cell goes into the table, and one value into the cell', async ({ page, studio }) => {
  const { grid, press, field, cells, button } = await openTable(page, studio, { 'a.rules': GAINED });
  await field('Zone').waitFor();
  await grid.focus();
  await copy(page, 'east\tno\t1\ncentre\tyes\t2\n');
  await press('ArrowDown', 'ArrowDown', 'Enter', 'ControlOrMeta+v');
  await expect(cells(2)).toHaveText(['east', 'no', '1']);
  await expect(cells(3)).toHaveText(['centre', 'yes', '2']);

  await copy(page, 'up\ndown\n');
  await press('ControlOrMeta+Home', 'Enter', 'ControlOrMeta+v');
  await button('Put each in its own row').click();
  await expect(cells(1).first()).toHaveText('down');

  await copy(page, 'far north\r\n');
  await press('ControlOrMeta+Home', 'Enter', 'ControlOrMeta+v', 'Enter');
  await expect(cells(0)).toHaveText(['far north', 'yes', '5']);
});

test('a sheet with a second table under the first is asked about', async ({ page, studio }) => {
  const { button, saved } = await openTable(page, studio, { 'a.rules': '' });
  const sheet = 'Zone,Size,Fee\neast,big,5\nwest,tiny,7\n,,\nCouriers,,\nSpeed,Courier,\nfast,car,\n';
  await button('Import a CSV or Excel sheet').click();
  await page
    .getByLabel('Sheet to import')
    .setInputFiles({ name: 'Fees.csv', mimeType: 'text/plain', buffer: Buffer.from(sheet) });
  await expect(page.getByLabel(/^Line 5/)).toBeVisible();
  await expect(button('Import')).toBeDisabled();
  await page.getByLabel(/^Line 5/).selectOption({ label: 'The table ends above it' });
  await button('Import 2 rows').click();
  expect(await saved()).not.toMatch(/courier|speed|fast/i);
});

test('a number that may be thousands is asked about when it is typed, pasted or imported', async ({ page, studio }) => {
  const { grid, press, field, cells, button, act } = await openTable(page, studio, { 'a.rules': GAINED });
  await field('Zone').waitFor();
  await grid.focus();
  await press('End');
  await page.keyboard.type('25.000\n');
  await expect(page.getByRole('listbox').getByRole('option')).toHaveText(['25', '25000']);
  await page.getByRole('option', { name: '25000' }).click();
  await expect(cells(0).last()).toHaveText('25000');

  await copy(page, '30.000\n');
  await press('ArrowDown', 'ControlOrMeta+v');
  await button('Decimal comma: 1.234,50').click();
  await expect(cells(1).last()).toHaveText('30000');

  await act('Import a sheet');
  const buffer = Buffer.from('Born\tLimit\n25/03/28\t40.000\n');
  await page.getByLabel('Sheet to import').setInputFiles({ name: 'Limits.tsv', mimeType: 'text/plain', buffer });
  await page.getByRole('dialog').getByLabel('Numbers').selectOption('comma');
  await expect(button('Import')).toBeDisabled();
  await page.getByLabel('Two-digit years').selectOption('1900');
  await button('Import 1 row').click();
  await expect(cells(0)).toHaveText(['1928-03-25', '40000']);
});
