import { utils, write } from '@e965/xlsx';
import { expect, test } from 'vitest';
import { textFile } from '../../src/data/files/data-file.ts';
import { openSheet } from '../../src/data/sheets/open-sheet.ts';
import { fieldsOf, read, workbook } from './support.ts';

const FIELDS = fieldsOf('input sales: number\ninput loss: text\ninput cover: one of "partial", "total"');

/** Rows are given with a slash between them. The result has the sales of each, or `refused`. */
async function salesIn(text) {
  const { rows, sheet } = await read(text.replaceAll(' / ', '\n'), FIELDS);
  expect(sheet.rowCount).toBe(rows.length);
  const sales = rows.map(({ values, problems }) => (problems.length > 0 ? 'refused' : values.sales));
  return { sales, notes: sheet.notes.join('; ') };
}

test.each([
  ...['Total', 'TOTALS:', 'Grand Total', 'Subtotal', 'Sum', 'Total (EUR)', 'Total sales', 'North Total', ''],
  ...['Gesamtsumme', 'Total général', 'Totaal', 'Razem', 'Yhteensä', 'Итого', '合計', 'Tot.', 'Σ', 'Kopā'],
])('a row called %j that adds up is left out and reported', async (label) => {
  expect(await salesIn(`name,sales / Ann,1000 / Bob,2000 / ${label},3000`)).toEqual({
    sales: [1000, 2000],
    notes: expect.stringMatching(/^line 4 .*is a row of totals, and is left out$/),
  });
});

test.each([
  ['above its rows', 'name,sales / Total,3000 / Ann,1000 / Bob,2000'],
  [
    'above each group',
    'name,sales / Total A,1000 / a,400 / b,600 / Total B,2000 / c,500 / d,1500',
    [400, 600, 500, 1500],
  ],
  ['nested', 'name,sales / Ann,1000 / Subtotal,1000 / Bob,2000 / Subtotal,2000 / Total,3000'],
  ['in the second column', 'id,name,sales / 1,Ann,1000 / 2,Bob,2000 / ,Total,3000'],
  ['after its group', 'region,name,sales / N,Ann,1000 / N,Bob,2000 / N,Total,3000'],
  ['beside other words', 'name,unit,sales / Ann,EUR,1000 / Bob,EUR,2000 / Total,EUR,3000'],
  ['beside an average', 'name,rate,sales / Ann,1,1000 / Bob,2,2000 / Total,1.5,3000'],
  ['with a row of averages', 'name,sales / Ann,1000 / Bob,2000 / Total,3000 / Average,1500'],
  ['with decimal commas', 'name;sales / Ann;1.000,00 € / Bob;2.000,00 € / Summe;3.000,00 €'],
  ['rounded', 'name,sales / Ann,0.33 / Bob,0.33 / Total,0.67', [0.33, 0.33]],
  ['out of date, with blanks', 'name,born,sales / Ann,x,1000 / Bob,y,2000 / Total,,3500'],
  ['of nought', 'name,sales / Ann,-1000 / Bob,1000 / Total,0', [-1000, 1000]],
  ['after the amounts', 'sales,name / 1000,Ann / 2000,Bob / 3000,Total'],
  ['far after the amounts', 'sales,a,b,name / 1000,x,y,Ann / 2000,x,y,Bob / 3000,,,Total'],
  ['beside the name of their group', 'name,region,sales / Ann,North,1000 / Bob,North,2000 / Total North,North,3000'],
  ['under an input', 'loss,sales / fire,1000 / theft,2000 / Total,3000'],
])('totals are found %s', async (_, text, sales = [1000, 2000]) => {
  expect(await salesIn(text)).toEqual({ sales, notes: expect.stringContaining('left out') });
});

test.each([
  ['name,sales / Ann,1000 / Total,500 / Bob,2000', [1000, 500, 2000]],
  ['name,sales / Total,500 / Ann,1000 / Bob,2000', [500, 1000, 2000]],
  ['name,sales / Total,500', [500]],
  ['id,name,sales / 1,Ann,1000 / 2,Bob,2000 / 3,Total,500', [1000, 2000, 500]],
  ['name,city,sales / Ann,Bern,1000 / Bob,Rome,2000 / Total,Paris,9000', [1000, 2000, 9000]],
  ['id,name,sales / 7,Ann,1000 / 8,Bob,2000 / 9,Total,9000', [1000, 2000, 9000]],
])('the customer called Total in %j is decided, with a note', async (text, sales) => {
  expect(await salesIn(text)).toEqual({ sales, notes: expect.stringContaining('is read like any other') });
});

