import { expect, test } from 'vitest';
import { textFile } from '../../src/data/files/data-file.ts';
import { CellReader } from '../../src/tables/cells/cell-reader.ts';
import { withCurrency } from '../../src/tables/cells/plain-cell.ts';
import { copiedCells, planPaste } from '../../src/tables/clipboard/copy-paste.ts';
import { columnsOf, headingFor } from '../../src/tables/columns.ts';
import * as edit from '../../src/tables/edit-table.ts';
import { planImport } from '../../src/tables/import/import-table.ts';
import { readTableSheet } from '../../src/tables/import/table-sheet.ts';
import { appended, declaredAbove, planColumn } from '../../src/tables/new-table.ts';
import { tablesIn } from '../../src/tables/table-text.ts';
import { cleanKb } from '../language/support.ts';
import { contextFor, tableIn } from './support.ts';

const TEXT = `knowledge base k
  as of today
record Line
  kind: one of "cash", "goods"
    label "Sort of item"
  amount: money in EUR
input lines: list of Line
output total: money in EUR

for each line in lines
  where line.amount > 0
  output line.share: percent
  table shares first match
    in force from 2020-01-01
    | line.kind | line.amount | -> line.share |
    | "cash"    | -           | 0.2           |
    | -         | >= 1000     | 50%           |
    because "For {line.kind}."
  line.amount > 1 -> add line.amount to total
table plain
  | total | -> big |
  | > 5   | true   |
`;
const [table, plain] = tablesIn(TEXT);
const context = contextFor(TEXT, table.blocks);
const columns = columnsOf(table, context);
const ALL = { rows: [0, 1], columns: [0, 2] };
const itemsFor = (text, line, more = {}) =>
  cleanKb(text).decide({ today: '2026-01-01', lines: [line], ...more }).items.lines[0];

test('a table in a block is found, and its columns have the labels and types of the item’s fields', () => {
  expect([table.blocks, plain.blocks]).toMatchObject([[{ item: 'line', steps: ['lines'] }], []]);
  expect([table.rows.length, table.lines[table.last].trim()]).toEqual([2, 'because "For {line.kind}."']);
  expect(columns).toMatchObject([
    { label: 'Sort of item', type: { choices: ['cash', 'goods'] } },
    { label: 'Amount', type: { currency: 'EUR' } },
    { label: 'Share', role: 'set', type: { unit: 'percent' } },
  ]);
});

test.each([
  [2, '12.5%', { cell: '12.5%' }],
  [2, '20', { readings: ['20%', '2000%'] }],
  [2, '0.2', { readings: ['0.2%', '20%'] }],
  [
    2,
    'Amount / 100',
    { readings: ['line.amount / 100'], problem: expect.stringContaining('did you mean `line.amount') },
  ],
  [2, '75% of amount / Total', { readings: ['75% * line.amount / total'] }],
  [2, 'if Sort of item = "Amount" then 1% else 2%', { readings: ['if line.kind = "Amount" then 1% else 2%'] }],
  [1, '> Total', { readings: ['> total'] }],
  [2, 'Amounts / 100', { problem: expect.stringContaining('no input or variable is named') }],
  [2, '€20', { problem: expect.stringContaining('percentage') }],
  [2, 'if line.amount > 5 then 1% else 2%', { cell: 'if line.amount > 5 then 1% else 2%' }],
  [1, '€1,200.50 to €2,000.00', { cell: 'between 1200.5 and 2000' }],
  [1, '$5', { problem: expect.stringContaining('EUR') }],
  [1, '5%', { problem: expect.stringContaining('EUR') }],
])('in column %i, %j is read as %j', (column, typed, result) => {
  expect(new CellReader(columns[column], context).read(typed)).toMatchObject(result);
});

test('a test of a percentage keeps its signs, and its range goes upwards', () => {
  const reader = new CellReader({ ...columns[2], role: 'test' }, context);
  expect(['5-10%', 'over 7.5%', '10% to 5%', '> 5'].map((text) => reader.read(text))).toMatchObject([
    { cell: 'between 5% and 10%' },
    { cell: '> 7.5%' },
    { readings: ['between 5% and 10%'] },
    { readings: ['> 5%', '> 500%'] },
  ]);
});

