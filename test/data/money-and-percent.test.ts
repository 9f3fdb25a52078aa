import { describe, expect, test } from 'vitest';
import { readTypedText } from '../../renderer/kit/values/read-typed.ts';
import { readAnswer } from '../../src/consult/answers/answers.ts';
import { readGoal } from '../../src/data/values/goal.ts';
import { inWords } from '../../src/data/values/in-words.ts';
import { withPercentSigns } from '../../src/data/values/marked-numbers.ts';
import { readRecords } from '../../src/data/values/records.ts';
import { readTyped } from '../../src/data/values/typed-value.ts';
import { CellReader } from '../../src/tables/cells/cell-reader.ts';
import { run } from '../bulk/support.ts';
import { kbOf } from '../engine/support.ts';
import { fieldsOf, read, STYLE, styled, typeOf, workbook } from './support.ts';

const PERCENT = typeOf('percent');

describe('a typed value', () => {
  test.each([
    ['percent', '20%', 0.2],
    ['percent', '12,5 %', 0.125],
    ['percent', '12.125%', 0.12125],
    ['percent', '-5%', -0.05],
    ['percent', '0', 0],
    ['percent from 0% to 2000%', '150%', 1.5],
    ['one of 0%, 7%, 19%', '7%', 0.07],
    ['list of percent', '5%; 10%', [0.05, 0.1]],
    ['money in EUR', '€1,299.99', 1299.99],
    ['money in EUR', '1.299,99 eur', 1299.99],
    ['money in EUR', '5', 5],
    ['money in CAD', '$5', 5],
    ['money in ARS', '$5', 5],
    ['money in ISK', '500 kr', 500],
    ['money in ISK', 'ISK 500', 500],
    ['money in CNY', '¥5', 5],
    ['money', '£5', 5],
  ])('%s takes %s', (type, text, value) => {
    expect(readTyped(text, typeOf(type))).toEqual({ value });
  });

  test.each([
    ['percent', '20', 'is ambiguous: 20 can be 20% or 2000%; write it with the percent sign'],
    ['percent', '0.5', '0.5 can be 0.5% or 50%'],
    ['percent from 0% to 100%', '20', 'is ambiguous'],
    ['percent from 0% to 100%', '120%', 'must be a percentage from 0% to 100%, not 120%'],
    ['percent', '€5', 'must be a percentage, not "€5"'],
    ['list of percent', '5%; 10', 'is ambiguous'],
    ['money in EUR', '$5', 'is "$5", but the rules count it in EUR; convert the amount'],
    ['money in EUR', '5 USD', 'the rules count it in EUR'],
    ['money in EUR', '5 ISK', 'must be an amount in EUR'],
    ['money in USD', 'CA$5', 'the rules count it in USD'],
    ['money in BRL', '$5', 'the rules count it in BRL'],
    ['money in EUR', '20%', 'must be an amount in EUR, not "20%"'],
    ['money', '20%', 'must be an amount, not "20%"'],
    ['money in EUR from 0', '-5', 'must be an amount in EUR of at least €0.00, not -€5.00'],
  ])('%s refuses %s', (type, text, problem) => {
    expect(readTyped(text, typeOf(type))).toEqual({ problem: expect.stringContaining(problem) });
  });

  test('beside a percent sign is in percentage points', () => {
    for (const [text, value] of Object.entries({ 20: 0.2, '0.5': 0.005, '-7': -0.07, '12.1250': 0.12125 })) {
      expect(readTypedText(text, PERCENT, { showsSign: true })).toEqual({ value });
    }
    expect(readTypedText('20%', PERCENT, { showsSign: true })).toEqual({ value: 0.2 });
  });
});

test.each([
  ['money in EUR', 1299.99, '€1,299.99'],
  ['money in EUR', -5, '-€5.00'],
  ['money in EUR', 1039.992, '€1,039.992'],
  ['money in EUR', { $decimal: '33.33333333333333333333333333333333' }, '€33.3333…'],
  ['money in EUR', 1e-12, '€0.000000000001'],
  ['money in JPY', 1500, '¥1,500'],
  ['money in JPY', 1500.5, '¥1,500.50'],
  ['money in KWD', 2, 'KWD 2.000'],
  ['money in CAD', 2, 'CA$2.00'],
  ['money', 1e21, '1,000,000,000,000,000,000,000.00'],
  ['percent', 0.07, '7%'],
  ['percent', -0.005, '-0.5%'],
  ['percent', 12, '1,200%'],
  ['percent', { $decimal: '0.6666666666666666666666666666666667' }, '66.6666…%'],
  ['list of percent', [0, 1], '0%, 100%'],
])('%s shows %j as %s', (type, value, words) => {
  expect(inWords(value, typeOf(type))).toBe(words);
});

