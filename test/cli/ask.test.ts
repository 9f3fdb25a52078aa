import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { ConsultationStore } from '../../src/consult/consultation-store.ts';
import { consult } from '../../src/consult.ts';
import { NOTE, replyTo } from '../consult/stories.ts';
import { sample } from '../consult/support.ts';
import { withoutModelSettings } from '../llm/clean-environment.ts';
import { wireServer } from '../llm/wire-server.ts';
import { FEES, folderWith } from './hornbook.ts';

const LEASING = readFileSync('samples/leasing/leasing.rules', 'utf8');

/** Standard input stays open, as a chatbot's pipe would. */
function running(folder, args, input, env = {}) {
  const options = { cwd: folder, env: { ...withoutModelSettings(), ...env } };
  const ended = promisify(execFile)(process.execPath, [resolve('bin/hornbook.js'), 'ask', ...args], options);
  ended.child.stdin.write(input);
  return ended;
}

test('an interview reads a line for each question, and ends when settled though the input is still open', async () => {
  const { folder } = folderWith({ 'fees.rules': FEES });
  const { stdout, stderr } = await running(folder, ['fees.rules', '--json'], '\ufeffold\r\n30\r\nyes\r\n');
  expect(JSON.parse(stdout)).toMatchObject({ state: 'FINISHED', message: 'PASSED', values: { fee: 5 }, missing: [] });
  expect(stderr).toMatch(/^Age\?.*\nAge must be a whole number.*\nAge\?.*\nMember\?.*\n$/);
  expect(readdirSync(folder)).toEqual(['fees.rules']);
});

test('it stops where the input ends, goes on from its state, and becomes a case that passes', () => {
  const { hornbook, read } = folderWith({ 'fees.rules': FEES, 'other.json': '{"mine": 1}' });
  const stopped = hornbook('ask fees.rules --state s.json --json', '30\n');
  expect([stopped.status, JSON.parse(stopped.stdout).missing]).toEqual([0, ['member']]);
  expect(hornbook('ask fees.rules --state s.json --save-case fees.cases.yaml', 'no\n').stdout).toMatch(
    /^Fee is 10\.\n\nFee = 10, by “Adult”, as Age \(30\)/,
  );
  expect(hornbook('test fees.rules').stdout).toContain('1 passed');
  expect(hornbook('ask fees.rules --state other.json', '3\n').status).toBe(2);
  expect(read('other.json')).toBe('{"mine": 1}');
});

test('with --all, answers go to the questions in the order listed', () => {
  const { hornbook } = folderWith({ 'l.rules': LEASING });
  const { stdout, stderr } = hornbook('ask l.rules --all --json', 'company employee\n2500\nno\nno\nno\nyes\n');
  expect(stderr.match(/^- /gm)).toHaveLength(7);
  expect(JSON.parse(stdout)).toMatchObject({ stage: 'done', values: { loan_accepted: true } });
  const mixed = hornbook('ask l.rules --all --json', 'Unpaid loans: no\nunemployed\nback\nfreelancer\nx\n2500\nno\n');
  expect(JSON.parse(mixed.stdout).values).toEqual({ loan_accepted: true, forward_to_bank_verification: true });
});

test('a project keeps its consultations out of git, to be found, resumed, exported and deleted', () => {
  const { hornbook, read, folder } = folderWith({ 'p/fees.rules': FEES });
  hornbook('ask p --no-keep', '5\n');
  expect(existsSync(join(folder, 'p/.consultations'))).toBe(false);
  hornbook('ask p', '7\n');
  const [, id] = /--resume (\S+)/.exec(hornbook('ask p', '44\n').stderr);
  expect(read('p/.consultations/.gitignore')).toBe('*\n');
  expect(hornbook(`ask p --resume ${id}`, 'yes\n').stdout).toContain('Fee is 5');
  expect(JSON.parse(hornbook('consultations p member --json').stdout).consultations).toMatchObject([
    { id, result: 'Fee is 5.' },
  ]);
  writeFileSync(join(folder, 'p/.consultations/torn.json'), '{');
  const exported = hornbook('consultations p --export -');
  expect([exported.status, exported.stdout.trim().split('\n').length]).toEqual([1, 2]);
  expect(exported.stderr).toContain('torn.json');
  expect(hornbook(`consultations p --delete ${id} --delete torn`).status).toBe(0);
  expect(hornbook('consultations p --delete ../fees').status).toBe(2);
  expect(readdirSync(join(folder, 'p/.consultations'))).toHaveLength(2);
});

test('when two go on from one kept consultation, neither loses its steps', async () => {
  const kept = new ConsultationStore(folderWith({}).folder);
  const first = consult(sample('leasing'));
  await first.tell('freelancer');
  const second = consult(sample('leasing'), { saved: first.toJSON() });
  for (const [consultation, salary] of [
    [first, '100'],
    [second, '200'],
    [second, 'salary: 300'],
  ]) {
    await consultation.tell(salary);
    await kept.save(consultation.toJSON());
  }
  expect((await kept.all()).found.map(({ statements }) => statements[1].value).sort()).toEqual([100, 300]);
});

