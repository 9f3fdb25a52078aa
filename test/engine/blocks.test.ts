import { describe, expect, test } from 'vitest';
import { reasonsFor } from '../../src/engine/reasons.ts';
import { load } from '../../src/runtime.ts';
import { errorsIn, kbOf } from './support.ts';

const BAGS = `record Part
  size: number
record Bag
  weight: number
  checked: boolean
  parts: list of Part
input bags: list of Bag
input spares: list of Bag
`;

const rules = (text: string) => BAGS + text.replace(/^ {4}/gm, '');
const weighing = (...weights) => weights.map((weight) => ({ weight, checked: true, parts: [] }));
const column = (text: string, bags, field = 'x') =>
  kbOf(rules(text))
    .decide({ bags })
    .items.bags.map((bag) => bag[field]);

describe('an item keeps its identity', () => {
  const FEES = 'for each bag in bags\n  define bag.fee = bag.weight * 10\n';
  test.each([
    ['sum(b.fee for b in bags where b.weight > 1)', 50],
    ['first(b for b in bags order by b.weight descending).fee', 30],
    ['fee_of(first(bags))', 10],
    ['sum(b.fee for b in heavy)', 50],
    ['{best: first(heavy)}.best.fee', 30],
    ['sum(b.fee for b in picked)', 30],
  ])('in %s', (expression, expected) => {
    const kb = kbOf(
      rules(`${FEES}  bag.weight > 2 -> add bag to picked
    output picked: list of Bag
    output result: optional number
    define fee_of(b: Bag) = b.fee
    define heavy = [b for b in bags where b.weight > 1]
    define result = ${expression}`),
    );
    expect(kb.decide({ bags: weighing(1, 3, 2) }).values).toEqual({ picked: weighing(3), result: expected });
  });

  test('and equality looks only at what was given', () => {
    const text = 'for each bag in bags\n  define bag.place = position(bag)\n  define bag.x = bag in before(bag)';
    expect(column(text, weighing(1, 2, 1))).toEqual([false, false, true]);
  });

  test('when two lists have one type of record', () => {
    const text = `${FEES}for each bag in spares\n  define bag.fee = 1\ndefine fee_of(b: Bag) = b.fee
    define result = sum(fee_of(b) for b in bags) + sum(fee_of(b) for b in spares)`;
    expect(kbOf(rules(text)).decide({ bags: weighing(2), spares: weighing(2) }).values.result).toBe(21);
  });
});

describe('the order of a block', () => {
  const PLACES =
    'for each bag in bags where bag.checked order by bag.weight descending\n  define bag.x = position(bag)';

  test('keeps the list’s order among ties, and leaves out what fails the `where`', () => {
    const bags = [...weighing(1, 5), { weight: 9, checked: false }, ...weighing(5)];
    expect(column(PLACES, bags)).toEqual([3, 1, undefined, 2]);
  });

  test('is unknown only behind an item whose `where` is open', () => {
    const { outcomes } = kbOf(rules(PLACES)).decide({ bags: [...weighing(9, 1), { weight: 5 }] });
    expect(outcomes['bags[1].x'].status).toBe('decided');
    expect(outcomes['bags[2].x']).toEqual({ status: 'undetermined', missing: ['bags[3].checked'] });
  });

  test('may go by a field that the block itself concludes', () => {
    const text =
      'for each bag in bags order by bag.saving\n  define bag.saving = 0 - bag.weight\n  define bag.x = position(bag)';
    expect(column(text, weighing(1, 3, 2))).toEqual([3, 1, 2]);
  });

  test('fails for a key that is none, and holds up no other field', () => {
    const text = `for each bag in bags order by bag.key
      bag.weight > 1 -> bag.key = 1
      define bag.x = position(bag)
      define bag.y = 7`;
    const { outcomes, items } = kbOf(rules(text)).decide({ bags: weighing(1, 2) });
    expect(outcomes['bags[2].x'].cause.message).toContain('`bag.key` is none');
    expect(items.bags).toEqual([{ y: 7 }, { key: 1, y: 7 }]);
  });
});