test.each([
  'name,sales / Ann,1000 / Bob,2000 / Cy,3000',
  'name,sales / Ann,1000 / Bob,2000 / Summer,3000',
  'id,loss,sales / a,partial,1000 / b,partial,2000 / c,total,3000',
  'cover,sales / partial,1000 / partial,2000 / total,3000',
  'name,age,sales / Ann,3,1000 / Bob,4,2000 / Total Energies,5,3000',
  'sales,loss / 1000,partial / 2000,partial / 3000,total',
])('%j holds no totals', async (text) => {
  expect(await salesIn(text)).toEqual({ sales: [1000, 2000, 3000], notes: '' });
});

test.each([
  'name,country,sales / Ann,NL,1000 / Bob,UK,2000 / Total Energies,FR,3000',
  'name,sales / Ann,1000 / Bob,2000 / Total,3100',
  'id,name,sales / 1,Ann,1000 / 2,Bob,2000 / 3,Total,3000',
])('the last row of %j can be totals or a case, and is refused', async (text) =>
  expect((await salesIn(text)).sales).toEqual([1000, 2000, 'refused']),
);

test.each([
  ['name,sales / Ann,1250 / Bob,2300 / Cy,875 / Our year,4425', 'refused'],
  ['name,units,sales / Ann,1,100 / Bob,2,200 / Cy,4,300 / Our year,7,600', 'refused'],
  ['id,sales / 1,100 / 2,200 / 3,300', 300],
  ['name,sales / Ann,100 / Bob,200 / Cy,300 / Di,600', 600],
])('the last row of %j, which adds up under an unknown word, is %s', async (text, last) => {
  expect((await salesIn(text)).sales.at(-1)).toBe(last);
});

const ROWS = [
  ['Ann', 1000],
  ['Bob', 2000],
  ['Total', 3000],
];
const OBJECTS = ROWS.map(([name, sales]) => JSON.stringify({ name, sales }));

test.each([
  ['rows.json', `[${OBJECTS}]`],
  ['rows.jsonl', OBJECTS.join('\n')],
  ['rows.yaml', OBJECTS.map((row) => `- ${row}\n`).join('')],
  ['rows.xlsx', workbook({ Rows: [['name', 'sales'], ...ROWS] })],
])('totals are left out of %s', async (name, content) => {
  const { values, sheet } = await read(content, FIELDS, {}, name);
  expect([values, sheet.rowCount, sheet.notes]).toEqual([
    [{ sales: 1000 }, { sales: 2000 }],
    2,
    [expect.stringContaining('("Total") is a row of totals')],
  ]);
});

test('totals are left out of lines that arrive on a pipe', async () => {
  const sheet = await openSheet({ ...textFile('pipe', OBJECTS.join('\n')), live: true }, FIELDS);
  const lines = [];
  for await (const rows of sheet.rows) lines.push(...rows.map(({ line }) => line));
  expect([lines, sheet.notes]).toEqual([[1, 2], [expect.stringContaining('line 3')]]);
});

test.each([
  ['SUM(B2:B3)', 2],
  ['SUBTOTAL(9,$B$2:$B$3)', 2],
  ['SUBTOTAL(109,Sales[sales])', 2],
  ['SUM(C2:C3)', 3],
  ['SUM(C4:E4)', 3],
])('a row with the formula %s leaves %i rows, whatever it is called', async (f, count) => {
  const sheet = utils.aoa_to_sheet([['name', 'sales'], ...ROWS.slice(0, 2), ['Our year', { t: 'n', v: 3000, f }]]);
  const bytes = write(utils.book_new(sheet), { type: 'buffer', bookType: 'xlsx' });
  expect((await read(bytes, FIELDS, {}, 'rows.xlsx')).rows).toHaveLength(count);
});
