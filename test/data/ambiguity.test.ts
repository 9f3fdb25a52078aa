import { utils, write } from '@e965/xlsx';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readRecords } from '../../src/data/values/records.ts';
import { readTyped } from '../../src/data/values/typed-value.ts';
import { fieldsOf, read, typeOf, workbook } from './support.ts';

const quote = (cell) => `"${cell}"`;
const delimited = (by) => (cells) =>
  ['id', 'it'].join(by) + cells.map((cell, at) => `\n${at}${by}${quote(cell)}`).join('');
const objects = (cells) => cells.map((it, id) => ({ id, it }));

const WRITERS = {
  'commas.csv': delimited(','),
  'semicolons.csv': delimited(';'),
  'tabs.tsv': delimited('\t'),
  'rows.json': (cells) => JSON.stringify(objects(cells)),
  'rows.jsonl': (cells) => objects(cells).map(JSON.stringify).join('\n'),
  'rows.yaml': (cells) => cells.map((cell) => `- it: ${quote(cell)}\n`).join(''),
  'rows.xlsx': (cells) => workbook({ Rows: [['id', 'it'], ...cells.map((cell, at) => [at, cell])] }),
};
const REFUSED = undefined;

/** The values of one column, and the first problem with it. */
async function column(declared, cells, name = 'commas.csv', options = {}) {
  const { values, problems } = await read(WRITERS[name](cells), fieldsOf(`input it: ${declared}`), options, name);
  return { values: values.map(({ it }) => it), problem: problems[0] };
}

describe.each(Object.keys(WRITERS))('in %s', (name) => {
  test.each([
    [
      'number from 0 to 100',
      ['95%', '0%', '95'],
      [REFUSED, 0, 95],
      'can be 95 or 0.95, as it is a number from 0 to 100',
    ],
    ['number from 0 to 100', ['120%'], [REFUSED], 'without the percent sign'],
    ['number from 0 to 5', ['45%', '3%'], [0.45, REFUSED], 'can be 3 or 0.03'],
    ['whole number', ['100%'], [REFUSED], 'it is a whole number'],
    ['number', ['95%', '60', '70'], [REFUSED, 60, 70], 'its column also holds "60"'],
    ['number', ['95%', '60%', '70'], [REFUSED, REFUSED, REFUSED], 'its column also holds "70"'],
    ['number\n  label "Rate (%)"', ['5%', '5'], [REFUSED, 5], 'call it a percentage'],
    ['number', ['€900', '£900', '900 JPY', '900'], [REFUSED, REFUSED, REFUSED, 900], 'also holds "£900"; convert'],
    ['number', ['$1', 'US$2', 'CAD 3'], [REFUSED, REFUSED, REFUSED], 'several currencies'],
    ['number\n  label "Amount in EUR"', ['£900'], [REFUSED], 'the rules count it in EUR'],
    ['optional number', ['NaN', 'n/a', ''], [REFUSED, null, null], 'or that it is not known'],
    ['optional date', ['nan', 'NA'], [REFUSED, REFUSED], 'or that it is not known'],
    ['date', ['25/03/28', '25/03/1960', '25-Mar-60'], [REFUSED, '1960-03-25', REFUSED], '--years-from'],
    ['number', ['3,500', '4,500', '12,50'], [REFUSED, REFUSED, REFUSED], '"12,50" is too little to go by'],
    ['number', ['3,500', '12,50'], name.includes('semi') ? [3.5, 12.5] : [REFUSED, REFUSED], ''],
    ['number', ['1,234.50', '2,000.00', '12,50'], [1234.5, 2000, REFUSED], 'a slip for thousands'],
    ['whole number', ['3,500', '4,500', '12,50'], [3500, 4500, REFUSED], 'must be a whole number'],
    ['date', ['01/04/2025', '01/05/2025', '13.01.2025'], [REFUSED, REFUSED, '2025-01-13'], 'too little to go by'],
    ['date', ['01.04.2025', '01.05.2025', '01.13.2025'], [REFUSED, REFUSED, '2025-01-13'], 'too little to go by'],
    ['date', ['01/04/2025', '01/05/2025', '01/13/2025'], [REFUSED, REFUSED, '2025-01-13'], 'too little to go by'],
  ])('a %s column of %j gives %j', async (declared, cells, expected, said) => {
    const { values, problem = '' } = await column(declared, cells, name);
    expect([values, problem]).toEqual([expected, expect.stringContaining(said)]);
  });

  test.each([
    ['number', ['25%', '120%', '0.3', '1'], [0.25, 1.2, 0.3, 1]],
    ['number from 0 to 1\n  label "Rate (%)"', ['25%', '0.5%'], [0.25, 0.005]],
    ['number from 0 to 2', ['95%', '1.5'], [0.95, 1.5]],
    ['number\n  label "Amount in EUR"', ['€900', '900 EUR', '900'], [900, 900, 900]],
    ['number', ['$1', 'US$2', '3 USD'], [1, 2, 3]],
    ['number', ['NaN'], [null]],
    ['number', ['3,500', '4,500', '5,500', '1,234.50', '1,234,567'], [3500, 4500, 5500, 1234.5, 1234567]],
    ['number', ['3,500', '4,125', '12,50', '0,5'], [3.5, 4.125, 12.5, 0.5]],
    ['number from 0 to 100', ['4.125'], [4.125]],
    ['date', ['03.04.2025', '05.06.2025', '25.06.2025'], ['2025-04-03', '2025-06-05', '2025-06-25']],
    [
      'date',
      ['01/04/2025', '01/05/2025', '13/01/2025', '14/01/2025'],
      ['2025-04-01', '2025-05-01', '2025-01-13', '2025-01-14'],
    ],
  ])('a %s column of %j is plain', async (declared, cells, values) => {
    expect(await column(declared, cells, name)).toEqual({ values, problem: undefined });
  });

  test('25.000 is a decimal only where the point is the format’s own mark', async () => {
    const cells = ['850', '25.000', '1.200'];
    const isOwn = /comma|json|yaml/.test(name);
    expect((await column('number', cells, name)).values).toEqual(isOwn ? [850, 25, 1.2] : [850, REFUSED, REFUSED]);
    expect((await column('number', cells, name, { decimal: 'comma' })).values).toEqual([850, 25000, 1200]);
  });

  test('the option settles two-digit years', async () => {
    const { values } = await column('date', ['25/03/28', '25/03/24', '29/02/00'], name, { yearsFrom: 1927 });
    expect(values).toEqual(['1928-03-25', '2024-03-25', '2000-02-29']);
  });
});

