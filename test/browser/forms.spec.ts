import { screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

const RULES = `record Line
  price: money in EUR

input lines: list of Line
input sold: date
input postcode: text
output total: money in EUR

define cap = 1000

table fees from "fees.csv"
  | postcode | -> fee: money in EUR |
default fee = 25

for each line in lines
  output line.remark: optional one of "gift", "used"
  table savings
    | line.price | -> line.saving |
    | -          | 0              |

define total = sum(line.saving for line in lines) + fee
`;

test('an expert discounts, caps, dates and words a rule without typing syntax', async ({ page, studio }) => {
  const { button, tab, picker, field, facts, result, act } = screenOf(page);
  const folder = await studio.writeProject({ 'a.rules': RULES, 'fees.csv': 'Postcode,Fee\n1011,15\n' });
  await studio.open(folder);
  const dialog = page.getByRole('dialog');
  const box = (label) => dialog.getByLabel(label, { exact: true });
  const pick = (label, option) => box(label).last().selectOption({ label: option });
  async function finish(noun, readBack) {
    await expect(box('In plain words')).toContainText(readBack);
    await button(`Add the ${noun}`).click();
    await expect(dialog).toBeHidden();
  }

  await expect(field('Postcode')).toBeVisible();
  await button('Add an input').click();
  await box('Label').fill('Discount');
  await pick('Kind', 'A percentage');
  await box('Assumed if not given').fill('12.5%');
  await finish('input', 'taken to be 12.5%');

  await button('Add an output').click();
  await box('Label').fill('Net');
  await pick('Kind', 'An amount of money');
  await expect(box('Currency')).toHaveValue('EUR');
  await box('Currency').fill('£');
  await expect(box('Currency')).toHaveValue('GBP');
  await box('Currency').fill('€');
  await pick('The output is for', 'Each item of Lines');
  await finish('output', 'New output for each line');

  await button('Add a rule').click();
  await box('Title').fill('Sale price');
  await pick('The rule is for', 'Each item of Lines');
  await dialog.getByRole('radio', { name: 'Always' }).check();
  await pick('Variable', 'Net');
  await pick('Value from a variable', 'Price');
  for (const [at, [step, operand]] of [
    ['minus', 'Discount'],
    ['but at most', 'Cap'],
    ['rounded to the cent'],
  ].entries()) {
    await button('Calculate').click();
    await pick(`Step ${at + 1}`, step);
    if (operand) await pick(`Value of step ${at + 1} from a variable`, operand);
  }
  await button('Add a conclusion').click();
  await pick('Variable', 'Remark');
  await pick('Value', 'A new choice…');
  await page.keyboard.type('in the sale');
  await box('Reason for the person affected').fill('Our "winter" {sale}');
  await dialog.getByLabel('In force from').fill('2027-01-01');
  await pick('Date that decides, for all dated rules', 'Sold');
  await finish('rule', 'The reason given is “Our "winter" {sale}”');

  await facts.getByRole('button', { name: /^Add/ }).first().click();
  await field('Price').fill('1299.99');
  await field('Sold').fill('2028-01-10');
  await expect(result).toContainText(/€1,000\.00.*in the sale/s);

  await act('Add a dated value');
  await pick('What changes', 'Cap');
  await box('From').fill('2028-01-01');
  await box('Value').fill('1200');
  await finish('dated value', /From 2028-01-01, Cap is 1,?200/);
  await expect(result).toContainText('€1,137.49');

  await button('Add a requirement').click();
  await box('What must be so').fill('A discount is at most 10%');
  await pick('Variable', 'Discount');
  await pick('Test', 'is at most');
  await box('Value').fill('10%');
  await finish('requirement', 'Facts are refused unless Discount is at most 10%');
  await expect(result).toContainText('A discount is at most 10%');

  await tab('Tables').click();
  await picker('Table').selectOption({ label: 'Fees' });
  await expect(page.getByText(/To change the rows/)).toContainText(folder);
  await page.getByRole('searchbox', { name: 'Find a row' }).fill('9999');
  await expect(page.getByText('No row lists “9999” under Postcode')).toBeVisible();
  await expect(page.getByText('When no rule applies, Fee is €25.00.')).toBeVisible();

  await picker('Table').selectOption({ label: 'Savings' });
  const cell = page.getByRole('grid', { name: /^Table / }).locator('[data-row="0"] [data-column="1"]');
  await cell.click();
  await page.keyboard.type('Price * 75%');
  await page.getByRole('option', { name: 'line.price * 75%' }).click();
  await expect(cell).toHaveText('line.price * 75%');
});
