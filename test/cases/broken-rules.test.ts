import { describe, expect, test } from 'vitest';
import { editCases } from '../../src/cases/editing/edit-cases.ts';
import { casesIn, kbOf, run } from './support.ts';

describe('"no value"', () => {
  const kb = kbOf(`record Quote
  rate: optional number
input age: whole number from 0
output discount: optional number
output quote: optional Quote
age >= 65 -> discount = 10
age >= 18 and age < 30 -> discount = 5
age >= 18 and age < 30 -> discount = 7
age = 40 -> discount = 1 / (age - 40)
define quote = {rate: discount}`);
  const judged = async (name, text) => (await run(name, text, { kb })).results;
  const listed = async (entries) => (await judged('a.yaml', `- {${entries}}`))[0];

  test.each([
    ['a.csv', 'age,discount\n25,\n40,\n50,'],
    ['a.tsv', 'age\tdiscount\n25\tnone\n40\tn/a\n50\tnull'],
    ['a.jsonl', [25, 40, 50].map((age) => JSON.stringify({ age, discount: null })).join('\n')],
    ['a.yaml', [25, 40, 50].map((age) => `- {facts: {age: ${age}}, expect: {discount: null}}\n`).join('')],
    ['a.yaml', [25, 40, 50].map((age) => `- {facts: {age: ${age}}, expect: {quote: {rate: null}}}\n`).join('')],
    ['a.csv', 'age,quote\n25,"{""rate"": null}"\n40,"{""rate"": null}"\n50,"{""rate"": null}"'],
  ])('in %s %j fails on a conflict and on a failure', async (name, text) => {
    const results = await judged(name, text);
    expect(results.map(({ ok, differences }) => [ok, differences[0]?.status])).toEqual([
      [false, expect.stringMatching(/conflict|failed/)],
      [false, 'failed'],
      [true, undefined],
    ]);
  });

  test('says what happened instead', async () => {
    const { differences } = await listed('facts: {age: 25}, expect: {discount: null}');
    expect(differences.map(({ message }) => message)).toEqual([
      '`discount`: expected no value, but it is in conflict between `discount rule 2` and `discount rule 3`',
    ]);
  });

  test.each([
    ['conflict', true],
    ['failed', false],
    ['none', false],
  ])('with the status %s is judged by that status', async (status, ok) => {
    expect((await listed(`facts: {age: 25}, expect: {discount: null}, status: {discount: ${status}}`)).ok).toBe(ok);
  });

  test('holds for want of a fact that is left out, but not of one that is misspelt', async () => {
    expect((await listed('facts: {ticket: 7}, expect: {discount: null}')).ok).toBe(true);
    const misspelt = [await listed('facts: {agee: 70}, expect: {discount: null}')];
    misspelt.push(...(await judged('a.jsonl', '{"agee": 70, "discount": null}')));
    expect(misspelt.map(({ differences }) => differences[0]?.message)).toEqual(
      Array(2).fill(expect.stringContaining('`age` seems to be misspelt')),
    );
  });
});

describe('other columns', () => {
  const kb = kbOf(`input age: whole number
output adult: boolean
output eligible: boolean
output monthly_fee: number
  label "Charge per month"
output rate: number
output line_12: number
output due_date: optional date
output decision: text
output max_interest_rate: number
define adult = age >= 18
define eligible = adult
define monthly_fee = 999
define rate = 1
define line_12 = 1
define due_date = none
define decision = "yes"
define max_interest_rate = 1`);
  const errorsWith = async (heading) => {
    const inRows = await run('a.csv', `age,adult,${heading}\n30,yes,10`, { kb });
    const inObjects = await run('a.json', JSON.stringify([{ age: 30, adult: true, [heading]: 10 }]), { kb });
    return [inRows, inObjects].map(({ results }) => results[0].error);
  };

  test.each([
    ...['montly_fee', 'Monthly fees', 'monthyl_fee', 'fee_monthly', 'Expected monthly fee', 'monthlyFeeExpected'].map(
      (heading) => [heading, 'monthly_fee'],
    ),
    ...[
      'Monthly fee (EUR)',
      'fee',
      'Charge per mnth',
      'monthly_fee_eur',
      'out.monthly_fee',
      'mon_fee',
      'montly_fe',
    ].map((heading) => [heading, 'monthly_fee']),
    ...['elegible', 'Eligible?', 'is_eligible', 'eligibility'].map((heading) => [heading, 'eligible']),
    ...['rat', 'raet', 'rates'].map((heading) => [heading, 'rate']),
    ...['decison', 'desicion', 'descission'].map((heading) => [heading, 'decision']),
    ['Expected adult', 'adult'],
  ])('%j is an error, as it is nearly `%s`', async (heading, name) => {
    expect(await errorsWith(heading)).toEqual(Array(2).fill(expect.stringContaining(`write \`${name}\``)));
  });

  test.each([
    'division',
    'revision',
    'precision',
    'min_interest_rate',
    'max_interest_date',
    'id',
    'date',
    'state',
    'notes',
    'status',
    'month',
    'fee_reason',
    'line_13',
    'Adult (result)',
    'adults',
  ])('%j is ignored', async (heading) => expect(await errorsWith(heading)).toEqual([undefined, undefined]));
});

describe('rows that are no cases', () => {
  const kb = kbOf('input sales: number\noutput bonus: number\ndefine bonus = min(sales / 10, 250)');
  const TEXT = 'case,sales,bonus\na,1000,100\nb,2000,200\nTotal,3000,300\n';
  const verdicts = async (text) =>
    (await run('a.csv', text, { kb })).results.map(({ ok, skipped, error }) => error ?? (skipped ? 'skipped' : ok));

  test('totals and a short footer are skipped, and a case that is cut short is an error', async () => {
    expect(await verdicts(`${TEXT}c,10\nChecked in May\n`)).toEqual([
      ...[true, true, 'skipped'],
      ...[expect.stringContaining('cut short'), 'skipped'],
    ]);
  });

  test('a case may be called "total" or "average"', async () => {
    expect(await verdicts('case,sales,bonus\na,10,1\nb,30,3\naverage,20,2\ntotal,9000,250')).toEqual(
      Array(4).fill(true),
    );
  });

  test.each([
    'case,sales,bonus\na,1000,100\nb,2000,200\nall good,3000,300',
    'case,sales,bonus\na,1000,100\nb,2000,200\nsum of both,3000,300',
    'case,sales,bonus\na,1000,100\nb,2000,200\nTotal,3000,none',
  ])('the last case of %j adds up by chance, and still fails', async (text) => {
    expect(await verdicts(text)).toEqual([true, true, false]);
  });

  test('totals do not hold up an edit, and keep their text', async () => {
    const edits = [{ kind: 'change', index: 0, change: { facts: { sales: 1500 } } }];
    expect(await editCases('a.csv', TEXT, kb, edits)).toBe(TEXT.replace('1000', '1500'));
  });

  test.each(['\t', ';', ','])('a number with three decimals that is written between %j reads back', async (by) => {
    const content = { name: 'c', facts: { sales: 1.234 }, expect: { bonus: 25.125 } };
    const edited = await editCases('a.csv', `case${by}sales${by}bonus\n`, kb, [{ kind: 'add', content }]);
    expect(await casesIn('a.csv', edited, kb)).toMatchObject([{ ...content, problems: [] }]);
  });
});