test.each(['it\n0.125\n1.375\n2.625', 'id\tit\na\t0.125\nb\t1.375\nc\t2.625', 'id;it\na;0,125\nb;1,375\nc;2,625'])(
  'a value that is written like the others of %j is not odd, and settles them',
  async (content) => {
    const { values } = await read(content, fieldsOf('input it: number'));
    expect(values.map(({ it }) => it)).toEqual([0.125, 1.375, 2.625]);
  },
);

test.each([
  ['tabs.tsv', ['1.000', '2.500', '12.000,50'], [1000, 2500, 12000.5]],
  ['tabs.tsv', ['1,000', '2,500', '12,000.50'], [1000, 2500, 12000.5]],
  ['commas.csv', ['1.000', '2.500', '12.000,50'], [REFUSED, REFUSED, 12000.5]],
])('in %s, one value with both marks among %j gives %j', async (name, cells, values) => {
  expect((await column('number', cells, name)).values).toEqual(values);
});

test('25.000 is refused in a file of one column, which has no separator to go by', async () => {
  expect((await read('it\n25.000', fieldsOf('input it: number'))).problems).toEqual([
    expect.stringContaining('--decimal'),
  ]);
});

test.each([
  ['is read', 'a,b\n"3,500",1\n"4,500","12,50"'],
  ['is read, beside plain decimals', 'a,b\n3.500,1\n4.500,"12,50"'],
  ['is read, with dates', 'd,e\n01/04/2025,01/01/2025\n01/05/2025,01/13/2025'],
  ['is not read', 'd,sent\n01/04/2025,01/01/2025\n01/05/2025,01/13/2025'],
  ['is not read, between semicolons', 'a;x\n3,500;1\n4,500;12,50'],
])('one odd cell in a column that %s settles no other column', async (_, content) => {
  const fields = fieldsOf('input a: number\ninput b: number\ninput d: date\ninput e: date');
  expect((await read(content, fields)).values.map(({ a, d }) => a ?? d)).toEqual([REFUSED, REFUSED]);
});

