import { describe, expect, test } from 'vitest';
import { reasonsFor } from '../../src/engine/reasons.ts';
import { compile } from '../../src/index.ts';
import { kbOf } from './support.ts';
import { expectSoundWhy } from './why-laws.ts';

const whyOf = (source: string, facts, goal?: string) => expectSoundWhy(kbOf(source), facts, goal);
const flat = ({ text }) => text.replace(/\n {4,}(?![ +−])/g, ' ').replace(/ +/g, ' ');

const BAGS = `
  record Bag
    weight: number
    colour: text
  input bags: list of Bag
  input member: boolean
  input name: text
  output total: money in EUR
  for each bag in bags
    output bag.fee: money in EUR
    table fees "Bag fees" first match
      | bag.weight | -> bag.fee               |
      | <= 23      | 40                       |
      | -          | 40 + bag.weight * 20     |
      source "policy.md" "A bag of up to 23 kg costs €40."
      source "policy.md" "A heavier bag costs €20 more for each kilo."
  define discount = if member then 15 else 0
  define total = sum(bag.fee for bag in bags) - discount
    source "policy.md" "Members get €15 off the total."`;

describe('a sum', () => {
  const facts = { bags: [{ weight: 20, colour: 'red' }, { weight: 50 }], member: true, name: 'x' };

  test('is laid out line by line, with the working of each item and a quote where a rule is first used', () => {
    expect(whyOf(BAGS, facts).text).toMatchInlineSnapshot(`
      "Total is €1,065.00.
      Bag 1: Fee is €40.00.
      Bag 2: Fee is €1,040.00.

      Total = €1,065.00 [“Members get €15 off the total.”]
        + Bag 1: Fee = €40.00, by row 1 of “Bag fees”, as Weight (20) is at most 23 [“A bag of up to 23 kg costs €40.”]
        + Bag 2: Fee = €1,040.00, by row 2 of “Bag fees”, as no earlier rule applies: Weight (50) is more than 23
            [“A heavier bag costs €20 more for each kilo.”]
          + €40.00
          + €1,000.00 (50 (Weight) × 20)
        − Discount = 15, as Member is yes"
    `);
  });

  test('has its terms as data, which lead to their steps', () => {
    const { steps, results } = whyOf(BAGS, facts);
    const { terms } = steps[results[0]].rules[0];
    expect(terms.map(({ sign, value, step }) => [sign, value, steps[step].name])).toEqual([
      ['+', '€40.00', 'bags[1].fee'],
      ['+', '€1,040.00', 'bags[2].fee'],
      ['−', '€15.00', 'discount'],
    ]);
    expect(steps[terms[1].step]).toMatchObject({ item: 'bags[2]', rules: [{ title: 'Bag fees', row: 2 }] });
  });

  test('needs only the facts that it read', () => {
    expect(whyOf(BAGS, facts).facts).toEqual({ bags: [{ weight: 20 }, { weight: 50 }], member: true });
  });

  test('of a long list shows the item that differs, and adds up the rest', () => {
    const bags = Array.from({ length: 2000 }, (_, at) => ({ weight: at === 1500 ? 30 : 10 }));
    const { text, facts: needed } = whyOf(BAGS, { bags, member: false });
    expect(text).toContain('+ Bag 1,501: Fee = €640.00');
    expect(text).toContain('+ €79,880.00 (the other 1,997 items)');
    expect(text.split('\n').length).toBeLessThan(20);
    expect(needed.bags).toHaveLength(2000);
  });
});

