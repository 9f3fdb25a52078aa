import { expect, test, vi } from 'vitest';
import { PATIENCE } from '../properties/generators.ts';
import { compared, kindsIn, suggested, verified } from './support.ts';

vi.setConfig({ testTimeout: PATIENCE });

const INPUTS = `input n: whole number from 0 to 60
input many: whole number from 0
input d: date
input at: datetime
input t: text
input u: text
input zone: one of "Europe/Berlin", "+10:00"
input code: exact text
input other: exact text
input xs: list of whole number
input ts: list of text
input codes: list of exact text
input off: list of date
input xss: list of list of number
define holidays = [2026-12-25, 2027-01-01]
`;

const ensuring = (condition) => verified(`${INPUTS}ensure "It holds" ${condition}`, { seconds: 60 });

test.each([
  'weekday(d + 7 days) = weekday(d)',
  'add_working_days(d, 10, holidays) between d + 12 days and d + 18 days',
  'add_working_days(d, 3, holidays) not in holidays',
  'hour(at, zone) between 0 and 23',
  'minute(at, "+10:00") = minute(at, "UTC")',
  'count(numbers(1, many)) = many',
  'all(i between 1 and 60 for i in numbers(1, n))',
  'item(xs, 1) = first(xs)',
  '(item(xs, 9) is none) = (count(xs) < 9)',
  'count(distinct(xs)) between min(1, count(xs)) and count(xs)',
  'count(flatten([xs, xs])) = 2 * count(xs)',
  'first(s for s in [t, u] order by s) = first(s for s in [u, t] order by s)',
  'upper(t) = t and lower(t) = t',
  'join([t, u], "-") = t + "-" + u',
  'not (matches(t, "HC-@#") and matches(t, "AB-*"))',
  'not (code = "a" and code = "A")',
  'code != other or upper(code) = upper(other)',
  '(code = "é") = (code = "e\u0301")',
])('it is proved that %s', async (condition) => {
  expect(await ensuring(condition)).toMatchObject({ proved: true, bounded: [] });
});

test.each([
  'add_working_days(d, 10, holidays) <= d + 15 days',
  'add_working_days(d, 1, off) <= d + 3 days',
  'hour(at, "Europe/Berlin") != 3 or hour(at, "UTC") != 1',
  'local_date(at, zone) = local_date(at, "UTC")',
  'hour(at, t) != 7 or minute(at, t) != 3',
  'all(i != 50 for i in numbers(1, n))',
  'sum(numbers(1, many)) < 50',
  'item(xs, 9) != 4',
  'count(distinct(ts)) = count(ts)',
  'count(flatten(xss)) < 3',
  'first(i for i in xs order by i descending) = first(xs)',
  'first(s for s in ts order by s) = first(ts)',
  'trim(t) != "a"',
  'substring(t, 2, 2) != "bc"',
  'text(n) != "17"',
  'not matches(t, "#") or number(t) < 5',
  'not matches(t, "@@-#*")',
  'join(ts, ", ") != "a, b"',
  'not matches(code, "Hc-##")',
  'not starts_with(code, "aB")',
  'upper(code) = code',
  'code = other or upper(code) != upper(other)',
  '("a" in codes) = ("A" in codes)',
  'first(c for c in ["a", code] order by c) != "B"',
])('facts are found that break %s', async (condition) => {
  expect(kindsIn(await ensuring(condition))).toEqual(['loophole']);
});

test.each([
  // Each is false, but only for long lists or for letters that turn into several when their case changes.
  'all(i != 50 for i in numbers(1, many))',
  'count(distinct(xs)) < 9',
  'count(xs) < 6 or first(i for i in xs order by i) = min(item(xs, i) for i in [1, 2, 3, 4])',
  'count(off) < 30 or add_working_days(d, 1, off) < d + 20 days',
  'not matches(t, "@") or t != "SS"',
  'not matches(t, "?#") or t != "FI1"',
])('it is not proved that %s', async (condition) => {
  expect((await ensuring(condition)).proved).toBe(false);
});

