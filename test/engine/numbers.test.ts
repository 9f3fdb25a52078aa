import { expect, test } from 'vitest';
import { FAILED, kbOf, worked } from './support.ts';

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
