import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { FEE_RULES, screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

const CASES = `# Agreed with the front desk.
- name: Child
  facts: { age: 9 }
  expect: { fee: 0 }

- name: Adult # the usual visitor
  facts:
    age: 40
  expect:
    fee: 450 # last year's price
`;

const PROJECT = { 'fee.rules': FEE_RULES, 'fee.cases.yaml': CASES };

test('a broken rule fails a case, which leads to the cause, and passes once it is mended', async ({ page, studio }) => {
  const screen = screenOf(page);
  await studio.open();
  await screen.openSample('Car leasing');
  await expect(screen.casesTab).toHaveAccessibleName(/^Cases \d+ passed$/);
  await screen.replace('>= 2000', '> 2000');
  await expect(screen.casesTab).toHaveAccessibleName(/1 failed/);

  await screen.casesTab.click();
  await page.getByRole('radio', { name: 'Failures' }).check();
  await expect(screen.grid.getByRole('rowheader')).toHaveText(['A salary exactly at the threshold']);
  await screen.grid.getByRole('rowheader').click();
  await expect(screen.selectedCase.getByRole('row', { name: /Loan accepted/ })).toContainText(/yes\s*No value/);
  await expect(screen.selectedCase.getByRole('region', { name: 'Why', exact: true })).toContainText(
    /Nearest miss: “Accept a sound applicant” would give yes, but Monthly net salary/,
  );

  await screen.button('Open in Try').click();
  await expect(screen.field('Monthly net salary')).toHaveValue('2000');
  await expect(page.getByRole('radio', { name: 'This decision' })).toBeChecked();
  await expect(screen.node('Rule Accept a sound applicant: Not met')).toBeVisible();
  const cause = screen.explanation.getByRole('paragraph').filter({ hasText: 'Nearest miss' });
  await expect(cause).toContainText('but Monthly net salary (2,000) is at most 2,000');
  await cause.getByRole('button', { name: '“Accept a sound applicant”' }).click();
  await expect(page.locator('.active-line-number')).toHaveText('51');

  await screen.replace('> 2000', '>= 2000');
  await expect(screen.casesTab).toHaveAccessibleName(/^Cases \d+ passed$/);
  await screen.casesTab.click();
  await expect(page.getByText('No case fails')).toBeVisible();
});

test('no case is shown as passed while the rules have errors', async ({ page, studio }) => {
  const screen = screenOf(page);
  await studio.open(await studio.writeProject(PROJECT));
  await expect(screen.casesTab).toHaveAccessibleName('Cases 1 passed 1 failed');
  await screen.typeAtEnd('rule');
  await expect(screen.casesTab).toHaveAccessibleName('Cases not run');
  await screen.casesTab.click();
  await expect(screen.caseRow('Child')).toContainText('Not run');
  await expect(screen.button('Report')).toBeDisabled();
});

test('a new result is accepted on purpose, can be undone, and keeps the comments', async ({ page, studio }) => {
  const screen = screenOf(page);
  const folder = await studio.writeProject(PROJECT);
  await studio.open(folder);
  await screen.casesTab.click();
  await screen.caseRow('Adult').getByRole('rowheader').click();
  await screen.button('Accept the new result…').click();
  await expect(page.getByRole('dialog').getByRole('row', { name: /Fee/ })).toContainText(/450\s*500/);
  await screen.button('Cancel').click();
  await expect(screen.saving).toHaveText('Saved');

  await screen.button('Accept the new result…').click();
  await screen.button('Accept').click();
  await expect(screen.totals).toHaveText('2 passed, 0 failed');
  await expect(screen.saving).toHaveText('Unsaved changes');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(screen.totals).toHaveText('1 passed, 1 failed');
  await expect(screen.saving).toHaveText('Saved');
  await screen.button('Redo').click();
  await expect(screen.totals).toHaveText('2 passed, 0 failed');
  await page.keyboard.press('ControlOrMeta+s');
  await expect(screen.saving).toHaveText('Saved');
  expect(await readFile(join(folder, 'fee.cases.yaml'), 'utf8')).toBe(CASES.replace('450', '500'));
});

test('Tab enters what was typed, and reaches the buttons only when nothing was', async ({ page, studio }) => {
  const screen = screenOf(page);
  await studio.open(await studio.writeProject(PROJECT));
  await screen.casesTab.click();
  await screen.cell('Adult', 1).click();
  await page.keyboard.type('500');
  await page.keyboard.press('Tab');
  await expect(screen.totals).toHaveText('2 passed, 0 failed');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Tab');
  await expect(page.getByRole('dialog').getByRole('button').first()).toBeFocused();
});

test('cells are edited by keyboard, and cases added and deleted', async ({ page, studio }) => {
  const screen = screenOf(page);
  const folder = await studio.writeProject(PROJECT);
  await studio.open(folder);
  await screen.casesTab.click();
  await screen.caseRow('Child').getByRole('rowheader').click();
  await page.keyboard.press('End');
  await page.keyboard.type('200');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toContainText('must be a whole number from 0 to 130');
  const mayClose = await page.evaluate(() => window.dispatchEvent(new Event('beforeunload', { cancelable: true })));
  expect(mayClose, 'over a half-typed cell').toBe(false);
  await page.getByRole('dialog').getByRole('textbox').fill('20');
  await page.keyboard.press('Enter');
  await expect(screen.totals).toHaveText('0 passed, 2 failed');

  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('Enter');
  await screen.button('Not judged').click();
  await expect(screen.cell('Child', 1)).toHaveText('not judged');
  await expect(screen.caseRow('Child')).toContainText('Skipped');
  await screen.button('Undo').click();
  await screen.button('Undo').click();
  await expect(screen.cell('Child', 2)).toHaveText('9');
  await expect(screen.saving).toHaveText('Saved');

  await screen.button('Add case').click();
  await page.getByLabel('Name of the case').fill('Age not known');
  await page.keyboard.press('Enter');
  await expect(screen.cell('Age not known', 2)).toHaveText('unknown');
  await screen.cell('Age not known', 1).dblclick();
  await screen.button('Not settled').click();
  await expect(screen.caseRow('Age not known')).toContainText('Passed');
  await screen.caseRow('Adult').getByRole('rowheader').click();
  await screen.button('Delete the case').click();
  await page.keyboard.press('ControlOrMeta+s');
  await expect(screen.totals).toHaveText('2 passed, 0 failed');
  await expect(screen.saving).toHaveText('Saved');
  const saved = await readFile(join(folder, 'fee.cases.yaml'), 'utf8');
  expect(saved).toMatch(/^# Agreed.*Child.*Age not known.*undetermined/s);
  expect(saved).not.toContain('Adult');
});

test('values typed down a column without a pause each land in their own case', async ({ page, studio }) => {
  const screen = screenOf(page);
  const csv = (ages) =>
    `name,age,fee\n${Array.from({ length: 2000 }, (_, at) => `V${at},${ages[at] ?? 40},500\n`).join('')}`;
  const folder = await studio.writeProject({ 'fee.rules': FEE_RULES, 'fee.cases.csv': csv([]) });
  await studio.open(folder);
  await screen.casesTab.click();
  await screen.cell('V0', 2).click();
  for (const age of ['61', '62', '63', '64']) {
    await page.keyboard.type(`${age}\n`);
    await page.keyboard.press('ArrowDown');
  }
  await page.keyboard.press('ControlOrMeta+s');
  await expect.poll(() => readFile(join(folder, 'fee.cases.csv'), 'utf8')).toBe(csv([61, 62, 63, 64]));
});

test('the cursor keeps its place when a mended case leaves the failures, or a deleted one returns', async ({
  page,
  studio,
}) => {
  const screen = screenOf(page);
  const csv = 'name,age,fee\nA,21,1\nB,22,1\nC,23,1\nD,24,1\n';
  await studio.open(await studio.writeProject({ 'fee.rules': FEE_RULES, 'fee.cases.csv': csv }));
  await screen.casesTab.click();
  await page.getByRole('radio', { name: 'Failures' }).check();
  await screen.cell('C', 1).click();
  await page.keyboard.type('500\n');
  await expect(screen.totals).toHaveText('1 passed, 3 failed');
  await page.keyboard.press('ArrowDown');
  await expect(screen.caseRow('D')).toHaveAttribute('aria-selected', 'true');

  await screen.cell('A', 1).click();
  await screen.button('Delete the case').click();
  await expect(screen.totals).toHaveText('1 passed, 2 failed');
  await screen.cell('D', 1).click();
  await screen.button('Undo').click();
  await expect(screen.totals).toHaveText('1 passed, 3 failed');
  await expect(screen.caseRow('D')).toHaveAttribute('aria-selected', 'true');
});

test('a half-typed cell stays open when the last failure leaves the list', async ({ page, studio }) => {
  const screen = screenOf(page);
  const folder = await studio.writeProject(PROJECT);
  await studio.open(folder);
  await screen.casesTab.click();
  await page.getByRole('radio', { name: 'Failures' }).check();
  await screen.cell('Adult', 2).click();
  await page.keyboard.type('4');
  await writeFile(join(folder, 'fee.rules'), FEE_RULES.replace('500', '450'));
  await page.evaluate(() => window.dispatchEvent(new Event('focus')));
  await expect(page.getByText('No case fails')).toBeVisible();
  await page.keyboard.type('1');
  await page.keyboard.press('ControlOrMeta+s');
  await expect.poll(() => readFile(join(folder, 'fee.cases.yaml'), 'utf8')).toBe(CASES.replace('40', '41'));
});

test('2.500 is not taken for two and a half in a file of decimal commas', async ({ page, studio }) => {
  const screen = screenOf(page);
  await studio.open(
    await studio.writeProject({
      'a.rules': 'input pay: number\ndefine half = pay / 2\n',
      'a.cases.csv': 'name;pay;half\nA;1.000,00;500\n',
    }),
  );
  await screen.casesTab.click();
  await screen.cell('A', 2).click();
  await page.keyboard.type('2.500\n');
  await expect(page.getByRole('dialog')).toContainText('can be 2.5 or 2500');
  await page.getByRole('group', { name: 'Which do you mean?' }).getByRole('button', { name: '2500' }).click();
  await expect(screen.cell('A', 2)).toHaveText('2,500');
});

test('an edit is refused if its file has changed since the cell was opened', async ({ page, studio }) => {
  const screen = screenOf(page);
  const folder = await studio.writeProject(PROJECT);
  await studio.open(folder);
  await screen.casesTab.click();
  await screen.cell('Child', 2).dblclick();
  await page.keyboard.type('12');
  await writeFile(join(folder, 'fee.cases.yaml'), `- { name: Baby, facts: { age: 1 }, expect: { fee: 0 } }\n${CASES}`);
  await page.evaluate(() => window.dispatchEvent(new Event('focus')));
  await expect(page.getByText('Updated to match')).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(page.getByText(/12 was not entered for Age in “Child”.*changed in the meantime/)).toBeVisible();
  await expect(screen.cell('Baby', 2)).toHaveText('1');
  await expect(screen.saving).toHaveText('Saved');
});

test('a new file cannot take the name of one that vanished with unsaved cases', async ({ page, studio }) => {
  const screen = screenOf(page);
  const folder = await studio.writeProject(PROJECT);
  await studio.open(folder);
  await screen.casesTab.click();
  await screen.cell('Child', 2).dblclick();
  await page.keyboard.type('12\n');
  await expect(screen.cell('Child', 2)).toHaveText('12');
  await rm(join(folder, 'fee.cases.yaml'));
  await expect(screen.safeguards).toContainText('fee.cases.yaml');

  await screen.button('Add case').click();
  await page.getByLabel('Name of the case').fill('Baby');
  await page.getByRole('dialog').getByRole('combobox').selectOption({ label: 'A new file…' });
  await page.getByLabel('Name of the new file').fill('fee');
  await screen.button('Add the case').click();
  await expect(page.getByRole('dialog')).toContainText('still has unsaved text here');
  await page.keyboard.press('Escape');
  await screen.button('Discard').click();
  await expect(screen.cell('Child', 2)).toHaveText('12');
});

test('what is in Try is saved as a case, with its date pinned', async ({ page, studio }) => {
  const screen = screenOf(page);
  const rules = 'input born: date\ndefine adult = years_between(born, today) >= 18\n';
  const folder = await studio.writeProject({ 'age.rules': rules });
  await studio.open(folder);
  await screen.field('Born').fill('03/04/2001');
  await screen.button('Save as case').click();
  await expect(page.getByText(/cannot be saved as a case yet.*born/)).toBeVisible();

  await screen.field('Born').fill('3 April 2001');
  await expect(screen.facts).toContainText('Read as 2001-04-03.');
  await screen.field('Today').fill('2019-04-02');
  await screen.button('Save as case').click();
  await expect(page.getByRole('list', { name: 'Will expect' })).toHaveText('Adult no');
  await page.getByLabel('Name of the case').fill('A day short');
  await screen.button('Add the case').click();
  await expect(screen.casesTab).toHaveAccessibleName('Cases 1 passed');
  expect(await readFile(join(folder, 'age.cases.yaml'), 'utf8')).toMatch(
    /today: "?2019-04-02.*2001-04-03.*adult: false/s,
  );

  await screen.picker('Question').selectOption({ label: 'Adult' });
  await screen.button('Save as case').click();
  await page.getByLabel('Name of the case').fill('Not yet adult');
  await screen.button('Add the case').click();
  await expect(screen.casesTab).toHaveAccessibleName('Cases 2 passed');
  await screen.picker('Question').selectOption({ label: 'All outputs' });
  await screen.picker('Sample').selectOption({ label: 'Not yet adult' });
  await expect(screen.verdict).toHaveText('Refuted');
});

test('a CSV file asks how its numbers are written, takes a tolerance and is edited in place', async ({
  page,
  studio,
}) => {
  const screen = screenOf(page);
  const csv = 'Name,Net pay,Share,Remark\nFirst,"1,000",333.33,keep me\n';
  const folder = await studio.writeProject({
    'pay.rules': 'input net_pay: number\ndefine share = net_pay / 3\n',
    'cases/pay.csv': csv.replace('333.33', '333'),
  });
  await studio.open(folder);
  await screen.casesTab.click();
  await expect(screen.caseRow('First')).toContainText('Cannot run');
  await page.getByRole('combobox', { name: 'Numbers' }).selectOption('point');
  await expect(screen.caseRow('First')).toContainText('Failed');
  await screen.button('Options').click();
  await page.getByLabel('Tolerance').fill('0.5');
  await screen.button('Apply').click();
  await expect(screen.totals).toHaveText('1 passed, 0 failed, with a tolerance of 0.5');

  await screen.cell('First', 1).dblclick();
  await page.keyboard.type('333.33');
  await page.keyboard.press('ControlOrMeta+s');
  await expect.poll(() => readFile(join(folder, 'cases/pay.csv'), 'utf8')).toBe(csv);
});

test('a file that expects nothing is an error, and the report says so too', async ({ page, studio }) => {
  const screen = screenOf(page);
  await studio.open(await studio.writeProject({ ...PROJECT, 'ages.cases.csv': 'age\n4\n' }));
  await screen.casesTab.click();
  await expect(page.getByRole('alert').filter({ hasText: 'ages.cases.csv' })).toContainText('nothing is expected');
  await screen.picker('File to show').selectOption('fee.cases.yaml');
  await expect(screen.grid.getByRole('rowheader')).toHaveText(['Child', 'Adult']);
  const downloading = page.waitForEvent('download');
  await screen.button('Report').click();
  const report = await readFile(await (await downloading).path(), 'utf8');
  expect(report).toContain('nothing is expected');
  expect(report).toContain('expected 450');
});

test('of thousands of cases only those in sight are drawn, and the last can be reached', async ({ page, studio }) => {
  const screen = screenOf(page);
  const rows = Array.from({ length: 5000 }, (_, at) => `Visitor ${at + 1},40,${at === 4999 ? 1 : 500}`);
  await studio.open(
    await studio.writeProject({ 'fee.rules': FEE_RULES, 'fee.cases.csv': `name,age,fee\n${rows.join('\n')}\n` }),
  );
  await screen.casesTab.click();
  await expect(screen.totals).toHaveText('4999 passed, 1 failed');
  expect(await screen.grid.getByRole('row').count()).toBeLessThan(60);
  await screen.grid.press('ControlOrMeta+End');
  await expect(screen.caseRow('Visitor 5000')).toBeInViewport();
  await screen.button('Accept the new result…').click();
  await screen.button('Accept').click();
  await expect(screen.totals).toHaveText('5000 passed, 0 failed');
});

test('gaps in coverage are marked in the gutter, listed, and drawn on the graph', async ({ page, studio }) => {
  const screen = screenOf(page);
  const cases = '- { name: Child, facts: { age: 9 }, expect: { fee: 0 } }\n';
  await studio.open(await studio.writeProject({ 'fee.rules': FEE_RULES, 'fee.cases.yaml': cases }));
  await page.locator('.gap-mark.unfired').hover();
  await expect(page.locator('.monaco-hover:visible')).toContainText('“age >= 18” was never true.');

  await screen.tab('Graph').click();
  await page.getByRole('radio', { name: 'Coverage' }).check();
  await expect(screen.node('Rule Adults pay: Never fired')).toBeVisible();
  await expect(screen.node('Rule By default: 0: Covered')).toBeVisible();

  await screen.casesTab.click();
  await page.getByRole('button', { name: '1 of 2 rules fired' }).click();
  await page
    .getByRole('list', { name: 'Gaps' })
    .getByRole('button', { name: /Adults pay/ })
    .click();
  await expect(screen.caretLine).toHaveText('6');

  await screen.field('Age').fill('30');
  await screen.button('Save as case').click();
  await page.getByLabel('Name of the case').fill('Adult');
  await page.keyboard.press('Enter');
  await expect(page.getByText('The cases try every rule and condition')).toBeVisible();
  await expect(page.locator('.gap-mark')).toHaveCount(0);
});
