import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { verify } from '../../src/analysis/verify/verify.ts';
import { compile } from '../../src/index.ts';
import { kbOf } from '../engine/support.ts';
import { PATIENCE } from '../properties/generators.ts';
import { kindsIn, TODAY, verified } from './support.ts';

const messagesIn = ({ findings }) => findings.map(({ message }) => message);

const CLAIM = `record Line
  amount: money in EUR from 0
  quantity: whole number from 0
input lines: list of Line
  label "Claimed items"
`;

test(
  'the home sample is proved clean for claims of any length',
  async () => {
    const files = ['home.rules', 'excesses.csv'].map((path) => ({
      path,
      text: readFileSync(`samples/home/${path}`, 'utf8'),
    }));
    expect(await verify(compile(files).kb.toJSON(), { today: TODAY, seconds: 60 })).toMatchObject({ proved: true });
  },
  PATIENCE,
);

describe('fields of items', { timeout: PATIENCE }, () => {
  test('a conflict names its item, and shows values by their types', async () => {
    const { findings } = await verified(`${CLAIM}for each line in lines
  output line.share: percent
  rule usual
    then line.share = 80%
  rule later
    when position(line) = 2 and line.amount = 1500
    then line.share = 50%`);
    expect(findings).toMatchObject([{ kind: 'conflict', variable: 'lines[].share', path: 'lines[2].share' }]);
    expect(findings[0].message).toBe(
      'For example, the rules disagree about Share for item 2 of Claimed items when Claimed items has 2 items (in item 2, Amount is €1,500.00): “Usual” gives 80% and “Later” gives 50%.',
    );
  });

  test('an item that `where` leaves out is no gap, but one that it lets in is', async () => {
    const rules = (test) => `${CLAIM}for each line in lines where line.amount > 10
  output line.paid: number
  ${test} -> line.paid = 1`;
    expect((await verified(rules('line.amount > 5'))).proved).toBe(true);
    expect(messagesIn(await verified(rules('line.amount != 20')))).toEqual([
      'No rule gives Paid a value for each line in Claimed items whose amount is €20.00.',
    ]);
  });

  test('an item of a list inside a list is named with the item that holds it', async () => {
    const { findings } = await verified(`record Part
  size: whole number
record Order
  parts: list of Part
record Basket
  orders: list of Order
input basket: Basket
for each order in basket.orders
  for each part in order.parts
    output part.fee: number
    define part.fee = 1 / (position(order) + 2 * position(part) - 4)`);
    expect(findings).toMatchObject([{ kind: 'failure', path: 'basket.orders[2].parts[1].fee' }]);
    expect(findings[0].message).toContain('Fee for item 1 of Parts in item 2 of Basket: Orders cannot be worked out');
  });

  test('a total that fails says for which item', async () => {
    const [message] = messagesIn(
      await verified(`${CLAIM}output total: number
for each line in lines
  define line.unit = line.amount / line.quantity
define total = sum(line.unit for line in lines)`),
    );
    expect(message).toMatch(/^Total cannot be worked out.* For example, this happens for item 1 of Claimed items when/);
  });

  test.each([
    'position(line) = 7',
    'count(before(line)) > 5',
    'sum(min(other.quantity, 1) for other in before(line)) = 6',
    'count(other for other in lines where other.amount = line.amount) = 9',
    'line.run = 32',
    'line.quantity = 1 and first(lines).quantity = 1 and units = 8 and all(other.quantity <= 1 for other in lines)',
  ])('a rule for %s is not called dead, though no short list shows it', async (test) => {
    const { findings, checks } = await verified(
      `${CLAIM}output units: number
define units = sum(line.quantity for line in lines)
for each line in lines
  output line.flag: boolean
  output line.run: number
  define line.run = 1 + sum(other.run for other in before(line))
  rule rare
    when ${test}
    then line.flag = true
  rule never
    when ${test}
    then line.flag = false
  default line.flag = false`,
      { items: 2 },
    );
    expect(kindsIn({ findings })).not.toContain('dead-rule');
    expect(kindsIn({ findings })).not.toContain('redundant-rule');
    expect(checks.conflicts).not.toBe('proved');
  });

  test('a running figure that fails only late is not proved safe, and one that never fails is', async () => {
    const rules = (value) => `${CLAIM}for each line in lines order by line.amount descending
  output line.left: number
  define line.left = ${value}`;
    const earlier = 'sum(other.left for other in before(line))';
    expect((await verified(rules(`min(line.amount, 100 - ${earlier})`))).proved).toBe(true);
    expect((await verified(rules(`if ${earlier} = 9 then 1 / line.quantity else 1`))).checks.failures).not.toBe(
      'proved',
    );
  });

  test('a rule that changes only late items through a running figure is not called redundant', async () => {
    const { findings } = await verified(`${CLAIM}for each line in lines
  output line.total: number
  rule late
    when line.total > 20
    then line.step = 2
  default line.step = 1
  define line.total = sum(other.step for other in before(line))`);
    expect(findings).toEqual([]);
  });

  test('the search for failures ends where a long list can only repeat one that is listed', async () => {
    const rules = `${CLAIM}for each line in lines
  output line.a: number from 0
  define line.a = 1 / line.quantity + (if position(line) = 1 then 0 else first(before(line)).a)`;
    expect(kindsIn(await verified(rules, { items: 1 }))).toEqual(['failure']);
  });

  test('a promise about each item is proved, or broken with the item’s values', async () => {
    const rules = (share) => `${CLAIM}for each line in lines
  output line.paid: money in EUR
  define line.paid = line.amount * ${share}
ensure "Never overpaid" all(line.paid <= line.amount for line in lines)`;
    expect((await verified(rules('80%'))).proved).toBe(true);
    expect(messagesIn(await verified(rules('200%')))[0]).toContain('Paid for item 1 of Claimed items comes to €2.00');
  });
});

