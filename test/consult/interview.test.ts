import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { takeSteps } from '../../src/consult/request.ts';
import { consult } from '../../src/consult.ts';
import { ALL_FACTS, smallKbs } from '../analysis/small-world.ts';
import { kbOf } from '../engine/support.ts';
import { PATIENCE, search } from '../properties/generators.ts';
import { after, factsIn, interview, noticesIn, sample } from './support.ts';

const leasing = sample('leasing');
const one = (type) => kbOf(`input given: ${type}\noutput copy: ${type}\ndefine copy = given`);

describe('an answer', () => {
  test.each([
    ['number', '-500', -500],
    ['number', '−500', -500],
    ['number', '3.000,50', 3000.5],
    ['number', '3,000.50', 3000.5],
    ['number', '3,000', 3000],
    ['number', '€ 1 250', 1250],
    ['number', '0', 0],
    ['number', '12345678901234567890.12', { $decimal: '12345678901234567890.12' }],
    ['boolean', 'Nope.', false],
    ['boolean', 'yes, I do', true],
    ['date', '30 June 2025', '2025-06-30'],
    ['date', 'yesterday', '2025-06-30'],
    ['optional date', 'none', null],
    ['one of "known", "unknown"', 'Unknown', 'unknown'],
    ['one of "why", "back"', 'why', 'why'],
    ['text', 'Smith & Sons', 'Smith & Sons'],
    ['list of number', '1,5; 2', [1.5, 2]],
    ['list of number', '100; 200;', [100, 200]],
    ['list of number', '1,500;', [1500]],
    ['list of number', '3,000', [3000]],
    ['list of number', '3,000, 20', [3000, 20]],
    ['list of text', 'none', []],
    ['text', 'student.', 'student'],
    ['one of "pass", "fail"', 'Pass.', 'pass'],
  ])('for %s, %j is read', async (type, words, value) => {
    const turn = await interview(one(type), words);
    expect([turn.stage, factsIn(turn)]).toEqual(['done', { given: value }]);
  });

  test.each([
    ['number', '3.000', 'ambiguous'],
    ['list of number', '1.500, 2.000', 'ambiguous'],
    ['list of number', '100,200,300', 'one number or several'],
    ['list of number', '1; unknown', 'each of its items'],
    ['number', 'lots', 'must be a number'],
    ['number from 0', '-1', '0'],
    ['number', 'none', 'Given'],
    ['date', '03/04/2025', 'Given'],
    ['boolean', 'maybe', 'yes and no'],
  ])('for %s, %j is refused and asked for again', async (type, words, reason) => {
    const turn = await interview(one(type), words);
    expect([turn.stage, turn.facts]).toEqual(['ask', []]);
    expect(noticesIn(turn)).toContain(reason);
  });

  test.each(['unknown', "I don't know", 'I don’t know.', 'no idea', "Sorry, I really don't know", ''])(
    '%j is neither zero nor no',
    async (words) => {
      for (const type of ['number', 'boolean', 'optional text'])
        expect(await interview(one(type), words)).toMatchObject({
          stage: 'open',
          facts: [],
          decision: { missing: ['given'] },
        });
    },
  );

  test('can be changed by name, or taken back', async () => {
    const consultation = consult(leasing);
    const refused = await after(consultation, 'freelancer', '1500');
    expect(refused).toMatchObject({ stage: 'done', decision: { values: { loan_accepted: false } } });
    expect((await consultation.tell('change my salary to 2,500')).say).toContain('Monthly net salary is 2,500');
    expect((await consultation.tell('yes')).questions[0].fact).toBe('unpaid_loans');
    expect((await consultation.tell('back')).questions[0].fact).toBe('monthly_net_salary');
  });

  test('is never taken for its opposite, and a guess at its name or its sense is put to the user', async () => {
    const kb = kbOf(`
      input job: text
      input non_smoker: boolean
      input debts: boolean
      input partner_income: number
      output ok: boolean
      define ok = job != "student" and non_smoker and not debts and partner_income > 0`);
    const told = async (...words) => after(consult(kb), 'job: baker', ...words);
    for (const words of ['Smoker: yes', 'No debts: yes']) expect(factsIn(await told(words))).toEqual({ job: 'baker' });
    expect((await told('my income is 500')).stage).toBe('confirm');
    expect(factsIn(await told('my income is 500', 'no'))).toEqual({ job: 'baker' });
    expect((await consult(kb).tell('I am a student and would like to know')).stage).toBe('confirm');
    await expect(consult(kb).answer({ income: 5 })).rejects.toThrow('not an input');
    await expect(consult(kb).answer({ debts: true, Debts: false })).rejects.toThrow('given twice');
  });

  test('that is refused among several changes nothing', async () => {
    const consultation = consult(leasing);
    await consultation.next();
    const before = consultation.toJSON();
    await expect(consultation.answer({ fraud_database: true, monthly_net_salary: [] })).rejects.toThrow(
      'monthly_net_salary',
    );
    await expect(consultation.answer({ fraud_databse: true })).rejects.toThrow('not an input');
    expect(consultation.toJSON()).toEqual(before);
  });
});

