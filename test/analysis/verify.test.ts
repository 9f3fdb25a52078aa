import { readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { partition } from '../../bench/tables.ts';
import { load } from '../../src/runtime.ts';
import { errorsIn, kbOf } from '../engine/support.ts';
import { PATIENCE } from '../properties/generators.ts';
import { kindsIn, NO_ANSWERS, TODAY, verified } from './support.ts';

vi.setConfig({ testTimeout: PATIENCE });

test.each(['accident', 'leasing', 'passengers', 'singing'])('the %s sample is proved clean', async (name) => {
  expect(await verified(readFileSync(`samples/${name}/${name}.rules`, 'utf8'))).toMatchObject({
    proved: true,
    findings: [],
    bounded: [],
  });
});

test('a conflict between dates is shown with dates near today', async () => {
  const { findings } = await verified(`
    input hired: date
    output weeks: number
    define service = years_between(hired, today)
    service <= 10 -> weeks = 4
    service >= 10 -> weeks = 5`);
  expect(findings).toMatchObject([
    {
      kind: 'conflict',
      variable: 'weeks',
      rules: ['weeks rule 1', 'weeks rule 2'],
      facts: { hired: '2015-01-01', today: TODAY },
    },
  ]);
  expect(findings[0].places.map(({ line }) => line)).toEqual([4, 5]);
});

test('a gap between whole-number bands is there only for numbers that need not be whole', async () => {
  const bands = 'output band: text\nage <= 17 -> band = "child"\nage >= 18 -> band = "adult"';
  expect((await verified(`input age: whole number\n${bands}`)).proved).toBe(true);
  const [{ message, facts }] = (await verified(`input age: number\n${bands}`)).findings;
  expect([message, facts]).toEqual(['No rule gives Band a value when Age is over 17 and under 18.', { age: 17.5 }]);
});

test.each([
  ['is declared optional', 'output fee: optional number\np -> fee = 1', []],
  ['is only ever raised as a flag', 'output fee: boolean\np -> fee = true', []],
  ['is only ever set to false', 'output fee: boolean\np -> fee = false', ['gap']],
  ['is a total', 'output fee: number\np -> add 1 to fee', []],
])('an output that %s', async (_, rules, kinds) => {
  expect(kindsIn(await verified(`input p: boolean\n${rules}`))).toEqual(kinds);
});

test.each([
  ['a / b', 'division by zero', { b: 0 }],
  ['a + c', 'is none', { c: null }],
  ['year(date(2025, 2, n))', 'calendar', {}],
])('%s can fail', async (expression, words, facts) => {
  const { findings } = await verified(
    `input a: number\ninput b: number\ninput c: optional number\ninput n: whole number from 1 to 29\noutput x: number\ndefine x = ${expression}`,
  );
  expect(findings).toMatchObject([{ kind: 'failure', facts, message: expect.stringContaining(words) }]);
});

test('a guarded division is proved safe', async () => {
  const result = await verified(
    'input a: number\ninput b: number\noutput x: number\ndefine x = if b = 0 then 0 else a / b',
  );
  expect(result).toMatchObject({ proved: true });
});

test('a rule that is always overridden never matters, and one that cannot be met never applies', async () => {
  const { findings } = await verified(`
    input age: whole number from 0 to 130
    output fee: number
    default fee = 9
    rule senior
      when age >= 70
      then fee = 1
    rule older
      when age >= 65
      then fee = 2
      overrides senior
    rule ancient
      when age > 130
      then fee = 0`);
  expect(findings.map(({ kind, rules }) => [kind, ...rules])).toEqual([
    ['dead-rule', 'ancient'],
    ['redundant-rule', 'senior'],
  ]);
});

test('a long table needs no solver, with or without flaws, and also when it feeds a calculation', async () => {
  expect((await verified(partition(300), NO_ANSWERS)).proved).toBe(true);
  expect(kindsIn(await verified(partition(300, true), NO_ANSWERS))).toEqual(['conflict', 'gap']);
  const questions = new Set();
  const feeding = partition(100).replace(
    'output rate: number',
    'input amount: number\noutput cost: number\ndefine cost = (rate + 1) * amount',
  );
  const result = await verified(feeding, { mayAsk: (number) => !!questions.add(number) });
  expect(result.proved).toBe(true);
  expect(questions.size).toBeLessThan(20);
});

describe('ensure', () => {
  const LOANS = `
    input fraud: boolean
    input salary: number
    output accepted: boolean
    default accepted = false
    salary >= 2000 and not fraud -> accepted = true
    ensure "Fraud is never accepted" not (fraud and accepted)`;

  test('is proved, or broken by a small example that names the rule', async () => {
    expect(await verified(LOANS)).toMatchObject({
      proved: true,
      ensures: [{ title: 'Fraud is never accepted', standing: 'proved' }],
    });
    const { findings, ensures } = await verified(`${LOANS}\n    salary > 9000 -> accepted = true`);
    expect(findings).toMatchObject([
      {
        kind: 'loophole',
        ensure: 'Fraud is never accepted',
        rules: ['accepted rule 2'],
        facts: { fraud: true, salary: 10_000 },
      },
    ]);
    expect(ensures[0].standing).toBe('found');
  });

  test('is not called proved where it cannot be judged', async () => {
    const { findings } = await verified('input a: number\noutput x: number\ndefine x = a\nensure "Ratio" x / a = 1');
    expect(findings).toMatchObject([{ kind: 'inconclusive', facts: { a: 0 } }]);
  });

  test('decides nothing, and survives an export of version 1', () => {
    const kb = load(kbOf(LOANS).export());
    expect(kb.toJSON()).toEqual(kbOf(LOANS).toJSON());
    expect(kb.toJSON().version).toBe(1);
    expect(Object.keys(kb.decide({ fraud: true }).outcomes)).toEqual(['accepted']);
  });

  test.each([
    ['ensure "A" salary + 1', /true or false|condition/],
    ['ensure "A" not acepted', /acepted/],
    ['ensure not fraud', /ensure/],
  ])('%s is an error', (line, words) => expect(errorsIn(`${LOANS}\n    ${line}`)).toMatch(words));

  test('is still a name that rules may use', () => {
    expect(kbOf('ensure > 1 -> sure = true').decide({ ensure: 2 }).values).toEqual({ sure: true });
  });
});

describe('what is not proved is not called so', () => {
  test('when the solver gives no answer', async () => {
    const result = await verified(
      'input a: number\ninput b: number\noutput x: number\na < b -> x = 1\na + 1 >= b + 1 -> x = 2',
      NO_ANSWERS,
    );
    expect(result.proved).toBe(false);
    expect(new Set(kindsIn(result))).toEqual(new Set(['inconclusive']));
    expect(result.findings[0].message).toContain('no answer in 10 s');
  });

  test('when it hangs on an approximation, which is named', async () => {
    const { findings } = await verified(
      'input n: number from 1 to 1000\noutput x: number\ndefine x = 2 ^ n\nensure "Grows" x > n',
    );
    expect(findings).toMatchObject([{ kind: 'inconclusive', message: expect.stringContaining('`2 ^ n`') }]);
  });

  const BAGS = 'input bags: list of number from 0 to 10\noutput weight: number\ndefine weight = sum(bags)\n';

  test('when it holds only as far as lists were followed', async () => {
    const result = await verified(`${BAGS}ensure "No more than ten each" weight <= 10 * count(bags)`);
    expect(result).toMatchObject({
      proved: false,
      findings: [],
      bounded: [{ items: 4 }],
      ensures: [{ standing: 'bounded' }],
    });
  });

  test('and a loophole that needs a longer list is still found', async () => {
    const [{ kind, facts }] = (await verified(`${BAGS}ensure "Few bags" count(bags) < 9`)).findings;
    expect([kind, facts.bags.length]).toEqual(['loophole', 9]);
  });
});

test.each([
  [
    'any(any(any(any(a != b and b != c and a != c for c in o.codes) for b in o.codes) for a in o.codes) for o in orders)',
    4,
  ],
  ['any(any(any(any(a < b and b < c for c in o.codes) for b in o.codes) for a in o.codes) for o in orders)', 4],
  ['not all(all(a = b for b in marks) for a in marks)', 1],
  ['any(mark > first(marks) for mark in marks where count(marks) > 1)', 1],
  ['count(marks) > 1 and first(marks) + 1 in marks', 1],
])('%s is never ruled out just because the items that were followed cannot show it', async (condition, items) => {
  const inputs =
    'record Order\n  codes: list of number\ninput orders: list of Order\ninput marks: list of number\noutput odd: boolean';
  const result = await verified(`${inputs}\n${condition} -> odd = true\nensure "Never" not odd`, { items });
  expect(kindsIn(result)).not.toContain('dead-rule');
  expect(result.ensures[0].standing).toMatch(/bounded|found/);
});

test('every gap between bands is listed once', async () => {
  const [{ facts, others }] = (
    await verified(
      'input x: number from 0\noutput y: number\nx <= 999 -> y = 1\nx between 1000 and 4999 -> y = 2\nx between 5000 and 9000 -> y = 3',
    )
  ).findings;
  expect([facts, ...others.map((other) => other.facts)].map(({ x }) => x).sort((a, b) => a - b)).toEqual([
    999.5, 4999.5, 10_000,
  ]);
});

test('the calendar is followed to the day: a month there and back does not always return', async () => {
  const { findings, ensures } = await verified(
    'input a: date\ndefine b = a + 1 months\nensure "Returns" b - 1 months = a\nensure "Later" b >= a + 28 days',
    { seconds: 60 },
  );
  expect(ensures.map(({ standing }) => standing)).toEqual(['found', 'proved']);
  expect(Number(findings[0].facts.a.slice(8))).toBeGreaterThan(28);
});
