// Places where the engine and the solver do not work alike, each with facts on which a careless proof would be false.
import { expect, test } from 'vitest';
import { answer, FAILED, kbOf } from '../engine/support.ts';
import { compared, prospects, suggested, verified } from './support.ts';

const tower = (count) =>
  ['input a0: number', ...Array.from({ length: count }, (_, at) => `define a${at + 1} = a${at} * a${at}`)].join('\n');

const standingOf = async (rules, claim) =>
  (await verified(`${rules}\noutput ok: boolean\ndefine ok = true\nensure "It" ${claim}`, { seconds: 1 })).ensures[0]
    .standing;

test.each([
  [
    'a root loses a small amount',
    'input x: number from 1 to 9\ninput y: number from 0 to 1',
    'y = 0 or x ^ 0.5 + y > x ^ 0.5',
    { x: 2, y: 1e-80 },
  ],
  ['a written root does too', 'input y: number from 0 to 1', 'y = 0 or 2 ^ 0.5 + y > 2 ^ 0.5', { y: 1e-80 }],
  [
    'a root comes to 1',
    'input x: number from 1 to 9',
    'x = 1 or x ^ 0.5 > 1',
    { x: { $decimal: `1.${'0'.repeat(80)}1` } },
  ],
  ['a fraction grows too long', tower(8), 'a8 + 1 > a8', { a0: 1e100 }],
  ['a letter has two capitals', 'input s: text', 's != "STRASSE" or length(s) = 7', { s: 'Straße' }],
  ['an accent joins a letter', 'input s: text', 'starts_with("e" + s, "e")', { s: '\u0301' }],
  ['a word is spelt with ligatures', 'input s: text', 's != "office staff" or length(s) > 8', { s: 'oﬃce ﬆaﬀ' }],
  [
    'a name has a character past U+2FFFF',
    'input s: text',
    's != "葛\u{e0100}" or length(s) > 2 or contains(s, "0")',
    { s: '葛\u{e0100}' },
  ],
  [
    'an amount loses digits to a root next to 1',
    'input p: number from 1 to 2\ninput x: number from 1 to 2',
    'x = 1 or p * x ^ 0.5 > p',
    { p: 1, x: { $decimal: `1.${'0'.repeat(80)}1` } },
  ],
])('nothing is proved that fails where %s', async (_, rules, claim, facts) => {
  expect(answer(kbOf(`${rules}\ndefine holds = ${claim}`), 'holds', facts)).toBe(false);
  expect(await standingOf(rules, claim)).not.toBe('proved');
});

test.each([
  ['a high power', 'input n: whole number from 0', '1.05 ^ n', { n: 100_000 }, 'found'],
  ['a low power', 'input x: number from 0 to 1', 'x ^ 12', { x: 1e-40 }, 'found'],
  [
    'a date far ahead',
    'input d: date\ninput n: whole number from 0',
    'd + n months',
    { d: '2025-01-01', n: 1e7 },
    'found',
  ],
  [
    'a year far ahead',
    'input d: date\ninput n: whole number from 0',
    'date(year(d) + n, 1, 1)',
    { d: '2025-01-01', n: 1e7 },
    'found',
  ],
  [
    'a number of days that is also the count of a date',
    'input d: date\ninput n: whole number from 1',
    'if n <= 28 then date(1970, 2, n) else d + (n + 30) days',
    { d: '2025-01-01', n: 4e7 },
    'found',
  ],
  [
    'a term just too long for the last date',
    'input d: date\ninput n: whole number from 0 to 90001',
    'd + n years',
    { d: '9999-01-01', n: 90_001 },
    'found',
  ],
  [
    'a tower of powers',
    'input x: number',
    '((((x ^ 6) ^ 6) ^ 6) ^ 6)',
    { x: 1e300 },
    expect.stringMatching(/found|inconclusive/),
  ],
])('%s is not proved never to fail', async (_, inputs, expression, facts, standing) => {
  const source = `${inputs}\ndefine result = ${expression}`;
  expect(answer(kbOf(source), 'result', facts)).toEqual(FAILED);
  expect((await verified(source, { seconds: standing === 'found' ? 30 : 1 })).checks.failures).toEqual(standing);
});