describe('a function', () => {
  const CLAIMS = `
    input category: text
    input amount: number
    input receipt: boolean
    define is_cash(kind: text) = kind = "coins"
      source "policy.md" "Coins count as cash."
    define allowed(kind: text, worth: number) = if kind = "cash" or is_cash(kind) then 0 else if worth > 500 and not receipt then 0 else if kind = "jewellery" then min(worth, 1000) else worth
      source "policy.md" "Cash is not covered."
      source "policy.md" "An item worth more than €500 needs a receipt."
      source "policy.md" "Jewellery is paid up to €1,000."
      source "policy.md" "Anything else is paid in full."
    define paid = allowed(category, amount)`;

  test('shows its arguments, the branch taken and its value', () => {
    expect(flat(whyOf(CLAIMS, { category: 'jewellery', amount: 2000, receipt: true }))).toContain(
      'Allowed for kind “jewellery” and worth 2,000 = 1,000 = the lower of 2,000 and 1,000, as Category is “jewellery”',
    );
  });

  test.each([
    ['chair', 200, false, ['Anything else is paid in full.']],
    ['cash', 200, false, ['Cash is not covered.']],
    ['coins', 200, false, ['Cash is not covered.', 'Coins count as cash.']],
    ['chair', 600, false, ['An item worth more than €500 needs a receipt.']],
    ['jewellery', 2000, true, ['Jewellery is paid up to €1,000.']],
  ])('cites only what decided for %s of %i', (category, amount, receipt, quotes) => {
    const [{ sources }] = reasonsFor(kbOf(CLAIMS).decide({ category, amount, receipt }));
    expect(sources.map(({ quote }) => quote)).toEqual(quotes);
  });

  test('tells “less than” from “or more”', () => {
    const kb = kbOf(`
      input income: number
      define scale(amount: number) = if amount < 100000 then amount else amount * 2
        source "policy.md" "Less than $100,000: use the table"
        source "policy.md" "$100,000 or more: use the worksheet"
      define tax = scale(income)`);
    const cited = (income: number) => reasonsFor(kb.decide({ income }))[0].sources.map(({ quote }) => quote.slice(-5));
    expect([5, 100_000].map(cited)).toEqual([['table'], ['sheet']]);
  });

  test('tells the bands of a scale apart by their limits', () => {
    const kb = kbOf(`
      input income: number
      define scale(amount: number) = if amount <= 11000 then amount * 10% else if amount <= 44725 then amount * 12% else amount * 22%
        source "policy.md" "Not over $11,000: 10%"
        source "policy.md" "Over $11,000 but not over $44,725: 12%"
        source "policy.md" "Over $44,725: 22%"
      define tax = scale(income)`);
    const cited = (income: number) => reasonsFor(kb.decide({ income }))[0].sources.map(({ quote }) => quote.slice(-3));
    expect([11000, 11001, 50000].map(cited)).toEqual([['10%'], ['12%'], ['22%']]);
  });
});

describe('of several quotes', () => {
  const quoteFor = (rules: string, facts) =>
    whyOf(`input region: one of "Cuba", "Haiti", "Peru"\ninput place: number\n${rules}`, facts).steps[0].rules[0]
      .sources[0]?.quote;
  const quoting = (...quotes: string[]) => quotes.map((quote) => `  source "policy.md" "${quote}"`).join('\n');

  test('the one for the case’s own region comes first, and not one that excludes it', () => {
    const rule = `define fee = 200\n${quoting('Caribbean (excluding Cuba): 200', 'Peru: 200', 'Cuba: 200')}`;
    expect(['Cuba', 'Peru'].map((region) => quoteFor(rule, { region }))).toEqual(['Cuba: 200', 'Peru: 200']);
  });

  test('a row is found by an ordinal', () => {
    const table = `table t\n  | place | -> fee |\n  | 1 | 10 |\n  | >= 2 | 20 |\n${quoting('First bag', 'Second bag and after')}`;
    expect([1, 3].map((place) => quoteFor(table, { place }))).toEqual(['First bag', 'Second bag and after']);
  });

  test('or of one, that for an exception is left out where it does not apply', () => {
    const rule = (quote: string) => `define fee = if region = "Cuba" then 0 else place\n${quoting(quote)}`;
    expect(quoteFor(rule('Cuba is free.'), { region: 'Cuba' })).toBe('Cuba is free.');
    expect(quoteFor(rule('Cuba is free.'), { region: 'Peru', place: 2 })).toBeUndefined();
    expect(quoteFor(rule('Cuba is free, and others pay.'), { region: 'Peru', place: 2 })).toBeDefined();
  });
});

test('a quote that is cut keeps the figure that it ends in', () => {
  const quote = `Travel to ${'far away places, '.repeat(9)}and back: the first bag costs $35`;
  expect(whyOf(`define fee = 35\n  source "policy.md" "${quote}"`, {}).text).toMatch(
    /\[“Travel to far .*… first bag costs \$35”\]$/,
  );
});

