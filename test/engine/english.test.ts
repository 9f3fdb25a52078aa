import { describe, expect, test } from 'vitest';
import { ReadBack } from '../../src/engine/explain/read-back.ts';
import { compileSources } from '../../src/language/compile.ts';
import { firstFew } from '../../src/util/wording.ts';
import { kbOf } from './support.ts';

const DECLARED = `record Bag
  weight: number
    label "Weight in pounds"
  checked: boolean
input bags: list of Bag
  label "Checked bags"
input xs: list of text
input name: text
input n: number
input postcode: number
input day: date
input fees: number
  label "Oversize and overweight fees, in order"
input gross: number
  label "Total"
input net: number
  label "Total"
define size(bag: Bag, extra: number) = bag.weight + extra
  label "Size of a bag"
define saving(place: number) = place * 2
  label "Saving on the complimentary bag that stands in this place"
`;

test.each([
  ['count(x for x in xs where x = "a") = 1', 'yes exactly when the number of Xs that are “a” is 1'],
  ['count(b for b in bags where b.weight > 100)', 'the number of Checked bags whose weight in pounds is more than 100'],
  [
    'count(b for b in bags where b.checked) = 0',
    'yes exactly when (the number of Checked bags whose checked is yes) is 0',
  ],
  [
    'count(b for b in bags where b.checked or n > 1)',
    'the number of Checked bags (taking each b where b’s checked is yes or N is more than 1)',
  ],
  ['not any(b.checked for b in bags)', 'yes exactly when, for no b in Checked bags, b’s checked is yes'],
  ['not contains(name, "a")', 'yes exactly when Name does not contain “a”'],
  ['n in [1000, 2000] and n > 1', 'yes exactly when (N is one of 1,000; 2,000) and N is more than 1'],
  ['[{a: n}, {a: 2}]', '(a: N), (a: 2)'],
  ['max(fees, n)', 'the higher of ‘Oversize and overweight fees, in order’ and N'],
  ['gross - net', 'Total [gross] − Total [net]'],
  ['sum(size(bag, 2) for bag in bags)', 'the total of Size of a bag (for bag, extra = 2) for each bag in Checked bags'],
  ['saving(1)', 'saving (for place = 1)'],
  [
    'round(n, -3) * 0.3333333333333333333333333333333',
    '(N rounded to the nearest 1,000) × 0.3333333333333333333333333333333',
  ],
  [
    'year(day) + 1 > 2026 or postcode = 10115',
    'yes exactly when (the year of Day) + 1 is more than 2026 or Postcode is 10115',
  ],
  ['date(2026, 1, 1)', 'day 1 of month 1 of 2026'],
])('%s is read back', (value, words) => {
  const { kb } = compileSources([{ path: 'a.rules', text: `${DECLARED}define result = ${value}` }]);
  expect(new ReadBack(kb).rules(kb.rules)).toEqual([`Result is ${words}.`]);
});

const explained = (source, facts = {}) => kbOf(source).decide(facts).explain();

describe('a number', () => {
  test.each([
    ['fee', '', '1065', '1,065'],
    ['fee', '', '-1234567.5', '-1,234,567.5'],
    ['share', '', '2000 / 3', '666.6666…'],
    ['share', '', '1 / 1024', '0.0009765625'],
    ['tax_year', '', '2026', '2026'],
    ['income_last_year', '', '45000', '45,000'],
    ['start', '', 'year(2026-01-01) + 1', '2027'],
    ['fee_per_year', '', '1200', '1,200'],
    ['policyNumber', '', '12345678', '12345678'],
    ['number_of_visits', '', '1200', '1,200'],
    ['area', 'ZIP code', '90210', '90210'],
    ['load', 'Load in kg', '1200', '1,200 kg'],
    ['span', 'Span (inches)', '1', '1 inch'],
    ['fee', 'Fee, in dollars', '1065', '$1,065'],
    ['fee_per_kg', '', '12', '12'],
    ['limits', '', '[1000, 200]', '1,000; 200'],
  ])('that is called %s %s shows %s as %s', (name, label, value, words) => {
    const source = `define ${name} = ${value}${label && `\n  label "${label}"`}`;
    expect(explained(source).variables[0].value).toBe(words);
  });

  test('has its unit in a record, and none in the words of an author or in the result', () => {
    const decision = kbOf(`
      record Box
        load: number
          label "Load in kg"
      input box: Box
      input day: date
      rule heavy
        then fee = box.load
        because "{box.load} kg in {year(day)}"`).decide({ box: { load: 1200 }, day: '2026-01-01' });
    const { facts, variables } = decision.explain();
    expect(facts[0].value).toBe('(load: 1,200 kg)');
    expect(variables[0].rules[0].message).toBe('1,200 kg in 2026');
    expect(decision.values).toEqual({ fee: 1200 });
  });
});

