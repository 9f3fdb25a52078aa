import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { HARD_RULES } from '../analysis/support.ts';
import { FEES, folderWith, start } from './hornbook.ts';

vi.setConfig({ testTimeout: 60_000 });

const LATER = FEES.replace('age < 18', 'age < 21').replace('age >= 18', 'age >= 21');
const json = ({ status, stdout }) => ({ status, ...JSON.parse(stdout) });

test('verify exits 0 when clean and 1 with findings, whose examples run', () => {
  const { hornbook } = folderWith({ 'ok.rules': FEES, 'gap.rules': FEES.replace('>= 18', '> 18') });
  expect(json(hornbook('verify ok.rules --json'))).toMatchObject({ status: 0, proved: true, findings: [] });
  const { status, findings } = json(hornbook('verify gap.rules --json'));
  expect([status, findings]).toMatchObject([1, [{ kind: 'gap', variable: 'fee', rules: [], facts: { age: 18 } }]]);
  expect(hornbook('run gap.rules --facts -', JSON.stringify(findings[0].facts)).stdout).toContain('fee has no value');
  expect(hornbook('verify gap.rules').stdout).toContain('Gap (line 4): No rule gives Fee a value when Age is 18.');
});

const HARD_WITH_GAP = `${HARD_RULES}output fee: number\na > 1 -> fee = 1\n`;

test('a budget that runs out leaves the hard question open, in one document of JSON', () => {
  const { hornbook } = folderWith({ 'a.rules': HARD_RULES });
  const result = json(hornbook('verify a.rules --budget 1.5 --timeout 3600 --json'));
  expect(result).toMatchObject({ status: 1, proved: false, unfinished: true, ensures: [{ standing: 'inconclusive' }] });
});

test.skipIf(process.platform === 'win32')(
  'a finding is printed at once, and Ctrl+C says what is still open',
  async () => {
    const child = start(folderWith({ 'a.rules': HARD_WITH_GAP }).folder, 'verify a.rules --timeout 3600');
    let printed = '';
    child.stdout.on('data', (chunk) => {
      printed += chunk;
    });
    await once(child.stdout, 'data');
    child.kill('SIGINT');
    expect(await once(child, 'close')).toEqual([null, 'SIGINT']);
    expect(printed.match(/^Gap \(line \d+\)/gm)).toHaveLength(1);
    expect(printed).toContain('Loopholes in “No cube is a sum of two”: not known');
  },
);

test('an example keeps every digit', () => {
  const { hornbook } = folderWith({});
  expect(hornbook('verify - --json', 'x != 12345678901234567890.5 -> y = 1').stdout).toContain(
    '"x": 12345678901234567890.5',
  );
});

test('diff compares files and exports, and counts the rows that change', () => {
  const { hornbook } = folderWith({
    'old.rules': FEES,
    'new.rules': LATER,
    'people.csv': 'age;member\n19;yes\n40;no\n',
  });
  hornbook('export old.rules --out old.json');
  expect(json(hornbook('diff old.json old.rules --json'))).toMatchObject({ status: 0, same: true, differences: [] });
  expect(json(hornbook('diff old.json new.rules --data people.csv --json'))).toMatchObject({
    status: 1,
    same: false,
    differences: [{ variable: 'fee', before: 10, after: 0 }],
    data: { rows: 2, changed: 1 },
  });
  const piped = hornbook('diff old.rules new.rules --data -', '{"age": 19, "member": true}\n{"age": -1}\n');
  expect(piped).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(/5 → 0 +1 █/),
    stderr: expect.stringContaining('line 2'),
  });
});

test('diff reads a revision from git, also of files that are gone', () => {
  const [inputs, rules] = FEES.split(/(?=rule child)/);
  const { hornbook, folder } = folderWith({
    'kb/inputs.rules': inputs,
    'kb/more/fée.rules': rules,
    'kb/.old/skipped.rules': 'nonsense',
    'one.rules': FEES,
  });
  expect(hornbook('diff HEAD kb').stderr).toContain('not kept in git');
  const git = (...args) =>
    execFileSync(
      'git',
      ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false', ...args],
      { cwd: folder },
    );
  git('init', '-q');
  git('add', '.');
  git('commit', '-qm', 'First');
  expect(hornbook('diff HEAD kb').status).toBe(0);
  git('rm', '-rq', '--cached', 'kb/more');
  git('update-index', '--add', '--cacheinfo', `160000,${String(git('rev-parse', 'HEAD')).trim()},kb/more`);
  git('commit', '-qm', 'Second');
  expect(hornbook('diff HEAD kb')).toMatchObject({ status: 2, stderr: expect.stringContaining('more is a submodule') });
  git('reset', '-q', 'HEAD~');
  writeFileSync(join(folder, 'one.rules'), LATER);
  rmSync(join(folder, 'kb'), { recursive: true });
  expect(hornbook('diff HEAD one.rules').status).toBe(1);
  expect(hornbook('diff HEAD:kb HEAD:one.rules').status).toBe(0);
  expect(hornbook('diff nowhere one.rules')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no revision called nowhere'),
  });
  expect(hornbook('diff HEAD:other one.rules')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no rules here at HEAD'),
  });
});