test('a document goes to the model that is named, once; without one it goes nowhere', async () => {
  const server = await wireServer();
  onTestFinished(server.close);
  server.answer(({ format, text }) => ({ text: replyTo(format, text) }));
  const { folder } = folderWith({ 'p/l.rules': LEASING, 'note.txt': NOTE });
  const model = ['--provider', 'openai', '--base-url', server.url];
  for (const _ of [1, 2]) {
    const { stdout } = await running(folder, ['p', '--document', 'note.txt', '--json', ...model], 'yes\n');
    expect(JSON.parse(stdout).values).toEqual({ loan_accepted: true, forward_to_bank_verification: true });
  }
  const env = { ANTHROPIC_API_KEY: 'test-key', ANTHROPIC_BASE_URL: server.url };
  await running(folder, ['p'], 'I work for myself\nfreelancer\n5\n', env);
  expect(server.requests).toHaveLength(1);

  await server.close();
  const { stdout, stderr } = await running(folder, ['p', '--document', 'note.txt', ...model], 'freelancer\n5\n');
  expect(stderr).toContain('The model failed');
  expect(stdout).toContain('Loan accepted is no');
});

test('patterns in a file say that its row of totals was left out', () => {
  const { hornbook } = folderWith({ 'fees.rules': FEES, 'rows.csv': 'name,age\nA,3\nB,4\nC,5\nTotal,12\n' });
  expect(hornbook('ask fees.rules --data rows.csv').stdout).toMatch(/Over 3 rows.*total/i);
});

test('patterns in a file with a row for each item count its cases, or say how to group them', () => {
  const { hornbook } = folderWith({
    'a.rules':
      'record Bag\n  kg: number\ninput day: date\ninput bags: list of Bag\ndefine load = sum(bag.kg for bag in bags)',
    'bags.csv': 'trip,day,kg\nA,2026-01-01,1\nA,,2\nB,2026-01-02,3\nC,2026-01-02,9\nC,2026-01-03,9\n',
  });
  expect(hornbook('ask a.rules --data bags.csv')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('give --group-by the column that they share, which may be `trip`'),
  });
  const { stdout } = hornbook('ask a.rules --data bags.csv --group-by trip');
  expect(stdout).toMatch(/Over 2 cases.*1 case could not be decided/);
  expect(stdout).toContain('Load is most often 3, in 2 of 2.');
  expect(hornbook('ask a.rules --group-by trip').stderr).toContain('--group-by goes with --data');
});

test('a finished consultation is saved as a report, and an unfinished one is not', () => {
  const { hornbook, read } = folderWith({ 'fees.rules': FEES });
  expect(hornbook('ask fees.rules --report r.html', '30\n')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('r.html was not written'),
  });
  expect(hornbook('ask fees.rules --report r.html', '10\n').status).toBe(0);
  expect(read('r.html')).toMatch(/Fee.*Children go free/s);
});

test('questions are answered at the end, also over a data file', () => {
  const { hornbook } = folderWith({ 'fees.rules': FEES, 'rows.csv': 'age\n3\n4\n50\n' });
  expect(hornbook('ask fees.rules --question Why?', '10\n').stdout).toMatch(/smallest change: Raise Age from 10 to 18/);
  expect(hornbook('ask fees.rules --data rows.csv').stdout).toContain('Fee is most often 0, in 2 of 3.');
  expect(hornbook('ask fees.rules --question Why? --say 10 --data absent.csv')).toMatchObject({
    status: 2,
    stdout: expect.stringContaining('Raise Age from 10 to 18'),
  });
  expect(hornbook('ask fees.rules --question Eh?')).toMatchObject({ status: 2, stdout: '' });
});

const BILLS = `record Bill
  amount: number
input sober: boolean
input bills: list of Bill
output total: number
define total = if sober then sum(bill.amount for bill in bills) else 0`;

test('plain words answer, and remove an item, also among questions that are listed at once', () => {
  const { hornbook } = folderWith({ 'b.rules': BILLS });
  const opening = 'ask b.rules --json --say sober:yes --say bills:three';
  for (const [flags, input] of [
    ['', 'ten\nthere is no such bill\n200\n'],
    [' --all', 'ten\nremove bill 1\n10\n200\n'],
  ])
    expect(JSON.parse(hornbook(opening + flags, input).stdout).values).toEqual({ total: 210 });
});

test('a script whose answer is refused does not have its next answer taken for it', async () => {
  const { hornbook, folder } = folderWith({
    's.rules': 'input pay: number\ninput debt: number\ndefine ok = pay > debt',
  });
  for (const { status, stdout, stderr } of [
    hornbook('ask s.rules --json', '25.000\n300\n400\n'),
    hornbook('ask s.rules --json --say 25.000 --say 300', '400\n'),
  ]) {
    expect([status, JSON.parse(stdout).facts]).toEqual([2, []]);
    expect(stderr).toContain('may be meant for Pay or for Debt');
  }
  const reading = running(folder, ['s.rules', '--json'], '25.000\n');
  reading.child.stderr.on('data', (text) => /ambiguous/.test(text) && reading.child.stdin.write('25000\n300\n'));
  expect(JSON.parse((await reading).stdout).values).toEqual({ ok: true });
});

test('a story that the model failed on is read again on going on', async () => {
  const server = await wireServer();
  onTestFinished(server.close);
  const { folder } = folderWith({ 'l.rules': LEASING });
  const asking = (say, input) => {
    const flags = ['--state', 's.json', '--json', '--provider', 'openai', '--base-url', server.url];
    const ended = running(folder, ['l.rules', '--say', say, ...flags], input);
    ended.child.stdin.end();
    return ended;
  };
  server.answer(() => ({ fail: 'key' }));
  expect((await asking(NOTE, '')).stderr).toContain('It is kept, so you can say “read it again”');
  server.answer(({ format, text }) => ({ text: replyTo(format, text) }));
  expect(JSON.parse((await asking('read it again', 'yes\n')).stdout).values.loan_accepted).toBe(true);
});
