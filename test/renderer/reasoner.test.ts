import { expect, test } from 'vitest';
import { type Asked, Reasoner } from '../../renderer/state/reasoning/reasoner.ts';
import { NONE, typed } from '../../renderer/state/try/entries.ts';

const job = (revision: number, text: string, asked?: Asked) => ({
  revision,
  policies: [],
  documents: [],
  sources: [{ path: 'a.rules', text }],
  entries: new Map([['age', typed('10')]]),
  asked,
});

const RULES = 'age >= 18 -> fee = 5';

test('rules with errors never answer from the last good ones', () => {
  const reasoner = new Reasoner();
  expect(reasoner.reply(job(1, RULES)).answer.kind).toBe('decided');
  expect(reasoner.reply(job(2, 'age >= -> fee')).answer).toEqual({ kind: 'rules-have-errors' });
  expect(reasoner.reply(job(2, 'age >= -> fee'))).toEqual({ answer: { kind: 'rules-have-errors' } });
});

test.each([
  [
    { variable: 'fee', value: NONE },
    { message: 'PASSED', isHypothesis: true },
  ],
  [
    { variable: 'fee', value: typed('5') },
    { message: 'FAILED', isHypothesis: true },
  ],
  [
    { variable: 'fee', value: undefined },
    { message: 'FAILED', isHypothesis: false },
  ],
  [
    { variable: 'fee', value: typed('1,500') },
    { kind: 'refused', reason: expect.stringContaining('ambiguous') },
  ],
  [
    { variable: 'price', value: undefined },
    { kind: 'refused', reason: expect.stringContaining('no longer conclude') },
  ],
])('the question %j', (asked, answer) => {
  expect(new Reasoner().reply(job(1, RULES, asked)).answer).toMatchObject(answer);
});
