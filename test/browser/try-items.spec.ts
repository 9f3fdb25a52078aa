import type { Page } from '@playwright/test';
import { screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

function tryOf(page: Page) {
  const screen = screenOf(page);
  const item = (name: string) => screen.facts.getByRole('group', { name, exact: true });
  const results = (name: string) => item(name).getByRole('group', { name: 'Results' });
  return { ...screen, item, results, values: (name: string) => results(name).getByRole('definition') };
}

const LINES = [
  ['furniture', '100', 'Yes', ''],
  ['electronics', '1299.99', 'Yes', 'A1'],
  ['jewellery', '1500', 'Yes', ''],
  ['electronics', '300', 'Yes', 'A1'],
  ['furniture', '600', 'No', ''],
] as const;

test('the home claim is filled in by the form, and each item shows its results', async ({ page, studio }) => {
  const screen = tryOf(page);
  const receipt = (line: number, name: string) => screen.item(`Line ${line}`).getByRole('radio', { name, exact: true });
  const dates = async (loss: string, received: string) => {
    await screen.field('Date of the loss').fill(loss);
    await screen.field('Date received').fill(received);
  };
  await studio.open();
  await screen.openSample('Home contents claims');
  await screen.field('Date of the loss').fill('2026-12-10');
  await expect(screen.result).toContainText(
    '“A claim comes after its loss” is not checked yet. It needs Date received.',
  );
  await screen.field('Date received').fill('2026-12-18');
  await screen.field('Postcode').fill('1011');
  for (const [at, [category, amount, hasReceipt, serial]] of LINES.entries()) {
    await screen.button('Add line').click();
    const line = screen.item(`Line ${at + 1}`);
    await line.getByLabel('Category').selectOption({ label: category });
    await line.getByLabel('Amount').fill(amount);
    await receipt(at + 1, hasReceipt).check();
    await line.getByLabel('Serial number', { exact: true }).fill(serial);
  }

  await screen.results('Line 1').getByRole('button', { name: 'Working' }).click();
  await expect(screen.results('Line 1').getByRole('term')).toHaveText(['Allowed', 'Excess taken', 'Refusal', 'Paid']);
  await expect(screen.values('Line 1')).toHaveText(['€100.00', '€100.00', 'No value', '€0.00']);
  await expect(screen.values('Line 2')).toHaveText(['€1,039.992', '€50.00', 'No value', '€989.99']);
  await expect(screen.values('Line 3')).toHaveText(['€1,000.00', '€0.00', 'No value', '€1,000.00']);
  await expect(screen.values('Line 4')).toHaveText(['€0.00', '€0.00', '“claimed twice”', '€0.00']);
  await expect(screen.values('Line 5')).toHaveText(['€0.00', '€0.00', '“no receipt”', '€0.00']);
  await expect(screen.results('Line 5')).toContainText('An item of €600.00 needs a receipt.');
  await expect(screen.value('Payable')).toHaveText('€1,989.99');
  await expect(screen.value('Reply by')).toHaveText('2027-01-05');

  const rows = screen.result.getByRole('table', { name: 'Claimed items' }).getByRole('rowheader');
  await expect(rows.nth(2)).toHaveText('Line 3jewellery · €1,500.00');
  await expect(rows.last()).toBeInViewport({ ratio: 1 });

  const assumptions = screen.result.getByRole('list', { name: 'Assumptions' });
  await expect(assumptions).toContainText('Serial number is assumed to be none for Line 1');
  await assumptions.getByRole('button', { name: 'Line 3' }).click();
  await expect(screen.item('Line 3').getByLabel('Serial number', { exact: true })).toBeFocused();
  await expect(screen.item('Line 3')).toContainText('Assumed to be none.');

  await screen.button('Why? Explain Line 3').click();
  await expect(screen.explanation.getByRole('heading', { level: 2 })).toHaveText('Line 3');
  await screen.button('Show every rule').click();
  await expect(screen.explanation.getByRole('heading', { level: 3 }).first()).toContainText('Paid is €1,000.00.');
  await expect(screen.explanation).toContainText('The value from 2026-01-01 to 2026-12-31');

  await dates('2026-06-10', '2026-06-18');
  await expect(screen.values('Line 5')).toHaveText(['€600.00', '€0.00', 'No value', '€600.00']);
  await expect(screen.value('Payable')).toHaveText('€2,589.99');
  await dates('2027-02-01', '2027-02-03');
  await expect(screen.values('Line 3')).toHaveText(['€1,200.00', '€0.00', 'No value', '€1,200.00']);
  await expect(screen.value('Payable')).toHaveText('€2,189.99');

  await dates('2026-12-10', '2026-12-09');
  await expect(screen.verdict).toHaveText('These facts are refused');
  await expect(screen.result).toContainText('Check Date received and Date of the loss.');
  for (const label of ['Date received', 'Date of the loss'])
    await expect(screen.field(label)).toHaveAccessibleDescription('Does not meet “A claim comes after its loss”.');
  await expect(screen.results('Line 1')).toHaveCount(0);
  await expect(screen.item('Line 1')).toContainText('No results for now.');
  await expect(screen.result).not.toContainText('€');

  await dates('2026-12-10', '2026-12-18');
  await receipt(3, 'Unknown').check();
  await expect(screen.verdict).toHaveText('Still needed');
  await expect(screen.values('Line 2').last()).toHaveText('€989.99');
  await expect(screen.values('Line 3').last()).toHaveText('Needs Receipt');
  for (const line of ['Line 4', 'Line 5']) await expect(screen.values(line).last()).toHaveText('Needs Line 3: Receipt');
  await screen.results('Line 5').getByRole('button', { name: 'Line 3: Receipt' }).last().click();
  await expect(receipt(3, 'Unknown')).toBeFocused();
  await receipt(3, 'Yes').check();

  await screen.tab('Graph').click();
  await expect(screen.node('Table Excesses: Fired')).toContainText(/sheet, \d+ rows/);
  await expect(screen.node('Output Refusal, for each line: Has a value: 2 of 5 items')).toBeAttached();
  await expect(screen.node('Rule An item is paid only once, for each line: Fired: 1 of 5 items')).toBeAttached();

  await screen.picker('Question').selectOption({ label: 'Paid' });
  await screen.picker('For').selectOption({ label: 'Line 3' });
  await page.getByLabel('Value to test').fill('1000');
  await expect(screen.verdict).toHaveText('Confirmed');
  await screen.button('Remove Line 1').click();
  await expect(screen.picker('For').locator(':checked')).toHaveText('Line 2');
  await expect(screen.verdict).toHaveText('Confirmed');
  await screen.button('Remove Line 2').click();
  await expect(screen.picker('For').locator(':checked')).toHaveText('Every item');
  await screen.button('Bring back my facts').click();
  await expect(screen.picker('For').locator(':checked')).toHaveText('Line 2');
  await expect(screen.verdict).toHaveText('Confirmed');
});

test('a long list is paged, a built list stands with the results, and a percentage is typed bare', async ({
  page,
  studio,
}) => {
  const screen = tryOf(page);
  const rules = `record Bag
  price: money in GBP
input bags: list of Bag
input vat: percent
  assume 20%
output total: money in GBP
for each bag in bags
  output bag.due: money in GBP
  define bag.due = bag.price * (1 + vat)
define total = sum(bag.due for bag in bags)
define parts = [{share: 25%}, {share: 75%}]
for each part in parts
  output part.amount: money in GBP
  define part.amount = total * part.share
`;
  const bags = Array.from({ length: 45 }, (_, at) => (at === 42 ? {} : { price: 10 }));
  const cases = [{ name: 'Many', facts: { bags, vat: 0.125 }, goal: 'bags[2].due=11.25', verdict: 'confirmed' }];
  await studio.open(await studio.writeProject({ 'a.rules': rules, 'a.cases.yaml': JSON.stringify(cases) }));
  await screen.picker('Sample').selectOption({ label: 'Many' });
  await expect(screen.field('Vat')).toHaveValue('12.5');
  await expect(screen.verdict).toHaveText('Confirmed');

  await screen.picker('Question').selectOption({ label: 'All outputs' });
  await expect(screen.item('Bag 43')).toHaveCount(0);
  await screen.result.getByRole('button', { name: 'Bag 43: Price' }).click();
  await page.keyboard.type('60');
  await expect(screen.values('Bag 43')).toHaveText(['£67.50']);
  await screen.field('Vat').fill('10');
  await expect(screen.value('Total')).toHaveText('£550.00');
  const parts = screen.result.getByRole('table', { name: 'Parts' });
  await expect(parts.getByRole('cell')).toHaveText(['25%', '£137.50', '75%', '£412.50']);

  await screen.field('Vat').fill('ten');
  await expect(screen.verdict).toHaveText('Still needed');
  await screen.field('Vat').fill('');
  await expect(screen.value('Total')).toHaveText('£600.00');
  await expect(screen.result).toContainText('Vat is assumed to be 20%.');
  await screen.button('Do not assume').click();
  await expect(screen.values('Bag 43')).toHaveText(['Needs Vat']);
});
