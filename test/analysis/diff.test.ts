import { expect, test, vi } from 'vitest';
import { partition } from '../../bench/tables.ts';
import { impactOn } from '../../src/analysis/diff/impact.ts';
import { textFile } from '../../src/data/files/data-file.ts';
import { kbOf } from '../engine/support.ts';
import { PATIENCE } from '../properties/generators.ts';
import { compared, NO_ANSWERS, TODAY } from './support.ts';

vi.setConfig({ testTimeout: PATIENCE });

const FEES = `input age: whole number from 0 to 130
input member: boolean
output fee: number
default fee = 0
rule adult "Adults pay"
  when age >= 18 and age <= 65
  then fee = if member then 5 else 10
`;

test('rules that are written quite differently are proved alike', async () => {
  const table = `${FEES.split('default')[0]}define pays = age between 18 and 65
table fees first match
  | pays  | member | -> fee |
  | false | -      | 0      |
  | -     | true   | 10 / 2 |
  | -     | -      | 10     |`;
  expect(await compared(FEES, table)).toMatchObject({ same: true, differences: [], alike: ['Fee'] });
});

test('each way in which an output changes gets a case, with the rule responsible', async () => {
  const { same, differences } = await compared(FEES, FEES.replace('>= 18', '>= 19').replace('<= 65', '<= 66'));
  expect(same).toBe(false);
  expect(differences.map(({ facts, before, after }) => [facts.age, before, after]).sort()).toEqual([
    [18, 10, 0],
    [66, 0, 10],
  ]);
  for (const { rules } of differences) expect(rules).toMatchObject([{ id: 'adult', change: 'changed' }]);
});

test('a change deep in a chain or a function is laid at its own door', async () => {
  const chain = (share) =>
    `input pay: number from 0\noutput due: boolean\ndefine part(x: number) = x * ${share}\ndefine tax = part(pay)\ndefine due = tax > 100`;
  const { differences } = await compared(chain(0.2), chain(0.25));
  expect(differences).toMatchObject([{ variable: 'due', before: false, after: true, rules: [{ id: 'define tax' }] }]);
});

test.each([
  ['a text that is only spelt differently', 'define x = "gold"', 'define x = "Gold"', ['gold', 'Gold']],
  ['an output that is gone', 'define x = 1\ndefine y = 1', 'define y = 1', [1, null]],
  ['a record that gains a field', 'define x = {a: 1}', 'define x = {a: 1, b: none}', [{ a: 1 }, { a: 1, b: null }]],
])('%s is a difference', async (_, before, after, values) => {
  const [difference] = (await compared(before, after)).differences;
  expect([difference.before, difference.after]).toEqual(values);
});

test('an input that accepts other values is a difference by itself, and one that is only declared otherwise is not', async () => {
  const narrower = await compared(FEES, FEES.replace('to 130', 'to 120'));
  expect(narrower).toMatchObject({
    same: false,
    differences: [],
    alike: ['Fee'],
    inputs: [{ name: 'age', message: expect.stringContaining('to 120') }],
  });
  const rules = (type) => `input n: ${type}\ndefine x = n`;
  expect((await compared(rules('whole number from 1 to 3'), rules('one of 3, 2, 1'))).same).toBe(true);
  const unlike = await compared(rules('number'), rules('text'));
  expect(unlike).toMatchObject({ same: false, alike: [], inconclusive: [{ variable: 'x' }] });
});

test('an input of one version may be concluded in the other', async () => {
  const { differences } = await compared(
    'input adult: boolean\noutput ok: boolean\ndefine ok = adult',
    'input age: number\noutput ok: boolean\ndefine adult = age >= 18\ndefine ok = adult',
  );
  expect(differences[0].facts.adult).not.toBe(differences[0].facts.age >= 18);
});

test('without an answer from the solver, or for short lists only, they are not called the same', async () => {
  expect((await compared(FEES, FEES.replace('>= 18', '> 17'), NO_ANSWERS)).same).toBe(null);
  const total = (expression) => `input bags: list of number\ndefine weight = ${expression}`;
  const bounded = await compared(total('2 * sum(bags)'), total('sum(2 * bag for bag in bags)'));
  expect(bounded).toMatchObject({
    same: null,
    inconclusive: [{ message: expect.stringContaining('more than 4 items') }],
  });
});

test('long tables are compared without the solver', async () => {
  const respelt = partition(300).replace(/(?<=" \| )between (\d+) and 119/g, '>= $1');
  expect((await compared(partition(300), respelt, NO_ANSWERS)).same).toBe(true);
  const { differences, inconclusive } = await compared(partition(300), partition(300, true), NO_ANSWERS);
  expect([differences.map(({ status }) => status.after).sort(), inconclusive]).toEqual([['conflict', 'none'], []]);
});

test('the effect on rows counts each change from what to what, and rows that are refused', async () => {
  const after = FEES.replace('>= 18', '>= 21').replace('else 10', 'else 12.5').replace('to 130', 'to 120');
  const rows = 'age,member,note\n19,yes,a\n20,yes,b\n30,no,c\n30,yes,d\n125,no,e\nold,no,f\n19,,g\n';
  const impact = await impactOn(
    textFile('people.csv', rows),
    { before: kbOf(FEES).toJSON(), after: kbOf(after).toJSON() },
    { today: TODAY },
  );
  expect(impact).toMatchObject({
    rows: 6,
    changed: 5,
    badRowCount: 1,
    badRows: [{ row: 7 }],
    notes: [expect.stringContaining('`note`')],
  });
  expect(impact.changedRows.map(({ row }) => row)).toEqual([2, 3, 4, 6, 8]);
  const [{ transitions, amounts }] = impact.outputs;
  expect(transitions.map(({ before, after, count }) => `${before} > ${after}: ${count}`)).toEqual([
    '5 > 0: 2',
    '10 > 12.5: 1',
    '0 > refused: 1',
    'undetermined > 0: 1',
  ]);
  expect(amounts).toMatchObject({ up: 1, down: 2, total: -7.5 });
});

test('a new conflict or failure is a kind of its own, beside a change of value', async () => {
  const fee = (rules) => `input age: whole number from 0\noutput fee: number\n${rules}`;
  const statuses = async (before, after) =>
    [...new Set((await compared(fee(before), fee(after))).differences.map(({ status }) => status.after))].sort();
  expect(
    await statuses('age < 18 -> fee = 0\nage >= 18 -> fee = 5', 'age <= 18 -> fee = 0\nage >= 18 -> fee = 6'),
  ).toEqual(['conflict', 'decided']);
  expect(await statuses('define fee = 5', 'define fee = 100 / (age - 70)')).toEqual(['decided', 'failed']);
});

test('an input that becomes a concluded variable is a difference, since facts that give it are refused', async () => {
  const rules = 'input x: number\noutput o: number\ndefine o = x\n';
  expect(await compared(`${rules}input y: number`, `${rules}define y = 3`)).toMatchObject({
    same: false,
    inputs: [{ name: 'y' }],
  });
});