describe('a data file', () => {
  const fields = fieldsOf('input amount: money in EUR\ninput rate: percent');

  test('has percentages with their sign', async () => {
    const { values, problems } = await read('amount,rate\n€5,20%\n$5,0\n5,20\n', fields);
    expect(values).toEqual([{ amount: 5, rate: 0.2 }, { rate: 0 }, { amount: 5 }]);
    expect(problems).toEqual([expect.stringMatching(/^3: .* in EUR/), expect.stringMatching(/^4: .* 20% or 2000%/)]);
  });

  test('or cells that are formatted as percentages', async () => {
    const share = styled(0.2, STYLE.percent);
    const rows = [
      ['amount', 'rate'],
      [5, share],
      [5, 20],
      [share, share],
    ];
    const { values, problems } = await read(workbook({ Rows: rows }), fields, {}, 'rows.xlsx');
    expect(values[0]).toEqual({ amount: 5, rate: 0.2 });
    expect(problems).toEqual([expect.stringMatching(/^3: .* ambiguous/), expect.stringMatching(/^4: .* in EUR/)]);
  });

  test.each(['Amount (EUR),Rate (%)', 'amount_eur,Rate %', 'Amount in €,rate in %', 'Amount (USD),Amount,rate'])(
    'may have the headings %s',
    async (headings) => {
      const row = headings.includes('USD') ? '6,5,20%' : '5,20%';
      expect((await read(`${headings}\n${row}\n`, fields)).values).toEqual([{ amount: 5, rate: 0.2 }]);
    },
  );

  test.each(['Amount (USD)', 'amount_gbp', 'Amount [$]', 'Amount（USD）', 'Amount (ISK)'])(
    'may not have %s',
    async (heading) => {
      await expect(read(`${heading},rate\n5,20%\n`, fields)).rejects.toThrow('which is an amount in EUR');
    },
  );

  test('in JSON holds fractions, where a person who writes YAML must add the sign', () => {
    const written = [{ rate: 0.2 }, { rate: '20%' }, { rate: 1.5 }, { rate: '20' }];
    const notes = [];
    const rates = (options) =>
      readRecords(written, fields, options, (note) => notes.push(note)).map(({ values }) => values.rate);
    expect(rates({ isHandWritten: true })).toEqual([0.2, 0.2, undefined, undefined]);
    expect(rates({})).toEqual([0.2, 0.2, 1.5, undefined]);
    expect(notes).toEqual([expect.stringContaining('1.5 is read as 150%')]);
    expect(withPercentSigns({ amount: 5, rate: 1.5 }, { kind: 'record', fields })).toEqual({ amount: 5, rate: '150%' });
  });
});

test('a library caller is told to give plain numbers', () => {
  const kb = kbOf('input amount: money in EUR\ninput rate: percent from 0% to 100%\ndefine due = amount * rate');
  expect(kb.decide({ amount: 50, rate: 0.2 }).values).toEqual({ due: 10 });
  expect(() => kb.decide({ amount: '€5' })).toThrow('without quotes or a currency sign');
  expect(() => kb.decide({ rate: '20%' })).toThrow('like 0.2 for 20%');
  expect(() => kb.decide({ rate: 20 })).toThrow('from 0% to 100%, not 20, which is 2,000%');
});

test('a typed goal is read by the type of its variable, also for one item', () => {
  const variables = [
    { name: 'rate', type: PERCENT },
    { name: 'lines[].paid', type: typeOf('money in EUR'), list: 'lines' },
  ];
  const goal = (text) => readGoal(text, variables, {});
  expect(goal('rate=20%')).toEqual({ variable: 'rate', value: 0.2 });
  expect(goal('lines[2].paid=€10')).toEqual({ variable: 'lines[2].paid', value: 10 });
  expect(() => goal('rate=20')).toThrow('20% or 2000%');
  expect(() => goal('lines[2].paid=$10')).toThrow('in EUR');
});

describe('a fact that would be assumed', () => {
  const fields = fieldsOf(`
    record Person
      age: number
      smoker: boolean
        assume false
    input id: number
    input excess: number
      label "Own risk"
      assume 100
    input holder: Person
    input others: list of Person`);

  test.each([
    ['exces', 'excess'],
    ['Own riks', 'excess'],
    ['Excess amount', 'excess'],
    ['holder.smokr', 'holder.smoker'],
    ['holdr.smoker', 'holder.smoker'],
    ['smoker', 'holder.smoker'],
    ['others[1].smoker,others[2].smokr', 'others[2].smoker'],
  ])('refuses the heading %s', async (headings, meant) => {
    await expect(read(`id,${headings}\n`, fields)).rejects.toThrow(`is nearly \`${meant}\``);
  });

  test.each(['excess,excess note', 'holder.age,holder id', 'holder.smoker,smoker', 'remarks,branch'])(
    'lets the headings %s pass',
    async (headings) => {
      expect((await read(`id,${headings}\n1,,\n`, fields)).problems).toEqual([]);
    },
  );

  test('refuses a mistyped key, at any depth', () => {
    const [{ problems }] = readRecords([{ exces: 1, others: [{ smokr: true }] }], fields);
    expect(problems.map(({ message }) => /nearly `(.*?)`/.exec(message)[1])).toEqual(['excess', 'smoker']);
  });

  test('stands in for a blank, but not for a word that says nothing', async () => {
    const { values, problems } = await read('id,excess\n1,\n2,n/a\n3,NaN\n4,none\n5,#N/A\n', fields);
    expect(values[0]).toEqual({ id: 1, excess: null });
    expect(problems.map((problem) => problem[0])).toEqual(['3', '4', '5', '6']);
  });
});

