import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { diff } from '../../src/analysis/diff/diff.ts';
import { impactOn } from '../../src/analysis/diff/impact.ts';
import { headlineOn, remarksOn } from '../../src/analysis/diff/impact-words.ts';
import { verdictOn } from '../../src/analysis/diff/summary.ts';
import { pickedFile } from '../../src/data/files/data-file.ts';
import { compile } from '../../src/index.ts';
import { TODAY, versionsOf } from './support.ts';

const HOME = readFileSync('samples/home/home.rules', 'utf8').replace(/^ *source .*\n/gm, '');
const EXCESSES = readFileSync('samples/home/excesses.csv', 'utf8');

function rulesOf(text, sheet = EXCESSES) {
  const { kb, diagnostics } = compile([
    { path: 'a.rules', text },
    { path: 'excesses.csv', text: sheet },
  ]);
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  return kb.toJSON();
}

const edited = (text, ...edits) =>
  edits.reduce((soFar, [from, to]) => {
    expect(soFar).toContain(from);
    return soFar.replaceAll(from, to);
  }, text);

const compared = (before, after, more = {}) =>
  diff({ before: rulesOf(before), after: rulesOf(after) }, { today: TODAY, items: 2, ...more });
const messagesIn = (found) => found.map(({ message }) => message);

const NEXT_YEAR = edited(
  HOME,
  ['from 2027-01-01: 1200', 'from 2027-01-01: 1200\n  from 2028-01-01: 1500'],
  ['"no receipt", "claimed twice"', '"no receipt", "claimed twice", "too old"'],
  ['  receipt: boolean', '  age: whole number from 0\n    assume 0\n  receipt: boolean'],
  [
    '    rule twice',
    '    rule old\n      in force from 2028-01-01\n      when line.age > 10\n      then line.refusal = "too old"\n    rule twice',
  ],
);

const CLAIM = `knowledge base claim
  as of day
record Line
  amount: money in EUR from 0 to 1000
  code: exact text
input day: date
input received: date
input member: boolean
  assume false
input lines: list of Line
output total: money in EUR
define cap = 100
  from 2026-01-01: 200
for each line in lines
  output line.paid: money in EUR
  rule first_in_full
    when position(line) = 1 and member
    then line.paid = line.amount
  rule code_a
    when line.code = "a" and not member
    then line.paid = 1
    because "Only a token."
  default line.paid = min(line.amount, cap)
define total = sum(line.paid for line in lines)
`;

