import { expect, test } from 'vitest';
import { markedIn } from '../../src/analysis/diff/edits/edit-words.ts';
import { editsBetween } from '../../src/analysis/diff/edits/edits.ts';
import { compileProject } from '../../src/tables/sheets/compile-project.ts';

function compiled(text, content) {
  const sheet = { rules: 'a.rules', name: 'fees.csv', path: 'fees.csv', kind: 'text', content };
  const { kb, diagnostics } = compileProject([{ path: 'a.rules', text, sheets: content && [sheet] }]);
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  return kb;
}

/** Each change is marked `{{before~after}}`. */
function editsIn(rules, sheet = '') {
  const [before, after] = ['$1', '$2'].map((side) =>
    compiled(...[rules, sheet].map((text) => text.replace(/\{\{(.*?)~(.*?)\}\}/gs, side))),
  );
  return editsBetween({ before, after });
}

const marks = (edit) =>
  ['before', 'after'].map((side) =>
    (markedIn(edit, side) ?? []).flatMap(({ is, words }) => (is === 'kept' ? [] : words)).join('|'),
  );

/** What kind of change it is, and the words that are marked. */
const outline = (edits) =>
  edits.flatMap((edit) => [
    `${edit.change} ${edit.kind} ${edit.label}${edit.parts ? `: ${marks(edit).join(' > ')}` : ''}`,
    ...outline(edit.rows ?? []),
  ]);

const AGE = 'input age: number\noutput fee: number\n';
const LINES = 'record Line\n  kg: number\ninput lines: list of Line\noutput total: number\n';

test('a changed rule is read back before and after, with its place in the new version', () => {
  const [edit] = editsIn(`${AGE}{{~\n\n}}rule adult "Adults pay"\n  when age >= {{18~21}}\n  then fee = 5`);
  expect(edit).toMatchObject({
    label: 'Adults pay',
    before: 'If Age is at least 18, then Fee is 5.',
    after: 'If Age is at least 21, then Fee is 5.',
    place: { line: 5 },
  });
  expect(marks(edit)).toEqual(['18', '21']);
});

