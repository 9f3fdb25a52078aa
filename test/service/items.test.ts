import { expect, test } from 'vitest';
import { answerDecideRequest } from '../../src/service/decide.ts';
import { kbOf } from '../engine/support.ts';
import { serving } from './service.ts';

const RULES = `record Line
  amount: money in EUR
  receipt: boolean
    assume true
input lines: list of Line
input cap: money in EUR
  assume 0
input adult: boolean
output total: money in EUR
require "There is a cap" cap > 0
require "Adults only" adult
for each line in lines
  output line.paid: money in EUR
  default line.paid = min(line.amount, cap)
  rule no_receipt
    when not line.receipt
    then line.paid = 0
    because "{line.amount} needs a receipt."
define total = sum(line.paid for line in lines)`;

test('the service gives items, assumptions and messages, and refuses facts that break a requirement', async () => {
  const { ask } = await serving({ 'claim.rules': RULES });
  const facts = { cap: 50, lines: [{ amount: 70 }, { amount: 1200, receipt: false }] };
  const { body } = await ask('/kbs/claim/decide', { facts });
  expect(body).toMatchObject({
    values: { total: 50 },
    items: { lines: [{ paid: 50 }, { paid: 0 }] },
    assumed: ['lines[1].receipt'],
    unchecked: ['Adults only'],
    missing: [],
    questions: [{ fact: 'adult', requirement: 'Adults only' }],
  });
  expect(body.reasons.at(-1)).toMatchObject({ variable: 'lines[2].paid', message: '€1,200.00 needs a receipt.' });
  expect((await ask('/kbs/claim/decide', { facts, goal: 'lines[2].paid=0' })).body.message).toBe('PASSED');
  // What is assumed breaks a requirement here, and that is no fault of the goal.
  expect(await ask('/kbs/claim/decide', { facts: { adult: true }, goal: 'total' })).toMatchObject({
    status: 400,
    body: { problems: [{ field: 'facts.cap', message: expect.stringContaining('“There is a cap”') }] },
  });
  expect((await ask('/kbs/claim/decide', { facts, goal: 'lines[0].paid' })).body.problems[0].field).toBe('goal');
  expect((await ask('/kbs/claim')).body.requirements).toEqual(['There is a cap', 'Adults only']);
});

test('a long list gives a limited number of reasons, and keeps those with a message and those of the goal', () => {
  const engine = kbOf(RULES);
  const lines = Array.from({ length: 800 }, (_, at) => ({ amount: 1, receipt: at !== 790 }));
  const answer = (goal) =>
    JSON.parse(answerDecideRequest({ id: 'claim', engine, kb: engine.toJSON() }, { facts: { cap: 5, lines }, goal }));
  const { reasons, reasonsLeftOut } = answer(null);
  expect([reasons.length, reasonsLeftOut, reasons[0].variable]).toEqual([501, 300, 'total']);
  expect(reasons.at(-1)).toMatchObject({ variable: 'lines[791].paid', rule: 'no_receipt' });
  expect(answer('lines[799].paid').reasons).toMatchObject([{ variable: 'lines[799].paid' }]);
});

test('the reasons of one item reach those ahead of it in the block, and none behind it', () => {
  const engine = kbOf(`record Line\n  amount: number\ninput lines: list of Line
for each line in lines order by line.amount
  define line.taken = min(line.amount, 10 - sum(other.taken for other in before(line)))`);
  const facts = { lines: [5, 9, 1, 3].map((amount) => ({ amount })) };
  const reply = answerDecideRequest({ id: 'claim', engine, kb: engine.toJSON() }, { facts, goal: 'lines[1].taken' });
  expect(JSON.parse(reply).reasons.map(({ variable }) => variable)).toEqual(
    [1, 3, 4].map((at) => `lines[${at}].taken`),
  );
});
