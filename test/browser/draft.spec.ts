import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PDFDocument } from 'pdf-lib';
import {
  ACCOUNTS,
  ADULT,
  CHILD,
  chat,
  firstReply,
  POLICY,
  QUESTION,
  rule,
  STRUCTURED_CASES,
  structured,
  VARIABLES,
} from '../draft/texts.ts';
import { wireServer } from '../llm/wire-server.ts';
import { reviewOf } from './draft-screen.ts';
import { expect, test } from './studio.ts';

async function claude(answer) {
  const server = await wireServer();
  server.answer(answer);
  return { server, env: { ANTHROPIC_API_KEY: 'test-key', ANTHROPIC_BASE_URL: server.url } };
}

const FIRST = structured({ variables: VARIABLES, rules: [CHILD, ADULT], clauses: ACCOUNTS });

test('a pasted policy becomes accepted rules that decide a case', async ({ page, studio }) => {
  const { server, env } = await claude(({ format }) => ({ text: format === 'cases' ? STRUCTURED_CASES : FIRST }));
  const { button, tab, card, press, coverage, policy, field, value, totals, casesTab } = reviewOf(page);
  await studio.open(undefined, { env });
  await button('Start from a policy').click();
  await page.getByLabel('Project name').fill('Pool');
  await button('Create').click();
  await page.getByLabel('Policy text').fill(POLICY);
  await button('Use this text').click();
  await button('Draft with a model').click();
  await expect(page.getByRole('dialog')).toContainText('127.0.0.1');
  expect(server.requests).toEqual([]);
  await button('Send').click();
  await expect(coverage).toHaveText('3 of 4 clauses settled, 1 ambiguous');
  await expect(card('Child')).toContainText('If Age is less than 12, then Fee is 0.');
  await expect(page.getByText(/Model-written, by claude.*tokens sent/)).toBeVisible();

  await card('Child').getByRole('heading').click();
  await expect(policy.locator('mark')).toHaveText('Children under 12 swim free.');
  await button('Clause 3').click();
  await expect(card('Default for Fee')).toHaveAttribute('aria-current', 'true');

  await press('Child', 'Accept');
  await expect(card('Child')).toContainText('In the project');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(card('Child')).toContainText('Proposed');
  await tab(/^Variables/).click();
  await expect(card('Age')).toContainText('Proposed');
  await button('Accept all').click();
  await expect(page.getByRole('dialog')).toContainText('1 clause is not settled and 1 example case disagrees');
  await button('Accept anyway').click();

  await tab(/^Example cases/).click();
  await expect(card('Twelve')).toContainText(/Disagrees.*Model-labelled/);
  await press('Eleven', 'The policy says so');
  await button('Add to the project’s cases').click();
  await casesTab.click();
  await expect(totals).toContainText('1 passed');
  await field('Age').fill('12');
  await expect(value('Fee')).toHaveText('8');
  await server.close();
});

