/** What Verify does to get through long tables and long calculations, and that it proves nothing false by it. */
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { postcodes } from '../../bench/tables.ts';
import { plus, quotient, times } from '../../src/analysis/solver/arithmetic.ts';
import { slicesOf } from '../../src/analysis/solver/slices.ts';
import { isModel, Solver } from '../../src/analysis/solver/solver.ts';
import { summarise } from '../../src/analysis/solver/summaries.ts';
import { and, eq, ite, le, lt, not, number, variable, within } from '../../src/analysis/solver/terms.ts';
import { verify } from '../../src/analysis/verify/verify.ts';
import { compile } from '../../src/index.ts';
import { PATIENCE } from '../properties/generators.ts';
import { sorted, truthAbout } from './enumeration.ts';
import { check, combinations, LIMITS } from './small-world.ts';
import { kindsIn, NO_ANSWERS, verified } from './support.ts';

vi.setConfig({ testTimeout: PATIENCE });

const kbOfFiles = (files) => compile(Object.entries(files).map(([path, text]) => ({ path, text }))).kb.toJSON();
const listOf = (count, line) => Array.from({ length: count }, (_, at) => line(at));

function expectTruth({ findings, checks }, truth, source) {
  const of = (kind, part) => sorted(findings.filter((each) => each.kind === kind).flatMap((each) => each[part]));
  expect(Object.values(checks), source).not.toContain('inconclusive');
  expect(
    {
      conflicts: of('conflict', 'variable'),
      gaps: of('gap', 'variable'),
      failing: of('failure', 'rules'),
      loopholes: of('loophole', 'ensure'),
      dead: of('dead-rule', 'rules'),
      redundant: of('redundant-rule', 'rules'),
    },
    source,
  ).toEqual(truth);
}

describe.each([false, true])('300 postcodes that feed a calculation, with a sheet: %s', (inSheet) => {
  const verifiedWith = (more, shape = {}) =>
    verify(kbOfFiles(postcodes({ rows: 300, rates: 300, inSheet, more, ...shape })), LIMITS);

  test('keep a promise that holds for all their rates', async () => {
    expect((await verifiedWith('ensure "About 1%" premium <= 550 + insured / 100')).proved).toBe(true);
  });

  test.each([
    [undefined, 'PC1122'],
    ['numbers', 1122],
    ['ranges', expect.toSatisfy((key) => key >= 1220 && key <= 1229)],
  ])('show the one rate that fails, and none between two rates, for keys that are %s', async (keys, postcode) => {
    const shares = 'output a: number\noutput b: number\ndefine a = 1 / (rate - 1.123)\ndefine b = 1 / (rate - 1.1235)';
    const { findings } = await verifiedWith(shares, { keys });
    expect(findings).toMatchObject([{ kind: 'failure', variable: 'a', facts: { postcode } }]);
  });
});

test('rows whose key is tidied first are seen to apply without the solver', async () => {
  const text = postcodes({ rows: 150 })['rates.rules'].replace('| postcode |', '| upper(trim(postcode)) |');
  expect((await verified(text, NO_ANSWERS)).checks.rules).toBe('proved');
});

const cell = fc.constantFrom('-', '0', '1', '2', '3', '>= 2', '< 2', 'between 1 and 2');
const tables = fc.record({
  rows: fc.array(fc.tuple(cell, fc.constantFrom('-', '"red"', '"blue"'), fc.nat(4)), { minLength: 1, maxLength: 5 }),
  order: fc.constantFrom('', ' first match', ' first match'),
  fallback: fc.constantFrom('0', '2', '4', 'y', undefined),
  formula: fc.constantFrom('RATE * y', 'min(RATE, 2) * y', '12 / (RATE - 3)', 'floor(RATE / 2) + KEY', 'RATE - KEY'),
  promise: fc.constantFrom('<= 4', '!= 3', '>= 0', '< 9', '!= 2.5'),
});

/** The rows that no key reaches make the table long, and give it results that it never has. */
function tableIn({ rows, order, fallback, formula }, filler, prefix = '') {
  const unreached = listOf(filler, (at) => [at + 10, '-', (at % 7) - 1.5]);
  return [
    `table rates${order}`,
    `  | ${prefix}x | colour | -> ${prefix}rate |`,
    ...[...unreached, ...rows].map((cells) => `  | ${cells.join(' | ')} |`),
    ...(fallback ? [`default ${prefix}rate = ${fallback}`] : []),
    `define ${prefix}fee = ${formula.replace('RATE', `${prefix}rate`).replace('KEY', `${prefix}x`)}`,
  ];
}