test('an account that is too long for a page says what it leaves out, and gives the facts behind that', () => {
  const numbers = Array.from({ length: 70 }, (_, at) => at);
  const source = [
    'input spare: number\ndefine c0 = spare',
    ...numbers.map((at) => `define c${at + 1} = c${at} + 1`),
    'input price: number\ndefine fee = min(price, c70)',
  ];
  expect(whyOf(source.join('\n'), { spare: 100, price: 5 }, 'fee').text).toBe(
    'Fee = 5 = the lower of 5 (Price) and 170 (C70)\n\n' +
      'The working of figures that were only compared is left out. Other facts relied on: Spare 100.',
  );
});

test('the reasons leave out a value that only a branch not taken reads', () => {
  const kb = kbOf(`
    input member: boolean
    output fee: number
    define low = 5
    define high = 50
    define fee = if member then low else high`);
  expect(reasonsFor(kb.decide({ member: true })).map(({ variable }) => variable)).toEqual(['fee', 'low']);
});

describe('a refusal', () => {
  const LOANS = `
    input age: number
    input salary: number
    input employed: boolean
    input owner: boolean
    output accepted: boolean
    rule by_salary "Accept on salary"
      when age >= 18 and employed and salary >= 2000
      then accepted = true
    rule by_property "Accept a home owner"
      when age >= 30 and owner
      then accepted = true`;
  const facts = { age: 25, salary: 1900, employed: true, owner: false };

  test.each([
    ['by default', `${LOANS}\n    default accepted = false`, 'Accepted = no'],
    ['for want of a rule', LOANS, 'Accepted has no value'],
  ])('%s gives the tests that failed, those of the nearest miss first', (_, source, start) => {
    const why = whyOf(source, facts);
    expect(why.reasons).toEqual(['Salary (1,900) is less than 2,000', 'Age (25) is less than 30', 'Owner is no']);
    expect(why.text.startsWith(start)).toBe(true);
    expect(why.text).toContain(
      'Nearest miss: “Accept on salary” would give yes, but Salary (1,900) is less than 2,000',
    );
  });

  test('by many rules gives four of them, in the author’s words where there are any', () => {
    const rules = [1, 2, 3, 4, 5, 6].map(
      (n) => `rule r${n}\n  when x > ${n}\n  then accepted = false\n  because "Over ${n}."`,
    );
    const why = whyOf(`input x: number\n${rules.join('\n')}`, { x: 9 });
    expect(why.reasons).toEqual(['Over 1.', 'Over 2.', 'Over 3.', 'Over 4.']);
    expect(why.text).toContain('This leaves out 2 more of its rules.');
  });

  test('that overrides an acceptance says so', () => {
    const source = `${LOANS}\n    rule young "Too young"\n      when age < 26\n      then accepted = false\n      overrides by_salary`;
    expect(whyOf(source, { ...facts, salary: 3000 }).text).toContain(
      '“Accept on salary” would give yes, but “Too young” goes before it',
    );
  });

  test('by a definition gives each part that fails', () => {
    const source = 'input a: number\ninput b: boolean\ninput c: boolean\ndefine eligible = a > 5 and b and c';
    expect(whyOf(source, { a: 1, b: true, c: false }).reasons).toEqual(['A (1) is at most 5', 'C is no']);
  });

  test('is not made of a second result that has no value', () => {
    const source = `${LOANS}\n    output referred: boolean\n    rule refer\n      when owner\n      then referred = true`;
    const why = whyOf(source, { ...facts, salary: 3000 });
    expect(why.reasons).toEqual([]);
    expect(why.text).toContain('Referred has no value, as no rule applies: Owner is no');
  });

  test('that is still open shows a rule for each result', () => {
    const refusals = [1, 2, 3, 4, 5].map((n) => `rule r${n}\n  when x = ${n}\n  then accepted = false`);
    const source = `input x: number\n${refusals.join('\n')}\nrule good\n  when x > 5\n  then accepted = true`;
    expect(whyOf(source, {}).text).toContain('Perhaps yes, by “Good”');
  });

  test('is not what an acceptance is, or a no for “refused”', () => {
    expect(whyOf(LOANS, { ...facts, salary: 3000 }).reasons).toEqual([]);
    const why = whyOf(
      'input cash: boolean\nrule r "Cash is not covered"\n  when cash\n  then refused = true\ndefault refused = false',
      { cash: false },
    );
    expect(JSON.stringify(why)).not.toContain('Cash is not covered');
  });
});

