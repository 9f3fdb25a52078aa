import { expect, test } from 'vitest';
import { citationsOf, citedPath, lostQuotes } from '../../src/documents/quotes/citations.ts';
import { datesIn, numbersIn } from '../../src/documents/quotes/figures.ts';
import { QuoteFinder } from '../../src/documents/quotes/find-quote.ts';

const found = (policy, quote) =>
  new QuoteFinder(policy).findAll(quote).map(({ start, end }) => policy.slice(start, end));

test.each([
  [
    'Fees. A member’s fee (in $) is\n  5.00 a month.',
    "a member's fee (in $) is 5.00",
    'A member’s fee (in $) is\n  5.00',
  ],
  ['It is **never** paid – ever.', 'never paid - ever', 'never** paid – ever'],
  ['| Gold   | 120 |\n| Tin | 5 |', '| Gold | 120 |', 'Gold   | 120'],
  ['Le ﬁls a\u00a0droit, déjà.', 'le fils a droit, de\u0301ja\u0300', 'Le ﬁls a\u00a0droit, déjà'],
  ['未成年者は申請できない。', '申請できない', '申請できない'],
  ['up to 30\n100 more', 'up to 30', 'up to 30'],
])('in %j, %j is found', (policy, quote, words) => {
  expect(found(policy, quote)).toEqual([words]);
});

test.each([
  ['Claims over 5000 need approval', 'Claims over 500'],
  ['Claims over 500,000 need approval', 'Claims over 500'],
  ['Claims over 500 000 need approval', 'Claims over 500'],
  ['A fee of 5.50', 'A fee of 5'],
  ['At least 12,000 a month', '2,000 a month'],
  ['At least 1,500 a month', '500 a month'],
  ['Within forty-five days', 'five days'],
  ['Within forty-five days', 'Within forty'],
  ['It is non-refundable', 'refundable'],
  ['A rate of .5 percent', '5 percent'],
  ['It costs ~~$10~~ $12', '$10'],
  ['Up to $2 million', 'Up to $2'],
  ['A fee of 5%', 'A fee of 5'],
  ['They are ineligible for it', 'eligible for it'],
  ['Members pay, and guests do not', 'Members … do not'],
  ['Anything. At all.', '.'],
  ['Anything', ' '],
])('in %j, %j is not', (policy, quote) => {
  expect(found(policy, quote)).toEqual([]);
});

test.each([
  ['$30,000 a year', ['30000'], ['30', '0']],
  ['1.500,50 or 1 250', ['1500.5', '1250'], ['1.5']],
  ['at most 40%', ['40', '0.4'], ['0.6']],
  ['5 to 15 per cent', ['0.05', '0.15'], ['10']],
  ['twenty-five days, or one hundred and twenty', ['25', '120'], ['20', '5', '100']],
  ['two and a half times, or half', ['2.5', '0.5'], ['3']],
  ['one and one-\nhalf per cent', ['1.5', '0.015'], ['0.15']],
  ['up to 1.5 million, or 20k', ['1500000', '20000'], ['15']],
  ['ten percent, 45p a mile', ['0.1', '0.45'], ['4.5']],
  ['159-203 cm', ['159', '203'], ['-203']],
  ['~~30~~ 60 days[^2]', ['60'], ['30', '2']],
  ['3 weeks', ['3'], ['21']],
])('the numbers in %j', (text, stated, not) => {
  const numbers = [...numbersIn(text)];
  expect(numbers).toEqual(expect.arrayContaining(stated));
  expect(numbers.filter((number) => not.includes(number))).toEqual([]);
});

test('dates are read as people write them', () => {
  const text = 'January 1, 2004; the 3rd of March 2020; 2021-7-9; 03/04/2025; 5. Mai 2019; 12 apples 2000';
  expect([...datesIn(text)].sort()).toEqual([
    '2004-01-01',
    '2019-05-05',
    '2020-03-03',
    '2021-07-09',
    '2025-03-04',
    '2025-04-03',
  ]);
});

test('a cited file is looked for beside the rules first, and never outside the project', () => {
  const paths = ['fees/policy.md', 'policy.md'];
  expect(citedPath('policy.md', 'fees/a.rules', paths)).toBe('fees/policy.md');
  expect(citedPath('../policy.md', 'fees/a.rules', paths)).toBe('policy.md');
  for (const cited of ['terms.pdf', '../policy.md', '/policy.md'])
    expect(citedPath(cited, 'a.rules', paths)).toBeUndefined();
});

test('a lost quote is underlined, in a table and under first match too', () => {
  const text = `first match
  rule a
    then x = 1
    source "p.md" "gone"
table t
  | -> y |
  | 1    |
  source "p.md" "Still \\"here\\""
  source "p.md" "lost too"
  source "elsewhere.pdf" "not judged"`;
  const citations = citationsOf([{ path: 'a.rules', text }], ['p.md']);
  const lost = lostQuotes(citations, [{ path: 'p.md', text: 'Still “here”.' }]);
  expect(lost.map(({ line, column, severity }) => [line, column, severity])).toEqual([
    [4, 19, 'warning'],
    [9, 17, 'warning'],
  ]);
});
