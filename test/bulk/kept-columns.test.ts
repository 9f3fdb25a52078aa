import { read, utils, write } from '@e965/xlsx';
import { expect, test } from 'vitest';
import { kbOf } from '../engine/support.ts';
import { run } from './support.ts';

const KB = kbOf('input n: number\ndefine twice = n * 2');

function bookWith(cell, { fact = 1, date1904 = false } = {}) {
  const book = utils.book_new(
    utils.aoa_to_sheet([
      ['kept', 'n'],
      [{ ...cell }, fact],
    ]),
    'A',
  );
  return new Uint8Array(write({ ...book, Workbook: { WBProps: { date1904 } } }, { type: 'array', bookSST: true }));
}

/** The first cells of the rows in the workbook of decisions. */
async function written(content, options = {}, kb = KB) {
  const { bytes } = await run(kb, content, { to: 'xlsx', ...options });
  const [, ...rows] = read(bytes, { cellNF: true, dense: true }).Sheets.Decisions['!data'];
  return rows.map(([cell]) => cell);
}

const number = (v, z = 'General') => ({ t: 'n', v, z });

const CELLS = [
  [number(45720, 'dd\\.mm\\.yyyy'), '2025-03-04'],
  [number(45720.5, 'm/d/yy h:mm'), '2025-03-04 12:00:00'],
  [number(0.75, 'h:mm'), '18:00:00'],
  [number(0.25, '0%'), '25%'],
  [number(0.07, '0.00%'), '7.00%'],
  [number(0.1234, '0%'), '12.34%'],
  [number(1200.5, '"$"#,##0.00'), '"$1,200.50"'],
  [number(999.999, '"$"#,##0.00'), '$999.999'],
  [number(-5, '#,##0.00\\ [$€-407]'), '-5.00 €'],
  [number(-5, '0.00;(0.00)'), '(5.00)'],
  [number(-5, '0;[Red]0'), '-5'],
  [number(1500, '0.0,"K"'), '1500'],
  [number(7, '000'), '007'],
  [number(2134, '00000\\-0000'), '00000-2134'],
  [number(5551234567, '(000) 000-0000'), '(555) 123-4567'],
  [number(1234567890123456), '1234567890123456'],
  [number(5, '"=cmd"0'), "'=cmd5"],
  [{ t: 's', v: '00123', z: '@' }, '00123'],
  [{ t: 's', v: '12345678901234567890' }, '12345678901234567890'],
  [{ t: 's', v: '2025-03-04' }, '2025-03-04'],
  [{ t: 's', v: 'TRUE' }, 'TRUE'],
  [{ t: 'b', v: false }, 'FALSE'],
  [{ t: 'e', v: 42 }, '#N/A'],
];

test.each(CELLS)('a workbook’s cell %j is the same in a workbook, and %s in CSV', async (cell, text) => {
  expect(await written(bookWith(cell))).toMatchObject([cell]);
  expect((await run(KB, bookWith(cell))).lines[1]).toBe(`${text},1,2,settled,,`);
});

test('a date that counts from 1904 stays the same day', async () => {
  const book = bookWith(number(44258, 'yyyy-mm-dd'), { date1904: true });
  expect(await written(book)).toMatchObject([{ w: '2025-03-04' }]);
});

test('a long id keeps its last digit in JSON too', async () => {
  const { lines } = await run(KB, bookWith(number(1234567890123456)), { to: 'jsonl' });
  expect(JSON.parse(lines[0]).columns).toEqual({ kept: 1234567890123456 });
});

test.each([
  [number(12.5, '"$"0.00'), '$12.50'],
  [number(1200, '#,##0'), '1200'],
  [number(5, '0 "days"'), '5'],
])('the fact %j is written to CSV so that it reads the same again', async (fact, text) => {
  expect((await run(KB, bookWith({ t: 's', v: 'a' }, { fact }))).lines[1].split(',')[1]).toBe(text);
});

const csv = (texts, by = ',') => `kept${by}n\n${texts.map((text) => `"${text}"${by}1`).join('\n')}`;

test.each([
  [
    ['25%', '12.5%'],
    [0.25, 0.125],
  ],
  [
    ['$1,200.50', '-$5.00', '($7.25)'],
    [1200.5, -5, -7.25],
  ],
  [
    ['$1,200', '$950'],
    [1200, 950],
  ],
  [
    ['12 EUR', '€3'],
    [12, 3],
  ],
  [
    ['12.50', '3', 'n/a'],
    [12.5, 3, 'n/a'],
  ],
  [
    ['1,234', '0.5'],
    [1234, 0.5],
  ],
  [
    ['2025-03-04', '2025-03-04 12:00'],
    [45720, 45720.5],
  ],
  [
    ['04/03/2025', '25/03/2025'],
    [45720, 45741],
  ],
  [
    ['3/4/2025', '3/25/2025'],
    [45720, 45741],
  ],
  [
    ['TRUE', 'FALSE'],
    [true, false],
  ],
])('the texts %j become typed cells that show the same', async (texts, values) => {
  const cells = await written(csv(texts));
  expect([cells.map(({ v }) => v), cells.map(({ w }) => w)]).toEqual([values, texts]);
});

test.each([
  [['02134', '90210']],
  [['4111111111111111', '5']],
  [['+4930123456', '555 123 456', '1e5', '12-']],
  [['1,234', '950']],
  [['1.234', '950']],
  [['3,500', '12,50']],
  [['03/04/2025']],
  [['25/03/2025', '03/25/2025']],
  [['25/03/28', '1899-12-31']],
])('the texts %j stay text, since a type would change them or be a guess', async (texts) => {
  expect((await written(csv(texts))).map(({ v }) => v)).toEqual(texts);
});

test('semicolons and options say how a kept column is written', async () => {
  expect(await written(csv(['1.200,50 €', '3,5'], ';'))).toMatchObject([{ v: 1200.5, w: '1,200.50 €' }, { v: 3.5 }]);
  expect(await written(csv(['04/03/2025']), { dates: 'day-first' })).toMatchObject([{ v: 45720 }]);
  expect(await written(csv(['1,234']), { decimal: 'point' })).toMatchObject([{ v: 1234 }]);
});

test('a fact from CSV keeps its format, and a text input stays text', async () => {
  expect(await written('n,id\n$12.50,a')).toMatchObject([{ v: 12.5, w: '$12.50' }]);
  expect(await written('t,id\n12,a', {}, kbOf('input t: text\ndefine echo = t'))).toMatchObject([{ v: '12' }]);
});