describe('a condition', () => {
  test('proves that next year’s rates and rules leave the past alone, for lists of any length', async () => {
    const later = edited(NEXT_YEAR, ['in before(line)))\n\n', 'in before(line)))\n    from 2028-01-01: 0\n\n']);
    const comparison = await compared(HOME, later, { where: 'loss_date<2028-01-01', items: 4 });
    expect(comparison).toMatchObject({ same: true, where: 'loss_date < 2028-01-01', inconclusive: [] });
    expect(verdictOn(comparison)).toMatch(
      /^Where `loss_date < 2028-01-01`, the two versions decide alike, and that is proved/,
    );
  });

  test('that takes in one more day shows each change, with its item', async () => {
    const { same, differences } = await compared(HOME, NEXT_YEAR, { where: 'loss_date <= 2028-01-01' });
    expect(same).toBe(false);
    expect(new Set(differences.map(({ facts }) => facts.loss_date))).toEqual(new Set(['2028-01-01']));
    const paid = differences.filter(({ variable }) => variable === 'lines[].paid');
    expect(new Set(paid.flatMap(({ rules }) => rules.map(({ label, change }) => `${label}: ${change}`)))).toEqual(
      new Set(['Jewellery cap from 2028-01-01: added', 'Old: added']),
    );
    expect(paid[0].path).toMatch(/^lines\[\d\]\.paid$/);
    expect(`${paid[0].label} ${paid[0].example}`).toMatch(/^Paid for item \d of Claimed items when /);
    expect(paid[0].message).toMatch(/ goes from €[\d,.]+ to €/);
  });

  test.each([
    ['', /is empty/],
    ['day <', /a value is missing after `<`/],
    ['dayy < 2027-01-01', /no input or variable is named `dayy`; the closest name is `day`/],
    ['paid > 5', /`paid` is a field of each item/],
    ['amount > 5', /`amount` is a field of each item/],
    ['day', /is a date, but true or false is needed/],
    ['day < "2027-01-01"', /without quotes/],
    ['day < 2027-01-01 and day > 2028-01-01', /no facts meet the condition/],
    ['any(line.amount > 1000 for line in lines)', /no facts meet the condition/],
    ['received < day', /break a `require` in both versions/],
  ])('`%s` is refused', async (where, message) => {
    const rules = `${CLAIM}require "In order" received >= day\n`;
    await expect(compared(rules, rules, { where })).rejects.toThrow(message);
  });

  test('may read today, and says what the checker would warn of', async () => {
    const rules = (limit) => `input rate: percent\noutput high: boolean\ndefine high = rate > ${limit}\n`;
    const { same, notes } = await compared(rules('20%'), rules('30%'), { where: 'rate > 30 and today > 2030-01-01' });
    expect(same).toBe(true);
    expect(notes).toEqual([expect.stringMatching(/^In the condition, .*30/)]);
  });

  const YEARS = versionsOf(`input year: one of 2025, 2026{{|, 2027}}
  label "Tax year"
input income: number
output tax: number
define is_old = year < 2027
{{|define is_new = year >= 2027}}
define doubled(x: number) = 2 * x
define tax = doubled(income){{| + (if year = 2027 then 1 else 0)}}
`);

  test.each(['year < 2027', 'year != 2027', 'is_old', 'not is_new'])(
    '`%s` leaves out next year’s choice',
    async (where) => {
      expect(await compared(...YEARS, { where })).toMatchObject({ same: true, notes: [] });
      expect((await compared(...YEARS.toReversed(), { where })).same).toBe(true);
    },
  );

  test.each(['income > 0', 'year = 2027', 'is_new or income > 0'])('`%s` takes it in', async (where) => {
    const { same, inputs, notes } = await compared(...YEARS, { where });
    expect([same, inputs[0].name]).toEqual([false, 'year']);
    expect(notes).toEqual([expect.stringContaining('rule them out in the condition')]);
  });

  test('leaves out a new choice of items only if a require does for lists of any length', async () => {
    const rules = (more) =>
      versionsOf(`record Line
  kind: one of "chair"{{|, "bike"}}
input day: date
input lines: list of Line
output n: number
define n = count(lines)
{{|require "Bikes from 2027" day >= 2027-01-01 or all(line.kind != "bike" for line in lines)${more}}}
`);
    const where = 'day < 2027-01-01';
    expect((await compared(...rules(''), { where })).same).toBe(true);
    expect((await compared(...rules(' or count(lines) > 3000'), { where })).same).toBe(false);
  });

  test.each([
    ['tax > 5', 'the rules behind `tax` differ between the versions; write the test with inputs instead'],
    ['doubled(income) > 5', '`doubled` is a function of the rules; write the test with inputs instead'],
    ['Tax year < 2027 and `Income` > 0', 'write `year < 2027 and income > 0`'],
  ])('`%s` is refused with what to write', async (where, message) => {
    await expect(compared(...YEARS, { where })).rejects.toThrow(message);
  });

  test('is kept to inside a cell of a flat table', async () => {
    const rules = (fee) =>
      `input age: whole number\noutput fee: number\nage < 18 -> fee = 0\nage >= 18 -> fee = ${fee}\n`;
    expect((await compared(rules(5), rules(6), { where: 'age > 40' })).differences[0].facts.age).toBeGreaterThan(40);
    expect((await compared(rules(5), rules(6), { where: 'age < 18' })).same).toBe(true);
  });
});

