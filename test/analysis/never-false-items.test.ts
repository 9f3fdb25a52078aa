/** Rules whose flaw, or difference, is known, and that a shortcut in a proof could overlook. */
import { describe, expect, test } from 'vitest';
import { diff } from '../../src/analysis/diff/diff.ts';
import { compile } from '../../src/index.ts';
import { kbOf } from '../engine/support.ts';
import { PATIENCE } from '../properties/generators.ts';
import { compared, TODAY, verified, versionsOf } from './support.ts';

const LINES = 'record Line\n  n: whole number from 0 to 100\ninput lines: list of Line\n';
const lines = (...amounts) => amounts.map((n) => ({ n }));

function answerTo(source, facts) {
  const { values, items } = kbOf(source).decide(facts);
  return { values, items };
}

describe('two versions', { timeout: PATIENCE }, () => {
  test.each([
    [
      'the order of an outer block, which only that of an inner one reads',
      `record Line
  n: whole number
record Order
  n: whole number
  lines: list of Line
input orders: list of Order
for each order in orders order by order.n {{|descending}}
  for each line in order.lines order by abs(line.n - position(order))
    output line.place: number
    define line.place = position(line)`,
      { items: 2 },
    ],
    [
      'a conflict in a cycle that a rule of later years joins',
      `knowledge base k
  as of day
input day: date
input x: boolean
output a: boolean
x -> a = true
a -> b = true
b -> a = true
{{|rule later
  in force from 2028-01-01
  when c = 1
  then a = true
b -> c = 1
x -> c = 2}}`,
      { where: 'day < 2027-01-01' },
    ],
    ...['{{exact |}}text', '{{|exact }}text', '{{exact text|one of "a", "b"}}'].map((type) => [
      `the letter case in a plain table, for ${type}`,
      `input code: ${type}\noutput fee: number\ncode = "a" -> fee = 1\ndefault fee = 2`,
      {},
    ]),
    [
      'a second rule that picks an equal item',
      `${LINES}output n: optional number
for each line in lines
  define line.place = position(line)
count(lines) > 1 -> pick = item(lines, 1)
{{|count(lines) > 1 and item(lines, 1) = item(lines, 2) -> pick = item(lines, 2)}}
define n = pick.n`,
      {},
    ],
    [
      'a new block, which makes two items of equal records',
      `${LINES}output n: optional number
{{|for each line in lines
  define line.place = position(line)}}
count(lines) > 1 -> pick = item(lines, 1)
count(lines) > 1 -> pick = item(lines, 2)
define n = pick.n`,
      {},
    ],
  ])('differ by %s', async (_, marked, options) => {
    const versions = versionsOf(marked);
    const [{ facts }] = (await compared(...versions, options)).differences;
    expect(answerTo(versions[0], facts)).not.toEqual(answerTo(versions[1], facts));
  });

  test('are not called alike where two long lists are joined the other way round', async () => {
    const versions = versionsOf(`input xs: list of number
input ys: list of number
output total: number
define both = sum(flatten({{[[1 for x in xs], [2 for y in ys]]|[[1 for y in ys], [2 for x in xs]]}}))
define total = if count(xs) > 3000 and count(ys) > 3000 then both else 0`);
    const facts = { xs: Array(3001).fill(0), ys: Array(3002).fill(0) };
    expect(versions.map((source) => answerTo(source, facts).values.total)).toEqual([9005, 9004]);
    expect((await compared(...versions, { items: 2 })).same).not.toBe(true);
  });

  const ROWS = Array.from({ length: 300 }, (_, at) => `P${at},${at % 97}`);
  const FOR_CASE = (how, result) =>
    `input code: text\noutput fee: number\ntable fees from "fees.csv" ${how}\n  | code | -> ${result} |`;
  const FOR_ITEMS = `record Bag\n  code: text\ninput bags: list of Bag\nfor each bag in bags
  output bag.fee: number\n  table fees from "fees.csv" first match\n    | bag.code | -> bag.fee |`;

  test.each([
    ['a row of a first match', FOR_CASE('first match', 'fee'), ROWS, ROWS.with(150, 'P150,5')],
    ['a row that adds', FOR_CASE('', 'add fee'), ROWS, ROWS.with(150, 'P150,5')],
    ['a row of a first match in a block', FOR_ITEMS, ROWS, ROWS.with(150, 'P150,5')],
    ['the order of a first match in a block', FOR_ITEMS, [...ROWS, 'P150,5'], ['P150,5', ...ROWS]],
  ])('differ by %s in a long sheet', async (_, text, ...sheets) => {
    const [before, after] = sheets.map((rows) =>
      compile([
        { path: 'a.rules', text },
        { path: 'fees.csv', text: ['code,fee', ...rows].join('\n') },
      ]).kb.toJSON(),
    );
    const { differences } = await diff({ before, after }, { today: TODAY, items: 2 });
    expect(differences).toMatchObject([{ before: 53, after: 5, example: expect.stringMatching(/P150/) }]);
  });
});

