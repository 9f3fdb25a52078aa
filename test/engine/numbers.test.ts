import { Decimal } from 'decimal.js';
import { expect, test } from 'vitest';
import { gcd } from '../../src/kb/fractions.ts';
import { answer, FAILED, kbOf, worked } from './support.ts';

const digitsOf = (expression: string, facts = {}) =>
  /"result":([^}]*)/.exec(kbOf(`input n: number\ndefine result = ${expression}`).decide(facts).toExactJSON())?.[1];

test.each([
  ['0.1 + 0.2', '0.3'],
  ['1.1 * 1.1', '1.21'],
  ['19.99 * 7 - 139.93', '0'],
  ['2 / 3', '0.6666666666666666666666666666666667'],
  ['9007199254740991 + 2', '9007199254740993'],
  ['94906267 * 94906267', '9007199515875289'],
  ['10 ^ 34 + 5', `1${'0'.repeat(34)}`],
  ['10 ^ 34 + 15', `1${'0'.repeat(32)}20`],
  ['sum([10 ^ 40, 1, -(10 ^ 40)])', '1'],
  ['1 / 10000000', '0.0000001'],
  ['0 * -1', '0'],
  ['1.05 ^ 3', '1.157625'],
  ['9 ^ 0.5', '3'],
  ['mod(-7, 3)', '2'],
  ['mod(7, -3)', '-2'],
  ['mod(1, 0.3)', '0.1'],
  ['round(1.005, 2)', '1.01'],
  ['round(-2.5, 0)', '-3'],
  ['round(1250, -2)', '1300'],
  ['round_even(2.5, 0)', '2'],
  ['round_even(0.135, 2)', '0.14'],
  ['floor(-1.5)', '-2'],
  ['ceiling(-0.5)', '0'],
  ['abs(-1 / 3)', '0.3333333333333333333333333333333333'],
  ['min(3, 1.5, 2) + max(1, 2)', '3.5'],
  ['1 / 3 > 0.3333333333333333', 'true'],
  ['floor(16 / 12 * 6)', '8'],
  ['100 / 3 * 3 = 100', 'true'],
  ['ceiling(2 / 3 * 3)', '2'],
  ['round(0.025 / 3 * 3, 2)', '0.03'],
  ['round_even(5 / 6 * 3)', '2'],
  ['sum([1 / 3, 1 / 6, 1 / 2])', '1'],
  ['mod(1, 1 / 3)', '0'],
  ['mod(-1, 2 / 3) * 3', '1'],
  ['1 / 3 = 0.3333333333333333333333333333333333', 'false'],
  ['10 ^ 40 + 1 - 10 ^ 40', '1'],
  ['format(2 / 3, 40)', `"0.${'6'.repeat(39)}7"`],
  ['format(-1 / 3000, 2)', '"0.00"'],
  ['format(3749 / 3, -2)', '"1200"'],
  ['(2 / 3) ^ -2', '2.25'],
  ['(1 / 3) ^ 100 * 3 ^ 99 = 1 / 3', 'true'],
  ['floor(1000 ^ (1 / 3))', '10'],
  ['(1 / 27) ^ (2 / 3) = 1 / 9', 'true'],
  ['2 ^ 0.5', '1.414213562373095048801688724209698'],
  ['2 ^ 0.5 * 8 ^ 0.5 = 4', 'true'],
  ['(3 ^ 0.5 + 1 / 3) - 3 ^ 0.5 - 1 / 3', '0'],
  ['1000 * (1 + (1.05 ^ (1 / 12) - 1)) ^ 12 >= 1050', 'true'],
  ['round(200000 * (0.05 / 12) / (1 - (1 + 0.05 / 12) ^ -360), 2)', '1073.64'],
  ['(1 + 0.05 / 365) ^ 10950', '4.481228688524515247752280085827483'],
  ['10 ^ 300 * 10 ^ 300 / 10 ^ 299 / 10 ^ 300', '10'],
])('%s is %s', (expression, digits) => {
  expect(digitsOf(expression)).toBe(digits);
});

test.each([
  ['1 / n', 0],
  ['mod(1, n)', 0],
  ['n ^ -1', 0],
  ['n ^ 0.5', -4],
  ['10 ^ n', 1e15],
  ['10 ^ n', -1e300],
  ['round(1, n)', 0.5],
])('%s fails when n is %d', (expression, n) => {
  expect(worked(expression, 'input n: number', { n })).toEqual(FAILED);
});

test('a fact keeps digits that a JavaScript number cannot hold', () => {
  expect(digitsOf('n + 1', { n: 12345678901234567890n })).toBe('12345678901234567891');
  expect(digitsOf('n > 0.1', { n: { $decimal: '0.10000000000000000001' } })).toBe('true');
});

test('`values` holds the nearest JavaScript number, and never minus zero', () => {
  expect(worked('1 / 3')).toBe(1 / 3);
  expect(worked('n', 'input n: number', { n: -0 })).toBe(0);
});