test('a list of records is counted, and then asked for field by field', async () => {
  const kb = kbOf(`
    record Bag
      weight: number
    input bags: list of Bag
    output total: number
    define total = sum(bag.weight for bag in bags)`);
  const consultation = consult(kb);
  expect((await after(consultation, '2', '10')).questions.map(({ fact }) => fact)).toEqual(['bags[2].weight']);
  expect((await consultation.tell('5')).decision.values).toEqual({ total: 15 });
  expect((await consultation.forget('bags[2].weight')).decision.missing).toEqual(['bags[2].weight']);
  expect(noticesIn(await consultation.tell('bags[99999].weight: 1'))).toContain('too far down');
  expect((await consultation.answer({ bags: Array(1000).fill({ weight: 2n }) })).decision.values).toEqual({
    total: 2000,
  });
  expect((await consultation.tell('bags: none')).decision.values).toEqual({ total: 0 });
});

test('a hypothesis stops at the first fact that refutes it', async () => {
  const consultation = consult(leasing);
  await consultation.choose({ goal: 'loan_accepted=true' });
  const turn = await consultation.tell('unemployed');
  expect(turn).toMatchObject({ stage: 'done', questions: [], decision: { message: 'FAILED' } });
  expect(turn.say).toMatch(/^No\. .*as Employment type is “unemployed”.*An applicant who is unemployed is refused/s);
});

test('with several knowledge bases and no model, their own words choose, or the user does', async () => {
  const both = [leasing, sample('singing')];
  expect((await interview(both, 'Hello')).say).toBe('Which do you mean: “Car leasing” or “Who must sing”?');
  expect((await interview(both, 'Hello', 'who must sing')).kb.id).toBe('singing');
  expect((await interview(both, 'A loan, on my salary')).kb.id).toBe('leasing');
  expect(() => consult([leasing, leasing])).toThrow('two knowledge bases are called `leasing`');
});

test('resumed on changed rules, a consultation is decided afresh and says what no longer counts', async () => {
  const rules = (limit, more) =>
    kbOf(`input age: number\ninput kind: ${more}\noutput ok: boolean\ndefine ok = age >= ${limit} and kind != "b"`);
  const first = consult(rules(18, 'one of "a", "b"'));
  expect((await first.answer({ age: 19, kind: 'a' })).decision.values).toEqual({ ok: true });
  const saved = JSON.stringify(first);
  expect((await consult(rules(21, 'one of "a", "b"'), { saved }).next()).decision.values).toEqual({ ok: false });
  const narrowed = consult(rules(18, 'one of "b", "c"'), { saved });
  expect((await narrowed.next()).questions).toMatchObject([{ fact: 'kind' }]);
  expect(JSON.stringify(narrowed)).toContain('no longer take what was given for `kind`');
  expect(() => consult(leasing, { saved: saved.replace('"version":1', '"version":3') })).toThrow(/newer/);
  expect(() => consult(leasing, { saved: saved.replace('"told":[]', '"told":5') })).toThrow('damaged: `told`');
});

test(
  'on any rules, an interview that is resumed at every step ends as the engine does with all the facts',
  async () => {
    await fc.assert(
      fc.asyncProperty(smallKbs(), fc.constantFrom(...ALL_FACTS), async ({ kb }, facts) => {
        let consultation = consult(kb);
        let turn = await consultation.next();
        const asked = new Set();
        while (turn.stage === 'ask') {
          const [{ fact }] = turn.questions;
          expect(asked.has(fact)).toBe(false);
          asked.add(fact);
          const value = fact
            .split(/\W+/)
            .filter(Boolean)
            .reduce((within, step) => within[/^\d/.test(step) ? step - 1 : step], facts);
          consultation = consult(kb, { saved: JSON.stringify(consultation) });
          turn = await consultation.answer({ [fact]: value });
        }
        expect([turn.stage, turn.decision.values]).toEqual(['done', kb.decide(facts).values]);
      }),
      search(60),
    );
  },
  PATIENCE,
);

test('going back undoes answers and skipped questions in the order in which they came', async () => {
  const kb = kbOf([...'abcd'].map((name) => `input ${name}: number\ndefine ${name}2 = ${name}`).join('\n'));
  const consultation = consult(kb);
  await after(consultation, '1', 'skip', 'skip');
  const asked = [];
  for (let times = 0; times < 3; times++) asked.push((await consultation.tell('back')).questions[0].fact);
  expect(asked).toEqual(['c', 'b', 'a']);
});

test('naming the knowledge base again by its title keeps the goal', async () => {
  const consultation = consult(kbOf('knowledge base k "Loans"\ninput a: boolean\ndefine ok = a'));
  await takeSteps(consultation, { kb: 'Loans', goal: 'ok=true' });
  const { turn } = await takeSteps(consultation, { kb: 'Loans', answers: { a: false } });
  expect(turn.decision.message).toBe('FAILED');
});
