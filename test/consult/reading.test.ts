import { describe, expect, test } from 'vitest';
import { consult } from '../../src/consult.ts';
import { kbOf } from '../engine/support.ts';
import { claiming, DRINKER, FALL, NOTE, NOTE_WITHOUT_SALARY } from './stories.ts';
import { after, claims, factsIn, modelThat, noticesIn, sample } from './support.ts';

const leasing = sample('leasing');

const FORM = kbOf(`
  input pay: number
  input born: date
  input name: text
  input member: boolean
  output ok: boolean
  define ok = pay > 0 and born < date(2020, 1, 1) and name != "x" and member`);

const reading = (text, ...claimed) => consult(FORM, { model: claims(...claimed) }).read(text);

describe('a claim', () => {
  test.each([
    ['Pay is 3.000,50 EUR.', ['3.000,50 EUR', 'pay', '3000.50'], 3000.5],
    ['Pay is -500.', ['is -500', 'pay', '-500'], -500],
    ['Pay is\n  five thousand.', ['Pay is five thousand', 'pay', '5000'], 5000],
    ['Pay is 40k.', ['40k', 'pay', '40000'], 40_000],
    ['Pay is 1.5 million.', ['1.5 million', 'pay', '1500000'], 1_500_000],
    ['Pay is 0.125 an hour.', ['0.125', 'pay', '0.125'], 0.125],
    ['She has no pay.', ['no pay', 'pay', '0'], 0],
    ['Born 2 May 1990.', ['2 May 1990', 'born', '1990-05-02'], '1990-05-02'],
    ['In 2019, on 2 May, she was born.', ['on 2 May', 'born', '2019-05-02'], '2019-05-02'],
    ['Born 2 May 1990.', ['2 May', 'born', '1990-05-02'], '1990-05-02'],
    ['Pay is one hundred and five a day.', ['one hundred and five a day', 'pay', '105'], 105],
    ['Pay is two and a half.', ['two and a half', 'pay', '2.5'], 2.5],
    ['She isn’t a member.', ["isn't a member", 'member', 'no'], false],
  ])('is taken from %j', async (text, claim, value) => {
    const turn = await reading(text, claim);
    expect([turn.stage, factsIn(turn)]).toEqual(['confirm', { [claim[1]]: value }]);
    expect(text).toContain(turn.facts[0].quote);
  });

  test.each([
    ['Nothing here.', ['pay is 500', 'pay', '500'], 'the text does not say'],
    ['Nothing here.', ['', 'member', 'no'], 'no words were quoted'],
    ['Pay is 500.', ['Pay is 500', 'pay', '5000'], 'does not state that value'],
    ['Pay is -500.', ['500', 'pay', '500'], 'does not state that value'],
    ['Pay is 500.', ['500', 'pay', '-500'], 'does not state that value'],
    ['Pay is 36,000 a year.', ['36,000 a year', 'pay', '3000'], 'does not state that value'],
    ['Pay is 4,500, not yet paid.', ['4,500, not yet paid', 'pay', '0'], 'does not state that value'],
    ['I will not say.', ['will not say', 'pay', '0'], 'does not state that value'],
    ['Pay is 40k.', ['40k', 'pay', '40'], 'does not state that value'],
    ['Pay is 3.000 net.', ['3.000', 'pay', '3'], 'does not state that value'],
    ['Pay is 3,000 net.', ['3,000', 'pay', '3'], 'does not state that value'],
    ['Pay is 500- now.', ['500', 'pay', '500'], 'does not state that value'],
    ['Pay is EUR-500.', ['EUR-500', 'pay', '500'], 'does not state that value'],
    ['Born 30 June 1990. Applied in 2025.', ['30 June', 'born', '2025-06-30'], 'does not state that value'],
    ['Born 03/04/1990.', ['03/04/1990', 'born', '1990-04-03'], 'does not state that value'],
    ['Born 25/03/28.', ['25/03/28', 'born', '2028-03-25'], 'does not say its century'],
    ['Born 25 March 28. Applied in 2025.', ['25 March', 'born', '2025-03-25'], 'does not state that value'],
    ['Born 25 March ’28. Applied in 2025.', ['25 March ’28', 'born', '2025-03-25'], 'does not state that value'],
    ['Pay is 25.000 net.', ['25.000', 'pay', '25000'], 'can be 25000 or 25; write the one that you mean'],
    ['Pay is two or three.', ['two', 'pay', '2'], 'does not state that value'],
    ['Pay is 200 or 300.', ['200 or 300', 'pay', '300'], 'does not state that value'],
    ['Pay is 200-300.', ['200-300', 'pay', '200'], 'does not state that value'],
    ['Pay is two hundred.', ['is two', 'pay', '2'], 'does not state that value'],
    ['Paid in June.', ['in June', 'pay', '6'], 'does not state that value'],
    ['Pay: no idea.', ['Pay: no idea', 'pay', '0'], 'No facts'],
    ['Signed, Ann.', ['Signed, Ann', 'name', 'Anna'], 'does not state that value'],
    ['All is ok.', ['All is ok', 'ok', 'yes'], 'no such fact'],
    ['A member.', ['A member', 'member', 'gold'], 'yes and no'],
  ])('is rejected for %j: %j', async (text, claim, reason) => {
    const turn = await reading(text, claim);
    expect(turn.facts).toEqual([]);
    expect(noticesIn(turn)).toContain(reason);
  });

  test('stays unknown where its words, or another claim, call it so', async () => {
    const text = 'Membership: unknown, the club has not replied.';
    expect((await reading(text, ['Membership: unknown', 'member', 'no'])).facts).toEqual([]);
    expect((await reading(text, ['unknown', 'member', 'unknown'], ['has not replied', 'member', 'no'])).facts).toEqual(
      [],
    );
  });
});