test('a fraction stays exact from rule to rule, through functions, totals and tables', () => {
  const kb = kbOf(`
    input pay: number
    output whole_year: whole number
    output band: text
    define twelfth(amount: number) = amount / 12
    define month = twelfth(pay)
    true -> add month * 5 to whole_year
    true -> add month * 7 to whole_year
    table bands first match
      | whole_year | -> band |
      | >= 100     | "high"  |
      | -          | "low"   |`);
  expect(kb.decide({ pay: 100 }).values).toEqual({ whole_year: 100, band: 'high' });
});

test('a fraction past the limit on its size is rounded, and the result is still right to 34 digits', () => {
  const kb = kbOf('input ns: list of number\ndefine result = sum(1 / n for n in ns)');
  const ns = Array.from({ length: 60_000 }, (_, at) => at + 1);
  const Wide = Decimal.clone({ precision: 60 });
  const wanted = ns.reduce((sum, n) => sum.plus(Wide.div(1, n)), new Wide(0)).toSignificantDigits(34);
  for (const order of [ns, ns.toReversed()])
    expect(kb.decide({ ns: order }).toExactJSON()).toContain(`"result":${wanted}}`);
});

test('a tower of squares fails once it is too large, and endless work on long fractions is refused', () => {
  const squares = (count) =>
    ['input a0: number', ...Array.from({ length: count }, (_, at) => `define a${at + 1} = a${at} * a${at}`)].join('\n');
  expect(answer(kbOf(squares(40)), 'a40', { a0: 3 })).toEqual(FAILED);
  expect(answer(kbOf(squares(40)), 'a40', { a0: 0.3 })).toEqual(FAILED);
  const busy = kbOf(`${squares(14)}\ninput ns: list of number\ndefine y = count([n for n in ns where a14 > a13])`);
  expect(() => busy.decide({ a0: 1.1, ns: new Array(5000).fill(1) })).toThrow('10,000,000 steps');
});

test('endless work on vast numbers is refused', () => {
  const kb = kbOf(
    'input a: number\ninput ns: list of number\ndefine v = ((a ^ 6) ^ 6) ^ 6\ndefine y = count(n for n in ns where v ^ 6 > n)',
  );
  expect(() => kb.decide({ a: 1e300, ns: new Array(200).fill(1) })).toThrow('10,000,000 steps');
});

test('the spread of many ratios is worked out, though their average is a long fraction', () => {
  const kb = kbOf(`
    input ns: list of number
    define mean = sum(1 / n for n in ns) / count(ns)
    define spread = sum((1 / n - mean) ^ 2 for n in ns) / count(ns)`);
  const ns = Array.from({ length: 1200 }, (_, at) => 1_000_000 + at);
  const Wide = Decimal.clone({ precision: 80 });
  const average = (values) => Wide.sum(...values).div(values.length);
  const mean = average(ns.map((n) => Wide.div(1, n)));
  const wanted = average(ns.map((n) => Wide.div(1, n).minus(mean).pow(2)));
  expect(kb.decide({ ns }).toExactJSON()).toContain(`"spread":${wanted.toSignificantDigits(34).toFixed()}}`);
});

test('long fractions are cancelled by all that they share', () => {
  for (let power = 0n; power < 900n; power += 37n) {
    const common = 11n ** power * 2n ** (power % 5n);
    for (const other of [1n, 50n, power, 3n * power]) {
      expect(gcd(common * 3n ** power, -common * 7n ** other)).toBe(common);
      expect(gcd(common * (3n ** other + 1n), common * 3n ** other)).toBe(common);
    }
    expect(gcd(0n, common)).toBe(common);
  }
});

test.each([3e60, 3e141, 3e300])('a vast power of a number next to 1 is right, with n = %d', (n) => {
  const resultOf = (expression) => kbOf(`input n: number\ndefine r = ${expression}`).decide({ n }).toExactJSON();
  expect(resultOf('(1 + 1 / n ^ 3) ^ (n ^ 3)')).toContain('"r":2.718281828459045235360287471352662}');
  expect(resultOf('(1 / n ^ 2 - 1) ^ (n ^ 2 + 1)')).toContain('"r":-0.3678794411714423215955237701614609}');
});

test('a result that no JavaScript number holds keeps its digits in JSON', () => {
  const decision = kbOf('input n: number\ndefine result = n * n').decide({ n: 1e200 });
  expect(decision.values.result).toBe(Infinity);
  expect(JSON.stringify(decision)).toContain(`1${'0'.repeat(400)}`);
});

test('a hypothesis is confirmed by the digits that the engine gave', () => {
  const kb = kbOf('input n: number\ndefine share = n / 3');
  expect(kb.decide({ n: 2 }, { goal: `share=0.${'6'.repeat(33)}7` }).message).toBe('PASSED');
  expect(kb.decide({ n: 2 }, { goal: `share=0.${'6'.repeat(34)}` }).message).toBe('FAILED');
});