describe('Verify', { timeout: PATIENCE }, () => {
  test.each([
    [
      'a list that its first items choose',
      2,
      `input xs: list of number
define ys = if count(xs) > 1 and item(xs, 1) > 0 and item(xs, 2) > 0 then xs else [1 for x in xs]
define bad = any(y <= 0 for y in ys)`,
      { xs: [1, 1, 0] },
    ],
    [
      'a list that its first item chooses',
      1,
      `input xs: list of number
define ys = if count(xs) > 0 and first(xs) > 0 then xs else [1 for x in xs]
define bad = any(y <= 0 for y in ys)`,
      { xs: [1, 0] },
    ],
    [
      'what is counted for an earlier item',
      1,
      `${LINES}for each line in lines
  define line.rank = count(other for other in lines where other.n > line.n)
  define line.far = any(other.rank - line.rank > 1 for other in before(line))
define bad = any(line.far for line in lines)`,
      { lines: lines(1, 2, 3) },
    ],
  ])('proves nothing false of %s, from %i items', async (_, items, rules, facts) => {
    expect(answerTo(rules, facts).values.bad).toBe(true);
    const { ensures } = await verified(`${rules}\nensure "Never bad" not bad`, { items });
    expect(ensures[0].standing).not.toBe('proved');
  });

  const picking = (first, second) => `${LINES}output pick: optional Line
for each line in lines
  define line.place = position(line)
count(lines) > 1 and item(lines, 1) = item(lines, 2) -> pick = ${first}
count(lines) > 1 -> pick = ${second}`;

  test('finds a conflict between two items with equal fields, and none over one item', async () => {
    const { findings } = await verified(picking('item(lines, 2)', 'first(lines)'));
    expect(findings.find(({ kind }) => kind === 'conflict').message).toMatch(
      /gives item 2 of Lines and .* gives item 1 of Lines\.$/,
    );
    expect((await verified(picking('item(lines, 1)', 'first(lines)'))).checks.conflicts).toBe('proved');
  });

  test('finds a conflict between two lists of equal items', async () => {
    const rules = picking('[item(lines, 2)]', '[first(lines)]').replace('optional Line', 'optional list of Line');
    expect((await verified(rules)).checks.conflicts).toBe('found');
  });

  test('finds an item that falls between two blocks, but not one that both mean to leave out', async () => {
    const rules = (test) => `${LINES}for each line in lines where line.n > 10 and line.n < 50
  output line.paid: number
  line.n > 0 -> line.paid = 1
for each other in lines where other.n > 10 and ${test}
  other.n > 0 -> other.paid = 2`;
    expect((await verified(rules('other.n > 50'))).findings).toMatchObject([
      { kind: 'gap', facts: { lines: lines(50) } },
    ]);
    expect((await verified(rules('other.n >= 50'))).proved).toBe(true);
  });

  test('may take a running figure that only adds to be exact, since no decision gets far enough to round one', () => {
    const doubling = kbOf(`input n: whole number
output total: number
define rows = [{n: k} for k in numbers(1, n)]
for each row in rows
  define row.x = 1 + sum(other.x for other in before(row))
define total = item(rows, n).x`);
    // That makes 9,000 digits, and 20,000 are kept.
    expect(() => doubling.decide({ n: 30_000 })).toThrow(/steps/);
  });
});
