import { describe, expect, test } from 'vitest';
import { CaseRunner } from '../../src/cases/runner.ts';
import { kbOf } from '../engine/support.ts';
import { generated, prospects, stepsIn, suggested, TODAY } from './support.ts';

const CLAIM = `knowledge base claim
  as of day
record Line
  amount: money in EUR from 0 to 5000
  receipt: boolean
    assume false
input day: date
input received: date
input lines: list of Line
output total: money in EUR
require "In order" received >= day
define cap
  from 2026-01-01: 1000
  from 2027-01-01: 1200
for each line in lines
  output line.refused: boolean
  output line.paid: money in EUR
  rule no_receipt
    in force from 2026-07-01
    when line.amount > 500 and not line.receipt
    then line.refused = true
  default line.refused = false
  define line.paid = if line.refused then 0 else min(line.amount, cap)
define total = sum(line.paid for line in lines)
`;
const FACTS = { day: '2026-12-10', received: '2026-12-18', lines: [{ amount: 1500, receipt: true }, { amount: 600 }] };

describe('a goal about an item', () => {
  test('is reached by changes to its fields, an assumed one too, and it stays in its place', async () => {
    const found = await suggested(CLAIM, 'lines[2].refused=false', FACTS, ['lines']);
    expect(found.message).toBe('To make Refused for item 2 of Lines no:');
    expect(stepsIn(found)).toEqual([
      ['Change Lines, item 2: Receipt from no (assumed) to yes'],
      ['Lower Lines, item 2: Amount from €600.00 to €500.00'],
    ]);
  });

  test('may change one field of every item', async () => {
    const found = await suggested(CLAIM, 'total=1600', FACTS, ['lines[].receipt']);
    expect(found.options.map(({ steps }) => steps.map(({ fact }) => fact))).toEqual([['lines[2].receipt']]);
    await expect(suggested(CLAIM, 'total=1600', FACTS, ['receipt'])).rejects.toThrow('write `lines[].receipt`');
    await expect(suggested(CLAIM, 'total=1600', FACTS, ['lines[2].paid'])).rejects.toThrow('concluded by the rules');
  });

  test('is never reached by breaking a require', async () => {
    expect((await suggested(CLAIM, 'lines[1].paid=1200', FACTS, ['day'])).impossible).toBe(true);
    const [steps] = stepsIn(await suggested(CLAIM, 'lines[1].paid=1200', FACTS, ['day', 'received']));
    expect(steps).toEqual(['Move Day from 2026-12-10 to 2027-01-01', 'Move Received from 2026-12-18 to 2027-01-01']);
  });

  test('must name an item that there is', async () => {
    await expect(prospects(CLAIM, 'lines[3].paid', FACTS)).rejects.toThrow('`lines` has no item 3');
    await expect(prospects(CLAIM, 'lines[].paid', FACTS)).rejects.toThrow('say which item');
  });

  test('past the items that are followed is not called impossible', async () => {
    const { day, received } = FACTS;
    const found = await suggested(CLAIM, 'lines[3].paid=77', { day, received }, undefined, { items: 2 });
    expect(found.impossible).toBe(false);
  });

  test('has a best and a worst case among the facts that are accepted', async () => {
    const facts = { received: '2026-12-18', day: undefined, lines: [{ receipt: true }] };
    const { lowest, highest } = await prospects(CLAIM, 'lines[1].paid', JSON.parse(JSON.stringify(facts)));
    expect([lowest.words, highest.words, highest.standing]).toEqual(['€0.00', '€1,000.00', 'exact']);
  });
});

describe('an assumed fact', () => {
  test('stands for its value, and may be given after all', async () => {
    const { options, notes } = await prospects(CLAIM, 'lines[2].refused', FACTS);
    expect(options.map(({ value }) => value)).toEqual([true]);
    expect(notes).toEqual([expect.stringContaining('assumed values: Lines, item 2: Receipt')]);
    expect(stepsIn(await suggested(CLAIM, 'lines[2].refused=false', FACTS))).toEqual([
      ['Change Lines, item 2: Receipt from no (assumed) to yes'],
    ]);
  });

  test('is not written into an answer, which has only the facts that it names', async () => {
    const lines = [
      { amount: 100 },
      { amount: 600, receipt: { $unknown: true } },
      { amount: 9, receipt: { $unknown: true } },
    ];
    const { highest } = await prospects(CLAIM, 'total', { ...FACTS, lines });
    expect(highest.when).toBe('when Lines, item 2: Receipt is yes');
    expect(highest.facts).toEqual({ lines: lines.with(1, { amount: 600, receipt: true }) });
  });

  test('stays unknown where it is marked so', async () => {
    const facts = { ...FACTS, lines: [{ amount: 600, receipt: { $unknown: true } }] };
    expect((await prospects(CLAIM, 'lines[1].refused', facts)).options.map(({ value }) => value)).toEqual([
      false,
      true,
    ]);
    const [option] = (await suggested(CLAIM, 'total=500', facts, ['lines[1].amount'])).options;
    expect(option.facts).toEqual({ lines: [{ amount: 500, receipt: { $unknown: true } }] });
  });
});

