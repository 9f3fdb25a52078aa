import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { numberInWords } from '../../src/consult/answers/number-words.ts';
import { consult } from '../../src/consult.ts';
import { kbOf } from '../engine/support.ts';
import { search } from '../properties/generators.ts';
import { after, claims, factsIn, interview, noticesIn, sample } from './support.ts';

const asking = (type, label, ask = `${label}?`) =>
  kbOf(`input given: ${type}\n  label "${label}"\n  ask "${ask}"\noutput copy: ${type}\ndefine copy = given`);

const INTOXICATED = asking('boolean', 'Intoxicated', 'Was the insured person intoxicated?');
const UNPAID = asking('boolean', 'Unpaid loans', 'Has the applicant left a loan unpaid?');
const NOT_INSURED = asking('boolean', 'Not insured', 'Was the driver not insured?');
const RENEWALS = asking('whole number from 0', 'Claim-free renewals', 'How many times was the policy renewed?');
const SALARY = asking('number', 'Salary', 'What is the salary per month?');
const accident = sample('accident');

async function expectTaken(kb, answers) {
  for (const [words, value] of Object.entries(answers)) {
    const turn = await interview(kb, words);
    expect([words, turn.stage, factsIn(turn)]).toEqual([words, 'done', { given: value }]);
  }
}

async function expectNoFact(kb, list) {
  for (const words of list.split('|')) expect([words, (await interview(kb, words)).facts]).toEqual([words, []]);
}

describe('a yes or no', () => {
  test('is taken with its reason', async () => {
    await expectTaken(INTOXICATED, {
      'No, he was sober': false,
      'no he was sober.': false,
      'No – completely sober': false,
      'No. He had not been drinking': false,
      'No, he wasn’t intoxicated': false,
      'He was not intoxicated': false,
      'he wasn’t': false,
      'Of course not': false,
      'Yes, he had been drinking all night': true,
      'Yes, that’s right': true,
    });
    await expectTaken(UNPAID, { never: false, 'No, she hasn’t': false, 'No, all were repaid': false });
  });

  test('is not taken from doubt, a change of mind, or a reason that says the opposite', () =>
    expectNoFact(
      INTOXICATED,
      "No idea|not sure|no, I mean yes|yes and no|yes/no|yeah, no|Yes. No.|no?|No comment|No one knows|No, I don't know|No, wait|No, not really|Yes, I think so|No, as far as I know|No, but he had two beers|No, that's right|No, he was|Yes, he wasn't|No, he was intoxicated|Yes, he was sober|No, he was drunk|No, he had been drinking|No, he was not sober",
    ));

  test('to a negative question is taken only when it stands alone', async () => {
    await expectTaken(NOT_INSURED, { yes: true, No: false, correct: true });
    await expectNoFact(NOT_INSURED, "No, he wasn't|Yes, he was|No, he had no cover|never|none|he wasn't|of course not");
    await expectNoFact(asking('boolean', 'Non-smoker'), "No, he doesn't smoke|never");
    await expectNoFact(asking('boolean', 'Claim-free'), 'No, he had no claims|Yes, he had a claim|never');
    await expectNoFact(asking('boolean', 'Uninsured'), "No, he wasn't insured|Yes, he was insured");
    expect(noticesIn(await interview(NOT_INSURED, "No, he wasn't"))).toMatch(/both ways.*answer just yes or no/);
  });

  test('whose reason may be about something else is restated, or corrects what it names', async () => {
    const asked = { fact: 'intoxicated', ask: 'Intoxicated?', choices: ['Yes', 'No'] };
    const told = (words) => consult(accident).tell(words, asked);
    for (const words of ['No, it was on 20 June', 'No, it was amateur sport', 'No, he was never tested'])
      expect(await told(words)).toMatchObject({ stage: 'confirm', facts: [{ quote: words, unconfirmed: true }] });
    expect(factsIn(await told('No, the activity was motor racing'))).toEqual({ activity: 'motor racing' });
  });
});

