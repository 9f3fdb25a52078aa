import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { FEES, folderWith } from '../cli/hornbook.ts';
import { ods, xls } from '../data/workbook-files.ts';
import { posix } from '../disk/scratch.ts';

const YAML = '- name: A child <&>\n  facts: {age: 3}\n  expect: {fee: 0}\n';
const FAILING = 'age,member,fee\n30,yes,6\n';

test("finds the project's own cases, shows expected against actual, and exits 1", () => {
  const { hornbook } = folderWith({
    'kb/a.rules': FEES,
    'kb/a.cases.yaml': YAML,
    'kb/cases/b.csv': FAILING,
    'kb/data.csv': 'x',
  });
  const { status, stdout } = hornbook('test kb');
  expect([status, stdout.replaceAll('\\', '/')]).toEqual([
    1,
    expect.stringMatching(
      /^FAIL row 2 \(kb\/cases\/b.csv:2\)\n {5}`fee`: expected 6, got 5 from `adult` \(off by 1\)\n\n {5}Fee = 5, .*Member is yes\n\n1 passed, 1 failed\n$/,
    ),
  ]);
  expect(JSON.parse(hornbook('test kb --json').stdout)).toMatchObject({
    passed: 1,
    failed: 1,
    cases: [
      { name: 'A child <&>', ok: true, differences: [] },
      { ok: false, differences: [{ variable: 'fee', expected: 6, actual: 5 }] },
    ],
  });
  expect(hornbook('test kb --tolerance 1')).toMatchObject({ status: 0, stdout: '2 passed, 0 failed\n' });
  expect(hornbook('test kb/a.rules')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('1 passed, 1 failed'),
  });
  expect(hornbook('test kb -', FAILING).stdout).toContain('0 passed, 1 failed');
});

