import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { read, utils } from '@e965/xlsx';
import { expect, test } from 'vitest';
import { impactOn } from '../../src/analysis/diff/impact.ts';
import { rowsInNoGroup } from '../../src/analysis/diff/impact-words.ts';
import { pickedFile } from '../../src/data/files/data-file.ts';
import { versionsOf } from '../analysis/support.ts';
import { kbOf } from '../engine/support.ts';
import { folderWith } from './hornbook.ts';

const [OLD, NEW] = versionsOf(
  'input age: whole number from 0\noutput adult: boolean\ndefine adult = age >= {{18|21}}\n',
);
const PEOPLE = 'id,age,note\n001,17,\n002,18,=1+1\n003,40,x\n004,20,"a, b"\n';

async function changedRows(rules, text, options = {}) {
  const [before, after] = versionsOf(rules).map((source) => kbOf(source).toJSON());
  const chunks = [];
  async function save(bytes) {
    for await (const chunk of bytes) chunks.push(chunk);
  }
  const out = { to: options.to ?? 'csv', save };
  await impactOn(pickedFile(new File([text], 'a.csv')), { before, after }, { today: '2026-01-01', ...options, out });
  return new TextDecoder().decode(Buffer.concat(chunks)).trimEnd().split(/\r?\n/);
}

test('diff leads with the count, shows the changed rule, and saves the rows with their own columns', () => {
  const { hornbook, folder } = folderWith({ 'old.rules': OLD, 'new.rules': NEW, 'people.csv': PEOPLE });
  const { status, stdout } = hornbook('diff old.rules new.rules --data people.csv --out changed.xlsx');
  expect(status).toBe(1);
  expect(stdout).toMatch(/^2 of 4 rows in people.csv change/);
  expect(stdout).toMatch(/Changed rule: Adult \(line 3\)\n {2}was: .*\[-18-\]\.\n {2}now: .*\{\+21\+\}\./);
  const [sheet] = Object.values(read(readFileSync(join(folder, 'changed.xlsx'))).Sheets);
  expect(utils.sheet_to_json(sheet, { header: 1 })).toEqual([
    ['id', 'age', 'note', 'adult before', 'adult after', 'status before', 'status after', 'changes'],
    ['002', 18, '=1+1', true, false, 'settled', 'settled', 'Adult: yes → no'],
    ['004', 20, 'a, b', true, false, 'settled', 'settled', 'Adult: yes → no'],
  ]);
  expect(sheet.C2.f).toBeUndefined();
});

test.each([
  ['--data people.csv --out people.csv', 'this file is being read'],
  ['--data people.csv --out old.rules', 'cannot go in a .rules file'],
  ['--out changed.csv', '--out goes with --data'],
])('diff %s is refused', (flags, cause) => {
  const { hornbook, read } = folderWith({ 'old.rules': OLD, 'new.rules': NEW, 'people.csv': PEOPLE });
  expect(hornbook(`diff old.rules new.rules ${flags}`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(cause),
  });
  expect([read('people.csv'), read('old.rules')]).toEqual([PEOPLE, OLD]);
});

test('all the rows that change are saved, however many, and none if none does', async () => {
  const rules = 'input n: number\noutput big: boolean\ndefine big = n >= {{100|1300}}';
  const numbers = Array.from({ length: 2000 }, (_, n) => n);
  const lines = await changedRows(rules, `n\n${numbers.join('\n')}\n`);
  expect(lines.slice(1).map((line) => Number.parseInt(line, 10))).toEqual(numbers.slice(100, 1300));
  expect(await changedRows(rules, 'n\n1\n')).toEqual(['n,big before,big after,status before,status after,changes']);
});

test('a refused row, a new output and a heading that is taken', async () => {
  const rules = 'input n: number{{| from 0}}\noutput a: number\ndefine a = n\n{{|output b: number\ndefine b = 2}}';
  expect(await changedRows(rules, 'n,a before\n-1,x\n1,y\n')).toEqual([
    'n,a before,a before (result),a after,b before,b after,status before,status after,changes',
    expect.stringMatching(/^-1,x,-1,,,,settled,facts refused,"?The new version refuses the facts: .*at least 0/),
    '1,y,1,1,,2,settled,settled,B: not an output → 2',
  ]);
});

test('every row of a changed case is saved with its own item, and the total stands once', async () => {
  const rules = `record Bag
  kg: number
input bags: list of Bag
output total: number
for each bag in bags
  output bag.fee: number
  define bag.fee = if bag.kg > {{20|15}} then 9 else 1
define total = sum(bag.fee for bag in bags)`;
  const rows = 'trip,kg\nA,1\nB,2\nB,18\n';
  expect(await changedRows(rules, rows, { groupBy: 'trip' })).toEqual([
    'trip,kg,item,fee before,fee after,total before,total after,status before,status after,changes',
    'B,2,1 of 2,1,1,2,10,settled,settled,Total: 2 → 10',
    'B,18,2 of 2,1,9,,,settled,settled,"Fee for item 2 of Bags: 1 → 9; Total: 2 → 10"',
  ]);
  const lines = await changedRows(rules, rows, { groupBy: 'trip', to: 'jsonl' });
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { line: 3, case: 'B', columns: { trip: 'B', kg: '2' }, before: { total: 2 }, after: { total: 10 } },
    { line: 4, position: 2, before: { fee: 1 }, after: { fee: 9 } },
  ]);
});

test('each group counts the changed rows that it holds', async () => {
  const kbs = { before: kbOf(OLD).toJSON(), after: kbOf(NEW).toJSON() };
  const groups = ['age < 19', 'age > 99'].map((when) => ({ variable: 'adult', when }));
  const impact = await impactOn(pickedFile(new File([PEOPLE], 'a.csv')), kbs, { today: '2026-01-01', groups });
  expect(impact).toMatchObject({ changed: 2, groups: [{ changed: 1 }, { changed: 0 }], inNoGroup: 1 });
});

test('the changed rows that no group holds are told apart by their reason, and named', async () => {
  const [before, after] = versionsOf(`input age: whole number from 0 to {{130|99}}
input member: boolean
input banned: boolean
  assume {{false|true}}
define adult = age >= {{18|21}} and member and not banned
output adult: boolean`).map((source) => kbOf(source).toJSON());
  const rows = 'A,18,yes,no\nB,20,yes,no\nC,18,,no\nD,120,yes,no\nE,40,yes,\n';
  const file = pickedFile(new File([`name,age,member,banned\n${rows}`], 'a.csv'));
  const options = { today: '2026-01-01', groups: [{ variable: 'adult', when: 'age = 18 and member' }] };
  expect(rowsInNoGroup(await impactOn(file, { before, after }, { ...options, showsCells: true }))).toBe(
    'Of the rows that change, 1 is outside every group: row 3 (B). ' +
      'Another 2 lack facts, so they cannot be placed in a group: row 4 (C) and row 6 (E). ' +
      'Another 1 is in no group, as one version refuses its facts: row 5 (D).',
  );
  expect(JSON.stringify(await impactOn(file, { before, after }, options))).not.toContain('"B"');
});

test('the total of the changes has the unit that the label gives', async () => {
  const rules = 'input n: number\noutput fee: number\n  label "Fee, in dollars"\ndefine fee = n * {{1|2}}';
  const [before, after] = versionsOf(rules).map((source) => kbOf(source).toJSON());
  const { outputs } = await impactOn(
    pickedFile(new File(['n\n5\n'], 'a.csv')),
    { before, after },
    { today: '2026-01-01' },
  );
  expect(outputs[0].amounts.totalInWords).toBe('$5');
});