describe('a number', () => {
  test('is taken in words, and with what the question counts', async () => {
    await expectTaken(RENEWALS, {
      two: 2,
      'Twice.': 2,
      'twenty-one': 21,
      'a hundred and five': 105,
      'three times': 3,
      '2 renewals': 2,
      'just one': 1,
      never: 0,
      none: 0,
    });
    await expectTaken(SALARY, {
      'two thousand five hundred': 2500,
      'two and a half thousand': 2500,
      '1.5 million': 1_500_000,
      'minus fifty': -50,
      '3,000 a month': 3000,
    });
  });

  test('is not taken from a choice, a guess or another unit', async () => {
    await expectNoFact(
      RENEWALS,
      'two or three|2 or 3|2-3|about two|a couple|not two|two, no three|two?|more than two|one fifty|two years|no one|second|two and a half',
    );
    await expectNoFact(SALARY, 'three thousand a year|two thousand five|2.500 million|none');
    await expectNoFact(asking('number', 'Hours per week'), 'two weeks');
    await expectNoFact(asking('number', 'Turnover in thousands'), 'five thousand');
  });

  test('in words is read as it is spelt', () => {
    const small =
      ' one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen';
    const tens = '  twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
    function spelt(number) {
      const [size, name] =
        [
          [1e6, 'million'],
          [1000, 'thousand'],
          [100, 'hundred'],
        ].find(([size]) => number >= size) ?? [];
      if (number < 20) return small.split(' ')[number];
      if (!size) return [tens[Math.floor(number / 10)], spelt(number % 10)].filter(Boolean).join('-');
      const rest = number % size;
      return `${spelt(Math.floor(number / size))} ${name}${rest ? `${rest < 100 ? ' and' : ''} ${spelt(rest)}` : ''}`;
    }
    const numbers = fc.oneof(fc.integer({ min: 1, max: 2000 }), fc.integer({ min: 1, max: 999_999_999 }));
    fc.assert(
      fc.property(numbers, (number) => numberInWords(spelt(number)) === String(number)),
      search(300),
    );
  });
});

test('the same words are taken by name, from a form and from a program', async () => {
  const words = { Intoxicated: 'No, he was sober', 'Claim-free renewals': 'two', 'Medical bills': 'two bills' };
  const form = Object.entries(words).map((pair) => pair.join(': '));
  const wanted = { intoxicated: false, claim_free_renewals: 2, 'bills[1]': {}, 'bills[2]': {} };
  expect(factsIn(await after(consult(accident), ...form))).toEqual(wanted);
  expect(factsIn(await consult(accident).read(form.join('\n')))).toEqual(wanted);
  expect(factsIn(await consult(accident).answer(words))).toEqual(wanted);
  expect(
    factsIn(await consult(accident).answer({ activity: 'It was amateur sport', reported_on: 'on 3 May 2025' })),
  ).toEqual({
    activity: 'amateur sport',
    reported_on: '2025-05-03',
  });
});

test('a model is asked neither what is plain nor what is in doubt', async () => {
  const model = claims(['two', 'given', '2'], ['yes', 'given', 'yes']);
  expect(factsIn(await after(consult(INTOXICATED, { model }), 'no, I mean yes', 'No, he was sober'))).toEqual({
    given: false,
  });
  expect((await after(consult(RENEWALS, { model }), 'two or three')).facts).toEqual([]);
  expect(model.asked).toEqual([]);
});

test('"yesterday" is refused in a consultation that began on another day', async () => {
  const kb = asking('date', 'Day');
  vi.setSystemTime(new Date(2025, 6, 1, 12));
  onTestFinished(() => vi.useRealTimers());
  const saved = JSON.stringify(consult(kb));
  expect(factsIn(await consult(kb, { saved }).tell('yesterday'))).toEqual({ given: '2025-06-30' });
  vi.setSystemTime(new Date(2025, 6, 9, 12));
  const turn = await consult(kb, { saved }).tell('yesterday');
  expect([turn.facts, noticesIn(turn)]).toEqual([[], expect.stringContaining('write the date in full')]);
  expect(factsIn(await consult(kb, { saved, today: '2025-07-01' }).tell('yesterday'))).toEqual({ given: '2025-06-30' });
});