test('a dropped digit never changes what the other amounts of its column are read as', async () => {
  const property = fc.asyncProperty(
    fc.array(fc.integer({ min: 1000, max: 999_999 }), { minLength: 3, maxLength: 12 }),
    fc.constantFrom(
      ['en', 'commas.csv'],
      ['en', 'tabs.tsv'],
      ['en', 'semicolons.csv'],
      ['de', 'tabs.tsv'],
      ['de', 'semicolons.csv'],
    ),
    fc.nat(2),
    async (amounts, [locale, name], odd) => {
      const cells = amounts.map((amount, at) => amount.toLocaleString(locale).slice(0, at === odd ? -1 : undefined));
      const { values } = await column('number', cells, name);
      for (const [at, value] of values.entries()) expect(value).toBeOneOf([REFUSED, amounts[at]]);
    },
  );
  await fc.assert(property, { seed: 15, numRuns: 60 });
});

test('NaN in every column of an optional record does not make it none', async () => {
  const fields = fieldsOf('record Person\n  income: number\ninput partner: optional Person');
  expect((await read('id,partner.income\n1,NaN', fields)).problems).toEqual([
    expect.stringContaining('or that it is not known'),
  ]);
});

test('a lone fact and a typed value are held to their unit too', () => {
  const fields = fieldsOf('input ltv: number from 0 to 100\ninput fee_eur: number\ninput costs: list of number');
  const [{ problems }] = readRecords([{ ltv: '95%', fee_eur: '$5', costs: ['€1', '£2'] }], fields);
  expect(problems.map(({ column }) => column)).toEqual(['ltv', 'fee_eur', 'costs[1]', 'costs[2]']);
  expect(readTyped('95%', typeOf('number from 0 to 100')).problem).toContain('can be 95 or 0.95');
  expect(readTyped('$5', { kind: 'number' }, { field: fields[1] }).problem).toContain('in EUR');
});

test.each([
  ['number from 0 to 100', ['0%', '0.0%'], [REFUSED, REFUSED], '"95%" can be 95 or 0.95'],
  ['number from 0 to 100', ['0.00"%"', '0.00\\%'], [0.95, 0.95], ''],
  ['number from 0 to 1', ['0%', 'General'], [0.95, 0.95], ''],
  ['number', ['#,##0.00\\ [$€-407]', '"£"#,##0.00;[Red]\\-"£"#,##0.00'], [REFUSED, REFUSED], 'also holds "0.95 £"'],
  ['number', ['0.00\\ [$€-407]', '0.00\\ [$lei-418]'], [REFUSED, REFUSED], 'one currency'],
  ['number', ['0.00\\ [$€-407]', '[$KES]\\ 0.00'], [REFUSED, REFUSED], 'one currency'],
  ['number', ['0.00\\ [$₽-419]', '0.00\\ [$RUB]'], [0.95, 0.95], ''],
  ['number', ['[$$-409]0.00', '0.00\\ "CHF"'], [REFUSED, REFUSED], 'one currency'],
  ['number', ['0.00\\ "€"', '[$EUR]\\ 0.00', '[$-409]0.00', '0.00\\ _$', '0.00" ft"'], Array(5).fill(0.95), ''],
])('a workbook’s %s cells of 0.95 with the formats %j give %j', async (declared, formats, expected, said) => {
  const sheet = utils.aoa_to_sheet([['it'], ...formats.map((z) => [{ t: 'n', v: 0.95, z }])]);
  const bytes = write(utils.book_new(sheet), { type: 'buffer', bookType: 'xlsx' });
  const { values, problems } = await read(bytes, fieldsOf(`input it: ${declared}`), {}, 'rows.xlsx');
  expect([values.map(({ it }) => it), problems[0] ?? '']).toEqual([expected, expect.stringContaining(said)]);
});