describe('what a bulk run writes', () => {
  const kb = kbOf(`
    input amount: money in CHF
    input rate: percent
    output due: money in CHF
    output half: percent
    define due = amount * rate
    define half = rate / 2`);
  const written = fieldsOf('input rate: percent\ninput due: money in CHF\ninput half: percent');

  test.each([
    ['amount,rate\n100,2.25%\n', 'csv'],
    ['amount;rate\n100,00;2,25%\n', 'csv'],
    ['amount,rate\n100,2.25%\n', 'tsv'],
    ['amount,rate\n100,2.25%\n', 'xlsx'],
    ['[{"amount": 100, "rate": 0.0225}]', 'csv'],
    ['[{"amount": 100, "rate": 0.0225}]', 'xlsx'],
  ])('from %j to %s reads back the same', async (rows, to) => {
    const { bytes } = await run(kb, rows, { to });
    expect((await read(bytes, written, {}, `out.${to}`)).values).toEqual([{ rate: 0.0225, due: 2.25, half: 0.01125 }]);
  });

  test('keeps the currency of a workbook’s amounts', async () => {
    const { bytes } = await run(kb, 'amount,rate\n100,5%\n', { to: 'xlsx' });
    const { problems } = await read(bytes, fieldsOf('input due: money in EUR'), {}, 'out.xlsx');
    expect(problems).toEqual([expect.stringContaining('is "5 CHF", but the rules count it in EUR')]);
  });
});

test.each([
  ['money in EUR', '500 euros', { value: 500 }],
  ['money in EUR', 'five hundred euros', { value: 500 }],
  ['money in EUR', 'It was €1,500.', { value: 1500 }],
  ['money in EUR', '500 dollars', { problem: expect.stringContaining('in EUR') }],
  ['money in EUR', 'five hundred dollars', { problem: expect.stringContaining('in EUR') }],
  ['percent', 'twenty percent', { value: 0.2 }],
  ['percent', '12.125 per cent', { value: 0.12125 }],
  ['percent', 'twenty', { problem: expect.stringContaining('20% or 2000%') }],
])('an interview reads %s from “%s”', (type, words, answer) => {
  expect(readAnswer(words, { name: 'it', type: typeOf(type) }, {})).toMatchObject(answer);
});

test.each([
  ['percent', '20%', { cell: '20%' }],
  ['percent', '5% to 12,5%', { cell: 'between 5% and 12.5%' }],
  ['percent', 'at least 20%', { cell: '>= 20%' }],
  ['percent', '0', { cell: '0' }],
  ['percent', '20', { problem: expect.stringContaining('20% or 2000%') }],
  ['percent', '> 20', { problem: expect.stringContaining('20% or 2000%') }],
  ['money in EUR', '> €500', { cell: '> 500' }],
  ['money in EUR', '> $500', { problem: expect.stringContaining('in EUR') }],
  ['money in EUR', '20%', { problem: expect.stringContaining('an amount in EUR') }],
])('a cell of a table for %s reads %s', (type, text, result) => {
  const column = { role: 'test', label: 'It', subject: 'it', type: typeOf(type) };
  expect(new CellReader(column, { inputs: [], variables: [] }).read(text)).toMatchObject(result);
});

describe('an amount such as €1,100', () => {
  test.each([
    ['money in EUR', '€1,100', 1100],
    ['money in EUR', '1,100', 1100],
    ['money in EUR', '€1,799', undefined],
    ['money in EUR', '€1.100', undefined],
    ['money in KWD', '1,100', undefined],
    ['money in EUR from 0 to 5', '€1,100', undefined],
    ['number', '1,100', undefined],
  ])('typed for %s as %s is %s', (type, text, value) => {
    expect(readTyped(text, typeOf(type))).toMatchObject(value ? { value } : { settledBy: 'decimal' });
  });

  const fields = fieldsOf('input a: money in EUR');
  test.each([
    ['id,a\n1,"€1,100"', 1100],
    ['id,a\n1,"1,100"', undefined],
    ['id;a\n1;€1,100', undefined],
    ['id,a\n1,"€1,100"\n2,"€1,799"', undefined],
    ['id,a\n1,"€1,100"\n2,"€2,5"', undefined],
  ])('in the file %j is %s', async (content, value) => {
    expect((await read(content, fields)).values[0]?.a).toEqual(value);
  });

  test('has a note that says what it was read as', async () => {
    expect((await read('id\ta\n1\t€1,500\n2\t€1,299.99', fields)).sheet.notes).toEqual([
      '`a`: "€1,500" is read as €1,500.00, not €1.50, since "€1,299.99" has a decimal point',
    ]);
  });
});