test('a contradiction counts as unknown, and is put to the user with both quotes', async () => {
  const model = claims(['earn 1,500', 'monthly_net_salary', '1,500'], ['is 2,500', 'monthly_net_salary', '2,500']);
  const consultation = consult(leasing, { model });
  const turn = await consultation.read('I earn 1,500. My salary is 2,500.');
  expect(turn.decision.missing).toContain('monthly_net_salary');
  expect(turn.say).toMatch(/contradict each other.*“earn 1,500”.*“is 2,500”/);
  expect(await consultation.tell('2500')).toMatchObject({ disputed: [], facts: [{ value: 2500 }] });
});

test('the screening note is accepted and forwarded, and without the salary only that is asked', async () => {
  const whole = await after(consult(leasing, { model: modelThat() }), NOTE, 'yes');
  expect([whole.stage, whole.decision.values]).toEqual([
    'done',
    { loan_accepted: true, forward_to_bank_verification: true },
  ]);
  const part = await after(consult(leasing, { model: modelThat() }), NOTE_WITHOUT_SALARY, 'yes');
  expect(part.questions.map(({ fact }) => fact)).toEqual(['monthly_net_salary']);
});

test('a question picks its knowledge base and becomes a hypothesis', async () => {
  const turn = await after(consult([leasing, sample('singing')], { model: modelThat() }), DRINKER, 'yes');
  expect(turn).toMatchObject({ kb: { id: 'singing' }, decision: { message: 'FAILED' } });
  expect(turn.say).toMatch(/^No\. Must sing is no\..*Walks is no/s);
});

test('a list that was read from a text is restated with its length', async () => {
  const model = claims(['cost 90', 'bills[1].amount', '90']);
  const { say } = await consult(sample('accident'), { model }).read('The X-ray cost 90, and the cast 40.');
  expect(say).toContain('Medical bills: 1 item, and no more');
});

test('items that a text counts or calls unknown stay in their list, and a list is empty only if that is said', async () => {
  const kb = kbOf(
    'record Bill\n  amount: number\ninput bills: list of Bill\noutput total: number\ndefine total = sum(bill.amount for bill in bills)',
  );
  const missingIn = async (text, model) => (await consult(kb, { model }).read(text)).decision.missing;
  expect(await missingIn('Bills: 3\nbills[1].amount: 100')).toEqual(['bills[2].amount', 'bills[3].amount']);
  expect(await missingIn('bills[1].amount: 100\nbills[2].amount: unknown')).toEqual(['bills[2].amount']);
  expect(await missingIn('A bill or two.', claims(['A bill or two', 'bills', 'none']))).toEqual(['bills']);
  for (const text of ['There are no bills', 'Bills are not being claimed, nor any costs'])
    expect(await missingIn(text, claims([text, 'bills', 'none']))).toEqual([]);
});

