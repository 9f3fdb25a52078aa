import { screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

const BAGS = `knowledge base fees
  as of day
record Bag
  kg: number from 0 to 50
input day: date
  label "Day of travel"
input bags: list of Bag
output total: money in EUR
define rate = 2
for each bag in bags
  output bag.fee: money in EUR
  define bag.fee = bag.kg * rate
define total = sum(bag.fee for bag in bags)
`;

test('a later rate is proved to leave earlier days alone, and its effect is counted for each item', async ({
  page,
  studio,
}) => {
  const { tab, button } = screenOf(page);
  const upload = (label, name, text) =>
    page.getByLabel(label).setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
  const comparison = page.getByRole('region', { name: 'Comparison' });
  const scope = page.getByRole('combobox', { name: 'For', exact: true });
  const later = `${BAGS.replace('rate = 2', 'rate = 2\n  from 2027-01-01: 3')}require "Not too late" day < 2030-01-01\n`;
  await studio.open(await studio.writeProject({ 'fees.rules': later }));
  await tab('Compare').click();
  await upload('Other version', 'old.rules', BAGS);
  await expect(comparison).toContainText(
    /For each bag in Bags whose kg is over 0.*€2.00.*€3.00.*New rule: Rate from 2027-01-01/,
  );
  await expect(comparison).toContainText('“Not too late” (new) refuses facts that were accepted');

  await upload(
    'Rows to compare on',
    'bags.csv',
    'trip,day,kg\nA,2026-05-01,10\nB,2027-05-01,10\nB,2027-05-01,0\nC,2031-01-01,1\n',
  );
  await expect(page.getByRole('main').getByRole('alert')).toContainText('each row seems to be one item of bags');
  await button('Group by trip').click();
  const effect = page.getByRole('region', { name: 'Effect on the rows' });
  await expect(effect).toContainText(/2 of 3 cases in bags.csv change.*refuses the facts of 1 case/);
  await expect(page.getByRole('region', { name: 'How the rows change' })).toContainText('Fee changes in 2 items');
  await scope.selectOption({ label: 'Day of travel before' });
  await expect(page.getByRole('textbox', { name: 'Date', exact: true })).toHaveValue('2027-01-01');
  await expect(comparison).toContainText('Where day < 2027-01-01, the two versions decide alike, and that is proved');
  await expect(effect).toContainText(/0 of 1 case in.*leaves out 2 cases/);
  await scope.selectOption({ label: 'Cases where…' });
  const condition = page.getByRole('textbox', { name: 'Condition' });
  await condition.fill('dya = 2027-03-01');
  await condition.press('Enter');
  await expect(page.getByRole('main').getByRole('alert')).toContainText('the closest name is day');
  await condition.fill('day = 2027-03-01');
  await condition.press('Enter');
  await expect(comparison).toContainText('differ in 2 outputs');
  await button('Open in Try').last().click();
  await expect(page.getByRole('textbox', { name: 'Day of travel' })).toHaveValue('2027-03-01');

  await page.getByRole('textbox', { name: 'Kg' }).first().fill('');
  await button('Best and worst case').click();
  const range = page.getByRole('list', { name: 'Fee for item 1 of Bags', exact: true });
  await expect(range.getByRole('heading')).toHaveText(['Lowest: €0.00', 'Highest: €150.00']);
});