describe('a table', () => {
  const rows = Array.from({ length: 10_000 }, (_, at) => `  | >= ${at * 10} and < ${at * 10 + 8} | ${at} |`);
  const kb = kbOf(`input size: number\ntable fees "Fees" first match\n  | size | -> fee |\n${rows.join('\n')}`);

  test('of 10,000 rows is explained by the row that applied', () => {
    expect(expectSoundWhy(kb, { size: 45_041 }).text).toBe(
      'Fee = 4,504, by row 4,505 of “Fees”, as Size (45,041) is at least 45,040 and less than 45,048',
    );
  });

  test('or by the nearest row, or by what it needs', () => {
    expect(expectSoundWhy(kb, { size: 45_049 }).text).toMatchInlineSnapshot(`
      "Fee has no value, as no rule applies: Size (45,049) is at least 45,048 and less than 45,050
        Nearest miss: row 4,506 of “Fees” would give 4,505, but Size (45,049) is less than 45,050"
    `);
    expect(expectSoundWhy(kb, {}).text.split('\n').length).toBeLessThanOrEqual(10);
  });

  test('in a sheet names the row, or the key that no row has', () => {
    const { kb: sheet } = compile([
      { path: 'a.rules', text: 'input code: text\ntable t from "t.csv"\n  | code | -> fee: number |\ndefault fee = 9' },
      { path: 't.csv', text: 'code,fee\nA1,5\nB2,6\n' },
    ]);
    expect(expectSoundWhy(sheet, { code: 'B2' }).text).toBe('Fee = 6, by row 3 of t.csv, as Code is “B2”');
    expect(expectSoundWhy(sheet, { code: 'BZ' }).text).toContain('no row of t.csv has code “BZ”');
  });
});

test('assumed facts are named, and left to be assumed again', () => {
  const why = whyOf('input rate: number\n  assume 3\ninput size: number\ndefine fee = size * rate', { size: 2 });
  expect(why.text).toMatchInlineSnapshot(`
    "Fee = 6 = 2 (Size) × 3 (Rate, assumed)

    Assumed, because not given: Rate is 3."
  `);
  expect([why.facts, why.assumed]).toEqual([{ size: 2 }, [{ name: 'rate', label: 'Rate', value: '3' }]]);
});

test('a result that waits, fails or is in conflict says on what', () => {
  const source =
    'input a: number\ninput b: number\ndefine ratio = a / b\nrule r\n  when a > 1\n  then fee = 1\nrule s\n  when a > 2\n  then fee = 2';
  expect(whyOf(source, { a: 1 }, 'ratio').text).toContain('It needs B.');
  expect(whyOf(source, { a: 1, b: 0 }, 'ratio').text).toContain(
    'It fails because A ÷ B has no value: division by zero',
  );
  expect(whyOf(source, { a: 3 }, 'fee').text).toBe(
    'Fee is in conflict\n  1, by “R”, as A (3) is more than 1\n  2, by “S”, as A (3) is more than 2',
  );
});

test('each missing fact that is named goes by its label', () => {
  const names = [1, 2, 3, 4, 5, 6, 7, 8].map((n) => `part_${n}`);
  const source = `${names.map((name) => `input ${name}: number`).join('\n')}\ndefine total = ${names.join(' + ')}`;
  expect(whyOf(source, {}).text).toContain('Part 6, Part 7 and Part 8.');
});

test('a chain of any length gives a bounded account, and all the facts', () => {
  const chain = Array.from({ length: 6000 }, (_, at) => `define v${at + 1} = v${at} + 1`);
  const why = whyOf(`input v0: number\n${chain.join('\n')}`, { v0: 1 }, 'v6000');
  expect([why.steps.length, why.facts]).toEqual([5000, { v0: 1 }]);
  expect(why.text).toContain('This stops at 300 steps.');
});

test('a long number keeps its digits in the facts', () => {
  const x = { $decimal: '0.12345678901234567890123' };
  expect(whyOf('input x: number\ndefine y = x * 2', { x }).facts).toEqual({ x });
});
