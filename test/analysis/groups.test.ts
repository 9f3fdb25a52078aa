import { readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { partition } from '../../bench/tables.ts';
import { PATIENCE } from '../properties/generators.ts';
import { compared, NO_ANSWERS, verified, versionsOf } from './support.ts';

vi.setConfig({ testTimeout: PATIENCE });

const sample = (name) => readFileSync(`samples/${name}/${name}.rules`, 'utf8');
/** With time to spare, so that a busy machine gets the same groups. */
const changes = (marked, more = {}) => compared(...versionsOf(marked), { seconds: 60, ...more });
const groupsIn = ({ differences }) => differences.map(({ when, group }) => [when, group]);

const BAGS = 'record Bag\n  weight: number from 0\ninput bags: list of Bag\ninput first: boolean\n';

describe('a change', () => {
  test('to the adult age affects those from 18 to 20, which takes no solver', async () => {
    const before = sample('passengers');
    const result = await compared(before, before.replace(/([=<]) 18/g, '$1 21'), NO_ANSWERS);
    expect(result).toMatchObject({ complete: true, differences: [{ when: 'age between 18 and 20' }] });
    expect(result.differences[0].message).toMatch(
      /^Passenger type goes from “adult” to “child” when Passenger's age is from 18 to 20, because of/,
    );
  });

  test('to a salary limit affects only those whom nothing else refuses', async () => {
    const before = sample('leasing');
    const result = await compared(before, before.replace(/([=<]) 2000/g, '$1 1500'));
    expect(result.complete).toBe(true);
    expect(result.differences.map(({ when }) => when.split(' and ').sort())).toEqual([
      [
        'employment_type != "unemployed"',
        'monthly_net_salary < 2000',
        'monthly_net_salary >= 1500',
        'not fraud_database',
        'not unpaid_loans',
      ],
    ]);
  });

  test.each([
    [
      'input age: number\ndefine ok = age >= {{18|21}}',
      'age >= 18 and age < 21',
      'when Age is at least 18 and under 21',
    ],
    [
      'input born: date\ndefine age = years_between(born, today)\noutput ok: boolean\ndefine ok = age >= {{18|21}}',
      'age between 18 and 20',
      'when Age is from 18 to 20',
    ],
    [
      'input day: date\ndefine ok = day < {{2027-01-01|2027-04-01}}',
      'day between 2027-01-01 and 2027-03-31',
      'when Day is from 2027-01-01 to 2027-03-31',
    ],
    [
      'input pay: money in EUR\noutput due: boolean\ndefine tax = pay * {{20%|25%}}\ndefine due = tax > 100',
      'pay > 400 and pay <= 500',
      'when Pay is over €400.00 and at most €500.00',
    ],
    [
      'input debt: number\ninput income: number from 1\ndefine ok = debt / income <= {{40%|35%}}',
      'debt / income > 35% and debt / income <= 40%',
      'when Debt ÷ Income is over 35% and at most 40%',
    ],
    [
      'input loan: number\ninput salary: number from 0\ndefine ok = loan <= {{5|4}} * salary',
      'loan > 4 * salary and loan <= 5 * salary',
      'when Loan is more than 4 × Salary and at most 5 × Salary',
    ],
    [
      'input loan: number\n  label "Sum that is lent"\ninput salary: number from 0\ndefine ok = loan <= {{5|4}} * salary',
      'loan > 4 * salary and loan <= 5 * salary',
      'when ‘Sum that is lent’ is more than 4 × Salary and at most 5 × Salary',
    ],
    [
      'input score: optional whole number\ninput vip: boolean\ndefine ok = {{|vip and (}}score is none or score > 5{{|)}}',
      '(score is none or score > 5) and not vip',
      'when Score is over 5, or none, and Vip is no',
    ],
    [
      'input `my code`: exact text\ndefine fee = if {{false|`my code` in ["aB", "c"]}} then 2 else 4',
      '`my code` in ["aB", "c"]',
      'when My code is “aB” or “c” (letter case counts)',
    ],
    [
      'input n: whole number\ndefine fee = if {{false|n in [1, 2, 3, 7]}} then 2 else 4',
      'n = 7 or n between 1 and 3',
      'when N is 7, or from 1 to 3',
    ],
    [
      `${BAGS}define fee_for(bag: Bag) = if first or bag.weight <= {{50|53}} then 0 else 9\ndefine fee = sum(fee_for(bag) for bag in bags)`,
      'not first and any(bag.weight > 50 and bag.weight <= 53 for bag in bags)',
      'when First is no, and there is at least one bag in Bags whose weight is over 50 and at most 53',
    ],
    [
      `${BAGS}for each bag in bags\n  output bag.fee: number\n  define bag.is_heavy = bag.weight * bag.weight > 9\n  define bag.fee = if first and bag.is_heavy then {{5|6}} else 0`,
      'first and any(bag.is_heavy for bag in bags)',
      'for each bag in Bags whose is heavy is yes, when First is yes',
    ],
    ['input n: number\ndefine fee = n + {{1|2}}', 'true', 'in every case'],
  ])('in `%s` is one complete group, which can narrow a comparison', async (rules, when, words) => {
    const result = await changes(rules);
    expect([groupsIn(result), result.complete]).toEqual([[[when, words]], true]);
    expect(await changes(rules, { where: when })).toMatchObject({ same: false, complete: true });
  });

  test('says from what to what only where that holds for the whole group', async () => {
    const { differences } = await changes(
      'input age: whole number\ninput member: boolean\ndefine fee = if age < {{18|19}} then 0 else if member then 5 else 10',
    );
    expect(differences).toMatchObject([{ throughout: { before: false, after: true }, direction: 'down' }]);
    expect(differences[0].message).toBe(
      'Fee goes down to 0 when Age is 18, because of “Define fee” (changed). For example, it goes from 10 to 0 when Age is 18 and Member is no.',
    );
  });

  test('names every changed rule that matters in its group', async () => {
    const { differences } = await changes(
      'input vip: boolean\ninput n: number\noutput fee: number\nrule base\n  then add n + {{5|6}} to fee\nrule extra\n  when vip\n  then add {{1|2}} to fee',
    );
    expect(differences.map(({ when, rules }) => [when, rules.map(({ id }) => id)])).toEqual([
      ['true', ['base', 'extra']],
    ]);
  });

  test('that rounding may swallow has a group of large amounts, and an example that is called one', async () => {
    const { differences, complete } = await changes('input sum: number from 0\ndefine fee = round(sum * {{5%|6%}}, 2)');
    expect([differences.map(({ when }) => when), complete]).toEqual([['sum >= 1', undefined], false]);
    expect(differences[1].message).toMatch(/^For example, Fee goes from/);
  });

  test('with no short description is still limited to those for whom it enters the calculation', async () => {
    const { differences, limits, complete } = await changes(`input single: boolean
input a: whole number from -500 to 500
input b: whole number from -500 to 500
output tax: number
define allowance = if single then {{100|120}} else 200
define tax = round(a + 3 * b + allowance, -2)`);
    expect([differences.at(-1).when, complete]).toEqual([undefined, false]);
    expect(limits).toEqual([
      {
        variable: 'tax',
        when: 'single',
        message: 'Tax can change only where “Allowance” does, which is when Single is yes.',
      },
    ]);
  });

  test.each([
    ['is removed', '{{output tax: optional number|}}', ''],
    ['is in another currency', 'output tax: optional money in {{EUR|USD}}', ''],
    ['rests on another assumption', 'output tax: optional number', '  assume {{0|400}}'],
  ])('is not limited where the output %s, which changes it for others too', async (_, output, assume) => {
    const result = await changes(`input married: boolean
input a: whole number from -500 to 500
${assume}
output is_married: boolean
${output}
define is_married = married or tax = 5
define allowance = if married then 200 else {{100|220}}
define tax = first([allowance + n for n in numbers(1, 3) where mod(a + n, 7) = 0])`);
    expect(result).toMatchObject({ complete: false, limits: [] });
  });

  test('does not take a value for a whole number when a late row of its table gives a fraction', async () => {
    const rows = Array.from({ length: 8 }, (_, at) => `  | ${at} | ${at} |`).join('\n');
    const result = await changes(`input a: whole number from 0 to 8
input b: number from 0 to 9
input c: number from 0 to 9
output ok: boolean
table rates
  | a | -> rate |
${rows}
  | 8 | (b + c) / 2 |
default rate = 0
define ok = rate >= {{3|4}}`);
    expect([result.differences.map(({ when }) => when), result.complete]).toEqual([['rate >= 3 and rate < 4'], true]);
  });

  test('is not called complete where one version refuses more', async () => {
    expect(await changes('input n: number from {{0|1}}\ndefine ok = n > {{5|6}}')).toMatchObject({
      complete: false,
      differences: [{ when: 'n > 5 and n <= 6' }],
    });
  });

  test('to one cell of a long table affects just its row', async () => {
    const before = partition(300);
    const [row] = /^.*\| 150 \|$/m.exec(before);
    const result = await compared(before, before.replace(row, row.replace('| 150 |', '| 1500 |')), NO_ANSWERS);
    expect(result).toMatchObject({ complete: true, differences: [{ before: 150, after: 1500 }] });
    expect([row.trim(), result.differences[0].when]).toEqual([
      '| "south" | between 0 and 0 | between 10661 and 199999 | between 992 and 992 | 150 |',
      'score = 992 and region = "south" and age = 0 and income >= 10661',
    ]);
  });
});

test('a cell of a long table that feeds a calculation has a complete group', async () => {
  const rows = Array.from({ length: 400 }, (_, at) => `  | "P${at}" | ${at === 7 ? '{{7|9}}' : at} |`);
  const result = await changes(
    `input code: text\ninput amount: number from 0\noutput fee: number\ntable rates\n  | code | -> rate |\n${rows.join('\n')}\ndefault rate = 1\ndefine fee = amount * rate`,
  );
  expect(result).toMatchObject({
    complete: true,
    differences: [{ when: 'code = "P7" and amount > 0', direction: 'up' }],
  });
});

describe('Verify', () => {
  const said = ({ findings }) =>
    findings.flatMap((each) => [each, ...(each.others ?? [])].map(({ when, message }) => [when, message]));

  test('says who falls in a gap or a conflict, without the solver', async () => {
    const rules =
      'input age: whole number from 0\noutput fee: number\nage between 5 and 20 -> fee = 1\nage between 18 and 64 -> fee = 2';
    const { findings } = await verified(rules, NO_ANSWERS);
    expect(said({ findings: findings.filter(({ kind }) => kind !== 'inconclusive') })).toEqual([
      [
        'age between 18 and 20',
        'The rules disagree about Fee when Age is from 18 to 20: “Fee rule 1” gives 1 and “Fee rule 2” gives 2.',
      ],
      ['age < 5', 'No rule gives Fee a value when Age is under 5.'],
      ['age > 64', 'Also when Age is over 64.'],
    ]);
  });

  test('gives calculated values only as an example, and leaves out those for whom they agree', async () => {
    const rules = 'input a: number from 0 to 50\noutput fee: number\ndefine fee = 5\na > 20 -> fee = a * 0.1';
    expect(said(await verified(rules.replace('define fee', 'a >= 0 -> fee')))).toEqual([
      [
        'a > 20 and a < 50',
        expect.stringMatching(
          /^The rules disagree about Fee when A is over 20 and under 50\. For example, when A is 30, /,
        ),
      ],
    ]);
  });
});
