import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

const RULES = `knowledge base claims
  as of today

type Kind = one of "cash", "goods"

record Line
  kind: Kind
    assume "goods"
  amount: money in EUR

input lines: list of Line
input postcode: exact text
output total: money in EUR

require "Few lines" count(lines) < 9

define cap = 500
  from 2020-01-01: 1000

table excesses from "excesses.csv"
  | postcode | -> excess: money in EUR |

for each line in lines where line.amount > 0
  output line.paid: money in EUR
  table shares first match
    in force from 2020-01-01
    | line.amount | -> line.share |
    | > 1000      | 0.5           |
    | -           | 80%           |
    because "We pay {line.share} of {line.amount}."
  define line.paid = min(cap, line.amount * line.share)

define total = sum(line.paid for line in lines where line.amount > 0) - excess
`;
const SHEET = `Postcode,Excess\n${Array.from({ length: 20_000 }, (_, at) => `P${at},${at % 300}`).join('\n')}\n`;

test('rules for each item are followed in the editor, edited in the grid and added by form', async ({
  page,
  studio,
}) => {
  const { field, button, tab, picker, lines, saving, focusEditor, facts } = screenOf(page);
  const folder = await studio.writeProject({ 'a.rules': RULES, 'excesses.csv': SHEET });
  await studio.open(folder);
  for (const [at, amount] of ['100', '3000', '200'].entries()) {
    await facts.getByRole('button', { name: /^Add/ }).first().click();
    await field('Amount').nth(at).fill(amount);
  }
  await field('Postcode').fill('P15010');

  await lines.getByText('paid', { exact: true }).first().hover();
  await expect(page.getByRole('tooltip')).toContainText('Line 1: €80.00; Line 2: €1,000.00; Line 3: €160.00');

  await tab('Tables').click();
  const grid = page.getByRole('grid', { name: /^Table / });
  const lit = page.getByRole('status', { name: 'Rows in Try' });
  const cells = (row) => grid.locator(`[data-row="${row}"] [data-column]`);
  await lit.getByRole('button', { name: 'row 15012' }).click();
  await expect(cells(15010)).toHaveText(['P15010', '€10.00']);
  await grid.press('Delete');
  await expect(page.getByText(/Change them there/)).toBeVisible();
  await page.getByRole('searchbox', { name: 'Find a row' }).fill('p1999');
  await expect(lit).toContainText('11 of 20,000 rows');

  await picker('Table').selectOption({ label: 'Shares' });
  await expect(cells(0)).toHaveText(['> €1,000.00', '50%']);
  await expect(lit).toContainText(/row 1 for Line 2\s*row 2 for Line 1 and Line 3/);
  await cells(1).last().click();
  await page.keyboard.type('75');
  await page.getByRole('option', { name: '75%', exact: true }).click();
  await expect(cells(1).last()).toHaveText('75%');

  await tab('Rules').click();
  await button('Add a rule').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Title').fill('Cash is flagged');
  await picker('The rule is for').selectOption({ label: 'Each item of Lines' });
  await picker('Variable').first().selectOption('line.kind');
  await picker('Value').selectOption({ label: 'cash' });
  await picker('Variable').last().selectOption({ label: 'A new output…' });
  await dialog.getByLabel('Label').fill('Fee');
  await dialog.getByLabel('Kind', { exact: true }).selectOption({ label: 'An amount of money' });
  await dialog.getByLabel('Currency').fill('EUR');
  await dialog.getByRole('textbox', { name: 'Value', exact: true }).fill('€5');
  await expect(dialog.getByRole('status', { name: 'In plain words' })).toContainText(/For each line.*€5\.00/s);
  await button('Add the rule').click();
  await expect(dialog).toBeHidden();

  await focusEditor();
  await page.keyboard.press('ControlOrMeta+s');
  await expect(saving).toHaveText('Saved');
  const text = await readFile(join(folder, 'a.rules'), 'utf8');
  expect(text).toContain(RULES.replace('80%', '75%'));
  expect(text).toMatch(/for each line in lines\n {2}output line.fee: money in EUR\n.*\n {4}then line.fee = 5\n$/s);
});
