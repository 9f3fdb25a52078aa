import { expect, test } from 'vitest';
import { differenceInWords } from '../../src/cases/contrast.ts';
import { CaseRunner } from '../../src/cases/runner.ts';
import { kbOf } from '../engine/support.ts';

const kb = kbOf(`input pay: money in EUR
  label "Net salary"
output accepted: boolean
  label "Loan accepted"
define limit = pay * 2
rule low "Refuse a low salary"
  when pay < 2000
  then accepted = false
  source "policy.md" "A low salary is refused."
`).toJSON();
const runner = new CaseRunner(kb, { today: '2026-01-01' });
const caseOf = (parts) => ({ name: 'a', line: 1, facts: { pay: 5 }, expect: {}, status: {}, problems: [], ...parts });

test.each([
  [{ expect: { accepted: true } }, 'Loan accepted: expected yes, got no; from “Refuse a low salary”'],
  [{ expect: { limit: 11 } }, 'Limit: expected €11.00, got €10.00; from its definition (off by €1.00)'],
  [
    { facts: {}, expect: { accepted: true } },
    'Loan accepted: expected yes, got Not settled; it stayed undetermined, for want of Net salary',
  ],
  [{ missing: ['pay'] }, 'Still needed: expected Net salary, got Nothing'],
])('a difference is put into labels and words: %j', (parts, words) => {
  const { differences } = runner.run(caseOf(parts), 'a.yaml');
  expect(differences.map((each) => differenceInWords(each, kb))).toEqual([words]);
});

test('a case that passes is explained, unless it expects a refusal', () => {
  expect(runner.whyPassed(caseOf({ expect: { accepted: false } })).text).toContain('Refuse a low salary');
  expect(runner.whyPassed(caseOf({ refused: true }))).toBeUndefined();
});