test.each([
  ['input x: number\ninput y: number', 'if y = 0 then 0 else x * x / y', { x: 1e300, y: 5e-324 }],
  ['input x: number\ninput y: number', '(x ^ 2 + y ^ 2) ^ 0.5', { x: 1e308, y: 1e308 }],
  [
    'input p: number\ninput r: number from 0 to 0.2\ninput n: whole number from 1 to 480',
    'round((p * (1 + r / 12) ^ n - p) * 0.8, 2)',
    { p: 1e308, r: 0.2, n: 480 },
  ],
  [
    'input r: number from 0.001 to 0.2\ninput n: whole number from 1 to 480',
    '1000 * r / (1 - (1 + r) ^ -n)',
    { r: 0.001, n: 1 },
  ],
  ['input xs: list of number from 1', 'sum(1 / x for x in xs) * 100', { xs: [3, 1e308] }],
  ['input d: date', 'today <= d + 30 days and d - 18 years < today', { d: '9999-12-31', today: '2025-01-01' }],
  [
    'input d: date\ninput n: whole number from 0 to 600',
    'date(year(d + n months) + 1, 4, 6)',
    { d: '9999-12-31', n: 600 },
  ],
  ['input ds: list of date', 'count(ds) > 0 and max(ds) + 30 days > first(ds) - 1 year', { ds: ['9999-12-31'] }],
  [
    'input born: date\ninput start: date',
    'date(year(born) + 67, month(born), 1) + 1 month - 1 day > start + years_between(born, start) years',
    { born: '0001-01-01', start: '9999-12-31' },
  ],
])('with %j, %s is proved never to fail, and does not at the extremes', async (inputs, expression, facts) => {
  const source = `${inputs}\ndefine result = ${expression}`;
  expect(kbOf(source).decide(facts).outcomes.result.status).toBe('decided');
  expect((await verified(source)).checks.failures).toBe('proved');
});

test.each([
  ['input x: number', 'x / 3 * 3 = x and x * (1 / 3) = x / 3'],
  ['input x: number\ninput y: number from 1', 'x / y * y = x'],
  ['input xs: list of number from 0', 'sum(x / 12 for x in xs) / 7 * 7 = sum(x / 12 for x in xs)'],
  ['input p: number from 0\ninput n: whole number from 0 to 40', 'p * 1.05 ^ n >= 0'],
  ['input s: text', 'length(s) > 0 or s = ""'],
  ['input s: text', 'starts_with("No. " + s, "no") and ends_with(s + "-a", "A")'],
  ['input s: text', 's not in ["abc", "business", "Zürich"] or length(s) <= 8'],
  ['input s: text', 's not in ["abc", "staff"] or length(s) >= 3'],
  ['input p: number from 0\ninput n: whole number from 0 to 40', 'p * 1.05 ^ n >= p'],
  ['input p: number from 0\ninput n: whole number from 0 to 40', 'p / 1.05 ^ n <= p'],
  ['input p: number from 0\ninput n: whole number from 0 to 40', 'p - p * 0.8 ^ n >= 0'],
])('with %j, %s is still proved', async (inputs, claim) => {
  expect(await standingOf(inputs, claim)).toBe('proved');
});

test('an approximation that does not bear on a question leaves it proved', async () => {
  const rules = 'input x: number from 0 to 9\ninput rooted: boolean\ndefine y = if rooted then x ^ 0.5 else x / 3';
  expect(await standingOf(rules, 'rooted or y * 3 = x')).toBe('proved');
  expect((await compared(`${rules}\ndefine z = y + 1`, `${rules}\ndefine z = 1 + y`)).same).toBe(true);
});

test('the order of dividing and multiplying changes nothing, in the engine as in the proof', async () => {
  const leave = (days) =>
    `input year: whole number from 0 to 40\ninput months: whole number from 0 to 12\ndefine days = ${days}`;
  const [first, second] = [leave('floor(year / 12 * months)'), leave('floor(year * months / 12)')];
  expect((await compared(first, second)).same).toBe(true);
  expect(answer(kbOf(first), 'days', { year: 16, months: 6 })).toBe(8);
});

test('a table on a worked-out date is followed past the year 9999', async () => {
  const { findings } = await verified(`
    input d: date
    output band: text
    define grace = d + 30 days
    table bands
      | grace         | -> band |
      | <= 9999-12-31 | "open"  |`);
  expect(findings).toMatchObject([{ kind: 'gap', variable: 'band' }]);
});

test('a table tells apart limits that differ only past the 34th digit', async () => {
  const table = (op) =>
    `input x: number\ntable t first match\n  | x | -> y |\n  | ${op} 1.${'0'.repeat(40)}1 | 1 |\n  | - | 2 |`;
  expect((await compared(table('<'), table('<='))).same).toBe(false);
});

test('the best case may be a fraction, and the year 9999 is not taken for a limit', async () => {
  const { highest } = await prospects('input n: whole number from 0 to 2\ndefine share = n / 3', 'share');
  expect(highest).toMatchObject({ standing: 'exact', facts: { n: 2 } });
  const latest = await prospects('input d: date\ndefine due = d + 1 day', 'due');
  expect(latest.highest.standing).toBe('beyond');
});

test('a goal that the engine confirms is not called impossible', async () => {
  const { options } = await suggested('input n: whole number\ndefine share = n / 3', `share=0.${'6'.repeat(33)}7`);
  expect(options).toMatchObject([{ facts: { n: 2 } }]);
});