test('a fact can be taken back in words, and a document that doubts it is reported', async () => {
  const model = claims(['not sure', 'monthly_net_salary', 'unknown']);
  const consultation = consult(leasing, { model });
  await consultation.answer({ monthly_net_salary: 3000 });
  expect(noticesIn(await consultation.read('They are not sure of the pay.'))).toContain('is called unknown here');
  expect((await consultation.tell('Actually I am not sure about what I earn')).facts).toEqual([]);
});

test('plain answers are not sent to the model', async () => {
  const model = modelThat();
  const consultation = consult(sample('accident'), { model });
  const turn = await after(consultation, FALL, 'yes', '20 June 2025', 'no', 'none');
  expect(turn.decision.values.payout).toBe(230_000);
  expect(model.asked).toHaveLength(1);
});

test('a repeated reading comes from the cache, unless the text or the model differs', async () => {
  const [model, cache] = [modelThat(), new Map()];
  for (const text of [NOTE, NOTE, NOTE_WITHOUT_SALARY]) await consult(leasing, { model, cache }).read(text);
  expect(model.asked).toHaveLength(2);
  await consult(leasing, { model: { ...model, name: 'another' }, cache }).read(NOTE);
  expect(model.asked).toHaveLength(3);
});

test.each([
  ['throws', () => Promise.reject(new Error('no power'))],
  ['rambles', () => 'Sure! The loan is accepted.'],
  ['decides', () => '{"loan_accepted": true}'],
])('if the model %s, the lines of a form are still read and the interview goes on', async (_, reply) => {
  const consultation = consult(leasing, { model: modelThat(reply) });
  const turn = await consultation.read('Dear bank,\nEmployment type: freelancer\n');
  expect(noticesIn(turn)).toContain('The model failed');
  expect((await after(consultation, 'yes', '100')).decision.values.loan_accepted).toBe(false);
});

test('a document too long for the model is read in parts, to its end', async () => {
  const model = modelThat();
  const turn = await consult(leasing, { model }).read(
    `${Array.from({ length: 3000 }, (_, at) => `Nothing on day ${at}.`).join(' ')}\n\n${NOTE}`,
  );
  expect(model.asked.length).toBeGreaterThan(2);
  expect(turn.facts).toHaveLength(7);
});

test('a cancelled reading changes nothing', async () => {
  const stop = new AbortController();
  const model = modelThat(() => Promise.reject(stop.abort()));
  const consultation = consult(leasing, { model, signal: stop.signal });
  await expect(consultation.read(NOTE)).rejects.toThrow();
  expect(consultation.toJSON().told).toEqual([]);
});

test('a rewording comes beside the answer, and not at all with a figure of its own', async () => {
  for (const [answer, kept] of [
    ['Sorry, 1,500 is too little.', true],
    ['Come back in 30 days.', false],
    ['You get two million.', false],
    ['You earn -1500.', false],
  ]) {
    const model = modelThat((format) => (format === 'wording' ? JSON.stringify({ answer }) : claiming([])));
    const consultation = consult(leasing, { model });
    const { say } = await after(consultation, 'freelancer', '1500');
    const turn = await consultation.reword();
    expect([turn.say, turn.reworded]).toEqual([say, kept ? answer : undefined]);
  }
});

test('a scenario is refused if the model cannot give all of its changes', async () => {
  const model = claims(['freelancer', 'employment_type', 'freelancer'], ['25.000', 'monthly_net_salary', '25000']);
  const turn = await consult(leasing, { model }).tell('What if I earned 25.000 as a freelancer?');
  expect([turn.insight, noticesIn(turn)]).toEqual([undefined, expect.stringContaining('can be 25000 or 25')]);
});