test('says why for the expectation that failed, and of many failures only for the first', () => {
  const { hornbook, read } = folderWith({
    'a.rules':
      'input age: number\noutput fee: number\ndefine fee = age * 2\nrule r "<b>"\n  when age > 1\n  then tax = 3',
    'a.csv': `age,fee,tax\n${'5,10,4\n'.repeat(60)}`,
  });
  const { stdout } = hornbook('test a.rules a.csv --junit r.xml --html r.html');
  expect(stdout.match(/Tax = 3, by “<b>”, as Age \(5\) is more than 1/g)).toHaveLength(3);
  expect(stdout).not.toContain('Fee');
  expect(stdout).toContain('This says why for the first 3 failures');
  for (const report of ['r.xml', 'r.html']) expect(read(report).match(/Tax = 3, by “&#60;b&#62;”/g)).toHaveLength(50);
});

test('lists what is not covered, and holds the rules to a threshold', () => {
  const { hornbook } = folderWith({ 'a.rules': FEES, 'a.cases.yaml': YAML });
  const { status, stdout } = hornbook('test a.rules --coverage');
  expect(status).toBe(0);
  expect(stdout).toContain('Rules that fired: 1 of 2 (50%)\n  line 8: `adult` never fired');
  expect(stdout).toContain('`age < 18` in `child` was never false');
  expect([50, 50.1].map((least) => hornbook(`test a.rules --min-coverage ${least}`).status)).toEqual([0, 1]);
});

test('writes JUnit and one self-contained page, in which names are never markup', () => {
  const { hornbook, read } = folderWith({ 'a.rules': FEES, 'a.yaml': YAML, 'b.csv': FAILING, 'c.csv': 'age\n1' });
  expect(hornbook('test a.rules a.yaml b.csv c.csv --junit r.xml --html r.html').status).toBe(2);
  expect(read('r.xml')).toContain('<testsuites name="hornbook" tests="3" failures="1" errors="1" skipped="0">');
  expect(read('r.xml')).toContain('<failure message="`fee`: expected 6, got 5');
  expect(read('r.html')).toContain('Fee: expected 6, got 5; from “');
  expect(read('r.html')).toContain('Rules that fired: 2 of 2 (100%)');
  expect(read('r.html')).not.toMatch(/<script|src=|href=|url\(/);
  for (const report of ['r.xml', 'r.html']) expect(read(report)).toContain('A child &#60;&#38;&#62;');
});

test('the page names the tolerance and the date that its results rest on', () => {
  const { hornbook, read } = folderWith({
    'a.rules': 'define late = today > due',
    'a.csv': 'due,late\n2001-01-01,yes',
  });
  hornbook('test a.rules a.csv --tolerance 0.5 --today 2020-02-02 --html r.html');
  expect(read('r.html')).toMatch(/may be off by 0\.5.*not pinned in 1 case.*2020-02-02 was used/);
});

test('a list of cases and a set of facts say how an ambiguous value was settled', () => {
  const facts = '{"start": "03/04/2025", "end": "25/04/2025"}';
  const { hornbook } = folderWith({
    'a.rules': 'input start: date\ninput end: date\ndefine ordered = start < end',
    'a.yaml': `- {facts: ${facts}, expect: {ordered: true}}`,
    'facts.json': facts,
  });
  const stderr = expect.stringContaining(
    '"03/04/2025" is read as 3 April, not 4 March, since "25/04/2025" has the day first',
  );
  for (const command of ['test a.rules a.yaml', 'run a.rules --facts facts.json']) {
    expect(hornbook(command)).toMatchObject({ status: 0, stderr });
    expect(hornbook(`${command} --dates day-first`)).toMatchObject({ status: 0, stderr: '' });
  }
});

test('reports do not stay green when the rules no longer compile', () => {
  const { hornbook, read } = folderWith({ 'a.rules': FEES, 'broken.rules': 'x >', 'a.yaml': YAML });
  expect(hornbook('test a.rules a.yaml --junit r.xml --html r.html').status).toBe(0);
  expect(hornbook('test broken.rules a.yaml --junit r.xml --html r.html').status).toBe(2);
  expect(read('r.xml')).toContain('tests="1" failures="0" errors="1"');
  expect(read('r.html')).toContain('the rules have 1 error');
});

test("decisions are never written over a project's cases", () => {
  const { hornbook, read } = folderWith({ 'a.rules': FEES, 'a.cases.csv': FAILING, 'in.csv': 'age\n3' });
  for (const kb of ['.', 'a.rules']) {
    expect(hornbook(`run ${kb} --each in.csv --out a.cases.csv`).stderr).toContain('holds cases of these rules');
  }
  expect(read('a.cases.csv')).toBe(FAILING);
});

test('warns of a case that depends on the current date', () => {
  const { hornbook } = folderWith({ 'a.rules': 'define late = today > due', 'a.csv': 'due,late\n2001-01-01,yes' });
  expect(hornbook('test a.rules a.csv')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('depends on the current date'),
  });
  expect(hornbook('test a.rules a.csv --today 2000-01-01')).toMatchObject({ status: 1, stderr: '' });
});

test.each([
  ['test a.rules', 'no cases were found'],
  ['test a.rules missing.csv', 'no such file'],
  ['test a.rules empty.yaml', 'there are no cases'],
  ['test a.rules facts.csv', 'nothing is expected'],
  ['test a.rules good.yaml typo.yaml', 'typo.yaml:1: `fe` cannot be expected'],
  ['test a.rules broken.yaml', 'not valid YAML at line'],
  ['test a.rules good.yaml --tolerance -1', '`tolerance` must be'],
  ['test a.rules good.yaml --today never', '`today` must be a date'],
  ['test a.rules good.yaml --min-coverage 101', 'from 0 to 100'],
  ['test a.rules good.yaml --junit good.yaml', 'this file is being read'],
  ['test a.rules --junit good.yaml typo.yaml', 'takes the name of the report'],
  ['test a.rules good.yaml --html policy.md', 'takes the name of the report'],
  ['test a.rules good.yaml --junit r.xml --html r.xml', 'a file each'],
  ['test a.rules good.yaml --tolerance 5%', 'not a percentage'],
])('`%s` exits 2 and says why', (command, reason) => {
  const { hornbook, read } = folderWith({
    'a.rules': FEES,
    'good.yaml': YAML,
    'empty.yaml': '',
    'facts.csv': 'age\n3',
    'typo.yaml': '- expect: {fe: 1}',
    'broken.yaml': '- expect: {fee: 1',
  });
  expect(hornbook(command)).toMatchObject({ status: 2, stderr: expect.stringContaining(reason) });
  expect(read('good.yaml')).toBe(YAML);
});

test('--watch runs again on each change, and outlives broken rules', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'hornbook-watch-'));
  const write = (name, text) => writeFileSync(join(folder, name), text);
  write('a.rules', FEES);
  write('a.cases.yaml', YAML);
  const child = spawn(process.execPath, ['bin/hornbook.js', 'test', folder, '--watch']);
  onTestFinished(async () => {
    child.kill();
    await once(child, 'close');
    rmSync(folder, { recursive: true });
  });
  let said = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (said += chunk));
  const steps = [
    [() => {}, '1 passed, 0 failed'],
    [() => write('a.rules', 'x >'), 'the rules have 1 error'],
    [() => write('a.rules', FEES.replace('fee = 0', 'fee = 1')), '0 passed, 1 failed'],
    [() => write('b.cases.csv', 'age,fee\n3,1'), '1 passed, 1 failed'],
  ];
  for (const [act, wanted] of steps) {
    act();
    await vi.waitFor(() => expect(said).toContain(wanted), { timeout: 60_000 });
  }
});