describe('a running total', () => {
  test('follows the block’s order', () => {
    const text = `for each bag in bags order by bag.weight descending
      define bag.x = min(bag.weight, 6 - sum(other.x for other in before(bag)))`;
    expect(column(text, weighing(1, 5, 3))).toEqual([0, 5, 1]);
  });

  test('may pass through a function, a named earlier item and an inner block', () => {
    const text = `define balance_of(b: optional Bag) = if b is none then 0 else b.x
    for each bag in bags
      define bag.previous = first(b for b in before(bag) order by b.place descending)
      define bag.place = position(bag)
      for each part in bag.parts
        define part.cost = part.size + balance_of(bag.previous)
      define bag.x = sum(part.cost for part in bag.parts)`;
    const bags = [[1], [2, 3], [4]].map((sizes) => ({
      weight: 1,
      checked: true,
      parts: sizes.map((size) => ({ size })),
    }));
    expect(column(text, bags)).toEqual([1, 7, 11]);
  });

  test('may be spread over blocks that have the same heading', () => {
    const text = `for each bag in bags\n  define bag.x = 1 + sum(other.y for other in before(bag))
    for each bag in bags\n  define bag.y = bag.x + sum(other.x for other in before(bag))`;
    expect(column(text, weighing(1, 1, 1))).toEqual([1, 2, 5]);
  });

  test.each(['sum(o.x for o in before(bag))', 'count(before(bag))', 'count(o for o in before(bag) where o.x > 0)'])(
    '%s takes one pass, so a long list stays within the limit of steps',
    (summary) => {
      const bags = weighing(...new Array(6000).fill(1));
      const text = `for each bag in bags\n  define bag.x = min(1, 10 - min(10, ${summary}))`;
      expect(column(text, bags).filter(Boolean)).toHaveLength(10);
    },
  );
});

describe('a loop that is the same for many items is worked out once, so a long list stays within the limit of steps', () => {
  const bags = Array.from({ length: 5000 }, (_, at) => ({ weight: 1 + (at % 2), checked: at % 2 === 0, parts: [] }));
  const TOTAL = '\ndefine share(b: Bag, all: list of Bag) = b.weight * sum(o.weight for o in all)';
  test.each([
    ['bag.weight * sum(o.weight for o in bags)', [7500, 15000]],
    ['count(bags) - position(bag)', [1, 0]],
    ['share(bag, bags)', [7500, 15000]],
    ['sum(o.weight for o in bags where o.checked = bag.checked)', [2500, 5000]],
    ['bag.weight + sum(o.weight for o in before(bag) where o.checked = bag.checked)', [2500, 5000]],
  ])('%s', (value, last) => {
    expect(column(`for each bag in bags\n  define bag.x = ${value}${TOTAL}`, bags).slice(-2)).toEqual(last);
  });

  test('but not for items that only look alike', () => {
    const text = `for each bag in bags
      for each part in bag.parts
        define part.x = sum(o.size for o in bag.parts) + count(o for o in before(bag) where o.weight = part.size)`;
    const holding = (...sizes) => ({ weight: 1, parts: sizes.map((size) => ({ size })) });
    const parts = column(text, [holding(1, 1), holding(1, 2), holding(1, 1, 1)], 'parts');
    expect(parts.map((each) => each.map(({ x }) => x))).toEqual([
      [2, 2],
      [4, 3],
      [5, 5, 5],
    ]);
  });

  const CODED = `record Line
      code: optional text
        assume none
    input lines: list of Line
    for each line in lines
      output line.x: optional number
  `;

  test('and each item keeps its own assumptions', () => {
    const kb = kbOf(rules(`${CODED}    define line.x = sum(1 for n in [1] where line.code is none)`));
    const assumedFor = (goal) => kb.decide({ lines: [{}, { code: null }, {}] }, { goal }).assumed;
    expect(['lines[1].x', 'lines[2].x', 'lines[3].x'].map(assumedFor)).toEqual([
      ['lines[1].code'],
      [],
      ['lines[3].code'],
    ]);
  });

  test('and so is one that only the explanation goes through', () => {
    const rule = 'line.code is not none and any(o.code = line.code for o in before(line)) -> line.x = 1';
    const decision = kbOf(rules(`${CODED}    ${rule}`)).decide({ lines: Array.from({ length: 8000 }, () => ({})) });
    const { conditions } = decision.explain().variables.at(-1).rules[0];
    expect(conditions.map(({ result }) => result)).toEqual(['false', 'true']);
  });
});