describe('a change outside the rules’ own text', () => {
  test.each([
    ['a block’s where', 'for each line in lines', 'for each line in lines where line.amount > 5'],
    ['a block’s order', 'for each line in lines', 'for each line in lines order by line.amount'],
    ['as of', 'as of day', 'as of received'],
    ['a dated value', '2026-01-01: 200', '2026-01-02: 200'],
    ['exact text', 'exact text', 'text'],
  ])('is found in %s', async (_, from, to) => {
    const [before, after] = [CLAIM, edited(CLAIM, [from, to])];
    const { same, differences } = await compared(before, after);
    const { path, facts, rules, ...values } = differences.find(({ variable }) => variable === 'lines[].paid');
    const decided = [before, after].map((text) => compile(text).kb.decide(facts, { goal: path }).values[path] ?? null);
    expect(same).toBe(false);
    expect(decided).toEqual([values.before, values.after]);
    expect(values.before).not.toBe(values.after);
    expect(rules.filter(({ change }) => change !== 'same')).not.toEqual([]);
  });

  test('is found in the list that a block goes through', async () => {
    const rules = (list) =>
      `record Bag\n  kg: number\ninput a: list of Bag\ninput b: list of Bag\noutput total: number\nfor each bag in ${list}\n  bag.kg > 20 -> add 5 to total\n`;
    const { differences, notes } = await compared(rules('a'), rules('b'));
    expect(differences[0].variable).toBe('total');
    expect(notes).toEqual(['`for each bag in a` has become `for each bag in b`.']);
  });

  test.each([
    ['changed', '  assume true', 'assumed to be no, and is now assumed to be yes'],
    ['removed', '', 'assumed to be no, and is now unknown'],
  ])('is found in an assume that is %s', async (_, assumption, words) => {
    const after = edited(CLAIM, ['  assume false', assumption]);
    const comparison = await compared(CLAIM, after);
    const [{ kind, message, facts }] = comparison.inputs;
    expect([comparison.same, kind, comparison.differences]).toEqual([false, 'assumption', []]);
    expect(message).toContain(words);
    expect(facts).not.toHaveProperty('member');
    expect(compile(after).kb.decide(facts).values).not.toEqual(compile(CLAIM).kb.decide(facts).values);
    expect((await compared(after, CLAIM)).same).toBe(false);
  });

  test('is found in a require, unless it only says the same in other words', async () => {
    const requiring = (test) => `${CLAIM}require "In order" ${test}\n`;
    const [loose, tight] = [requiring('received >= day'), requiring('received > day')];
    const { inputs, alike } = await compared(loose, tight);
    expect(messagesIn(inputs)).toEqual([
      expect.stringContaining('“In order” (changed) refuses facts that were accepted'),
    ]);
    expect(inputs[0].facts.received).toBe(inputs[0].facts.day);
    expect(alike).toEqual(['Paid', 'Total']);
    expect(messagesIn((await compared(loose, CLAIM)).inputs)).toEqual([
      expect.stringContaining('(removed) refused facts that are now accepted'),
    ]);
    expect((await compared(tight, requiring('not day >= received'))).same).toBe(true);
    expect((await compared(loose, tight, { where: 'received != day' })).same).toBe(true);
  });

  test('is never called alike for want of facts that both accept', async () => {
    const never = `${CLAIM}require "Never" day < received and received < day\n`;
    expect(await compared(never, never)).toMatchObject({ same: null, alike: [] });
  });

  test('is found in a currency', async () => {
    const { same, inputs, outputs, alike } = await compared(CLAIM, edited(CLAIM, ['EUR', 'USD']));
    expect([same, alike]).toEqual([false, []]);
    expect(messagesIn(inputs)).toEqual([expect.stringMatching(/Amount had to be an amount in EUR .* in USD/)]);
    expect(messagesIn(outputs)).toEqual([
      'Total was in EUR, and is now in USD.',
      'Paid was in EUR, and is now in USD.',
    ]);
  });

  test.each([20, 3000])('is found in one row of a sheet of %i, wherever the others have moved', async (length) => {
    const rules =
      'input postcode: text\noutput excess: number\ntable excesses from "excesses.csv"\n  | postcode | -> excess |\ndefault excess = 0\n';
    const rows = Array.from({ length }, (_, at) => `P${at},${100 + at}`);
    const version = (lines) => rulesOf(rules, ['Postcode,Excess', ...lines].join('\n'));
    const changed = (lines) => diff({ before: version(rows), after: version(lines) }, { today: TODAY });
    const { differences, inconclusive } = await changed(rows.with(7, 'P7,5').toReversed());
    expect(differences).toMatchObject([{ facts: { postcode: 'P7' }, before: 107, after: 5 }]);
    expect(inconclusive).toEqual([]);
    expect((await changed(rows.toReversed())).same).toBe(true);
  });

  test('changes no answer if it is only to a message, a label or a name of a type or an item', async () => {
    const after = edited(
      HOME,
      ['because "Cash is not covered."', 'because "No cash."'],
      ['label "Paid"', 'label "Paid out"'],
      ['Category', 'Kind'],
      ['80%', '0.8'],
      ['line.', 'item.'],
      ['(line)', '(item)'],
      ['line in', 'item in'],
    );
    expect(await compared(HOME, after)).toMatchObject({ same: true, notes: [] });
  });
});