test('a plan keeps to the decimals of the currency', async () => {
  const rules = 'input pay: money in JPY\noutput rich: boolean\ndefine rich = pay > 2000\n';
  expect((await suggested(rules, 'rich=true', { pay: 100 }, ['pay'])).options[0].facts).toEqual({ pay: 2001 });
});

describe('generated cases', () => {
  function coverageOf(source, cases) {
    const runner = new CaseRunner(kbOf(source).toJSON(), { today: TODAY, coverage: true });
    for (const each of cases)
      expect(runner.run({ ...each, line: 1, problems: [] }, 'cases')).toMatchObject({ ok: true });
    return runner.coverage();
  }

  test('stand on both sides of each date and limit where it matters, and expect each item’s results', async () => {
    const { cases, rules, sides, uncovered } = await generated(CLAIM);
    expect([rules, sides, uncovered]).toEqual([{ covered: 6, total: 6 }, { covered: 9, total: 9 }, []]);
    const paidOn = (day) =>
      cases.find(({ facts }) => facts.day === day && facts.lines[0]?.amount > 1000).expect['lines[1].paid'];
    expect([paidOn('2026-12-31'), paidOn('2027-01-01')]).toEqual([1000, 1200]);
    expect(cases.map(({ facts }) => facts.day)).toEqual(
      expect.arrayContaining(['2026-01-01', '2026-06-30', '2026-07-01']),
    );
    expect(cases.flatMap(({ facts }) => facts.lines.map(({ amount }) => amount))).toEqual(
      expect.arrayContaining([500, 500.01]),
    );
    expect(coverageOf(CLAIM, cases).overall).toEqual({ covered: 6, total: 6 });
  });

  test('notice a wrong value in a rule of the whole case that only items read', async () => {
    const source = `record Line\n  amount: number from 0\ninput zone: text\ninput lines: list of Line\noutput total: number
table terms
  | zone | -> excess | -> is_insured | -> band |
  | "a"  | 150       | true          | "low"   |
  | "b"  | 200       | true          | "low"   |
default excess = 250
default is_insured = false
default band = "high"
for each line in lines
  define line.paid = if is_insured or band = "high" then max(0, line.amount - excess) else 0
define total = sum(line.paid for line in lines)
`;
    const { cases } = await generated(source);
    for (const [right, wrong] of [
      ['150', '1500'],
      ['200', '199'],
      ['250', '251'],
      ['= "high"\n', '= "low"\n'],
    ]) {
      const runner = new CaseRunner(kbOf(source.replace(right, wrong)).toJSON(), { today: TODAY });
      const failed = cases.filter((each) => !runner.run({ ...each, line: 1, problems: [] }, 'cases').ok);
      expect(failed, wrong).not.toEqual([]);
    }
  });

  test('try a block’s where and a table’s dates once, and expect a refusal on the far side of a require', async () => {
    const source = `knowledge base bags\n  as of day\nrecord Bag\n  kg: whole number from 0\ninput day: date\ninput age: whole number\ninput bags: list of Bag
require "Adults" age >= 18
for each bag in bags where bag.kg > 20
  output bag.fee: optional number
  table fees
    in force from 2026-01-01
    | age   | -> bag.fee |
    | >= 18 | 5          |
  rule old
    in force to 2025-12-31
    then bag.fee = 4
`;
    const { cases, sides, uncovered } = await generated(source);
    expect([sides, uncovered]).toEqual([{ covered: 9, total: 9 }, []]);
    expect(
      cases.every(({ facts, expect, refused }) => (facts.age >= 18 ? 'bags[1].fee' in expect : refused === 'Adults')),
    ).toBe(true);
    expect(coverageOf(source, cases).fired.covered).toBe(2);
  });

  test('try longer lists for a limit on an item’s place, and leave nothing for a limit that no item can pass', async () => {
    const source = `record Bag\n  length: whole number from 0 to 50\n  width: whole number from 0 to 50\ninput bags: list of Bag
for each bag in bags
  output bag.fee: number
  define bag.size = bag.length + bag.width
  define bag.place = position(bag)
  define bag.fee = (if bag.size > 100 then 50 else 0) + (if bag.place > 3 then 20 else 0)
`;
    const { cases, uncovered } = await generated(source);
    expect(cases.map(({ expect }) => expect['bags[4].fee'])).toContain(20);
    expect(uncovered).toEqual([]);
  });

  test('take each branch of a function, or name it', async () => {
    const source = `input kind: one of "a", "b", "c"\ninput member: boolean\noutput fee: number
define rate(k: text) = if k = "a" then 1 else if k = "b" then (if member then 2 else 3) else if k = "z" then 4 else 5
define fee = rate(kind)
`;
    const { cases, branches, uncovered } = await generated(source);
    expect(cases.map(({ expect }) => expect.fee).sort()).toEqual([1, 2, 3, 5]);
    expect(uncovered).toEqual(['No case takes the `then` of `if k = "z"` in “Rate”.']);
    expect(branches).toEqual(coverageOf(source, cases).branches);
  });
});

test('a plan changes money by whole cents, even where a part of a cent would do', async () => {
  const rules = 'input price: money in EUR\ndefine enough = price * 80% >= 100.01';
  expect(stepsIn(await suggested(rules, 'enough=true', { price: 100 }, ['price']))).toEqual([
    ['Raise Price from €100.00 to €125.02'],
  ]);
});