describe('a list that is cut short', () => {
  const lines = Array.from({ length: 30 }, (_, at) => ({ n: at + 1 }));
  const BLOCK =
    'record Line\n  n: number\ninput lines: list of Line\ninput codes: list of number\nfor each line in lines\n';

  test.each([
    ['line.n + 24 in codes', 'Codes: 25, 1, 2'],
    ['any(other.n = line.n + 27 for other in lines)', 'Lines: (n: 28), (n: 1)'],
    ['all(code < 29 for code in codes)', 'Codes: 29, 30, 1'],
    ['max(codes) > 1', 'Codes: 30, 1'],
    ['count(code for code in codes where code = 20) = 1', 'Codes: 20, 1'],
  ])('starts with what %s turns on', (condition, start) => {
    const source = `${BLOCK}  ${condition} -> line.hit = true`;
    const [{ seen }] = explained(source, { lines, codes: lines.map(({ n }) => n) }).variables[0].rules[0].conditions;
    const shown = seen.map(({ label, value }) => `${label}: ${value}`).find((words) => words.endsWith(' and 18 more'));
    expect(shown.slice(0, start.length)).toBe(start);
  });

  test('shows the part of a total that is unknown', () => {
    const source = `output total: number\n${BLOCK}  define line.paid = line.n\ndefine total = sum(line.paid for line in lines)`;
    expect(explained(source, { lines: [...lines, {}] }).text).toContain('in Lines: 1, unknown, 2,');
  });

  test('shows the rule that disagrees', () => {
    const rules = lines.map(({ n }) => `rule r${n}\n  then fee = ${n === 25 ? 2 : 1}`);
    expect(explained(rules.join('\n')).summary).toMatch(/^Fee is in conflict: “R1” says 1, “R25” says 2, /);
  });

  test('never hides one or two', () => {
    expect([...'abcde'].map((_, at, all) => firstFew(all.slice(0, at + 1), 2)).slice(3)).toEqual([
      'a, b, c and d',
      'a, b and 3 more',
    ]);
  });
});

describe('the full explanation', () => {
  test('does not call a condition met after one that is not', () => {
    const { text, variables } = explained('a and b and c and d -> x = 1', { a: true, b: false, c: true, d: false });
    expect(text.match(/(?<=\[)[a-z ]+(?=\] )/g)).toEqual(['met', 'not met', 'makes no difference', 'not met']);
    expect(variables[0].rules[0].conditions.map(({ result }) => result)).toEqual(['true', 'false', 'true', 'false']);
  });

  test('leads with the row of a long table that applied', () => {
    const rows = Array.from({ length: 50 }, (_, at) => `  | ${at} | ${at * 2} |`);
    const { text } = explained(`table fees\n  | n | -> fee |\n${rows.join('\n')}`, { n: 40 });
    expect(text.split('\n')[1]).toContain('“Fees row 41” applies');
  });

  test('says with labels why a value failed, and leaves the cause as it is', () => {
    const decision = kbOf(`
      input pay: optional number
        label "Monthly pay"
      define half = pay / 2`).decide({ pay: null });
    expect(decision.explain().summary).toContain('because Monthly pay ÷ 2 has no value: Monthly pay is none');
    expect(decision.outcomes.half.cause.message).toBe('`pay / 2` has no value: `pay` is none');
  });
});