describe('long lists', () => {
  const BILLS =
    'record Bill\n  amount: number from 0\n  cosmetic: boolean\ninput bills: list of Bill\noutput refund: number\n';
  const BY_FUNCTION = `${BILLS}define qualifies(bill: Bill) = not bill.cosmetic and bill.amount > 10\ndefine refund = sum(bill.amount for bill in bills where qualifies(bill))\n`;
  const byBlock = (test) =>
    `${BILLS}for each bill in bills\n  rule large\n    when ${test}\n    then bill.qualifies = true\n  rule cosmetic\n    when bill.cosmetic\n    then bill.qualifies = false\n    overrides large\n  default bill.qualifies = false\ndefine refund = sum(bill.amount for bill in bills where bill.qualifies)\n`;

  test('are covered when a function is rewritten as a block', async () => {
    expect((await compared(BY_FUNCTION, byBlock('bill.amount > 10'))).same).toBe(true);
    const adding = `${BILLS}for each bill in bills where not bill.cosmetic\n  bill.amount > 10 -> add bill.amount to refund\n`;
    expect((await compared(BY_FUNCTION, adding)).same).toBe(true);
    expect((await compared(BY_FUNCTION, byBlock('bill.amount >= 10'))).differences).toMatchObject([
      { before: 0, after: 10 },
    ]);
  });

  test.each(['position(bill) < 3000', 'count(bills) < 3000', 'count(before(bill)) < 3000'])(
    'are not called alike where only %s tells them apart',
    async (test) => {
      const { same, alike, inconclusive } = await compared(
        byBlock('bill.amount > 10'),
        byBlock(`bill.amount > 10 and ${test}`),
      );
      expect([same, alike]).toEqual([null, []]);
      expect(messagesIn(inconclusive)).toEqual([expect.stringContaining('lists of more than 2 items')]);
    },
  );

  test('are not called alike where two totals over the earlier items first differ at the fourth', async () => {
    const [before, after] = [
      'count(before(bill)) >= 3',
      'count(other for other in before(bill) where other.cosmetic) >= 3',
    ].map(byBlock);
    expect((await compared(before, after)).same).not.toBe(true);
  });

  test('are not called alike where a new field makes equal records differ', async () => {
    const rules = (more) =>
      `record Bag\n  kg: number\n${more}input bags: list of Bag\noutput kinds: number\ndefine kinds = count(distinct(bags))\n`;
    expect((await compared(rules(''), rules('  red: boolean\n'))).differences).toMatchObject([{ before: 1, after: 2 }]);
  });
});