test('an explanation that takes too many steps says that it is the explanation', () => {
  const decision = kbOf('input p: boolean\ninput t: text\np and matches(t, "*" + t + "x") -> x = 1').decide({
    p: false,
    t: 'a'.repeat(1e6),
  });
  expect(() => decision.explain()).toThrow('this explanation takes more than 40,000,000 steps');
});

describe('an unknown list inside an item that a `where` leaves out', () => {
  const PICKED = `for each bag in bags where bag.checked
      for each part in bag.parts
        define part.fee = part.size
`;
  const decided = (more = '', bags = [{ checked: false }, { checked: true }]) =>
    kbOf(rules(PICKED + more)).decide({ bags });

  test('is not asked for', () => {
    const decision = decided();
    expect(decision.missing).toEqual(['bags[2].parts']);
    expect(decision.outcomes['bags[1].parts']).toEqual({ status: 'none' });
    expect(decision.explain().text).toContain('Bags, item 1: Parts is not needed');
  });

  test('is asked for while the `where` is open', () => {
    expect(decided('', [{}]).missing).toContain('bags[1].parts');
  });

  test.each([
    [
      'another block gives its items a value',
      'for each bag in bags\n      for each part in bag.parts\n        define part.tax = 1',
    ],
    ['its items have a total, which starts at 0', '        true -> add 1 to part.marks'],
  ])('is asked for if %s', (_, more) => {
    expect(decided(more).missing).toEqual(['bags[1].parts', 'bags[2].parts']);
  });
});

test('overrides hold for each item, also among rules that add', () => {
  const text = `for each bag in bags
      rule fee
        then add 10 to total, add bag.weight to notes
      rule free
        when bag.weight < 2
        then add 0 to total
        overrides fee
      rule marker
        then add 0 to notes
    output total: number
    output notes: list of number`;
  expect(kbOf(rules(text)).decide({ bags: weighing(1, 5) }).values).toEqual({ total: 10, notes: [1, 0, 5, 0] });
});

test('a block goes through records that a `define` builds, and no decision sees another’s', () => {
  const kb = kbOf(`
    input rate: number
    define months = [{n: 1}, {n: 1}]
    for each month in months
      output month.due: number
      define month.due = rate * position(month)`);
  expect(kb.decide({ rate: 2 }).items).toEqual({ months: [{ due: 2 }, { due: 4 }] });
  expect(kb.decide({ rate: 3 }).items).toEqual({ months: [{ due: 3 }, { due: 6 }] });
});

describe('a result', () => {
  const kb = load(
    kbOf(
      rules(`for each bag in bags
      output bag.fee: number
      for each part in bag.parts
        output part.big: boolean
        define part.big = part.size > 1
        part.big -> add 5 to bag.fee`),
    ).export(),
  );
  const bags = [{ parts: [{ size: 2 }, {}] }, { parts: [{ size: 3 }] }, {}];

  test('has a record for each item, and an outcome for each field or unknown list', () => {
    const { items, outcomes, missing } = kb.decide({ bags });
    expect(items).toEqual({ bags: [{ parts: [{ big: true }, {}] }, { fee: 5, parts: [{ big: true }] }, {}] });
    expect(Object.keys(outcomes).filter((path) => outcomes[path].status === 'undetermined')).toEqual([
      'bags[1].fee',
      'bags[1].parts[2].big',
      'bags[3].fee',
      'bags[3].parts',
    ]);
    expect(missing.sort()).toEqual(['bags[1].parts[2].size', 'bags[3].parts']);
  });

  test('is settled for an empty list, and waits for an unknown one', () => {
    expect(kb.decide({ bags: [] })).toMatchObject({ message: 'PASSED', items: { bags: [] }, outcomes: {} });
    expect(kb.decide({}).outcomes).toEqual({ bags: { status: 'undetermined', missing: ['bags'] } });
  });

  test('answers a goal by its path', () => {
    expect(kb.decide({ bags }, { goal: 'bags[2].fee' }).values).toEqual({ 'bags[2].fee': 5 });
    expect(kb.decide({ bags }, { goal: 'bags[2].fee=6' }).message).toBe('FAILED');
    expect(kb.decide({ bags }, { goal: 'bags[4].fee=0' }).outcomes['bags[4].fee'].cause.message).toBe(
      '`bags` has no item 4',
    );
    expect(() => kb.decide({}, { goal: 'bags[0].fee' })).toThrow('names no item');
    expect(() => kb.decide({}, { goal: 'bags[].fee=5' })).toThrow('say which item');
  });

  test('gives the reasons of that item alone', () => {
    const reasons = reasonsFor(kb.decide({ bags }, { goal: 'bags[2].fee' }));
    expect(reasons.map(({ variable }) => variable)).toEqual(['bags[2].fee', 'bags[2].parts[1].big']);
  });

  test.each([{ bags: [{ fee: 1 }] }, { 'bags[1].fee': 1 }])(
    'refuses a concluded field among the facts: %j',
    (facts) => {
      expect(() => kb.decide(facts)).toThrow('`bags[1].fee` is concluded by the rules');
    },
  );
});