test('percentages are copied with their sign, and amounts are shown with their currency', () => {
  expect(copiedCells(table, context, ALL)).toEqual([
    ['cash', '', '20%'],
    ['', '>= 1000', '50%'],
  ]);
  expect(['>= 1000', '-2.5', 'line.amount * 2'].map((cell) => withCurrency(cell, columns[1].type))).toEqual([
    '>= €1,000.00',
    '-€2.50',
    'line.amount * 2',
  ]);
});

test('a paste goes under the fields that its headings name, and keeps the indentation and the clauses', () => {
  const copied = [
    ['Share', 'kind', 'Amount'],
    ['10', 'cash', ''],
    ['20', 'goods', '< 5'],
    ['30', 'goods', ''],
  ];
  const { question } = planPaste(table, context, copied, ALL);
  const { changes, refusals } = planPaste(table, context, copied, ALL, { answers: { [question.id]: 'points' } });
  const text = edit.withCells(table, changes);
  expect(refusals).toEqual([]);
  expect(text).toMatch(/2020-01-01\n {4}\| line.kind.*\n {4}\| "goods" +\| - +\| 30% +\|\n {4}because/s);
  expect(itemsFor(text, { kind: 'goods', amount: 9 })).toEqual({ share: 0.3 });
});

const plan = (words, role, kind = 'number') => planColumn({ words, role, kind, choices: [] }, context);
function withColumn(...wanted) {
  const column = plan(...wanted);
  const added = tableIn(edit.withNewColumn(table, 3, headingFor(column)));
  return declaredAbove(edit.withCells(added, [{ row: 0, column: 3, cell: '7' }]), table, column);
}

test.each(['Fee', 'line.fee'])('the new result %j is a field of the item', (words) => {
  expect(itemsFor(withColumn(words, 'set', 'money'), { kind: 'cash', amount: 1 })).toEqual({ share: 0.2, fee: 7 });
});

test('a new test is an input of the case, which is declared outside the block', () => {
  expect(withColumn('Age', 'test')).toContain('input age: number\n\nfor each');
  expect(itemsFor(withColumn('Age', 'test'), { kind: 'cash', amount: 1000 }, { age: 8 })).toEqual({ share: 0.5 });
});

test('a column cannot conclude what is not the item’s own', () => {
  expect([plan('Sort of item', 'test').subject, plan('Total', 'add').subject]).toEqual(['line.kind', 'total']);
  expect(() => plan('Amount', 'set')).toThrow(/comes from the facts/);
  expect(() => plan('Total', 'set')).toThrow(/can only add/);
  expect(() => plan('line.age', 'test')).toThrow(/no field `age`/);
});

test('a sheet is imported as a table for each item, which takes its block with it when it goes', async () => {
  const sheet = await readTableSheet(textFile('a.csv', 'Kind,Member,Fee\ncash,yes,3\ngoods,yes,4\n'), [], {});
  const { table: made } = planImport(sheet, { title: 'fees', firstMatch: false, columns: {} }, context);
  const text = appended(TEXT, made.text);
  expect(itemsFor(text, { kind: 'goods', amount: 1000 }, { member: true })).toEqual({ share: 0.5, fee: 4 });
  const alone = `${TEXT}for each line in lines\n  table t\n    | line.kind | -> line.a |\n    | - | 1 |\n`;
  expect(edit.withoutTable(tablesIn(alone).at(-1))).toBe(TEXT);
  expect(edit.withoutTable(table)).toContain('output line.share: percent\n  line.amount > 1');
});

test('a table that is kept in a sheet names its file, which is not its title', () => {
  const [first, second] = tablesIn('table a from "a.csv" first match\n  | x | -> y |\ntable b "B" from "b.csv"');
  expect([first, second]).toMatchObject([
    { title: undefined, sheet: 'a.csv', firstMatch: true },
    { title: 'B', sheet: 'b.csv' },
  ]);
});