describe('a data file', () => {
  const ROWS = `claim,day,received,amount,code
A,2025-05-01,2025-05-02,150,x
B,2026-05-01,2026-05-02,250,x
B,2026-05-01,2026-05-02,50,x
C,2026-06-01,2026-05-02,50,x
D,,2026-05-02,50,x
`;
  const after = `${edited(CLAIM, ['2026-01-01: 200', '2026-01-01: 220'])}require "In order" received >= day\n`;
  const impactOf = (more) =>
    impactOn(
      pickedFile(new File([ROWS], 'lines.csv')),
      { before: rulesOf(CLAIM), after: rulesOf(after) },
      { today: TODAY, groupBy: 'claim', ...more },
    );

  test('counts the changes to items, and the cases that one version refuses', async () => {
    const impact = await impactOf();
    expect(impact).toMatchObject({ rows: 5, cases: 4, changed: 2, refused: { before: 0, after: 1 }, notes: [] });
    expect(impact.outputs[1]).toMatchObject({
      list: 'lines',
      compared: 5,
      changed: 2,
      amounts: { totalInWords: '€20.00' },
    });
    expect(impact.changedRows).toMatchObject([
      {
        row: 3,
        id: 'B',
        changes: [{ label: 'Total' }, { path: 'lines[1].paid', before: '€200.00', after: '€220.00' }],
      },
      { row: 5, refusal: expect.stringContaining('In order') },
    ]);
  });

  test('works out a variable that the condition reads', async () => {
    const kbs = {
      before: rulesOf(CLAIM),
      after: rulesOf(`${CLAIM}define claimed = sum(line.amount for line in lines)\n`),
    };
    const options = { today: TODAY, groupBy: 'claim', where: 'claimed > 100' };
    const impact = await impactOn(pickedFile(new File([ROWS], 'lines.csv')), kbs, options);
    expect(impact).toMatchObject({ cases: 2, leftOut: 2 });
  });

  test('leaves out the cases that do not meet the condition, but not those that may', async () => {
    const impact = await impactOf({ where: 'day < 2026-01-01' });
    expect(impact).toMatchObject({ cases: 2, changed: 0, leftOut: 2, notes: [expect.stringContaining('1 case')] });
  });
});

describe('a data file is never said to be unaffected', () => {
  const HEAD = 'claim,loss_date,received,postcode,category,amount,receipt\n';
  const row = (claim, category, amount) => `${claim},2026-12-10,2026-12-18,1011,${category},${amount},yes\n`;
  const versions = { before: rulesOf(HOME), after: rulesOf(HOME.replace('* 80%', '* 75%')) };
  async function said(text, options = { groupBy: 'claim' }, kbs = versions) {
    const impact = await impactOn(pickedFile(new File([text], 'a.csv')), kbs, { today: TODAY, ...options });
    return [headlineOn('a.csv', impact), ...remarksOn(impact)];
  }

  test('if its rows are items that were not grouped', async () => {
    await expect(said(HEAD + row('A', 'electronics', 900), {})).rejects.toThrow('which may be `claim`');
    const old = 'record L\n  amount: number\ninput lines: list of L\ndefine due = sum(l.amount for l in lines) * 2';
    const kbs = { before: rulesOf(`input postcode: text\n${old}`), after: rulesOf(`input postcode: text\n${old}0`) };
    expect(await said(HEAD + row('A', 'electronics', 900), {}, kbs)).toEqual([
      'It is not known whether any row in a.csv changes, as none could be decided in full',
      'In 1 row a change might not show, as neither version decides Due: row 2.',
    ]);
  });

  test('if a case lacks facts, is split or cannot be read', async () => {
    const rows = [row('A', 'cash', 1), row('B', 'electronics', ''), row('A', 'cash', 1), row('C', 'furniture', 5)];
    expect(await said(HEAD + rows.join(''))).toEqual([
      'It is not known whether any case in a.csv changes, as 2 of 3 could not be decided in full',
      'Nothing changes in the 1 case that could be decided.',
      'In 1 case a change might not show, as neither version decides Payable or Paid: row 3 (B).',
      '1 case could not be decided, as its facts need correcting.',
    ]);
  });

  test('unless every case was decided', async () => {
    const text = HEAD + row('A', 'furniture', 900);
    expect(await said(text)).toEqual(['0 of 1 case in a.csv change']);
    const [headline] = await said(text, { groupBy: 'claim', where: 'loss_date > 2030-01-01' });
    expect(headline).toBe('No case in a.csv meets the condition');
  });
});
