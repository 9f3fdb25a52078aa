import fc from 'fast-check';
import { expect, test } from 'vitest';
import { printText } from '../../src/kb/print.ts';
import { fromClipboard, toClipboard } from '../../src/tables/clipboard/clipboard.ts';
import { copiedCells, HEADINGS, planPaste } from '../../src/tables/clipboard/copy-paste.ts';
import { withCells, withoutRows } from '../../src/tables/edit-table.ts';
import { cellsOfRow } from '../../src/tables/table-text.ts';
import { cleanKb } from '../language/support.ts';
import { contextFor, tableIn } from './support.ts';

const SUMMING = `input age: number
input member: boolean
output points: number

table bonus
  | age   | member | -> add points |
  | >= 60 | -      | 5             |
  | -     | true   | 3             |
`;
const at = (row, column) => ({ rows: [row, row], columns: [column, column] });
const paste = (text, copied, area, options?) =>
  planPaste(tableIn(text), contextFor(text), fromClipboard(copied), area, options);

/** Copies a whole table, empties it, and pastes it back. */
function outAndBack(text) {
  const table = tableIn(text);
  const whole = { rows: [HEADINGS, table.rows.length - 1], columns: [0, cellsOfRow(table, 0).length - 1] };
  const copied = toClipboard(copiedCells(table, contextFor(text), whole)).text;
  const empty = withoutRows(table, [0, table.rows.length - 1]);
  const { changes, refusals } = paste(empty, copied, at(HEADINGS, 0));
  expect(refusals).toEqual([]);
  return withCells(tableIn(empty), changes);
}

test('a summing table still sums after a trip through the clipboard', () => {
  expect(outAndBack(SUMMING)).toBe(SUMMING);
  expect(cleanKb(outAndBack(SUMMING)).decide({ age: 70, member: true }).values).toEqual({ points: 8 });
});

test('any text comes back unchanged, as a test and as a result', () => {
  const pieces = [...'a1 "\'|#,=-+@\\\n`<*', 'not ', 'any', 'plan', 'true', 'none', ' or ', 'Gold "Plus", annual'];
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 4 }).map((parts) => printText(parts.join('')));
  fc.assert(
    fc.property(texts, texts, (tested, given) => {
      const text = `input plan: text\noutput band: text\ntable t\n  | plan | -> band |\n  | ${tested} | ${given} |\n`;
      expect(cellsOfRow(tableIn(outAndBack(text)), 0)).toEqual([tested, given]);
    }),
    { seed: 5, numRuns: 400 },
  );
});

test('a spreadsheet is given nothing to run, to take for a date or to show as markup', () => {
  const { text, html } = toClipboard([['=cmd()', '1.5', '12', '<img src=x>']]);
  expect(text).toBe("'=cmd()\t'1.5\t12\t<img src=x>\n");
  expect(html).not.toContain('<img');
  expect(fromClipboard(text)).toEqual([['=cmd()', '1.5', '12', '<img src=x>']]);
});

test('cells go under their own headings, in whatever order they were copied', () => {
  const { changes } = paste(SUMMING, 'Points\tAge\r\n1\t \r\n0.25\t18-25\r\n', at(0, 0));
  expect(changes.map(({ row, column, cell }) => `${row},${column} ${cell}`)).toEqual([
    '0,2 1',
    '0,0 -',
    '1,2 0.25',
    '1,0 between 18 and 25',
  ]);
});

test('one cell fills the selection', () => {
  const { changes } = paste(SUMMING, '9\n', { rows: [0, 1], columns: [2, 2] });
  expect(changes).toEqual([0, 1].map((row) => ({ row, column: 2, cell: '9' })));
});

test('a later cell shows how an earlier number is written', () => {
  expect(paste(SUMMING, '1.500\n2,5\n', at(0, 2)).changes.map(({ cell }) => cell)).toEqual(['1500', '2.5']);
});

test('what cannot be read is reported and kept, and what does not fit is not pasted', () => {
  expect(paste(SUMMING, 'lots', at(1, 2))).toMatchObject({ refusals: [{ row: 1 }], changes: [{ cell: '"lots"' }] });
  expect(() => paste(SUMMING, '1\t2', at(0, 2))).toThrow(/you copied 2 columns/);
  expect(() => paste(SUMMING, '1\t2', at(HEADINGS, 0))).toThrow(/does not hold this table’s headings/);
});

test('an empty line is passed over, and a short one is refused', () => {
  expect(paste(SUMMING, '1\tno\n\n2\tyes\n', at(0, 0)).changes.map(({ row, cell }) => `${row} ${cell}`)).toEqual([
    '0 1',
    '0 false',
    '1 2',
    '1 true',
  ]);
  expect(() => paste(SUMMING, '1\tno\n2\n', at(0, 0))).toThrow(/line 2 .* has 1 cell/);
});

test.each([
  ['Points\n1\n', 2],
  ['Age\tIs a member\n1\tyes\n', 0],
])('whether %j begins with headings is asked', (copied, column) => {
  expect(paste(SUMMING, copied, at(0, column))).toMatchObject({ isHeadInDoubt: true, changes: [] });
  expect(paste(SUMMING, copied, at(0, column), { firstRow: 'headings' }).changes[0]).toEqual({
    row: 0,
    column,
    cell: '1',
  });
});

