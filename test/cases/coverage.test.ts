import { expect, test } from 'vitest';
import { htmlReport } from '../../src/cases/reports/html.ts';
import { reportOf } from '../../src/cases/reports/report.ts';
import { terminalReport } from '../../src/cases/reports/terminal.ts';
import { kbOf, run } from './support.ts';

const kb = kbOf(`knowledge base bags
  as of day
record Bag
  kg: number
  checked: boolean
input bags: list of Bag
input day: date
output total: number
define rate
  from 2026-01-01: 1
define band(kg: number) = if kg > 30 then 3 else if kg > 20 then 2 else 1
define unused(kg: number) = if kg > 1 then 1 else 0
for each bag in bags where bag.checked
  rule heavy
    when bag.kg > 10
    then add band(bag.kg) * rate to total
  rule light
    when bag.kg < 5
    then add 1 to total`);

async function coverageOf(...lists) {
  const cases = lists.map((bags) => ({ facts: { day: '2026-05-01', bags }, expect: { total: 0 } }));
  return (await run('a.json', JSON.stringify(cases), { kb })).coverage;
}

const bag = (kg, checked = true) => ({ kg, checked });

test.each([[[]], [undefined]])('the list %s covers nothing in its block', async (bags) => {
  expect(await coverageOf(bags)).toMatchObject({
    overall: { covered: 1, total: 6 },
    branches: { covered: 0, total: 3 },
    conditions: { covered: 0, total: 3 },
  });
});

test('the items of one case can cover everything', async () => {
  const { overall, conditions, rules } = await coverageOf([bag(35), bag(25), bag(15), bag(1), bag(1, false)]);
  expect([overall, conditions]).toEqual([
    { covered: 6, total: 6 },
    { covered: 3, total: 3 },
  ]);
  expect(rules.map(({ fired }) => fired)).toEqual([1, 1, 1]);
});

test('an item that the block leaves out tests only its where', async () => {
  const { blocks, rules, branches } = await coverageOf([bag(35), bag(1, false)]);
  expect(blocks[0].conditions).toEqual([{ text: 'bag.checked', wasTrue: true, wasFalse: true }]);
  expect(rules.find(({ id }) => id === 'heavy').conditions).toEqual([
    { text: 'bag.kg > 10', wasTrue: true, wasFalse: false },
  ]);
  expect(branches.covered).toBe(1);
});

test('measuring a condition takes no branch', async () => {
  const guarded = kbOf(`input a: number
define big(x: number) = if x > 5 then true else false
first match
  a > 0 -> b = 1
  big(a) -> b = 2`);
  const { coverage } = await run('a.yaml', '- {facts: {a: 9}, expect: {b: 1}}', { kb: guarded });
  expect(coverage.branches).toEqual({ covered: 0, total: 2 });
});

test('the reports name the branches that were never taken', async () => {
  const report = reportOf([], [], await coverageOf([bag(25)]));
  expect(terminalReport(report)).toContain('line 11: in `band`, the `else` of `if kg > 20` was never taken');
  expect(terminalReport(report)).toContain('`bag.checked` in `for each bag in bags` was never false');
  expect(htmlReport(report, 'Bags')).toContain('the <code>then</code> of <code>if kg &#62; 30</code>');
});
