import { expect, test } from 'vitest';
import { insightInWords } from '../../src/consult/insights/insight.ts';
import { consult } from '../../src/consult.ts';
import { kbOf } from '../engine/support.ts';

const CLAIM = `record Line
  kind: one of "cash", "chair"
  amount: number from 0
  receipt: boolean
input lines: list of Line
output total: number
for each line in lines
  output line.refusal: optional one of "cash", "no receipt"
  output line.paid: number
  first match
    line.kind = "cash" -> line.refusal = "cash"
    line.amount > 500 and not line.receipt -> line.refusal = "no receipt"
      because "An item of {line.amount} needs a receipt."
  define line.paid = if line.refusal is none then line.amount * 80% else 0
define total = sum(line.paid for line in lines)`;

const chair = (amount, receipt = true) => ({ kind: 'chair', amount, receipt });

async function finished(rules, facts, goal = undefined) {
  const consultation = consult(kbOf(rules));
  await consultation.choose({ goal });
  await consultation.answer(facts);
  return consultation;
}

test('why, asked of a refused item, leads with its account and never offers another refusal', async () => {
  const consultation = await finished(CLAIM, { lines: [chair(100), chair(600, false)] }, 'total');
  const { insight } = await consultation.tell('Why is line 2 not paid?');
  expect(insight.why.results.map((at) => insight.why.steps[at].name)).toEqual(['lines[2].refusal', 'lines[2].paid']);
  expect(insightInWords(insight)).toContain(`What caused it?\n${insight.why.text}`);
  const [change, facts] = insight.steps;
  expect(change.text).toMatch(/item 2: (Receipt|Amount).*Refusal comes to no value and Paid to 4[08]0\./);
  expect(JSON.stringify(change)).not.toContain('cash');
  expect(JSON.stringify(facts)).not.toContain('item 1');
});

test('no change is offered for a calculated amount, or towards a refusal, and no fact that counted is left out', async () => {
  const consultation = await finished(CLAIM, { lines: Array.from({ length: 9 }, (_, at) => chair(at + 1)) });
  const { steps } = (await consultation.tell('Why?')).insight;
  expect(steps.map(({ text }) => text)).toEqual(['These facts were enough.']);
  expect(steps[0].steps.filter(({ text }) => text.includes('Amount'))).toHaveLength(9);
});

test('an item without outputs is explained by what the whole case reads of it', async () => {
  const consultation = await finished(CLAIM.replace(/ {2}output .*\n/g, ''), { lines: [chair(100), chair(200)] });
  expect((await consultation.tell('Why line 2?')).insight.why.summary).toEqual(['Line 2: Paid is 160.']);
});

test('an answer that stays open ends with what it needs', async () => {
  const consultation = await finished('input a: number\ninput b: number\ndefine c = a + b', { a: 1, b: null });
  expect(consultation.standing).toMatchObject({ stage: 'open', say: expect.stringMatching(/\nStill needed: B\.$/) });
});

test('the answer tells of every item of a long list, with its message', async () => {
  const lines = Array.from({ length: 30 }, (_, at) => chair(1000 + at, false));
  const { say } = (await finished(CLAIM, { lines })).standing;
  for (let at = 0; at < 30; at++) {
    expect(say).toContain(`Line ${at + 1}: Refusal is “no receipt”`);
    expect(say.replace(/\s+/g, ' ')).toContain(`An item of 1,0${String(at).padStart(2, '0')} needs a receipt.`);
  }
});

test.each([
  ['Why is the cash not paid?', ['lines[1].refusal', 'lines[1].paid'], /^This is about Line 1,/],
  ['why is the 1,600 chair not paid', ['lines[3].paid'], /^This is about Line 3,/],
  ['Why are the chairs paid?', ['lines[2].paid', 'lines[3].paid'], /^This is about Line 2 and Line 3,/],
  ['Why is the chair in line 2 paid?', ['lines[2].paid'], /^$/],
  ['Why is the last item not refused?', ['lines[3].refusal', 'lines[3].paid'], /^$/],
  ['Why is the 2nd line paid?', ['lines[2].paid'], /^$/],
  ['Why is the sofa not paid?', ['total'], /^This is about the whole case.*“Why Line 1\?”/],
  ['Why is line 7 not paid?', ['total'], /^This is about the whole case/],
  ['Why is the total not 100?', ['total'], /^This is about the whole case/],
])('%j is about %j, and says how it was taken', async (question, names, subject) => {
  const lines = [{ ...chair(5), kind: 'cash' }, chair(100), chair(1600)];
  const { insight } = await (await finished(CLAIM, { lines }, 'total')).tell(question);
  expect(insight.why.results.map((at) => insight.why.steps[at].name)).toEqual(names);
  expect(insight.subject ?? '').toMatch(subject);
  expect(insightInWords(insight)).toContain(insight.subject ?? '');
});

test('nobody is advised to claim more where an excess took it all', async () => {
  const consultation = await finished(CLAIM.replace('line.amount * 80%', 'max(line.amount - 250, 0)'), {
    lines: [chair(100)],
  });
  const { summary } = (await consultation.tell('why is line 1 not paid')).insight;
  expect(summary).toBe('Line 1: Paid is 0.');
});
