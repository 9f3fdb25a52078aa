import { describe, expect, test } from 'vitest';
import { FEES, folderWith } from './hornbook.ts';

describe('check', () => {
  test('shows the place, the line and the help, and exits 1 on an error', () => {
    const { hornbook } = folderWith({ 'bad.rules': 'input age: number\nagee > 1 -> x = 1\n' });
    expect(hornbook('check bad.rules')).toMatchObject({
      status: 1,
      stdout: `bad.rules:2:1: error: no input or variable is named \`agee\`
    agee > 1 -> x = 1
    ^^^^
  help: the closest name is \`age\`
`,
    });
    expect(JSON.parse(hornbook('check bad.rules --json').stdout).diagnostics).toMatchObject([
      { file: 'bad.rules', line: 2, column: 1, severity: 'error', help: 'the closest name is `age`' },
    ]);
  });

  test('a warning alone is clean', () => {
    const { status, stdout } = folderWith({}).hornbook('check -', 'define x = 1 / 0');
    expect([status, stdout]).toEqual([0, expect.stringContaining('warning: this divides by zero')]);
  });
});

describe('run', () => {
  test('missing facts are not a finding', () => {
    const { status, stdout } = folderWith({ 'fees.rules': FEES }).hornbook(
      'run fees.rules --facts - --json',
      '{"age": 30}',
    );
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({
      state: 'STOPPED',
      message: 'MISSING_VALUES',
      values: {},
      missing: ['member'],
    });
  });

  test('tests a hypothesis and explains it with the quoted source', () => {
    const { hornbook } = folderWith({ 'kb/a.rules': FEES, 'facts.json': '{"age": 3}' });
    const { stdout } = hornbook('run kb --facts facts.json --goal fee=0 --explain');
    expect(stdout).toContain('policy.md: “Children go free.”');
    expect(stdout).toContain('fee = 0  (child)\nFINISHED PASSED: fee=0 is confirmed');
    const refuted = hornbook('run kb --facts facts.json --goal fee=5 --explain --json');
    expect(refuted.status).toBe(0);
    expect(JSON.parse(refuted.stdout)).toMatchObject({
      message: 'FAILED',
      explanation: { summary: 'Refuted: Fee is 0.' },
    });
  });

  test.each([
    ['true -> x = 1\ntrue -> x = 2', 'x is in conflict: x rule 1, x rule 2 disagree'],
    ['define zero = 0\ndefine x = 1 / zero', 'division by zero (line 2)'],
  ])('a conflict or failure exits 1', (rules, said) => {
    expect(folderWith({}).hornbook('run -', rules)).toMatchObject({ status: 1, stdout: expect.stringContaining(said) });
  });

  test('keeps every digit, in and out', () => {
    const { hornbook } = folderWith({ 'a.rules': 'define more = n + 0.01\ndefine third = 1 / 3' });
    const { stdout } = hornbook('run a.rules --facts - --json', '{"n": 12345678901234567890.12}');
    expect(stdout).toContain('"more": 12345678901234567890.13,');
    expect(stdout).toContain(`"third": 0.${'3'.repeat(34)}\n`);
  });

  test('supplies the current date unless one is given', () => {
    const { hornbook } = folderWith({ 'a.rules': 'define now = today' });
    const now = (flags, facts = '{}') =>
      JSON.parse(hornbook(`run a.rules --json --facts - ${flags}`, facts).stdout).values.now;
    expect(Math.abs(Date.parse(now('')) - Date.now())).toBeLessThan(2 * 86_400_000);
    expect(now('--today 2020-02-29')).toBe('2020-02-29');
    expect(now('', '{"today": "2001-01-01"}')).toBe('2001-01-01');
  });

  test('an unknown key gets a warning with the nearest name', () => {
    const { status, stderr } = folderWith({ 'a.rules': FEES }).hornbook('run a.rules --facts -', '{"agee": 3}');
    expect([status, stderr]).toEqual([
      0,
      'warning: `agee` is not an input and was ignored; the closest name is `age`\n',
    ]);
  });
});