test('without a key: copy, paste, repair, answer, edit, reject, and all of it survives a kill', async ({
  page,
  studio,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const { button, tab, card, press, coverage, paste, policy, saving } = reviewOf(page);
  await studio.open(await studio.writeProject({ 'pool.rules': '', 'policy.md': POLICY }));
  await tab('Draft').click();
  await button('Use a chat window…').click();
  await button('Copy the prompt').click();
  await expect(button('Copied')).toBeVisible();
  await paste(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(page.getByRole('main').getByRole('alert')).toContainText('This is the prompt, not the reply');
  await paste(
    `Of course!\n\`\`\`\n${firstReply({ rules: [CHILD.replace('swim free', 'pay nothing'), ADULT] })}\n\`\`\``,
  );
  await expect(card('Child')).toContainText(/Failing.*not in the policy/);
  await expect(card('Child').getByRole('button', { name: 'Accept' })).toBeDisabled();
  await button('Repair in a chat window…').click();
  await expect(page.getByLabel('Prompt', { exact: true })).toHaveValue(/these words are not in the policy/);
  await paste(chat({ rules: [CHILD] }));

  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(policy).toContainText(QUESTION);
  await page.getByLabel('Your answer on clause 4').fill('From 10; they pay 6.');
  await button('Answer and redraft').click();
  await expect(page.getByLabel('Prompt', { exact: true })).toHaveValue(/The expert: From 10.*Draft clause 4\./s);
  await paste(
    chat({ variables: ['input people: number'], rules: [rule('group', 'people >= 10', 'fee = 6', 'Large groups')] }),
  );
  await expect(coverage).toHaveText('4 of 4 clauses settled');

  await press('Child', 'Edit');
  await page.getByLabel('Text of Child').fill(CHILD.replace('< 12', '< 13'));
  await button('Keep and check').click();
  await press('Group', 'Reject');
  await expect(card('Group')).toContainText('Rejected');
  await expect(saving).toHaveText('Saved');
  await studio.restart();
  await expect(card('Child')).toContainText(/edited by you.*less than 13.*do not contain 13/);
  await expect(card('Group')).toContainText('Rejected');
  await expect(policy).toContainText('You said: From 10; they pay 6.');
});

test('a changed policy flags its rule; a failure and a cancel lose nothing; the redraft replaces it', async ({
  page,
  studio,
}) => {
  const { server, env } = await claude(() => ({ fail: 'rate-limit' }));
  const { button, tab, card, press, coverage, problems, lines } = reviewOf(page);
  const text = 'Children under 12 swim free.\n\nEveryone else pays 8.\n';
  const folder = await studio.writeProject({
    'pool.rules': [...VARIABLES, CHILD, ADULT].join('\n'),
    'policy.md': text,
  });
  await studio.open(folder, { env });
  await expect(lines).toContainText('default fee');
  writeFileSync(join(folder, 'policy.md'), text.replace('8', '9'));
  await page.evaluate(() => window.dispatchEvent(new Event('focus')));
  await tab(/^Problems/).click();
  await expect(problems).toContainText('These words are not in policy.md');
  await tab('Draft').click();
  await expect(coverage).toHaveText('1 of 2 clauses settled, 1 waiting');
  await button('Draft with a model').click();
  await button('Send').click();
  await expect(page.getByRole('main').getByRole('alert')).toContainText(/limit.*What was finished is kept/s);

  server.answer(() => ({ text: '{"variables": [', fail: 'timeout' }));
  await button('Draft with a model').click();
  await expect(page.getByText('15 characters so far')).toBeVisible();
  await button('Cancel').click();
  await server.requests.at(-1).closed;

  server.answer(({ format }) => ({
    text: format === 'cases' ? '{"cases": []}' : structured({ rules: [ADULT.replaceAll('8', '9')] }),
  }));
  await button('Draft with a model').click();
  await expect(card('Default for Fee')).toContainText(/Fee is 9.*Now in the project:default fee = 8/s);
  expect(server.requests[0].text).toContain('Draft clause 2.');
  await press('Default for Fee', 'Accept');
  await button('Save').click();
  await expect
    .poll(() => readFileSync(join(folder, 'pool.rules'), 'utf8'))
    .toBe([...VARIABLES, CHILD, ADULT.replaceAll('8', '9')].join('\n'));
  await server.close();
});

test('a PDF is read in the window, and one without text says so', async ({ page, studio }) => {
  const pdf = async (words) => {
    const document = await PDFDocument.create();
    const sheet = document.addPage();
    if (words) sheet.drawText(words, { x: 50, y: 700, size: 11 });
    else sheet.drawRectangle({ x: 50, y: 50, width: 300, height: 300 });
    return { name: 'Terms.pdf', mimeType: 'application/pdf', buffer: Buffer.from(await document.save()) };
  };
  const { tab, policy } = reviewOf(page);
  await studio.open(await studio.writeProject({ 'pool.rules': '' }));
  await tab('Draft').click();
  await page.getByLabel('Policy file').setInputFiles(await pdf(''));
  await expect(page.getByRole('main').getByRole('alert')).toContainText('scan');
  await page.getByLabel('Policy file').setInputFiles(await pdf('Guests pay <b>five</b> euros at the door.'));
  await expect(policy).toContainText('Guests pay <b>five</b> euros at the door.');
  await expect(page.getByLabel('Policy to draft')).toHaveValue('Terms.md');
  await page.getByRole('button', { name: 'Add a policy…' }).click();
  const long = { name: `${'t'.repeat(90)}.md`, mimeType: 'text/markdown', buffer: Buffer.from('Dogs pay 3.\n') };
  await page.getByLabel('Policy file').setInputFiles(long);
  await expect(page.getByLabel('Policy to draft')).toHaveValue(`${'t'.repeat(70)}.md`);
});

test('the sample opens at its review, labelled as model-written', async ({ page, studio }) => {
  const { card, press, button } = reviewOf(page);
  await studio.open();
  await page.getByRole('button', { name: /^Review a draft/ }).click();
  await expect(page.getByText('Model-written, by a chat assistant')).toBeVisible();
  await press('Meal allowance', 'Accept');
  await expect(page.getByRole('dialog')).toContainText('cannot work without “Days of the trip');
  await button('Accept together').click();
  await expect(card('Meal allowance')).toContainText('In the project');
  await expect(card('Driving your own car')).toContainText('Proposed');
});

test('a damaged draft is named and left alone', async ({ page, studio }) => {
  const folder = await studio.writeProject({
    'pool.rules': '',
    'policy.md': POLICY,
    'policy.md.draft.json': '{"format',
  });
  await studio.open(folder);
  await expect(page.getByRole('main').getByRole('alert')).toContainText('This draft is damaged');
  expect(readFileSync(join(folder, 'policy.md.draft.json'), 'utf8')).toBe('{"format');
});

test('a run stops when its draft is deleted, and does not ask the model for ever', async ({ page, studio }) => {
  const { button } = reviewOf(page);
  const folder = await studio.writeProject({ 'pool.rules': '', 'policy.md': POLICY });
  const { server, env } = await claude(async () => {
    rmSync(join(folder, 'policy.md.draft.json'), { force: true });
    // A file made and deleted between two looks at the disk would not be missed by itself.
    writeFileSync(join(folder, 'notes.md'), 'Notes.');
    await page.getByText('changes made outside Hornbook').waitFor();
    return { text: FIRST };
  });
  await studio.open(folder, { env });
  await page.getByRole('tab', { name: 'Draft' }).click();
  await button('Draft with a model').click();
  await button('Send').click();
  await expect(page.getByText('policy.md.draft.json is no longer in the project')).toBeVisible();
  expect(server.requests).toHaveLength(1);
});

test('text typed over a proposal does not follow to another policy’s draft', async ({ page, studio }) => {
  const { button, tab, press, paste, card } = reviewOf(page);
  await studio.open(await studio.writeProject({ 'pool.rules': '', 'other.md': POLICY, 'policy.md': POLICY }));
  await tab('Draft').click();
  for (const policy of ['other.md', 'policy.md']) {
    await page.getByLabel('Policy to draft').selectOption(policy);
    await button('Use a chat window…').click();
    await paste(firstReply());
    await expect(card('Child')).toContainText('Proposed');
  }
  await press('Child', 'Edit');
  await button('Add a policy…').click();
  const buffer = Buffer.from(`${POLICY}\nDogs pay 3.\n`);
  await page.getByLabel('Policy file').setInputFiles({ name: 'other.md', mimeType: 'text/markdown', buffer });
  await button('Use it as the new version').click();
  await expect(page.getByRole('region', { name: 'Policy' })).toContainText('Dogs pay 3.');
  await expect(card('Child').getByRole('textbox')).toHaveCount(0);
});