test.each([
  ['for each bag in bags\n  define bag.weight = bag.weight + 1', 'already has'],
  ['for each bag in bags\n  define bag.x = sum(b.x for b in bags)', 'depends on itself'],
  [
    'for each bag in bags\n  define bag.x = bag.y + sum(b.y for b in before(bag))\n  define bag.y = bag.x',
    'in a circle',
  ],
  [
    'for each bag in bags\n  define bag.x = sum(b.y for b in bags)\n  define bag.y = sum(b.x for b in before(bag))',
    'in a circle',
  ],
  [
    'for each bag in bags\n  define bag.x = total + sum(b.x for b in before(bag))\ndefine total = sum(b.x for b in bags)',
    'in a circle',
  ],
  ['for each bag in bags where bag.x > 1\n  define bag.x = sum(b.x for b in before(bag))', 'depends on itself'],
  ['for each bag in bags order by bag.x\n  define bag.x = sum(b.x for b in before(bag))', 'depends on itself'],
  [
    'for each bag in bags\n  define bag.x = sum(b.y for b in before(bag))\nfor each bag in bags order by bag.weight\n  define bag.y = sum(b.x for b in before(bag))',
    'in a circle',
  ],
  ['for each bag in bags\n  bag.a -> bag.b = true\n  bag.b -> bag.a = true', 'in a circle'],
  [
    'define heavy = [b for b in bags where b.weight > 1]\nfor each bag in heavy\n  define bag.x = 1',
    'holds items of `bags`',
  ],
  ['true -> add {n: 1} to made\nfor each m in made\n  define m.x = 1', 'is concluded by rules'],
  [
    'for each bag in bags\n  define bag.x = 1\ndefine y = sum(b.x for b in spares)',
    'from `spares`, for which no rule concludes `x`',
  ],
  [
    'for each bag in bags\n  define bag.x = 1\ndefine f(b: Bag) = b.x\ndefine y = f(first(bags)) + f(first(spares))',
    'may be from `spares`',
  ],
  [
    'for each bag in bags\n  default bag.x = 1\nfor each bag in bags where bag.checked\n  default bag.x = 2',
    'already has a `default`',
  ],
  ['for each bag in bags\n  define bag.x = 1\nfor each bag in bags\n  define bag.x = 2', 'already has a `define`'],
  [
    'rule a\n  then add 1 to total\nfor each bag in bags\n  rule b\n    then add 2 to total\n    overrides a',
    'a rule for the whole case',
  ],
  ['for each bag in bags\n  define total = 1', 'one value for the whole case'],
  ['for each bag in bags\n  for each part in bag.parts\n    define bag.x = 1', 'one value for all the items'],
  ['for each bag in bags\n  for each spare in spares\n    define spare.x = 1', 'a list in its item'],
  ['for each bag in bags\n  define bag.x = sum(position(b) for b in bags)', 'takes the name of the item'],
  ['for each bag in bags where position(bag) > 1\n  define bag.x = 1', 'takes the name of the item'],
  ['input marks: list of number\nfor each mark in marks\n  define mark.x = 1', 'needs a list of records'],
])('this is refused with one message: %s', (text, message) => {
  const errors = errorsIn(BAGS + text).split('\n');
  expect(errors.filter((error) => !/may be none/.test(error))).toEqual([expect.stringContaining(message)]);
});

