import { expect, test } from 'vitest';
import { longTable, manyRules } from '../../bench/large-projects.ts';
import { compileSources } from '../../src/language/compile.ts';
import { recheck } from '../../src/language/recheck.ts';
import { compileProject } from '../../src/tables/sheets/compile-project.ts';

const sourcesOf = (text) => [{ path: 'a.rules', text }];
const errorsOf = (diagnostics) => diagnostics.filter(({ severity }) => severity === 'error');

function looks(before, after) {
  const { diagnostics, outline } = compileSources(sourcesOf(before));
  const quick = recheck({ sources: sourcesOf(before), diagnostics, names: outline }, sourcesOf(after));
  return { quick: quick && errorsOf(quick), whole: errorsOf(compileSources(sourcesOf(after)).diagnostics) };
}

// Each has an error near its start and its end, which an edit between them must leave or move.
const RULES = manyRules(100)['large.rules'].replace('fee_2 = 2', 'fee_2 = "x"').replace('fee_95 = 95', 'fee_95 = 9 +');
const TABLE = longTable(400)['large.rules'].replace('<= 101 ', '<= <= 1').replace('<= 498 ', '"heavy"');

test.each([
  ['a slip in a rule', RULES, 'amount_10 >= 50', 'amount_10 >= >= 50', 3],
  ['an unknown name', RULES, 'amount_10 >= 50', 'amont_10 >= 50', 3],
  ['a wrong choice', RULES, 'kind_12 = "c"\n  then fee_50', 'kind_12 = "e"\n  then fee_50', 3],
  ['new lines', RULES, 'rule case_50 ', 'rule more\n  then fee_1 = true\n\n\nrule case_50 ', 3],
  ['lost indentation', RULES, '  then fee_50', 'then fee_50', 3],
  ['a mended error', RULES, '= "x"', '= 2', 1],
  ['a slip in a declaration', RULES, 'label "Amount 3"', 'label Amount', 3],
  ['typing at the very end', RULES, /$/, 'rule', 3],
  ['a slip in a cell', TABLE, '<= 300 ', '<= 300 x', 3],
  ['a row without its first bar', TABLE, '\n  | 200 ', '\n  ?| 200 ', 3],
  ['a new row', TABLE, '\n  | 200 ', '\n  | 1 | "east" | - | 2 |\n  | 200 ', 3],
  ['a deleted row', TABLE, /^ {2}\| 200 .*\n/m, '', 2],
])('after %s, the first look finds what the whole check does', (_, before, old, typed, count) => {
  const { quick, whole } = looks(before, before.replace(old, typed));
  expect(quick).toEqual(whole);
  expect(whole).toHaveLength(count);
});

test('a large change waits for the whole check', () => {
  expect(looks(RULES, RULES.replaceAll('amount_1 ', 'amount_2 ')).quick).toBeUndefined();
});

const ITEMS = `knowledge base k
  as of day
type Amount = money in EUR
type Price = Amount from 0
record Line
  amount: Price
  kind: text
input lines: list of Line
input day: date
define cap
  from 2026-01-01: 5
for each line in lines
  define line.paid = min(line.amount, cap)
define picked = [line for line in lines where line.paid > 1]
for each item in lines
  rule big
    in force from 2026-07-01
    when item.paid > 2 and count(x for x in picked where x.big) < 9
    then item.flag = item.paid > 3 and item.kind = "a"
  define item.big = item.amount > 4
define total = sum(line.paid for line in picked)
`;

test('touching any line of rules for items or dates brings no false error', () => {
  const lines = ITEMS.split('\n');
  for (const [at, line] of lines.entries())
    expect(looks(ITEMS, lines.with(at, `${line} `).join('\n')), line).toEqual({ quick: [], whole: [] });
});

test.each([
  ['item.amount > 4', 'item.amont > 4'],
  ['item.paid > 2', 'item.paid > "a"'],
  ['    in force', 'in force'],
])('in a block, %j typed as %j is found at once', (old, typed) => {
  const { quick, whole } = looks(ITEMS, ITEMS.replace(old, typed));
  expect(quick[0]).toMatchObject({ line: whole[0].line, message: whole[0].message });
});

test('a table that is kept in a sheet brings no false error', () => {
  const text = 'input zone: text\ntable t from "t.csv"\n  | zone | -> fee | -> add notes |\ndefine due = fee + 1\n';
  const sheets = [{ rules: 'a.rules', name: 't.csv', path: 't.csv', kind: 'text', content: 'zone,fee,notes\na,1,x\n' }];
  const sources = [{ path: 'a.rules', text, sheets }];
  const { outline, diagnostics, kb } = compileProject(sources);
  expect(kb).toBeDefined();
  for (const word of ['table t', 'zone |'])
    expect(
      errorsOf(
        recheck({ sources, diagnostics, names: outline }, sourcesOf(text.replace(word, word.replace(' ', '  ')))),
      ),
    ).toEqual([]);
});
