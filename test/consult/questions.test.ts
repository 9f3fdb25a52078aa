import { describe, expect, test } from 'vitest';
import { insightInWords } from '../../src/consult/insights/insight.ts';
import { parseInquiry } from '../../src/consult/insights/parse-inquiry.ts';
import { consult } from '../../src/consult.ts';
import { kbOf } from '../engine/support.ts';
import { factsIn, sample } from './support.ts';

const leasing = sample('leasing');
const SOUND = { employment_type: 'freelancer', monthly_net_salary: 3000, unpaid_loans: false, fraud_database: false };

async function asked(kb, facts, question, goal = undefined, options = {}) {
  const consultation = consult(kb, options);
  await consultation.choose({ goal });
  const before = factsIn(await consultation.answer(facts));
  const turn = await (typeof question === 'string' ? consultation.tell(question) : consultation.inquire(question));
  expect(factsIn(turn), 'a question changes no fact').toEqual(before);
  return { ...turn.insight, words: insightInWords(turn.insight) };
}

test.each([
  ['How did you get there?', 'how'],
  ['show me the proof', 'how'],
  ['How is the salary connected to the loan?', 'connection'],
  ['What does fraud have to do with acceptance', 'connection'],
  ['And what if salary is 5?', 'what-if'],
  ["What's the worst case?", 'what-if'],
  ['Why was I refused?', 'cause'],
  ['What caused it', 'cause'],
  ['Which rules never fire?', 'patterns'],
  ['How much do I get?', undefined],
  ['Whyte', undefined],
  ['I earn 500, why not', undefined],
])('%j is recognised as %s', (words, kind) => expect(parseInquiry(words)?.kind).toBe(kind));

test('the proof goes through what was derived, with the quotes', async () => {
  const { words } = await asked(sample('singing'), { walks: true, eats: true }, 'How did you get there?');
  expect(words).toMatch(/Eats is yes.*Takes refreshment is yes.*taking refreshment\.”.*Must sing is yes/s);
});

test('a connection leads through rules and on into another knowledge base, or is said not to exist', async () => {
  const choir = kbOf('knowledge base choir\ninput must_sing: boolean\noutput seat: boolean\ndefine seat = must_sing');
  const consultation = consult([sample('singing'), choir]);
  const path = insightInWords((await consultation.tell('How is drinks connected to seat?')).insight);
  expect(path).toMatch(/Drinks.* → Takes refreshment.* → Must sing.* → Seat/);
  const { summary } = await asked(leasing, {}, { kind: 'connection', from: '30% tax ruling', to: 'loan_accepted' });
  expect(summary).toMatch(/\b(no|not|neither|nothing)\b/i);
});

describe('what if', () => {
  test('sets named scenarios side by side, with the range of what is open', async () => {
    const kb = kbOf(
      'input hours: number from 0 to 40\ninput rate: number\noutput pay: number\ndefine pay = hours * rate',
    );
    const scenarios = [
      { name: 'Full time', facts: { hours: 40 } },
      { name: 'A raise', facts: 'hours: 10; rate: 30' },
    ];
    const { table } = await asked(kb, { rate: 20 }, { kind: 'what-if', scenarios });
    expect(table).toEqual([
      ['', 'As it is', 'Full time', 'A raise'],
      ['Hours', 'unknown', '40', '10'],
      ['Rate', '20', '20', '30'],
      ['Pay', 'open: 0 to 800', '800', '300'],
    ]);
  });

  test('says what becomes of a hypothesis, though the output stays open', async () => {
    const kb = kbOf(
      'input x: number\ninput y: boolean\noutput tier: text\nx > 10 and y -> tier = "a"\nx <= 10 and y -> tier = "b"',
    );
    const { summary } = await asked(kb, { x: 5 }, 'what if x is 11', 'tier=a');
    expect(summary).toContain('refuted in “As it is” and open in “If x is 11”');
  });

  test('charts an output, and finds a jump that no rule spells out', async () => {
    const kb = kbOf('input pay: number\noutput rich: boolean\ndefine yearly = pay * 12\ndefine rich = yearly >= 14814');
    const { words, charts } = await asked(kb, { pay: 5 }, 'What if pay varies from 0 to 5000?');
    expect(words).toMatch(/From 0 to 1,234.49: no\n.*From 1,234.5 to 5,000: yes/);
    for (const { at, words } of charts[0].points) expect(words).toBe(kb.decide({ pay: at }).values.rich ? 'yes' : 'no');
  });
});

describe('the cause', () => {
  test('leaves out what did not matter, and gives the least change', async () => {
    const { summary, steps } = await asked(leasing, { ...SOUND, monthly_net_salary: 1800 }, 'Why?', 'loan_accepted');
    expect(summary).toMatch(
      /Monthly net salary \(1,800\) is less than 2,000\.\nThe smallest change: Raise .* to 2,000\./,
    );
    expect(steps[1].steps).toEqual([{ text: 'Monthly net salary is 1,800, as answered.' }]);
  });

  test('names both of two reasons that are each enough, and changes both', async () => {
    const { words } = await asked(
      leasing,
      { ...SOUND, unpaid_loans: true, fraud_database: true },
      'Why?',
      'loan_accepted=true',
    );
    expect(words).toMatch(/as Unpaid loans is yes.*as Listed in the fraud database is yes/s);
    expect(words).toMatch(/smallest change: [^.]*Unpaid loans[^.]*fraud[^.]*\. Then Loan accepted comes to yes/);
  });
});

test('patterns count outcomes, rules, missing facts and idle rules, and say what was left out', async () => {
  const rows = [SOUND, { monthly_net_salary: 5 }, { monthly_net_salary: 6 }, { monthly_net_salary: 'x' }];
  const { summary, words } = await asked(leasing, {}, { kind: 'patterns', rows });
  expect(summary).toBe(
    'Over 3 rows, by the rules as they are now. 1 row could not be decided, as its facts need correcting. It is not counted.',
  );
  expect(words).toMatch(/most often no, in 2 of 3\.\n.*\n.*“Refuse a low salary” in 2/);
  expect(words).toContain('most often missing is Employment type: 2 of 3');
  expect(words).toContain('5 rules never fired');

  const earlier = consult(leasing);
  await earlier.answer(SOUND);
  const past = () => [earlier.toJSON(), consult(sample('singing')).toJSON()];
  expect((await asked(leasing, SOUND, 'What keeps happening?', undefined, { past })).summary).toContain(
    '2 consultations',
  );
});

test.each([
  [0, -100],
  [-5, -10],
])('a number that goes only up to %i is charted below that', async (top, start) => {
  const kb = kbOf(`input balance: number to ${top}\ndefine owed = -balance`);
  const { table, charts } = await asked(
    kb,
    {},
    { kind: 'what-if', scenarios: [{ name: 'Deep', facts: { balance: -7 } }] },
  );
  expect(table.at(-1).at(-1)).toBe('7');
  expect([charts[0].points[0].at, charts[0].points.at(-1).at]).toEqual([start, top]);
});
