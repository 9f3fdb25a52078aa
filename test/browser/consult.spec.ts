import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  claiming,
  DRINKER,
  FALL,
  hospitalBill,
  inventedBill,
  NOTE,
  NOTE_WITHOUT_SALARY,
  noteWith,
  replyTo,
  SPRAIN,
  SPRAIN_CLAIMS,
} from '../consult/stories.ts';
import { wireServer } from '../llm/wire-server.ts';
import { screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

const rulesOf = (sample) => `samples/${sample}/${sample}.rules`;

async function consulting(page, studio, sample, files = {}) {
  const server = await wireServer();
  server.answer(({ format, text }) => ({ text: replyTo(format, text) }));
  const folder = await studio.writeProject({
    'main.rules': readFileSync(rulesOf(sample)),
    'policy.md': readFileSync(`samples/${sample}/policy.md`),
    ...files,
  });
  await studio.open(folder, { env: { ANTHROPIC_API_KEY: 'test-key', ANTHROPIC_BASE_URL: server.url } });
  const screen = screenOf(page);
  const talk = page.getByRole('region', { name: 'Conversation' });
  const reply = talk.locator('[data-kind="reply"]').last();
  const idle = () => expect(talk.getByRole('button', { name: 'Cancel' })).toHaveCount(0);
  const press = async (name) => {
    await screen.button(name).click();
    await idle();
  };
  await screen.tab('Consult').click();
  await expect(reply).toContainText('?');
  return {
    ...screen,
    server,
    folder,
    talk,
    reply,
    idle,
    press,
    facts: page.getByRole('region', { name: 'Facts of the case' }),
    past: page.getByRole('navigation', { name: 'Past consultations' }),
    decided: (label) =>
      page
        .getByRole('region', { name: 'What the rules decide' })
        .getByRole('listitem')
        .filter({ hasText: label })
        .locator('strong'),
    async say(words) {
      await page.getByLabel('Message').fill(words);
      await press('Send');
    },
    async allowModel() {
      await page.getByLabel('Read with a model').click();
      await page.getByRole('dialog').getByRole('button', { name: 'Send' }).click();
      await expect(page.getByLabel('Read with a model')).toBeChecked();
    },
  };
}

test('a screening note is read, checked, confirmed and decided', async ({ page, studio }) => {
  const { server, talk, reply, facts, decided, say, press, button, idle } = await consulting(page, studio, 'leasing');
  await say(NOTE);
  await button('Have a model read that').click();
  await expect(page.getByRole('dialog')).toContainText('127.0.0.1');
  expect(server.requests).toEqual([]);
  await page.getByRole('dialog').getByRole('button', { name: 'Send' }).click();
  await expect(reply).toContainText('Monthly net salary is 3,000 (“3,000 a month”)');
  await expect(page.getByText('This rests on facts that you have not confirmed.')).toBeVisible();
  await idle();
  await press('Yes, that is right');
  await expect(decided('Loan accepted')).toHaveText('Yes');
  await expect(decided('Forward to bank')).toHaveText('Yes');
  await reply.getByRole('button', { name: /^Forward to bank/ }).click();
  await expect(reply).toContainText("“A freelancer's income varies, so the file goes to the bank for verification.”");
  await press('Reword with a model');
  await expect(talk).toContainText('In the model’s words, which decide nothing: Good news');
  await expect(decided('Loan accepted')).toBeVisible();

  await press('New consultation');
  const asked = server.requests.length;
  await say(NOTE);
  await expect(facts).toContainText('Monthly net salary: 3,000');
  expect(server.requests.length, 'the second reading comes from the cache').toBe(asked);

  await press('New consultation');
  const invented = [['earns 5,000 a month', 'monthly_net_salary', '5000']];
  server.answer(({ format, text }) => ({ text: replyTo(format, text, invented) }));
  await say(NOTE_WITHOUT_SALARY);
  await expect(talk).toContainText('Not taken: Monthly net salary as “5000”, because the text does not say');
  await press('Yes, that is right');
  await page.getByLabel('Ask all at once').click();
  await expect(reply).toHaveText("What is the applicant's net salary per month? (a number)");
  await expect(decided('Loan accepted')).toHaveText('Not settled');

  server.answer(({ format, text }) => ({ text: replyTo(format, text) }));
  for (const [sentence, taken, accepted] of [
    ['She nets -500 a month. ', 'Monthly net salary: -500', 'No'],
    ['She nets 3.000,50 a month. ', 'Monthly net salary: 3,000.5', 'Yes'],
    ['Her salary is unknown. ', undefined, 'Not settled'],
  ]) {
    await press('New consultation');
    await say(noteWith(sentence));
    await expect(facts).toContainText(taken ?? 'Employment type');
    if (!taken) await expect(facts).not.toContainText('salary');
    await expect(decided('Loan accepted')).toHaveText(accepted);
  }

  await press('New consultation');
  server.answer(() => ({ fail: 'key' }));
  await say('The applicant is a freelancer, who has been one for years.');
  await expect(talk).toContainText('The model failed, so we go on without it');
  await press('unemployed');
  await expect(decided('Loan accepted')).toHaveText('No');
});

test('among several knowledge bases, a question finds its own, and a story is completed', async ({ page, studio }) => {
  const { reply, decided, say, press, allowModel, picker, idle } = await consulting(page, studio, 'accident');
  await page.getByLabel('Rules or an export').setInputFiles(rulesOf('singing'));
  await expect(reply).toHaveText('Which do you mean: “Accident insurance” or “Who must sing”?');
  await allowModel();
  await say(DRINKER);
  await press('Yes, that is right');
  await expect(picker('Knowledge base')).toHaveValue('singing');
  await expect(reply).toContainText(/^Must sing\s*no.*Walks is no/);

  await press('New consultation');
  await say(FALL);
  await press('Accident insurance');
  await press('Yes, that is right');
  await page.getByLabel('Ask all at once').click();
  const questions = page.getByRole('form', { name: 'Questions' });
  await expect(questions.locator('label')).toHaveCount(3);
  await idle();
  await questions.getByLabel('intoxicated').selectOption('No');
  await questions.getByLabel('reported').fill('20 June 2025');
  await questions.getByLabel('bills').fill('none');
  await press('Answer these');
  await expect(decided('Payout')).toHaveText('230,000');
  await expect(reply.getByRole('region', { name: 'Why' })).toContainText(/Payout\s*230,000/);
});

test('an interview needs no model, survives a restart, answers five questions and becomes a case', async ({
  page,
  studio,
}) => {
  const { server, folder, reply, facts, past, decided, say, press, button, tab, totals, casesTab, idle } =
    await consulting(page, studio, 'leasing');
  await press('freelancer');
  await say('unknown');
  await expect(reply).toContainText('left a loan unpaid');
  await studio.restart();
  await tab('Consult').click();
  await past.getByRole('button', { name: /^Employment type/ }).click();
  await expect(reply).toContainText('left a loan unpaid');
  await idle();
  await press('No');
  await button('No').dispatchEvent('click', { detail: 2 });
  await idle();
  await expect(reply, 'the second half of a double-click answers nothing').toContainText('fraud database');
  await say('no');
  await expect(decided('Loan accepted')).toHaveText('Not settled');
  await say('Salary: -500');
  await press('Yes, that is right');
  await button('Change Monthly net salary').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('textbox').fill('1.800');
  await button('Change it').click();
  await expect(dialog).toContainText('is ambiguous');
  await dialog.getByRole('textbox').fill('1.800,50');
  await press('Change it');
  await expect(facts).toContainText('Monthly net salary: 1,800.5');
  await expect(decided('Loan accepted')).toHaveText('No');

  const card = (name) => page.getByRole('article', { name });
  await press('How did you get there?');
  await card('How did you').getByText('Loan accepted is no.', { exact: true }).click();
  await card('How did you').getByText('“Refuse a low salary” applies').click();
  await expect(card('How did you')).toContainText('Met: Monthly net salary is less than 2,000');
  await say('Why?');
  await expect(card('What caused it?')).toContainText(/smallest change: Raise Monthly net salary .*to 2,000/, {
    timeout: 30_000,
  });
  await button('How is A connected to B?').click();
  await dialog.getByLabel('From').selectOption('Unpaid loans');
  await dialog.getByLabel(/^To/).selectOption('Loan accepted');
  await press('Work it out');
  await expect(card('How is Unpaid loans')).toContainText('by 1 path');
  await button('What if?').click();
  await dialog.getByLabel('Name of scenario 1').fill('A raise');
  await dialog.getByLabel('Changes of scenario 1').fill('salary: 2500');
  await press('Work it out');
  await expect(card('What if?').getByRole('row', { name: /^Loan accepted/ })).toHaveText('Loan acceptednoyes');
  await expect(card('What if?').getByRole('img')).toContainText('2,000');
  await button('What keeps happening?').click();
  const rows = 'employment_type,monthly_net_salary\nunemployed,100\nfreelancer,900\nfreelancer,\n';
  await page
    .getByLabel('Data file')
    .setInputFiles({ name: 'rows.csv', mimeType: 'text/csv', buffer: Buffer.from(rows) });
  await press('Work it out');
  await expect(card('What keeps happening?')).toContainText('3 rows');

  await press('Save as case…');
  await page.getByLabel('Name of the case').fill('Too little');
  await button('Add the case').click();
  await casesTab.click();
  await expect(totals).toContainText('1 passed');

  await tab('Consult').click();
  await past.getByRole('searchbox').fill('astronaut');
  await expect(past).toContainText('None holds those words.');
  await past.getByRole('searchbox').fill('FREELANCER 1800.5');
  const download = page.waitForEvent('download');
  await button('Export 1 consultation').click();
  expect(JSON.parse(readFileSync(await (await download).path(), 'utf8'))).toMatchObject({ kb: 'leasing', version: 1 });
  expect(readdirSync(join(folder, '.consultations'))).toHaveLength(2);
  await past.getByRole('button', { name: /^Delete/ }).click();
  await button('Delete').click();
  await expect.poll(() => readdirSync(join(folder, '.consultations'))).toEqual(['.gitignore']);
  expect(server.requests).toEqual([]);
});

test('what is typed and not yet sent outlasts a slip in the rules', async ({ page, studio }) => {
  const { tab, typeAtEnd, verdict, idle } = await consulting(page, studio, 'accident');
  await page.getByLabel('Ask all at once').click();
  const answer = page.getByRole('form', { name: 'Questions' }).getByRole('textbox').first();
  await answer.fill('20 June 2025');
  await idle();
  await page.getByLabel('Message').fill(FALL);

  await tab(/^Rules$/).click();
  await typeAtEnd('\n%');
  await expect(verdict).toHaveText('No answer');
  await page.keyboard.press('Backspace');
  await tab('Consult').click();
  await expect(page.getByLabel('Message')).toHaveValue(FALL);
  await expect(answer).toHaveValue('20 June 2025');

  await page.getByTitle('Close this project').click();
  await expect(page.getByRole('dialog', { name: 'Leave the consultation?' })).toContainText('has not been sent');
  await page.keyboard.press('Escape');
  await expect(page.getByLabel('Message')).toHaveValue(FALL);
  await page.getByLabel('Message').clear();
  await page.getByTitle('Close this project').click();
  await expect(page.getByRole('dialog', { name: 'Leave the consultation?' })).toContainText('Your answers have not');
});

test('an invented bill leaves no empty item, and any one bill can be removed', async ({ page, studio }) => {
  const { server, talk, reply, facts, decided, say, press, allowModel, idle } = await consulting(
    page,
    studio,
    'accident',
  );
  const claims = [...SPRAIN_CLAIMS, ...inventedBill(1), ...hospitalBill(2), ...inventedBill(3)];
  server.answer(({ format, text }) => ({ text: replyTo(format, text, claims) }));
  await allowModel();
  await say(SPRAIN);
  await expect(talk).toContainText('Not taken: an item of Medical bills: Amount as “300”');
  await expect(reply).toContainText('Medical bills: 1 item, and no more');
  await press('Yes, that is right');
  await expect(decided('Payout')).toHaveText('900');

  await say('Medical bills: four');
  await expect(decided('Payout')).toHaveText('Not settled');
  await press('There is no such item');
  await page.getByLabel('Ask all at once').click();
  await idle();
  const questions = page.getByRole('form', { name: 'Questions' });
  await questions.getByLabel('item 2: Amount').fill('5');
  await questions.getByLabel('item 3: Amount').fill('40');
  await press('Remove Medical bills, item 2');
  await expect(questions.getByLabel('item 2: Amount'), 'what is typed moves up with its bill').toHaveValue('40');
  await questions.getByLabel('item 2: Kind').selectOption('ambulance');
  await questions.getByLabel('item 2: Treated on').fill('10 June 2025');
  await press('Answer these');
  await expect(decided('Payout')).toHaveText('940');

  await press('Remove Medical bills, item 1');
  await expect(decided('Payout')).toHaveText('40');
  await expect(facts).toContainText('Medical bills, item 1: Amount: 40');
  await expect(facts).not.toContainText('item 2');
});

test('a story that was read as empty, or not at all, is kept and read again', async ({ page, studio }) => {
  const { server, talk, facts, past, say, press, allowModel, tab, button } = await consulting(page, studio, 'accident');
  const readWell = () => server.answer(({ format, text }) => ({ text: replyTo(format, text) }));
  await allowModel();
  server.answer(() => ({ text: claiming([]) }));
  await say(FALL);
  await expect(talk).toContainText('I found no facts in that');
  readWell();
  await press('Read it again');
  await expect(facts).toContainText('Claim-free renewals: 5');

  await press('New consultation');
  server.answer(() => ({ fail: 'key' }));
  await say(SPRAIN);
  await expect(talk).toContainText('The model failed');
  await expect(page.getByLabel('Message')).toHaveValue(SPRAIN);
  readWell();
  await press('Read it again');
  await expect(facts).toContainText('Claim-free renewals: 5');
  await expect(page.getByLabel('Message')).toHaveValue('');

  await press('New consultation');
  server.answer(() => ({ fail: 'key' }));
  await say(`Hello. ${FALL}`);
  await studio.restart();
  readWell();
  await tab('Consult').click();
  await past.getByRole('button', { name: /^Hello/ }).click();
  await expect(talk).toContainText('Not read to the end');
  await button('Read again').click();
  await expect(facts).toContainText('Claim-free renewals: 5');
});

test('stored consultations with an empty item or an empty reading can be finished', async ({ page, studio }) => {
  const kept = (name) => readFileSync(`test/fixtures/version-1/${name}.consultation.json`);
  const { facts, past, decided, say, press, allowModel, idle } = await consulting(page, studio, 'accident', {
    '.consultations/item.json': kept('empty-item'),
    '.consultations/reading.json': kept('empty-reading'),
  });
  await allowModel();
  await say(FALL);
  await expect(facts, 'the empty reading is not taken from the cache').toContainText('Claim-free renewals: 5');
  await past.getByRole('button', { name: /^My cover.*Covered is yes/ }).click();
  await expect(facts).toContainText('Medical bills, item 2: nothing known');
  await idle();
  await press('Remove Medical bills, item 2');
  await expect(decided('Payout')).toHaveText('230,000');
});

test('plain words are answers without a model, and doubtful ones are no fact', async ({ page, studio }) => {
  const { server, talk, reply, facts, decided, say } = await consulting(page, studio, 'accident');
  await say('Start of cover: 1 March 2020; Date of the accident: 10 June 2025; Date reported: 12 June 2025');
  await say('Activity: everyday life; Injury: loss of an eye; Medical bills: none');
  await say('Medical bills, item 1: Amount: 25.000');
  await expect(talk).toContainText('can be 25000 or 25; write the one that you mean');
  await say('Date reported: 13/06/25');
  await expect(talk).toContainText('write the year with four digits');
  const answers = {
    intoxicated: ['no, I mean yes', 'yes and no', 'No, he was drunk', 'No, he was sober'],
    'How many times': ['two or three', 'about two', 'two'],
  };
  for (const _ of [1, 2]) {
    const question = (await reply.innerText()).includes('intoxicated') ? 'intoxicated' : 'How many times';
    for (const words of answers[question]) {
      await expect(reply).toContainText(question);
      await say(words);
    }
  }
  await expect(talk).toContainText('answer just yes or no');
  await expect(facts).toContainText('Intoxicated: no “No, he was sober”');
  await expect(facts).toContainText('Claim-free renewals: 2');
  await expect(decided('Payout')).toHaveText('88,000');
  expect(server.requests).toEqual([]);
});

test('a claim is refused a wrong date, offered its assumptions, and decided item by item', async ({ page, studio }) => {
  const sheet = { 'excesses.csv': readFileSync('samples/home/excesses.csv') };
  const { talk, reply, facts, decided, say, press, button } = await consulting(page, studio, 'home', sheet);
  await say('Claimed items: 2; Date of the loss: 10 December 2026; Postcode: 1011');
  await say('Date received: 1 December 2026');
  await expect(talk).toContainText('Not taken: the facts do not meet “A claim comes after its loss”');
  await expect(page.getByText('Not checked yet: “A claim comes after its loss”.')).toBeVisible();
  const item = (at, amount) =>
    `lines[${at}].category: electronics; lines[${at}].amount: ${amount}; lines[${at}].receipt: yes`;
  await say(`Date received: 18 December 2026; ${item(1, '€1,299.99')}; ${item(2, '300')}`);
  await expect(reply).toContainText('I have assumed this');
  await expect(facts.getByText('Assumed', { exact: true })).toHaveCount(2);
  await expect(decided('item 2: Paid')).toHaveText('€240.00');

  const fields = page.getByRole('form', { name: 'Assumptions' }).getByRole('textbox');
  for (const at of [0, 1]) await fields.nth(at).fill('A1');
  await expect(button('Yes, that is right')).toHaveCount(0);
  await press('Correct these');
  await expect(reply).toContainText(/Line 2: Refusal\s*“claimed twice”.*The item with the serial number/);
  await say('Why is line 2 not paid?');
  const cause = page.getByRole('article', { name: 'What caused it?' });
  await expect(cause).toContainText(/Line 2: Refusal.*smallest change: [^.]*item 2: Serial/, { timeout: 30_000 });
  await expect(cause.getByRole('button', { name: /^Payable/ })).toHaveCount(0);
  const downloading = page.waitForEvent('download');
  await press('Save report');
  expect(readFileSync(await (await downloading).path(), 'utf8')).toMatch(/€889\.99.*claimed twice/s);
  await expect(decided('Payable')).toHaveText('€889.99');
  await page.getByLabel('What to settle').selectOption('Claimed items, item 1: Paid');
  await expect(reply).toContainText(/^Line 1: Paid\s*€889\.99/);
  await expect(talk.locator('[data-kind="reply"] summary')).toHaveText(/^Payable is €889\.99\./);
  await reply.getByRole('button', { name: 'its definition' }).first().click();
  await expect(screenOf(page).tab('Rules')).toHaveAttribute('aria-selected', 'true');
});

test('why an item is not paid opens on its cause, beside a key that is in no row, and the frame stays put', async ({
  page,
  studio,
}) => {
  const sheet = { 'excesses.csv': readFileSync('samples/home/excesses.csv') };
  const { say, press } = await consulting(page, studio, 'home', sheet);
  const items = [
    ['furniture', 100],
    ['electronics', 900],
    ['jewellery', 1500],
  ].map(
    ([kind, amount], at) =>
      `lines[${at + 1}].category: ${kind}; lines[${at + 1}].amount: ${amount}; lines[${at + 1}].receipt: ${at === 1 ? 'no' : 'yes'}`,
  );
  await say(`Date of the loss: 10 December 2026; Date received: 18 December 2026; Postcode: 1O11; ${items.join('; ')}`);
  await press('Yes, that is right');
  await expect(page.getByRole('region', { name: 'What the rules decide' })).toContainText('has Postcode “1O11”');
  await say('why is the furniture not paid?');
  const cause = page.getByRole('article', { name: 'What caused it?' });
  await expect(cause).toContainText(/about Line 1.*Line 1: Paid.*The excess is taken once/, { timeout: 30_000 });
  await expect(cause).not.toContainText('smallest change');
  await expect(screenOf(page).tab('Rules')).toBeInViewport();
  // Whatever sticks out of a view, nothing around it can scroll.
  const scrolled = await page.locator('.view:not([inert])').evaluate((view) => {
    const far = view.appendChild(document.createElement('p'));
    far.style.cssText = 'position: absolute; top: 5000px; left: 5000px; width: 9px; height: 9px';
    far.scrollIntoView();
    return [...document.querySelectorAll('*')].filter(
      (each) => each.contains(view) && each.scrollTop + each.scrollLeft > 0,
    ).length;
  });
  expect(scrolled).toBe(0);
});

test('patterns in a file with a row for each item are counted by case', async ({ page, studio }) => {
  const sheet = { 'excesses.csv': readFileSync('samples/home/excesses.csv') };
  const { talk, press } = await consulting(page, studio, 'home', sheet);
  const rows = 'claim_id,postcode,category,amount\nA,1011,cash,5\nA,,cash,6\nB,1011,cash,7\n';
  await press('What keeps happening?');
  await page.getByLabel('Data file').setInputFiles({ name: 'a.csv', mimeType: 'text/csv', buffer: Buffer.from(rows) });
  await press('Work it out');
  await expect(page.getByRole('dialog')).toContainText('set Group by to the column that they share');
  await page.getByLabel('Group by').selectOption('claim_id');
  await press('Work it out');
  await expect(talk).toContainText('Over 2 cases');
});