test('suggest finds facts, plans, and gives the best and worst case', () => {
  const { hornbook } = folderWith({ 'fee.rules': FEES, 'adult.yaml': 'age: 30' });
  const suggest = (rest) => json(hornbook(`suggest fee.rules --facts adult.yaml --json ${rest}`));
  expect(suggest('--goal fee=5')).toMatchObject({ status: 0, options: [{ facts: { member: true } }] });
  expect(suggest('--goal fee=0')).toMatchObject({ status: 1, options: [], impossible: true });
  expect(suggest('--goal fee=0 --change member,age')).toMatchObject({ status: 0, options: [{ facts: { age: 17 } }] });
  expect(suggest('--goal fee')).toMatchObject({ status: 0, lowest: { value: 5 }, highest: { value: 10 } });
});

test('generate adds to a file without touching what is there, and test counts what is unconfirmed', () => {
  const mine =
    '# Checked against the policy\n- name: Seventeen\n  facts: { age: 17, member: false }\n  expect: { fee: 0 }\n';
  const { hornbook, read } = folderWith({ 'fee.rules': FEES, 'fee.cases.yaml': mine });
  expect(hornbook('generate fee.rules --out fee.cases.yaml')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('Added 2 cases '),
  });
  const first = read('fee.cases.yaml');
  expect(first.startsWith(mine)).toBe(true);
  hornbook('generate fee.rules --out fee.cases.yaml');
  expect(read('fee.cases.yaml')).toBe(first);
  expect(hornbook('test fee.rules --min-coverage 100')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('3 passed, 0 failed; 2 generated and not yet confirmed'),
  });
});

test('test --strength lists what no case notices, until generate has added it to the project', () => {
  const mine = '- name: Seventeen\n  facts: { age: 17, member: false }\n  expect: { fee: 0 }\n';
  const { hornbook, read } = folderWith({ 'fee.rules': FEES, 'fee.cases.yaml': mine });
  expect(hornbook('test fee.rules --strength')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^line \d+: If rule “.*” were removed, every case would still pass\.$/m),
  });
  hornbook('generate fee.rules --out more.cases.yaml');
  expect(read('more.cases.yaml')).not.toContain('age: 17');
  expect(hornbook('test fee.rules --strength').stdout).toMatch(
    /^The cases notice (\d+) of \1 slips\. Only unconfirmed/,
  );
  const { status, stdout } = hornbook('test fee.rules --strength --json --html r.html --junit r.xml');
  const { strength, date, hash } = JSON.parse(stdout);
  expect([status, strength.noticed, strength.slips[0].standing]).toEqual([0, strength.total, 'unconfirmed']);
  expect([hash, date]).toEqual([
    JSON.parse(hornbook('export fee.rules').stdout).hash,
    expect.stringMatching(/^\d{4}-/),
  ]);
  for (const words of [hash, date, 'Generated, and not yet confirmed', 'only unconfirmed cases would fail'])
    expect(read('r.html')).toContain(words);
  for (const property of [`"hash" value="${hash}"`, `"date" value="${date}"`, '"generated" value="true"'])
    expect(read('r.xml')).toContain(`<property name=${property}/>`);
});

test.each([
  ['test fee.rules --budget 5', 'goes with --strength'],
  ['verify broken.rules', 'the rules have 1 error'],
  ['verify fee.rules --timeout 0', 'seconds above 0'],
  ['verify fee.rules --budget 0', 'A budget is a number of seconds'],
  ['verify fee.rules --budget 2m', 'A budget is a number of seconds'],
  ['diff missing.rules fee.rules', 'missing.rules'],
  ['diff - -', 'only one file'],
  ['suggest fee.rules --goal fe=5', 'closest name is `fee`'],
  ['suggest fee.rules --goal fee --change age', 'give the goal a value'],
  ['suggest fee.rules --goal fee=5 --change agee', 'closest name is `age`'],
  ['generate fee.rules --out fee.rules', '.yaml'],
])('%s cannot run', (command, words) => {
  const { hornbook } = folderWith({ 'fee.rules': FEES, 'broken.rules': `${FEES}age > -> fee = 1\n` });
  expect(hornbook(command)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(words) });
});

test('diff --where proves that a later rate leaves the past alone, and filters grouped rows', () => {
  const rules = `knowledge base fees
  as of day
record Bag
  kg: number from 0
input day: date
input bags: list of Bag
define rate = 2
for each bag in bags
  output bag.fee: money in EUR
  define bag.fee = bag.kg * rate
`;
  const { hornbook } = folderWith({
    'old.rules': rules,
    'new.rules': rules.replace('rate = 2', 'rate = 2\n  from 2027-01-01: 3'),
    'bags.csv': 'trip,day,kg\nA,2026-05-01,10\nB,2027-05-01,10\nB,2027-05-01,0\n',
  });
  const onRows = 'diff old.rules new.rules --data bags.csv --group-by trip';
  expect(json(hornbook(`${onRows} --where day<2027-01-01 --json`))).toMatchObject({
    status: 0,
    same: true,
    where: 'day < 2027-01-01',
    data: { cases: 1, changed: 0, leftOut: 1 },
  });
  const { status, stdout } = hornbook(onRows);
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /Fee goes up for each bag in Bags whose kg is over 0, when Day is on or after 2027-01-01.*“Rate from 2027-01-01” \(new\)/,
  );
  expect(stdout).toMatch(/1 of 2 cases in bags.csv change: line 3.*Fee: 1 of 3 items changed.*€20.00 → €30.00/s);
  expect(hornbook('diff old.rules new.rules --where day<day')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no facts meet'),
  });
  expect(hornbook('diff old.rules new.rules --group-by trip').stderr).toContain('--group-by goes with --data');
});
