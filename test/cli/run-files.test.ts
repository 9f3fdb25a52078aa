import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { expect, test } from 'vitest';
import { FEES, folderWith, start } from './hornbook.ts';

test('a spreadsheet goes to a workbook and on to CSV, with a chart of what came of it', () => {
  const { hornbook, read } = folderWith({ 'a.rules': FEES, 'in.csv': 'Name;Age;Member\nA;3;no\nB;40;yes\nC;50;yes\n' });
  const { status, stdout, stderr } = hornbook('run a.rules --each in.csv --out out.xlsx');
  expect([status, stdout]).toEqual([0, '']);
  expect(stderr).toMatch(/Rules that fired\n {2}adult {2}2 █{16}\n {2}child {2}1 █{8}\n/);
  hornbook('run a.rules --each out.xlsx --out again.csv');
  expect(read('again.csv').split('\r\n')[2]).toBe('B,40,TRUE,5,settled,,,5,settled,,');
});

test.each([
  ['CSV', 'age,member\n40,yes\n'],
  ['a JSON list', '[\n{"age": 40, "member": true}]'],
  ['a YAML list', '- age: 40\n  member: yes\n'],
  ['one JSON object on several lines', '{\n"age": 40,\n"member": true\n}'],
])('%s is recognised on standard input', (_, input) => {
  const { status, stdout } = folderWith({ 'a.rules': FEES }).hornbook('run a.rules --each -', input);
  expect([status, JSON.parse(stdout).values]).toEqual([0, { fee: 5 }]);
});

test('JSON Lines on a pipe is answered line by line', async () => {
  const child = start(folderWith({ 'a.rules': FEES }).folder, 'run a.rules --each -');
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  for (const [line, values] of [
    ['{}', {}],
    ['{"age": 3}', { fee: 0 }],
    ['{"Age": "40", "member": "no"}', { fee: 10 }],
  ]) {
    child.stdin.write(`${line}\n`);
    expect(JSON.parse((await answers.next()).value).values).toEqual(values);
  }
  child.stdin.end();
  expect(await once(child, 'exit')).toEqual([0, null]);
});

test.skipIf(process.platform === 'win32')('Ctrl+C leaves the earlier results, and nothing half written', async () => {
  const { folder, read } = folderWith({ 'a.rules': FEES, 'out.jsonl': 'earlier' });
  const child = start(folder, 'run a.rules --each - --out out.jsonl');
  child.stdin.write('{"age": 3, "id": 1}\n');
  await once(child.stderr, 'data');
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
  expect([readdirSync(folder).sort(), read('out.jsonl')]).toEqual([['a.rules', 'out.jsonl'], 'earlier']);
});

test('facts in YAML, the goal and the date are read as people write them', () => {
  const rules = 'input code: text\ninput pay: number\ndefine said = code\ndefine now = today\ndefine twice = pay * 2';
  const { hornbook } = folderWith({ 'a.rules': rules, 'facts.yaml': 'Code: 007\nPay: 1.200,50 €\n' });
  const values = (flags) => JSON.parse(hornbook(`run a.rules --facts facts.yaml --json ${flags}`).stdout).values;
  expect(values('--today 03/04/2026 --dates day-first')).toEqual({ said: '007', now: '2026-04-03', twice: 2401 });
  expect(values('--goal twice=2,401.00')).toEqual({ twice: 2401 });
});