const OTHER_INPUTS = 'input colour: one of "red", "blue"\ninput y: whole number from 0 to 2';
const OTHER_FACTS = { colour: ['red', 'blue'], y: [0, 1, 2] };

test('for a long table that feeds a calculation, verify finds just what trying all facts finds', async () => {
  const allFacts = combinations({ x: [0, 1, 2, 3], ...OTHER_FACTS });
  const kinds = new Set();
  await check(6, tables, async (plan) => {
    const source = `input x: whole number from 0 to 3\n${OTHER_INPUTS}\noutput fee: number
${tableIn(plan, 100).join('\n')}\nensure "Promise" fee ${plan.promise}`;
    const kb = kbOfFiles({ 'a.rules': source });
    const result = await verify(kb, LIMITS);
    expectTruth(result, truthAbout(kb, allFacts), source);
    for (const kind of kindsIn(result)) kinds.add(kind);
  });
  expect([...kinds]).toEqual(expect.arrayContaining(['failure', 'loophole', 'redundant-rule']));
});

test('for a long table in a block, verify finds just what trying all facts finds', async () => {
  const lines = [[], ...combinations({ x: [0, 1, 2, 3], paid: [false, true] }).map((line) => [line])];
  const allFacts = combinations({ lines, ...OTHER_FACTS });
  await check(3, tables, fc.constantFrom('', ' where line.paid'), async (plan, filter) => {
    const source = `record Line\n  x: whole number from 0 to 3\n  paid: boolean\ninput lines: list of Line\n${OTHER_INPUTS}
for each line in lines${filter}\n  output line.fee: number\n  ${tableIn(plan, 20, 'line.').join('\n  ')}`;
    const kb = kbOfFiles({ 'a.rules': source });
    expectTruth(await verify(kb, LIMITS), truthAbout(kb, allFacts), source);
  });
});

test('by slices and summaries, the solver answers as trying all values does', async () => {
  const solver = new Solver({ seconds: 60 });
  const [key, amount] = [variable('Int'), variable('Int')];
  const steps = fc.array(fc.tuple(fc.integer({ min: -3, max: 3 }), fc.nat(3)), { minLength: 60, maxLength: 60 });
  const rates = fc.array(fc.nat(30), { minLength: 8, maxLength: 8 });
  const answers = new Set();
  await check(4, steps, rates, fc.nat(40), fc.nat(3), async (steps, rates, limit, shape) => {
    // With constants for the key and the amount, the same formula folds to true or false.
    const claimFor = (key, amount) => {
      const rate = rates.reduceRight((later, each, at) => ite(eq(key, number(at)), number(each), later), number(7));
      summarise(rate);
      const step = (soFar, [add, at]) =>
        ite(le(soFar, number(10 * at)), plus(soFar, number(add)), plus(soFar, number(-1)));
      const total = quotient(steps.reduce(step, times(rate, amount)), 2);
      const isAbove = lt(number(limit), total);
      const tests = [
        isAbove,
        eq(total, number(limit)),
        and(isAbove, le(total, number(limit - 1))),
        and(not(isAbove), eq(rate, key)),
      ];
      return and(within(key, 0, 9), within(amount, 0, 3), tests[shape]);
    };
    const holds = (values) => claimFor(number(values.key), number(values.amount)).value;
    const claim = claimFor(key, amount);
    expect(slicesOf(claim).length).toBeGreaterThan(0);
    const answer = await solver.ask(claim);
    if (isModel(answer)) expect(holds({ key: answer.get(key), amount: answer.get(amount) })).toBe(true);
    else
      expect([answer, combinations({ key: listOf(10, Number), amount: [0, 1, 2, 3] }).filter(holds)]).toEqual([
        'impossible',
        [],
      ]);
    answers.add(isModel(answer));
  });
  solver.close();
  expect(answers.size).toBe(2);
});

test('a rule is not called idle just because its list fails in part, with it or without it', async () => {
  const result = await verified(`input code: whole number
output head: number
default pair = [1, 1 / (code - code)]
code * 7 = 864199 -> pair = [2, 1 / (code - code)]
define head = first(pair)`);
  expect(result.checks.rules).toBe('proved');
});