test('a shorter version of the whole table names the rows that it leaves', () => {
  expect(paste(SUMMING, 'age\tmember\tpoints\n1\tno\t2\n', at(HEADINGS, 0)).leftOver).toEqual([1, 1]);
  expect(paste(SUMMING, '1\tno\t2\n', at(0, 0)).leftOver).toBeUndefined();
});

const PRICES = `input zone: text
input member: boolean
output price: number

table prices
  | zone | member | -> price |
  | "a"  | true   | 5        |
  | "b"  | false  | 7        |
  | "c"  | true   | 9        |
`;

function rowsAfter(copied, area, answers) {
  const { changes, question } = paste(PRICES, copied, area, { answers });
  expect(question).toBeUndefined();
  const table = tableIn(withCells(tableIn(PRICES), changes));
  return table.rows.map((_, row) => cellsOfRow(table, row).join(' '));
}

test.each([
  ['follow', ['"b" false 1', '"d" - 2']],
  ['clear', ['"b" - 1', '"d" - 2']],
  ['stay', ['"b" true 1', '"d" false 2']],
])('the cells of a column that a sheet lacks can %s', (answer, rows) => {
  const sheet = 'Zone\tPrice\nb\t1\nd\t2\n';
  expect(paste(PRICES, sheet, at(0, 0))).toMatchObject({ question: { id: 'other columns' }, leftOver: [2, 2] });
  expect(rowsAfter(sheet, at(0, 0), { 'other columns': answer })).toEqual([...rows, '"c" true 9']);
});

test('a sheet without headings is asked about too, and one that keeps its rows in place is not', () => {
  expect(paste(PRICES, 'no\t1\nyes\t2\n', at(0, 1))).toMatchObject({ question: {}, leftOver: [2, 2] });
  expect(paste(PRICES, 'b\tno\t1\nc\tno\t2\n', at(0, 0)).leftOver).toEqual([2, 2]);
  expect(rowsAfter('Zone\tPrice\na\t1\nb\t2\nc\t3\n', at(0, 0), {})).toEqual([
    '"a" true 1',
    '"b" false 2',
    '"c" true 3',
  ]);
  expect(rowsAfter('x\ny\n', at(0, 0), {})).toEqual(['"x" true 5', '"y" false 7', '"c" true 9']);
});

test('a sheet with headings that is pasted halfway down asks where to start', () => {
  const sheet = 'Zone\tMember\tPrice\nd\tno\t1\n';
  expect(paste(PRICES, sheet, at(1, 2)).question.id).toBe('start');
  expect(paste(PRICES, sheet, at(1, 2), { answers: { start: 'top' } }).leftOver).toEqual([1, 2]);
  expect(rowsAfter(sheet, at(3, 0), {}).at(-1)).toBe('"d" false 1');
});

test('a pasted sheet’s empty lines are no rules, and its totals are asked about', () => {
  const sheet = 'd\tno\t1\n\t\t\ne\tno\t2\nTotal\t\t3\n';
  expect(paste(PRICES, sheet, at(3, 0)).question.text).toMatch(/Line 4.*totals/);
  expect(rowsAfter(sheet, at(3, 0), { 'line 4': 'skip' }).slice(3)).toEqual(['"d" false 1', '"e" false 2']);
});

test('a heading never goes under another column', () => {
  expect(() => paste(PRICES, 'Area\tPrice\na\t1\n', at(0, 0), { firstRow: 'headings' })).toThrow(
    /`Price` would go under/,
  );
});

test.each([
  ['thousands or decimals', '25.000\n30.000\n', 'decimal'],
  ['one odd cell', '3,500\n4,500\n12,50\n', 'decimal'],
  ['percentages where the table has points', '95%\n80%\n', 'percent'],
])('a paste of %s waits for an answer', (_, copied, settledBy) => {
  expect(paste(PRICES, copied, at(0, 2)).refusals[0]).toMatchObject({ row: 0, settledBy });
});

test('pasted percentages go in as the column is said to count', () => {
  expect(paste(PRICES, '95%\n', at(0, 2)).question.id).toBe('percent 2');
  expect(rowsAfter('95%\n', at(0, 2), { 'percent 2': 'points' })[0]).toBe('"a" true 95');
  expect(rowsAfter('95%\n', at(0, 2), { 'percent 2': 'share' })[0]).toBe('"a" true 0.95');
});

test('amounts in several currencies are all refused, and in one are read', () => {
  expect(paste(PRICES, '€9\n£9\n', at(0, 2)).refusals.map(({ row }) => row)).toEqual([0, 1]);
  expect(rowsAfter('€9\n8 EUR\n', at(0, 2), {}).slice(0, 2)).toEqual(['"a" true 9', '"b" false 8']);
});

test('three decimals in the rules are shown, copied and pasted back as they are', () => {
  const text = PRICES.replace('5    ', '1.125');
  expect(copiedCells(tableIn(text), contextFor(text), at(0, 2))).toEqual([['1.125']]);
  expect(paste(text, '1.125\n', at(0, 2))).toMatchObject({ changes: [], refusals: [] });
});