describe('export', () => {
  test('gives the same bytes for the same source, and the same answers', () => {
    const { hornbook, read } = folderWith({ 'a.rules': FEES, 'other/b.rules': FEES.replaceAll('\n', '\r\n') });
    expect(hornbook('export a.rules --out kb.json')).toMatchObject({ status: 0, stdout: '' });
    for (const source of ['other', 'kb.json', '-'])
      expect(hornbook(`export ${source}`, FEES).stdout).toBe(read('kb.json'));
    const answer = (kb) => hornbook(`run ${kb} --facts - --json --explain`, '{"age": 40, "member": true}').stdout;
    expect(JSON.parse(answer('kb.json')).values).toEqual({ fee: 5 });
    expect(answer('kb.json')).toBe(answer('a.rules'));
  });

  test('never writes over rules, and leaves an earlier export alone when they have errors', () => {
    const { hornbook, read } = folderWith({ 'a.rules': FEES, 'bad.rules': 'x >', 'kb.json': 'earlier' });
    expect(hornbook('export a.rules --out a.rules').status).toBe(2);
    expect(hornbook('export bad.rules --out kb.json').status).toBe(2);
    expect([read('a.rules'), read('kb.json')]).toEqual([FEES, 'earlier']);
  });
});

test.each([
  ['', '', 'Usage'],
  ['rnu a.rules', '', 'run'],
  ['run a.rules --fact x', '', '--facts'],
  ['check missing.rules', '', 'missing.rules: there is no such file'],
  ['check notes', '', 'no .rules files'],
  ['run bad.rules', '', 'bad.rules:1:3: error'],
  ['run empty.rules', '', 'there are no rules here'],
  ['run facts.json', '', 'not a Hornbook knowledge base'],
  ['run newer.json', '', 'format version 3'],
  ['run a.rules --facts -', '{"age": "old"}', '`age` must be a whole number from 0 to 130, not the text "old"'],
  ['run a.rules --facts -', '{"age": 131}', '`age` must be a whole number from 0 to 130, not 131'],
  ['run a.rules --facts -', '{"fee": 1}', '`fee` is concluded by the rules'],
  ['run a.rules --facts -', '{"age": 1,\n"age": 2}', 'line 2, column 1: `age` is given twice'],
  ['run a.rules --facts -', '{age: 1}', 'not valid JSON'],
  ['run a.rules --facts -', '[{"age": 1}]', '--each'],
  ['run a.rules --facts -', '', 'this is empty'],
  ['run a.rules --goal fe=1', '', 'the closest name is `fee`'],
  ['run a.rules --goal fee=free', '', '`fee` must be a number'],
  ['run a.rules --today 2026-02-30', '', 'year-month-day'],
  ['run a.rules --today 03/04/2026', '', 'can be 3 April or 4 March; say which with --dates'],
  ['run a.rules --goal fee=1,234', '', '--decimal point or --decimal comma'],
  ['run a.rules --each - --out x.ods', '', '.csv, .tsv, .xlsx or .jsonl'],
  ['run a.rules --each -', 'a,b\n1,2', 'no column names anything in the rules'],
  ['run a.rules --each notes', '', 'this is a folder'],
  ['run a.rules --out x.jsonl', '', '--out goes with --each'],
  ['run - --facts -', '', 'not both'],
  ['export a.rules --format dmn', '', 'hornbook'],
  ['export a.rules --out nowhere/kb.json', '', 'no such file or folder'],
])('`%s` with %j cannot run, and says why', (command, input, reason) => {
  const { hornbook } = folderWith({
    'a.rules': FEES,
    'bad.rules': 'x >',
    'empty.rules': '',
    'notes/a.txt': '',
    'facts.json': '{"age": 1}',
    'newer.json': '{"format": "hornbook", "version": 3}',
  });
  expect(hornbook(command, input)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(reason) });
});

test.each(['check slip.rules', 'run a.rules --explain', 'test a.rules a.csv', 'run a.rules --each a.csv'])(
  '`%s` passes no control character from a file to the terminal',
  (command) => {
    const { hornbook } = folderWith({
      'slip.rules': 'define a = "\x1b[2J" +',
      'a.rules': 'input age: number\nrule r "\x1b[2J"\n  then fee = 1\n  source "p.md" "\x1b[2J"',
      'a.csv': 'name,age,fee,\x1b[2J\n\x1b[2J,3,2,\n',
    });
    const { stdout, stderr } = hornbook(command);
    expect(stdout + stderr).toContain('[2J');
    expect(stdout + stderr).not.toContain('\x1b');
  },
);