test('a function of the knowledge base hides `position` and `before`', () => {
  expect(
    column('define position(b: Bag) = 7\nfor each bag in bags\n  define bag.x = position(bag)', weighing(1)),
  ).toEqual([7]);
});

describe('rules that pick items with equal given fields', () => {
  const picking = (text) =>
    kbOf(
      rules(`input later: boolean
    for each bag in bags
      define bag.place = position(bag)
    ${text}`),
    );
  const bags = weighing(5, 5);

  test.each([
    ['item(bags, 1)', 'item(bags, 2)', 'pick.place'],
    ['[item(bags, 1)]', '[item(bags, 2)]', 'first(pick).place'],
    ['{bag: item(bags, 1)}', '{bag: item(bags, 2)}', 'pick.bag.place'],
  ])('%s does not stand for %s', (one, other, place) => {
    const kb = picking(`later -> pick = ${other}\ndefault pick = ${one}\ndefine place = ${place}`);
    expect(kb.decide({ bags }, { goal: 'place' }).missing).toEqual(['later']);
    expect([false, true].map((later) => kb.decide({ bags, later }).values.place)).toEqual([1, 2]);
  });

  test.each([
    [1, 'decided'],
    [2, 'conflict'],
  ])('the first item and item %i give the outcome %s', (position, status) => {
    const kb = picking(`true -> pick = first(bags)\nlater -> pick = item(bags, ${position})`);
    for (const goal of [undefined, 'pick'])
      expect(kb.decide({ bags, later: true }, { goal }).outcomes.pick.status).toBe(status);
  });
});

test('a failure names the item whose rules disagree, or that cannot be put in order', () => {
  const kb = kbOf(
    rules(`for each bag in bags order by first(bag.parts).size
      true -> bag.fee = 1
      bag.weight > 1 -> bag.fee = 2
      define bag.place = position(bag)
    define total = sum(bag.fee for bag in bags)`),
  );
  const [light, heavy] = weighing(1, 2);
  const { outcomes } = kb.decide({ bags: [{ ...light, parts: [{ size: 1 }] }, heavy] });
  expect(outcomes.total.cause.message).toContain('disagree about `bags[2].fee`');
  expect(outcomes['bags[1].place'].cause.message).toContain('is none for `bags[2]`');
});

describe('a decision that would not fit in memory is refused', () => {
  test('when every item waits for the facts of every other', () => {
    const kb = kbOf(rules('for each bag in bags order by bag.weight\n  define bag.place = position(bag)'));
    const bags = Array.from({ length: 2500 }, () => ({}));
    expect(() => kb.decide({ bags })).toThrow('waits for 2,500 missing facts, such as `bags[1].weight`');
  });

  test('when each item gets a copy of a long list of its own', () => {
    const kb = kbOf(
      rules(`for each bag in bags
      define bag.slots = [${'{n: [1, 2, 3, 4, 5, 6, 7, 8, 9]}, '.repeat(999)}{n: []}]
      for each slot in bag.slots
        true -> add 1 to slots`),
    );
    expect(() => kb.decide({ bags: weighing(...Array(200).keys()) })).toThrow('more than 10,000,000 steps');
  });
});

test('a list whose name has a dot is not taken for a list in a record', () => {
  const text = rules(`input bag: Bag
    input \`bag.parts\`: list of Part
    for each part in bag.parts
      define part.x = part.size
    for each part in \`bag.parts\`
      define part.y = part.size`);
  expect(errorsIn(text)).toContain('two different lists would both be called `bag.parts`');
});

test('a position is explained by the order of its block and the key of the item', () => {
  const kb = kbOf(rules('for each bag in bags order by bag.weight descending\n  define bag.x = position(bag)'));
  const { text } = kb.decide({ bags: weighing(5, 23) }, { goal: 'bags[2].x' }).explain();
  expect(text).toMatch(/Items are counted in the order of bag’s weight \(highest first\)\..*weight.{1,4}23/is);
});
