import { expect, test } from 'vitest';
import * as edit from '../../src/tables/edit-table.ts';
import { cellsOfRow, headingsOf, tablesIn } from '../../src/tables/table-text.ts';
import { cleanKb } from '../language/support.ts';
import { tableIn } from './support.ts';

const TEXT = `input age: number
input plan: text

table fees "Fees" first match
  | age   | plan    | -> fee |
  | < 18  | -       | 0      | # children
  # the usual price
  | < 65  | "a | b" | 20     |
  | >= 65 | -       | 10     |
  source "policy.md" "Fees by age."

default fee = 30
`;
const table = tableIn(TEXT);
const gridOf = (text) => {
  const after = tableIn(text);
  return [headingsOf(after), ...after.rows.map((_, row) => cellsOfRow(after, row))].map((cells) => cells.join(';'));
};
const changedLines = (text) => text.split('\n').filter((line) => !table.lines.includes(line));

test('a table is found with its cells, whatever stands in their texts', () => {
  expect(table).toMatchObject({ name: 'fees', title: 'Fees', firstMatch: true });
  expect(gridOf(TEXT)).toEqual(['age;plan;-> fee', '< 18;-;0', '< 65;"a | b";20', '>= 65;-;10']);
  expect(tablesIn('table = 1 -> x = 2\n# table t\n')).toEqual([]);
});

test('a changed cell changes its own line alone, and keeps its comment', () => {
  const text = edit.withCells(table, [{ row: 0, column: 2, cell: '5' }]);
  expect(changedLines(text)).toEqual(['  | < 18  | -       | 5      | # children']);
});

test('a longer cell keeps a short table in line, and leaves the other rows of a long one alone', () => {
  const change = [{ row: 0, column: 0, cell: 'between 1 and 17' }];
  const bars = changedLines(edit.withCells(table, change)).map((line) => line.indexOf('|', 3));
  expect(bars).toEqual([21, 21, 21, 21]);
  const long = tableIn(`table t\n  | age | -> a |\n${'  | 1   | 1    |\n'.repeat(60)}`);
  const lines = edit.withCells(long, change).split('\n');
  expect(lines.filter((line, at) => line !== long.lines[at])).toHaveLength(1);
});

test('cells below the last row add rows above the table’s clauses', () => {
  const text = edit.withCells(table, [{ row: 4, column: 2, cell: '7' }]);
  expect(gridOf(text).slice(4)).toEqual(['-;-;-', '-;-;7']);
  expect(text).toMatch(/\| 7 +\|\n {2}source/);
});

test('a row moves with its comments, and moving it back restores the text', () => {
  const text = edit.withRowsMoved(table, [1, 1], -1);
  expect(text.split('\n').slice(5, 8)).toEqual([table.lines[6], table.lines[7], table.lines[5]]);
  expect(edit.withRowsMoved(tableIn(text), [0, 0], 1)).toBe(TEXT);
  expect(edit.withRowsMoved(table, [0, 0], -1)).toBe(TEXT);
});

test('columns move, come and go without changing what the others decide', () => {
  const moved = edit.withColumnsMoved(table, [0, 0], 1);
  const widened = edit.withNewColumn(table, 1, 'age * 2');
  expect(gridOf(moved)[2]).toBe('"a | b";< 65;20');
  expect(gridOf(widened)[2]).toBe('< 65;-;"a | b";20');
  for (const text of [moved, widened]) expect(cleanKb(text).decide({ age: 30, plan: 'a | b' }).values.fee).toBe(20);
  expect(edit.withoutColumns(tableIn(widened), [1, 1])).toBe(TEXT);
});

test('deleted rows leave their comments, and the last leaves a blank row', () => {
  const text = edit.withoutRows(table, [0, 2]);
  expect(gridOf(text)).toEqual(['age;plan;-> fee', '-;-;-']);
  expect(text).toContain('# children\n  # the usual price');
});

test('rows are added and repeated at the place asked for', () => {
  expect(gridOf(edit.withNewRow(table, 1))[2]).toBe('-;-;-');
  expect(gridOf(edit.withRowsRepeated(table, [0, 1])).slice(1, 5)).toEqual([
    '< 18;-;0',
    '< 65;"a | b";20',
    '< 18;-;0',
    '< 65;"a | b";20',
  ]);
});

test('first match is turned off and on, and a table goes with its clauses', () => {
  const plain = edit.withFirstMatch(table, false);
  expect(changedLines(plain)).toEqual(['table fees "Fees"']);
  expect(edit.withFirstMatch(tableIn(plain), true)).toBe(TEXT);
  expect(edit.withoutTable(table)).toBe('input age: number\ninput plan: text\n\ndefault fee = 30\n');
});
