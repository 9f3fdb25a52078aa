import { describe, expect, test } from 'vitest';
import { answer, FAILED, kbOf, NONE, needs, worked } from './support.ts';

const INPUTS = `
  input zero: number
  input open: boolean
  input amount: number
  input absent: optional number
  input flag: optional boolean
  input nothing: list of number`;
const FACTS = { zero: 0, absent: null, flag: null, nothing: [] };

const examples = (rows) =>
  test.each(rows)('%s gives %j', (expression, expected) => {
    expect(worked(expression, INPUTS, FACTS)).toEqual(expected);
  });

describe('precedence', () => {
  examples([
    ['2 + 3 * 4', 14],
    ['20 - 5 - 3', 12],
    ['24 / 4 / 2', 3],
    ['-3 ^ 2', -9],
    ['2 ^ 3 ^ 2', 512],
    ['4 ^ -1', 0.25],
    ['true or true and false', true],
    ['not 1 > 2 and false', false],
    ['if true then 1 else 2 + 10', 1],
    ['3 between 1 and 2 + 2 and true', true],
  ]);
});

describe('tests', () => {
  examples([
    ['5 between 5 and 7', true],
    ['7 between 5 and 7', true],
    ['7.01 not between 5 and 7', true],
    ['6 between 7 and 5', false],
    ['2.50 in [1, 2.5]', true],
    ['3 not in [1, 2]', true],
    ['[2, 1, 2] subset of [1, 2, 3]', true],
    ['[1, 4] not subset of [1, 2]', true],
    ['nothing subset of [1]', true],
    ['[1, 2] = [2, 1]', false],
    ['{rate: 2, band: "low"} = {band: "LOW", rate: 2.0}', true],
    ['{rate: 2, band: "low"} = {rate: 3, band: "low"}', false],
  ]);
});

describe('three-valued logic, in either order', () => {
  examples([
    ['false and open', false],
    ['open and false', false],
    ['open or true', true],
    ['1 / zero > 0 and false', false],
    ['1 / zero > 0 or true', true],
    ['1 / zero > 0 and true', FAILED],
    ['1 / zero > 0 and open', needs('open')],
    ['open or 1 / zero > 0', needs('open')],
    ['1 / zero + amount', needs('amount')],
    ['not open', needs('open')],
    ['amount != 3', needs('amount')],
    ['amount not in [3]', needs('amount')],
    ['amount not in nothing', needs('amount')],
    ['amount not between 1 and 2', needs('amount')],
    ['if open then 1 else 1', needs('open')],
    ['if zero = 0 then 1 else 1 / zero', 1],
    ['any(n > 1 for n in [amount, 2])', true],
    ['all(n > 2 for n in [amount, 1 / zero, 2])', false],
    ['all(n > 1 for n in [1 / zero, amount, 2])', needs('amount')],
  ]);
});

describe('none', () => {
  examples([
    ['absent', NONE],
    ['absent is none', true],
    ['absent is not none', false],
    ['absent = 0', false],
    ['absent != 0', true],
    ['not flag', true],
    ['flag = false', false],
    ['flag or false', false],
    ['if flag then 1 else 2', 2],
    ['absent < 500', FAILED],
    ['not (absent >= 500)', FAILED],
    ['absent between 1 and 2', FAILED],
    ['absent + 1', FAILED],
    ['max(absent, 1)', FAILED],
    ['sum([1, absent])', FAILED],
    ['absent is not none and absent < 500', false],
  ]);
});

describe('lists', () => {
  examples([
    ['[n * 2 for n in [1, 2, 3] where n != 2]', [2, 6]],
    ['count(n for n in [1, 2, 3] where n > 1)', 2],
    ['sum([0.1, 0.2])', 0.3],
    ['min([3, 1, 2])', 1],
    ['max(n for n in [3, 1, 2] where n < 3)', 2],
    ['first(n for n in [1, 2, amount] where n > 1)', 2],
    ['first(n for n in [amount, 2] where n > 1)', needs('amount')],
    ['count([amount, 2])', 2],
    ['sum(sum(a * b for b in [1, 2]) for a in [10, 100])', 330],
    ['any(n > 0 for n in nothing)', false],
    ['all(n > 0 for n in nothing)', true],
    ['count(nothing)', 0],
    ['sum(nothing)', 0],
    ['min(nothing)', NONE],
    ['max(nothing)', NONE],
    ['first(nothing)', NONE],
  ]);
});

describe('text', () => {
  examples([
    ['"Ab" + "c"', 'Abc'],
    ['"GOLD" = "gold"', true],
    ['"caf\u00e9" = "CAFE\u0301"', true],
    ['"Straße" = "STRASSE"', true],
    ['"cafe" = "café"', false],
    ['"Öl" in ["öl"]', true],
    ['length("e\u0301😀")', 2],
    ['contains("Night Shift", "T SH")', true],
    ['contains("cafe\u0301", "cafe")', false],
    ['starts_with("Night", "ni") and ends_with("ΟΔΟΣ", "ος")', true],
    ['format(2.005, 2)', '2.01'],
    ['format(7, 2)', '7.00'],
    ['format(-0.001, 2)', '0.00'],
    ['"a\\"b\\\\c\\n"', 'a"b\\c\n'],
  ]);

  test('a text that keeps doubling is refused instead of exhausting memory', () => {
    const steps = Array.from({ length: 40 }, (_, at) => `define t${at + 1} = t${at} + t${at}`);
    expect(() => answer(kbOf(['input t0: text', ...steps].join('\n')), 't40', { t0: 'ab' })).toThrow(
      'more than 10,000,000 characters',
    );
  });
});

describe('functions', () => {
  const kb = kbOf(`
    input base: number
    define scaled(n: number) = n * base
    define halved(n: whole number) = n / 2
    define nested = scaled(scaled(2) + scaled(3))
    define half = halved(base)`);

  test('calls inside calls keep their own arguments', () => {
    expect(answer(kb, 'nested', { base: 10 })).toBe(500);
  });

  test('a fact read inside a function is asked for', () => {
    expect(answer(kb, 'nested')).toEqual(needs('base'));
  });

  test("an argument outside its parameter's type fails", () => {
    expect(answer(kb, 'half', { base: 2.5 })).toEqual(FAILED);
  });
});
