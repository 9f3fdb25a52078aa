import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ADULT, CHILD, chat, firstReply, POLICY, rule, VARIABLES } from '../draft/texts.ts';
import { reviewOf } from './draft-screen.ts';
import { expect, test } from './studio.ts';

const sample = (name) => readFileSync(`samples/accident/${name}`, 'utf8');
const TERMS = sample('policy.md');
/** The sample's rules and policy, without its draft. */
const ACCIDENT = { 'accident.rules': sample('accident.rules'), 'policy.md': TERMS };
const EXCEPTION = 'This does not apply to prescribed medicine.';
const WITH_EXCEPTION = TERMS.replace('is intoxicated.', `is intoxicated. ${EXCEPTION}`);
const INTOXICATION = 'Intoxication is excluded';
const CHANGED = 'has changed since this was checked';

const upload = (page, text) =>
  page
    .getByLabel('New version of the policy')
    .setInputFiles({ name: 'policy.md', mimeType: 'text/markdown', buffer: Buffer.from(text) });

/** Opens the pool's project at the Draft view, with a first reply taken in. */
async function drafted(page, studio, reply = firstReply({ clauses: ['1 none: the aim', '4 none: advice'] })) {
  const view = reviewOf(page);
  const folder = await studio.writeProject({ 'pool.rules': '', 'policy.md': POLICY });
  await studio.open(folder);
  await view.tab('Draft').click();
  await view.button('Use a chat window…').click();
  await view.paste(reply);
  await expect(view.card('Child')).toContainText('Proposed');
  const redraft = async (clause, words = '') => {
    await view.button(`Clause ${clause}`).click();
    await page.getByLabel(`What should change in clause ${clause}`).fill(words);
    await page.keyboard.press('Enter');
  };
  return { ...view, folder, redraft };
}

test('an exception typed into a clause flags its rule, through a kill, until a person confirms it', async ({
  page,
  studio,
}) => {
  const { tab, file, replace, card, press, button, saving, problems } = reviewOf(page);
  await studio.open(await studio.writeProject(ACCIDENT));
  await file('policy.md').click();
  await replace('is intoxicated.', `is intoxicated. ${EXCEPTION}`);
  await tab(/^Problems/).click();
  await expect(problems).toContainText(`Clause 4 of policy.md ${CHANGED}`);
  await tab('Draft').click();
  await expect(card(INTOXICATION)).toContainText(CHANGED);
  await expect(card(INTOXICATION).locator('ins')).toHaveText(EXCEPTION);
  await expect(card('Late reports are excluded')).not.toContainText(CHANGED);
  await button('Save').click();
  await expect(saving).toHaveText('Saved');
  await studio.restart();
  await tab('Draft').click();
  await expect(card(INTOXICATION)).toContainText(CHANGED);
  await press(INTOXICATION, 'Still right');
  await expect(card(INTOXICATION)).not.toContainText(CHANGED);
  await button('Clause 4').click();
  await button('Its rules are right as they are').click();
  await page.getByRole('tab', { name: 'Rules', exact: true }).click();
  await tab(/^Problems/).click();
  await expect(problems).toContainText('No problems');
});

test('a cell changed by a new version flags its table, and the redraft takes its place', async ({ page, studio }) => {
  const { tab, card, press, button, paste } = reviewOf(page);
  await studio.open(await studio.writeProject(ACCIDENT));
  await tab('Draft').click();
  await upload(page, TERMS.replace('| 40% |', '| 45% |'));
  await expect(card('Benefit scale')).toContainText(CHANGED);
  await button('Use a chat window…').click();
  const [table] = /^table benefit_scale.*?(?= {2}source)/ms.exec(sample('accident.rules'));
  await paste(chat({ rules: [`${table.replace('40% ', '45% ')}  source "policy.md" "Loss of an eye | 45%"`] }));
  await expect(card('Benefit scale')).toHaveCount(1);
  await expect(card('Benefit scale')).toContainText(/Proposed.*Now in the project/s);
  await press('Benefit scale', 'Accept');
  await expect(card('Benefit scale')).toContainText('In the project');
  await expect(card('Benefit scale')).not.toContainText(CHANGED);
  // A change that is taken back brings back the old table, which is as outdated as it was.
  await page.keyboard.press('ControlOrMeta+z');
  await press('Benefit scale', 'Reject');
  await expect(card('Benefit scale').filter({ hasText: 'In the project' }).first()).toContainText(CHANGED);
});

test('a policy changed while the studio is closed flags its rule', async ({ page, studio }) => {
  const { tab, card, lines } = reviewOf(page);
  const folder = await studio.writeProject(ACCIDENT);
  const record = join(folder, 'policy.md.draft.json');
  await studio.open(folder);
  await expect(lines).toContainText('knowledge base');
  await expect.poll(() => existsSync(record) && readFileSync(record, 'utf8')).toContain('intoxicated');
  await studio.stop();
  writeFileSync(join(folder, 'policy.md'), WITH_EXCEPTION);
  await studio.restart();
  await tab('Draft').click();
  await expect(card(INTOXICATION)).toContainText(CHANGED);
});

test('Accept all takes an open edit along', async ({ page, studio }) => {
  const { press, button, card, field, value, tab } = await drafted(page, studio);
  await press('Child', 'Edit');
  await page.getByLabel('Text of Child').fill(CHILD.replace('age < 12', 'age <= 12'));
  await tab(/^Variables/).click();
  await button('Accept all').click();
  await expect(page.getByRole('dialog')).toContainText('“Child”');
  await button('Keep my edits').click();
  await tab(/^Rules \d/).click();
  await expect(card('Child')).toContainText(/In the project.*at most 12/);
  await page.getByRole('tab', { name: 'Rules', exact: true }).click();
  await field('Age').fill('12');
  await expect(value('Fee')).toHaveText('0');
});

