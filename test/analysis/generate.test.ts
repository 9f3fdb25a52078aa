import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { partition } from '../../bench/tables.ts';
import { coverageInWords } from '../../src/analysis/generate/summary.ts';
import { CaseRunner } from '../../src/cases/runner.ts';
import { kbOf } from '../engine/support.ts';
import { PATIENCE } from '../properties/generators.ts';
import { generated, TODAY } from './support.ts';

vi.setConfig({ testTimeout: PATIENCE });

function run(source, cases) {
  const runner = new CaseRunner(kbOf(source).toJSON(), { today: '1999-01-01', coverage: true });
  const failed = cases.filter((each) => !runner.run({ ...each, line: 1, problems: [] }, '').ok);
  return { failed, fired: runner.coverage().fired };
}

const LOANS = `record Debt
  amount: number from 0
input age: whole number from 0 to 130
input income: number from 1
input debts: list of Debt
input applied: date
output accepted: boolean
define is_large(amount: number) = amount > 5000
define burden = sum(debt.amount for debt in debts) / income
default accepted = false
rule sound
  when age between 21 and 70 and burden < 0.4 and applied >= today - 30 days
    and not any(is_large(debt.amount) for debt in debts)
  then accepted = true
`;

test('the cases catch a slip in any limit, also one in a function, a ratio or a date', async () => {
  const { cases, uncovered, sides } = await generated(LOANS);
  expect([run(LOANS, cases).failed, uncovered, sides]).toEqual([[], [], { covered: 10, total: 10 }]);
  const slips = [
    ['21 and', '22 and'],
    ['21 and', '20 and'],
    ['and 70', 'and 69'],
    ['and 70', 'and 71'],
    ['< 0.4', '<= 0.4'],
    ['< 0.4', '< 0.39'],
    ['>= today', '> today'],
    ['30 days', '31 days'],
    ['> 5000', '>= 5000'],
    ['> 5000', '> 5000.01'],
  ];
  expect(slips.filter(([from, to]) => run(LOANS.replace(from, to), cases).failed.length === 0)).toEqual([]);
  expect(cases.every((each) => each.generated && each.today === TODAY)).toBe(true);
});

test.each([
  ['the accident sample', readFileSync('samples/accident/accident.rules', 'utf8')],
  ['a long table', partition(220)],
])('they pass, and fire every rule of %s', async (_, source) => {
  const { cases } = await generated(source, { items: 2 });
  const { failed, fired } = run(source, cases);
  expect([failed, fired.covered]).toEqual([[], fired.total]);
  expect(new Set(cases.map(({ name }) => name)).size).toBe(cases.length);
});

test('a rule that fires only in a conflict gets no case, and is named', async () => {
  const { cases, uncovered, rules } = await generated(
    'input p: boolean\noutput x: number\nrule one\n  then x = 1\nrule two\n  when p\n  then x = 2',
  );
  expect(cases).toMatchObject([{ facts: { p: false }, expect: { x: 1 } }]);
  expect([rules, uncovered]).toEqual([{ covered: 1, total: 2 }, [expect.stringContaining('“Two”')]]);
});

test('a limit that only a long list reaches is not counted as covered, and the bound is named', async () => {
  const { uncovered, sides } = await generated(
    'input xs: list of number from 0 to 10\noutput big: boolean\ndefine big = sum(xs) > 100 and sum(x * x for x in xs) < 500',
  );
  expect(sides.covered).toBeLessThan(sides.total);
  expect(uncovered).toContainEqual(expect.stringContaining('lists of more than 4 items'));
  expect(uncovered.join()).not.toContain('cannot come about');
});

test('a single case is spoken of in the singular', async () => {
  expect(coverageInWords(await generated('input a: boolean\na -> b = true'))).toBe('1 case fires 1 of 1 rule.');
});