test.each([
  [
    'new names, notes and places',
    `${AGE}{{rule a\n  when age > 1\n  then fee = 1\n~}}default fee = 0{{~\n  about "x"\nrule b "B"\n  when age > 1\n  then fee = 1}}`,
    [],
  ],
  [
    'an unnamed rule that renumbers the others',
    `${AGE}{{~age = 0 -> fee = 9\n}}age = 1 -> fee = 1\nage = 2 -> fee = {{2~3}}`,
    ['added rule Fee rule 1', 'changed rule Fee rule 3: 2 > 3'],
  ],
  [
    'a function, and not the rules that call it',
    `${AGE}define twice(x: number) = x * {{2~3}}\ndefine fee = twice(age)`,
    ['changed function Twice: 2 > 3'],
  ],
  [
    'rows that are added, changed and removed',
    `${AGE}table fees\n  | age | -> fee |\n{{~  | 0 | 9 |\n}}  | 1 | 1 |\n  | {{2~20}} | 2 |\n  | 3 | 3 |\n{{  | 4 | 4 |\n~}}  | 5 | {{5~50}} |`,
    [
      'changed table Fees',
      'added row Row 1',
      'changed row Row 3: 2 > 20',
      'removed row Row 4',
      'changed row Row 5: 5 > 50',
    ],
  ],
  [
    'rows in another order, where that does not count',
    `${AGE}table {{a~b}}\n  | age | -> fee |\n{{  | 1 | 1 |\n~}}  | 2 | 2 |\n{{~  | 1 | 1 |}}`,
    [],
  ],
  [
    'a row that moves in a first match',
    `${AGE}table fees first match\n  | age | -> fee |\n{{  | < 9 | 1 |\n~}}  | < 5 | 2 |\n  | < 7 | 3 |\n{{~  | < 9 | 1 |}}`,
    ['changed table Fees', 'moved row Row 3: 1 > 3'],
  ],
  [
    'a table that becomes a first match',
    `${AGE}table fees{{~ first match}}\n  | age | -> fee |\n  | 1 | 1 |\n  | 2 | 2 |`,
    ['changed table Fees:  > Only the first row that applies counts.'],
  ],
  [
    'a first match that is split',
    `${AGE}first match\n  age > 9 -> fee = 1\n{{~first match\n}}  age > 5 -> fee = 2`,
    ['moved rule Fee rule 2: 2|2 > 1|1'],
  ],
  [
    'rules that add to a list in another order',
    'output notes: list of text\n{{rule a\n  then add "a" to notes\n~}}rule b\n  then add "b" to notes\nrule c\n  then add "c" to notes\n{{~rule a\n  then add "a" to notes}}',
    ['moved rule A: 1 > 3'],
  ],
  [
    'the heading of a block, and not the rules under it',
    `${LINES}for each line in lines where line.kg > {{1~2}}\n  rule one\n    then add line.kg to total`,
    ['changed for each For each line: 1 > 2'],
  ],
  [
    'a rule that moves to another block',
    `${LINES}for each line in lines where line.kg > 1\n  rule a\n    then add 1 to total\n{{  rule b\n    then add 2 to total\n~}}for each line in lines where line.kg > 7\n  rule c\n    then add 3 to total\n{{~  rule b\n    then add 2 to total}}`,
    ['changed rule B: 1 > 7'],
  ],
  [
    'declarations and requirements',
    'record Line\n  kg: number from {{0~1}}\ninput lines: list of Line\n{{input vip: boolean\n~}}output total: number\ndefine total = 1\n{{~require "Some" count(lines) > 0}}',
    ['added require Some', 'changed input Lines: Kg: 0 > 1', 'removed input Vip'],
  ],
  [
    'a change that reads the same in English',
    'input a: number\n  label "Pay"\ninput b: number\n  label "Pay"\ndefine fee = {{a~b}}',
    ['changed rule Fee: a > b'],
  ],
])('%s', (_, rules, expected) => expect(outline(editsIn(rules)).sort()).toEqual(expected.sort()));

test('a later value of a dated define is one change', () => {
  const edits = editsIn(
    'knowledge base k\n  as of day\ninput day: date\ndefine cap = 1\n  from 2026-01-01: 2{{~\n  from 2027-01-01: 3}}',
  );
  expect(edits).toMatchObject([{ change: 'changed', label: 'Cap', after: expect.stringMatching(/2027-01-01.*3/) }]);
});

test('of a long sheet only the rows that differ are shown, and not more than a thousand', () => {
  const rules = 'input code: text\noutput fee: number\ntable fees from "fees.csv"\n  | code | -> fee |';
  const rows = (fee) => Array.from({ length: 1200 }, (_, at) => `c${at},${fee(at)}\n`).join('');
  const edits = editsIn(rules, `code,fee\n{{~new,1\n}}${rows((at) => (at === 700 ? '{{5~6}}' : 5))}`);
  expect(outline(edits)).toEqual([
    'changed table Fees',
    'added row Row 2 of fees.csv',
    'changed row Row 703 of fees.csv: 5 > 6',
  ]);
  expect(edits[0].rows[1].after).toBe('If Code is “c700”, then Fee is 6.');
  const [all] = editsIn(rules, `code,fee\n${rows(() => '{{5~6}}')}`);
  expect([all.rowCount, all.rows.length]).toEqual([1200, 1000]);
});

test('a long calculation is cut down to what differs', () => {
  const terms = Array.from({ length: 60 }, (_, at) => `age * ${at === 30 ? '{{30~777}}' : at}`);
  const [edit] = editsIn(`${AGE}define fee = ${terms.join(' + ')}`);
  const shown = markedIn(edit, 'after').map(({ words }) => words);
  expect(shown.join('')).toMatch(/^….{10,60}777.{10,60}… $/);
});