test.runIf(posix)('cases in a linked folder are refused, not silently left out', () => {
  const { hornbook, folder } = folderWith({ 'kb/a.rules': FEES, 'kb/a.cases.yaml': YAML, 'shared/b.csv': FAILING });
  symlinkSync(join(folder, 'shared'), join(folder, 'kb/data'));
  expect(hornbook('test kb')).toMatchObject({ status: 0, stdout: '1 passed, 0 failed\n' });
  symlinkSync(join(folder, 'shared'), join(folder, 'kb/cases'));
  for (const kb of ['kb', 'kb/a.rules'])
    expect(hornbook(`test ${kb}`)).toMatchObject({ status: 2, stderr: expect.stringContaining('kb/cases/b.csv: ') });
});

test('--dates and --decimal settle the goal of a case, and leave a plain number as it is', () => {
  const confirming = (goal) => `- { facts: { d: 2025-04-03 }, goal: ${goal}, verdict: confirmed }\n`;
  const { hornbook } = folderWith({
    'a.rules': 'input d: date\ndefine due = d\ndefine rate = 1.234\n',
    'a.cases.yaml': ['due=03/04/2025', '"rate=1,234"', '{ rate: 1.234 }'].map(confirming).join(''),
  });
  expect(hornbook('test a.rules').stderr).toContain('say which with --dates');
  expect(hornbook('test a.rules --dates day-first --decimal comma').stdout).toBe('3 passed, 0 failed\n');
  expect(hornbook('test a.rules --dates month-first --decimal point').stdout).toContain('1 passed, 2 failed\n');
});

test('runs .xls and .ods cases, and leaves out with a warning what else of those kinds lies in cases/', () => {
  const rows = {
    A: [
      ['age', 'fee'],
      [3, 0],
    ],
  };
  const { hornbook } = folderWith({
    'kb/a.rules': FEES,
    'kb/a.cases.xls': xls(rows),
    'kb/cases/b.ods': ods(rows),
    'kb/cases/notes.xls': xls({ A: [['Minutes']] }),
    'cut.cases.xls': xls(rows).subarray(0, 900),
  });
  expect(hornbook('test kb')).toMatchObject({
    status: 0,
    stdout: '2 passed, 0 failed\n',
    stderr: expect.stringMatching(/warning: left out .*notes.xls: no column names anything/),
  });
  expect(hornbook('test kb kb/cases/notes.xls').status).toBe(2);
  expect(hornbook('test kb .')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('cut.cases.xls: this is damaged'),
  });
  expect(hornbook('run kb --each kb/cases/b.ods --out out.xls').stderr).toContain('--out writes .csv, .tsv, .xlsx');
});