describe('dates, require and assume', { timeout: PATIENCE }, () => {
  const DATED = `knowledge base rates
  as of day
input day: date
output cap: number
define cap
  from 2026-01-01: 1000
  from 2027-01-01: 1200
`;

  test('the time before a dated value begins is a failure, unless a `require` refuses it', async () => {
    const { findings } = await verified(DATED);
    expect(findings).toMatchObject([{ kind: 'failure', facts: { day: TODAY } }]);
    expect(findings[0].message).toContain('because Cap has no value before 2026-01-01, and Day is 2025-06-01.');
    expect((await verified(`${DATED}require "Recent" day >= 2026-01-01`)).proved).toBe(true);
  });

  test('a dated value is called by its label in a block, and where an `ensure` meets it', async () => {
    const { findings } =
      await verified(`${DATED.replace('output cap', 'record Line\n  n: number\ninput lines: list of Line\noutput cap')}for each line in lines
  output line.top_rate: number
  define line.top_rate
    from 2026-01-01: 3
ensure "Capped" cap > 0`);
    expect(
      findings.map(({ message }) => /(?:because|:) ([^:]*?) has no value before/.exec(message)?.[1]).sort(),
    ).toEqual(['Cap', 'Cap', 'Top rate']);
  });

  test('requirements that no facts meet are named, and nothing is then called proved', async () => {
    const result = await verified(`input age: number
input member: boolean
define fee = 1 / age
require "Adults" age >= 18
require "Members" member
require "Children" age < 12
ensure "Free" fee = 0`);
    expect(result.findings).toMatchObject([{ kind: 'impossible-requirement', requirements: ['Adults', 'Children'] }]);
    expect([...Object.values(result.checks), result.ensures[0].standing]).not.toContain('proved');
  });

  test('a table is checked only for the facts that are accepted', async () => {
    const rules = `input age: whole number
input other: number
output fee: number
require "Other" other > 5
require "Adults" age >= 18
table fees
  | age   | -> fee |
  | < 10  | 1      |
  | < 12  | 2      |
  | >= 20 | 3      |`;
    const { findings } = await verified(rules);
    expect(findings.map(({ kind, rules }) => `${kind} ${rules}`)).toEqual([
      'gap ',
      'dead-rule fees row 1',
      'dead-rule fees row 2',
    ]);
    expect(kbOf(rules).decide(findings[0].facts).outcomes.fee.status).toBe('none');
  });

  test('what is required of each item holds for any number of them, and what is required of some does not', async () => {
    const rules = (condition) => `${CLAIM}require "Some" ${condition}
for each line in lines
  output line.unit: number
  define line.unit = line.amount / line.quantity`;
    expect((await verified(rules('all(line.quantity > 0 for line in lines)'))).proved).toBe(true);
    const { checks } = await verified(rules('count(lines) > 0 and first(lines).quantity > 0'), { items: 1 });
    expect(checks.failures).not.toBe('proved');
  });

  test('a fact that would be assumed is still named where it matters', async () => {
    const rules = 'input member: boolean\n  assume false\noutput fee: number\nmember -> fee = 1';
    expect(messagesIn(await verified(rules))).toEqual(['No rule gives Fee a value when Member is no.']);
  });

  test('rules that give exact texts in different letter case disagree', async () => {
    const rules = 'input a: boolean\noutput code: optional exact text\na -> code = "ab"\na -> code = "AB"';
    expect(kindsIn(await verified(rules))).toEqual(['conflict']);
  });
});

test('a failure that was found is not also said to be unknown', async () => {
  const source = `input sizes: list of number\ninput by: number
define share = 1 / by + 1 / (1 + sum(size * 2 for size in sizes) - sum(sizes) - sum(sizes))`;
  const { findings, bounded } = await verified(source, { items: 2 });
  expect(kindsIn({ findings })).toEqual(['failure']);
  expect(bounded[0].message).toContain('whether working out Share can fail in any other way');
});
