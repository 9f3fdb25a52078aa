import { FEE_RULES, screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

test('bills are loaded, added, asked for by field, removed and made unknown', async ({ page, studio }) => {
  const screen = screenOf(page);
  await studio.open();
  await screen.openSample('Accident insurance');
  await screen.picker('Sample').selectOption({ label: 'Five claim-free renewals count as three' });
  await expect(screen.value('Payout')).toHaveText('230,000');
  await screen.picker('Sample').selectOption({ label: 'A broken wrist with three bills' });
  await expect(screen.value('Payout')).toHaveText('4,930.5');

  await screen.button('Add bill').click();
  await expect(screen.verdict).toHaveText('Still needed');
  const bill = screen.facts.getByRole('group', { name: 'Bill 4' });
  await screen.result.getByRole('button', { name: /Kind/ }).click();
  await expect(bill.getByLabel('Kind')).toBeFocused();
  await bill.getByLabel('Kind').selectOption({ label: 'hospital' });
  await bill.getByLabel('Treated on').fill('2025-07-01');
  await bill.getByLabel('Amount').fill('0.1');
  await expect(screen.value('Payout')).toHaveText('4,930.6');

  await screen.button('Remove Bill 2').click();
  await expect(screen.value('Payout')).toHaveText('730.6');
  await screen.button('Make unknown').click();
  await expect(screen.result).toContainText('Which medical bills are claimed?');
  await screen.button('Bring back my facts').click();
  await expect(screen.value('Payout')).toHaveText('730.6');

  await screen.button('Make unknown').click();
  await screen.answer('Medical bills is', 'Empty');
  await expect(screen.value('Payout')).toHaveText('0');
});

test('an entry that cannot be read counts as unknown, and says so', async ({ page, studio }) => {
  const screen = screenOf(page);
  await studio.open(await studio.writeProject({ 'fee.rules': FEE_RULES }));
  for (const [entry, message] of [
    ['forty', /must be a whole number/],
    ['131', /whole number from 0 to 130/],
  ] as const) {
    await screen.field('Age').fill('40');
    await expect(screen.value('Fee')).toHaveText('500');
    await screen.field('Age').fill(entry);
    await expect(screen.field('Age')).toHaveAccessibleDescription(message);
    await expect(screen.field('Age')).toHaveValue(entry);
    await expect(screen.verdict).toHaveText('Still needed');
    await expect(screen.result).toContainText('Age cannot be read, and counts as unknown.');
  }
});

test('facts survive a change of type, whatever they are called', async ({ page, studio }) => {
  const screen = screenOf(page);
  await studio.open(await studio.writeProject({ 'a.rules': 'input constructor: number\ndefine copy = constructor\n' }));
  await screen.field('Constructor').fill('1234567890.12345678901234567');
  await expect(screen.value('Copy')).toHaveText('1,234,567,890.12345678901234567');
  await screen.replace('number', 'boolean');
  await expect(screen.facts).toContainText('must be true or false');
  await screen.replace('boolean', 'text');
  await expect(screen.value('Copy')).toHaveText('“1234567890.12345678901234567”');
});

test('optional facts are unknown, none or given, and today can be changed', async ({ page, studio }) => {
  const screen = screenOf(page);
  const rules = `record Partner
  country: text
input since: optional date
input partner: optional Partner
input landed: datetime
define years = if since is none then 0 else years_between(since, today)
define dutch = partner.country = "NL"
define late = landed > 2025-06-30T22:00:00Z
`;
  await page.clock.install({ time: new Date(2030, 0, 15, 23, 30) });
  await studio.open(await studio.writeProject({ 'a.rules': rules }));
  await expect(screen.field('Today')).toHaveValue('2030-01-15');
  await screen.field('Since is none').check();
  await expect(screen.value('Years')).toHaveText('0');
  await screen.field('Since').fill('2020-01-15');
  await expect(screen.value('Years')).toHaveText('10');
  await screen.field('Today').fill('2025-01-14');
  await expect(screen.value('Years')).toHaveText('4');
  await screen.field('Today').fill('');
  await expect(screen.result.getByRole('button', { name: /today/i })).toBeVisible();
  await screen.button('Use the current date').click();
  await expect(screen.value('Years')).toHaveText('10');

  await page.clock.setSystemTime(new Date(2031, 0, 15, 0, 1));
  await page.clock.fastForward(60_000);
  await expect(screen.field('Today')).toHaveValue('2031-01-15');
  await expect(screen.value('Years')).toHaveText('11');

  await screen.answer('Partner is', 'None');
  await expect(screen.value('Dutch')).toHaveText('no');
  await screen.answer('Partner is', 'Given');
  await expect(screen.facts.locator('datalist option')).toHaveAttribute('value', 'NL');
  await screen.field('Country').fill('nl');
  await expect(screen.value('Dutch')).toHaveText('yes');

  await screen.field('Landed').fill('2025-06-30 23:00');
  await expect(screen.field('Landed')).toHaveAccessibleDescription(/time zone/);
  await screen.field('Landed').fill('2025-06-30 23:00+02:00');
  await expect(screen.value('Late')).toHaveText('no');
});

test('conflicts and failures are shown as such, and labels are never markup', async ({ page, studio }) => {
  const screen = screenOf(page);
  const rules = 'input n: number\n  label "<b>n</b>"\nn > 1 -> band = 1\nn > 2 -> band = 2\ndefine share = 1 / n\n';
  await studio.open(await studio.writeProject({ 'a.rules': rules }));
  await screen.field('<b>n</b>').fill('3');
  await expect(screen.verdict).toHaveText('The rules conflict');
  await screen.field('<b>n</b>').fill('0');
  await expect(screen.verdict).toHaveText('Cannot be worked out');
  await expect(screen.result).toContainText('division by zero');
  await expect(screen.explanation).toContainText('<b>n</b>');
  await expect(page.locator('b')).toHaveCount(0);
});

test('a broken cases file and a misspelt sample fact are both reported', async ({ page, studio }) => {
  const screen = screenOf(page);
  await studio.open(
    await studio.writeProject({
      'fee.rules': FEE_RULES,
      'bad.cases.yaml': '- name: [unclosed\n',
      'good.cases.yaml': '- name: Slip\n  facts: { aeg: 40 }\n',
    }),
  );
  // One cannot be read, and the other expects nothing.
  await expect(screen.casesTab).toHaveAccessibleName(/2 files in error/);
  await screen.picker('Sample').selectOption({ label: 'Slip' });
  await expect(screen.facts).toContainText(/Left out of this sample: .*aeg/);
  await expect(screen.verdict).toHaveText('Still needed');
});

test('a quoted source leads to its words in the policy', async ({ page, studio }) => {
  const screen = screenOf(page);
  await studio.open();
  await screen.openSample('Car leasing');
  await screen.field('Monthly net salary').fill('900');
  await screen.explanation.getByRole('button', { name: /^“An applicant whose net salary/ }).click();
  await expect(screen.file('policy.md')).toHaveAttribute('aria-selected', 'true');
  await expect(page.locator('.arrived').first()).toContainText('An applicant whose');
});