test.each([
  ['number(t)', 'cannot be read as a number'],
  ['hour(at, t)', 'is not a known time zone'],
  ['substring(t, n, 1)', 'positions count from 1'],
  ['[i for i in [1, 2] order by item(xs, i)]', 'cannot be put in order'],
])('%s is found to fail', async (expression, words) => {
  const { findings } = await verified(`${INPUTS}define result = ${expression}`);
  expect(findings).toMatchObject([{ kind: 'failure', message: expect.stringContaining(words) }]);
});

const table = (type) =>
  `input code: ${type}\noutput n: number\ntable t\n  | code | -> n |\n  | "a" | 1 |\n  | not "A" | 2 |`;

test('the rows of a table mind the case of exact text', async () => {
  expect((await verified(table('text'))).proved).toBe(true);
  expect((await verified(table('exact text'))).findings).toMatchObject([
    { kind: 'conflict', facts: { code: 'a' } },
    { kind: 'gap', facts: { code: 'A' } },
  ]);
});

test.each([
  ['a table', 'a -> id = "k"\nb -> id = "K"\ndefault id = ""'],
  ['a calculation', 'a -> id = upper(t)\nb -> id = lower(t)\ndefault id = ""'],
  ['a ring', 'a or c -> id = "k"\nb -> id = "K"\nid = "k" -> c = true'],
])('two cases of an exact text from %s are a conflict', async (_, rules) => {
  const kinds = async (type) =>
    kindsIn(await verified(`input a: boolean\ninput b: boolean\ninput t: text\noutput id: optional ${type}\n${rules}`));
  expect(await kinds('exact text')).toContain('conflict');
  expect(await kinds('text')).not.toContain('conflict');
});

test('a sorted list is not taken for the list itself when only one item is followed', async () => {
  const rules = 'input xs: list of number\nensure "Sorted" [x for x in xs order by x] = xs';
  expect((await verified(rules, { items: 1 })).proved).toBe(false);
});

test('facts that are past a limit of the engine are no example', async () => {
  const rules = 'input n: whole number\ndefine some = numbers(1, n)\nensure "Few" n < 10 ^ 9 or item(some, 1) = 2';
  expect(await verified(rules)).toMatchObject({ proved: false });
});

test('making an input exact is a change', async () => {
  const rules = (type) => `input code: ${type}\ndefine known = code = "Ab"`;
  expect((await compared(rules('text'), rules('exact text'))).differences).toMatchObject([
    { before: true, after: false },
  ]);
});

test('a suggestion reaches an exact goal in its own case', async () => {
  const rules = 'input n: whole number\noutput id: exact text\ndefine id = if n > 5 then "K" else "k"';
  expect((await suggested(rules, 'id=K', { n: 1 }, ['n'])).options).toMatchObject([{ facts: { n: 6 } }]);
});

test.each([
  ['item(lines, 2) is none or item(lines, 2).tax = item(lines, 2).amount / 10', 'proved'],
  ['item(lines, 2) is none or item(lines, 2).place = 1', 'loophole'],
  ['all(line.place = 1 for line in distinct(lines))', 'loophole'],
  ['all(line.tax < 5 for line in flatten([lines, lines]))', 'loophole'],
  ['all(part.share <= 6 for part in parts)', 'loophole'],
  ['all(part.share <= 12 for part in parts)', 'proved'],
])('items keep what is concluded for them: %s is %s', async (condition, verdict) => {
  const { findings } = await verified(`
    record Line
      amount: number
    input lines: list of Line
    input months: whole number from 1 to 12
    define parts = [{n: n} for n in numbers(1, months)]
    for each part in parts
      define part.share = position(part)
    for each line in lines
      define line.tax = line.amount / 10
      define line.place = position(line)
    ensure "It holds" ${condition}`);
  expect(findings[0]?.kind ?? 'proved').toBe(verdict);
});
