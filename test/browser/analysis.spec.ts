import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { HARD_RULES } from '../analysis/support.ts';
import { ACCOUNTS, ADULT, CHILD, chat, firstReply, POLICY, rule, structured } from '../draft/texts.ts';
import { wireServer } from '../llm/wire-server.ts';
import { FEE_RULES, screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

const listOf = (page, name) => page.getByRole('list', { name, exact: true }).locator('> li');

const BANDS = `input age: whole number from 0 to 130
output fee: number
age <= 18 -> fee = 0
age >= 18 -> fee = 500
`;

test('a finding is marked, opens in Try, becomes a case, and goes when the rule is mended', async ({
  page,
  studio,
}) => {
  const { tab, button, field, verdict, totals, casesTab, replace, problems, caretLine } = screenOf(page);
  await studio.open(await studio.writeProject({ 'fee.rules': BANDS }));
  await tab('Verify').click();
  await expect(listOf(page, 'Findings')).toHaveText([/Conflict.*disagree about Fee when Age is 18/]);
  await button('Open in Try').click();
  await expect(field('Age')).toHaveValue('18');
  await expect(verdict).toHaveText('The rules conflict');
  await button('Save as case…').click();
  await page.getByLabel('Name of the case').fill('Eighteen');
  await button('Add the case').click();
  await expect(casesTab.getByRole('img', { name: '1 failed' })).toBeVisible();

  await button('Line 3').first().click();
  await expect(caretLine).toHaveText('3');
  await expect(page.locator('.squiggly-warning')).toHaveCount(2);
  await tab(/^Problems/).click();
  await expect(problems).toContainText('disagree about Fee');
  await replace('<=', '<');
  await expect(tab(/^Verify/).getByRole('img', { name: 'proved' })).toBeVisible();
  await expect(page.locator('.squiggly-warning')).toHaveCount(0);
  await casesTab.click();
  await expect(totals).toContainText('1 passed');
});

test('a finding about an item names it, opens at that item in Try, and becomes a case', async ({ page, studio }) => {
  const { tab, button, verdict, casesTab } = screenOf(page);
  const rules = `record Line
  amount: money in EUR from 0
input lines: list of Line
  label "Claimed items"
for each line in lines
  output line.share: percent
  rule usual
    then line.share = 80%
  rule later
    when position(line) = 2 and line.amount = 1500
    then line.share = 50%
`;
  await studio.open(await studio.writeProject({ 'claim.rules': rules }));
  await tab('Verify').click();
  await expect(listOf(page, 'Findings')).toHaveText([/Share for item 2 of Claimed items.*€1,500.00.*80%.*50%/]);
  await button('Open in Try').click();
  await expect(verdict).toHaveText('The rules conflict');
  await button('Save as case…').click();
  await page.getByLabel('Name of the case').fill('Second item');
  await button('Add the case').click();
  await expect(casesTab.getByRole('img', { name: '1 failed' })).toBeVisible();
});

test('a long proof shows what it is doing and what it has found, which cancelling keeps', async ({ page, studio }) => {
  const { tab, button, field, value } = screenOf(page);
  await studio.open(
    await studio.writeProject({ 'cubes.rules': `${HARD_RULES}output fee: number\na > 1 -> fee = 1\n` }),
  );
  await tab('Verify').click();
  const view = page.getByRole('tabpanel', { name: 'Verify' });
  await expect(view).toContainText('Proving “No cube is a sum of two”');
  await expect(view).toContainText('1 finding so far');
  await field('A').fill('2');
  await field('B').fill('1');
  await expect(value('Cubes')).toHaveText('9');
  await button('Cancel').click();
  await expect(view).toContainText('Cancelled');
  await expect(view).toContainText('No rule gives Fee a value');
  await expect(view).toContainText('It is not known whether “No cube is a sum of two” always holds');
  await expect(view).not.toContainText('proved for all');
});

test('an edit is compared with a save, on real rows, with a commit and with a file', async ({ page, studio }) => {
  const { tab, replace, button, field } = screenOf(page);
  const folder = await studio.writeProject({ 'fee.rules': FEE_RULES });
  const git = (...args) =>
    execFileSync(
      'git',
      ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false', ...args],
      { cwd: folder },
    );
  git('init', '-q');
  git('add', '.');
  git('commit', '-qm', 'Adults pay');
  const upload = (label, name, text) =>
    page.getByLabel(label).setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
  const comparison = page.getByRole('region', { name: 'Comparison' });
  await studio.open(folder);
  await replace('>= 18', '>= 21');
  await tab('Compare').click();
  await expect(listOf(page, 'Differences')).toHaveText([/When Age is from 18 to 20.*500.*0.*Changed rule: Adults pay/]);
  await expect(comparison).toContainText(
    'It is proved that this group covers everyone who changes and whose facts are complete.',
  );
  await button('Open in Try').click();
  await expect(field('Age')).toHaveValue('20');

  await upload('Rows to compare on', 'people.csv', 'age\n17\n18\n19\n40\n');
  const effect = page.getByRole('region', { name: 'Effect on the rows' });
  await expect(effect).toContainText('2 of 4 rows in people.csv change.');
  const details = page.getByRole('region', { name: 'How the rows change' });
  await expect(details.getByRole('row').last().getByRole('cell')).toHaveText(['500', '0', '2']);
  await expect(details.getByRole('region', { name: /^Fee/ })).toContainText(/500 → 0.*50%/);

  await page.keyboard.press('ControlOrMeta+s');
  const versions = page.getByRole('combobox', { name: 'With', exact: true });
  await expect(versions).toContainText('as saved');
  await versions.selectOption({ index: 0 });
  await expect(comparison).toContainText('decide alike');
  await upload('Other version', 'other.rules', FEE_RULES.replace('>= 18', '> 20'));
  await expect(comparison).toContainText('decide alike, and that is proved');
  await expect(effect).toContainText('0 of 4 rows');
  await versions.selectOption({ index: 3 });
  await expect(comparison).toContainText('differ in 1 output');
  await expect(page.getByRole('status', { name: 'Baseline' })).toContainText('revision');
  await upload('Other version', 'broken.rules', 'age > -> fee = 1');
  await expect(page.getByRole('main').getByRole('alert')).toContainText('The other version has errors');
  await expect(comparison).toHaveCount(0);
});

test('Try leads to the best and worst case, to further facts, and to a plan', async ({ page, studio }) => {
  const { button, picker, field, verdict } = screenOf(page);
  await studio.open(await studio.writeProject({ 'fee.rules': FEE_RULES }));
  await button('Best and worst case').click();
  await expect(listOf(page, 'Fee').getByRole('heading')).toHaveText(['Lowest: 0', 'Highest: 500']);

  await picker('Question').selectOption('fee');
  await page.getByLabel('Value to test').fill('500');
  await button('What would make this true?').click();
  await expect(listOf(page, 'Options')).toHaveCount(1);
  await button('Put in Try').click();
  await expect(verdict).toHaveText('Confirmed');

  await field('Age').fill('15');
  await button('Plan a change').click();
  await page.getByRole('checkbox', { name: 'Age' }).check();
  await expect(listOf(page, 'Options')).toContainText('Raise Age from 15 to 18');
  await button('Put in Try').click();
  await expect(field('Age')).toHaveValue('18');
});

test('generated cases are marked until they are confirmed', async ({ page, studio }) => {
  const { act, button, totals, tab, saving, grid } = screenOf(page);
  const folder = await studio.writeProject({ 'fee.rules': FEE_RULES });
  await studio.open(folder);
  await tab('Rules').waitFor();
  await act('Generate cases');
  await button('Add 2 cases').click();
  await expect(totals).toHaveText('2 passed, 0 failed; 2 generated and not yet confirmed');
  await tab('Selected case').click();
  await expect(page.getByRole('region', { name: 'Given' })).toContainText(/Age: 1[78]/);
  await expect(page.getByRole('region', { name: 'Expected' })).toContainText('Fee');
  await expect(page.getByRole('region', { name: 'Why', exact: true })).toContainText('Adults pay');
  await button('Confirm').click();
  await expect(grid.getByRole('img', { name: 'Generated:' })).toHaveCount(1);
  await page.getByRole('radio', { name: 'Unconfirmed' }).check({ force: true });
  await expect(grid.getByRole('rowheader')).toHaveCount(1);
  await page.keyboard.press('ControlOrMeta+s');
  await expect(saving).toHaveText('Saved');
  expect(readFileSync(join(folder, 'generated.cases.yaml'), 'utf8').match(/generated: true/g)).toHaveLength(1);
  await button('Generate').click();
  await expect(page.getByRole('dialog')).toContainText('There is nothing to add');
  await expect(button('Add 0 cases')).toBeDisabled();
});

test('Strength lists the slips that no case notices, and leads to their rules', async ({ page, studio }) => {
  const { button, tab, totals } = screenOf(page);
  const cases = '- { name: A child, facts: { age: 7 }, expect: { fee: 0 } }\n';
  await studio.open(await studio.writeProject({ 'fee.rules': FEE_RULES, 'fee.cases.yaml': cases }));
  await tab('Cases').click();
  await expect(totals).toContainText('1 passed');
  await button('Strength').click();
  const first = page.getByRole('list', { name: 'Slips' }).getByRole('button').first();
  await expect(first).toContainText('were removed, every case would still pass.');
  await first.click();
  await expect(tab('Rules')).toHaveAttribute('aria-selected', 'true');
  await button('Generate cases for these').click();
  await button('Add 2 cases').click();
  await button('Check again').click();
  await expect(first).toContainText('only unconfirmed cases would fail');
});

test('a draft shows its gaps, and a second opinion shows where two drafts differ', async ({ page, studio }) => {
  const { tab, button } = screenOf(page);
  const server = await wireServer();
  const inclusive = rule('young', 'age <= 12', 'fee = 0', 'Children under 12 swim free.');
  server.answer(() => ({ text: structured({ rules: [inclusive, ADULT], clauses: ACCOUNTS }) }));
  const paste = async (reply) => {
    await page.getByLabel('Paste its whole reply').fill(reply);
    await button('Check the reply').click();
  };
  await studio.open(await studio.writeProject({ 'pool.rules': '', 'policy.md': POLICY }), {
    env: { ANTHROPIC_API_KEY: 'test-key', ANTHROPIC_BASE_URL: server.url },
  });
  await tab('Draft').click();
  await button('Use a chat window…').click();
  const older = rule('older', 'age > 12', 'fee = 8', 'Everyone else pays 8.');
  await paste(firstReply({ rules: [CHILD, older] }));
  await tab('Checks 1 found').click();
  await expect(listOf(page, 'Findings')).toContainText('No rule gives Fee a value when Age is 12.');

  const opinion = page.getByRole('region', { name: 'Second opinion' });
  await button('Ask a model').click();
  await button('Send').click();
  await expect(listOf(page, 'Differences')).toHaveText([/When Age is 12.*no value.*0.*In the second: Young/]);
  expect(JSON.stringify(server.requests)).not.toContain('age > 12');

  await button('Ask in a chat window…').click();
  await paste(chat({ rules: [CHILD, older.replace('> 12', '>= 13')], clauses: ACCOUNTS }));
  await expect(opinion).toContainText('proved to decide alike');
  await listOf(page, 'Findings').getByRole('button', { name: 'Older' }).click();
  await expect(page.getByRole('listitem', { name: 'Older', exact: true })).toHaveAttribute('aria-current', 'true');
  await server.close();
});