test('Accept all names an outdated rule that would go on deciding', async ({ page, studio }) => {
  const { tab, button, paste, card } = reviewOf(page);
  const policy = 'Children under 12 swim free.\n\nEveryone else pays 8.\n';
  await studio.open(
    await studio.writeProject({ 'pool.rules': [...VARIABLES, CHILD, ADULT].join('\n'), 'policy.md': policy }),
  );
  await tab('Draft').click();
  await upload(page, 'Everyone else pays 9.\n');
  await button('Use a chat window…').click();
  await paste(chat({ rules: [ADULT.replaceAll('8', '9')] }));
  await expect(card('Default for Fee')).toContainText('Proposed');
  await button('Accept all').click();
  await expect(page.getByRole('dialog')).toContainText('“Child” is outdated, and would go on deciding');
  await button('Accept anyway').click();
  await expect(page.getByRole('region', { name: 'Proposals' })).toContainText('1 to review');
});

test('an instruction does not silence the check on figures, and can be withdrawn', async ({ page, studio }) => {
  const { redraft, paste, card, button, policy, coverage } = await drafted(page, studio);
  await redraft(2, 'Make it 14.');
  await paste(chat({ rules: [CHILD.replace('age < 12', 'age < 14')] }));
  await expect(card('Child')).toContainText('14 comes from your instruction');
  await button('Withdraw').click();
  await expect(policy).not.toContainText('Make it 14.');
  await expect(card('Child')).toContainText(/Failing.*withdrawn/);
  await button('Use a chat window…').click();
  await expect(page.getByLabel('Prompt', { exact: true })).not.toHaveValue(/The expert: Make it 14/);
  await paste(chat({ rules: [CHILD] }));
  await expect(card('Child')).toContainText(/Proposed.*less than 12/);
  await expect(coverage).toHaveText('4 of 4 clauses settled');
});

test('redrafting a rejected rule has a result, and the dialog says what is not covered', async ({ page, studio }) => {
  const { redraft, paste, card, press, button } = await drafted(page, studio);
  await press('Child', 'Reject');
  await expect(card('Child')).toContainText('Rejected');
  await button('Use a chat window…').click();
  await expect(page.getByRole('dialog')).toContainText('Clause 2 is not covered');
  await button('Cancel').click();
  await redraft(2);
  await paste(chat({ rules: [CHILD], clauses: ['2 rules: child'] }));
  await expect(card('Child')).toContainText(/Proposed.*just as you rejected it/);
});

test('a new clause that needs no rule is settled without a model', async ({ page, studio }) => {
  const { button, coverage } = await drafted(page, studio);
  await upload(page, `${POLICY}\nHave a nice swim.\n`);
  await expect(coverage).toHaveText('4 of 5 clauses settled, 1 waiting');
  await button('Clause 5').click();
  await button('Needs no rule').click();
  await expect(coverage).toHaveText('5 of 5 clauses settled');
});

test('what is half typed outlasts another clause, another policy and a reply', async ({ page, studio }) => {
  const { button, press, paste, redraft } = await drafted(page, studio);
  const mine = CHILD.replace('age < 12', 'age <= 12');
  await press('Child', 'Edit');
  await page.getByLabel('Text of Child').fill(mine);
  await button('Clause 3').click();
  await page.getByLabel('What should change in clause 3').fill('Half a th');
  await redraft(2);
  await paste(
    chat({ rules: [rule('young', 'age < 12', 'fee = 0', 'Children under 12 swim free.')], remove: ['child'] }),
  );
  await expect(page.getByText('Your own version was kept')).toBeVisible();
  await button('Add a policy…').click();
  await page.getByLabel('Policy text').fill('Dogs pay 3.');
  await button('Use this text').click();
  await expect(page.getByLabel('Policy to draft')).toHaveValue('policy 2.md');
  await page.getByLabel('Policy to draft').selectOption('policy.md');
  await expect(page.getByLabel('Text of Child')).toHaveValue(mine);
  await expect(page.getByLabel('What should change in clause 3')).toHaveValue('Half a th');
});

test('a clause that is given a rule by hand is measured from there', async ({ page, studio }) => {
  const { tab, file, replace, typeAtEnd, button, saving, problems } = reviewOf(page);
  const folder = await studio.writeProject({ 'pool.rules': [...VARIABLES, CHILD, ''].join('\n'), 'policy.md': POLICY });
  await studio.open(folder);
  await file('policy.md').click();
  await typeAtEnd('\nTowels cost 2.');
  await tab(/^Problems/).click();
  await expect(problems).toContainText('Clause 5 is new or has changed');
  await file('pool.rules').click();
  await typeAtEnd('define towel = 2 source "policy.md" "Towels cost 2" ');
  await expect(problems).not.toContainText('Clause 5');
  await button('Save').click();
  await expect.poll(() => readFileSync(join(folder, 'policy.md.draft.json'), 'utf8')).toContain('Towels');
  await expect(saving).toHaveText('Saved');
  await file('policy.md').click();
  await replace('cost 2', 'cost 2 on weekdays');
  await expect(problems).toContainText(`Clause 5 of policy.md ${CHANGED}`);
});
