import { execFileSync } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { loadKb } from '../../src/cli/support/input.ts';
import { KnowledgeBaseRegistry } from '../../src/service/registry.ts';
import { folderWith } from './hornbook.ts';

const rulesFrom = (file) =>
  `input code: text\noutput fee: number\ntable fees from "${file}"\n  | code | -> fee |\ndefault fee = 0\n`;
const PROJECT = { 'kb/a.rules': rulesFrom('data/fees.csv'), 'kb/data/fees.csv': 'Code,Fee\n01,5\n02,7\n' };

test('a folder, a file and an export all decide by the sheet, which no output may replace', () => {
  const { hornbook, read } = folderWith({ ...PROJECT, 'rows.csv': 'code\n02\n' });
  hornbook('export kb --out kb.json');
  for (const kb of ['kb', 'kb/a.rules', 'kb.json'])
    expect(hornbook(`run ${kb} --facts -`, '{"code": "02"}').stdout).toContain('fee = 7');
  expect(hornbook('run kb --each rows.csv --out kb/data/fees.csv').stderr).toContain(
    'a table of the rules is kept in this file',
  );
  expect(read('kb/data/fees.csv')).toBe(PROJECT['kb/data/fees.csv']);
});

test('a sheet outside the project, or named as cases, is refused', () => {
  const names = {
    up: '../secret.csv',
    link: 'link.csv',
    behind: 'out/secret.csv',
    named: 'edge cases.csv',
    gone: 'gone.csv',
  };
  const rules = Object.entries(names).map(([name, file]) => `table ${name} from "${file}"\n  | code | -> fee |`);
  const csv = 'code,fee\na,1';
  const { hornbook, folder } = folderWith({
    'kb/a.rules': `input code: text\n${rules.join('\n')}`,
    'secret.csv': csv,
    'kb/edge cases.csv': csv,
  });
  symlinkSync('../secret.csv', join(folder, 'kb/link.csv'));
  symlinkSync('..', join(folder, 'kb/out'));
  const { status, stdout } = hornbook('check kb/a.rules');
  expect(status).not.toBe(0);
  expect(stdout).toMatch(
    /secret.csv` is outside the project.*link.csv: this is a link that leads outside.*out\/secret.csv: this is a link.*named as a file of cases.*there is no file `gone.csv`/s,
  );
});

test('diff reads the sheet as it was at a revision', () => {
  const { hornbook, folder } = folderWith(PROJECT);
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { cwd: folder });
  git('init', '-q');
  git('add', '.');
  git('commit', '-qm', 'First');
  writeFileSync(join(folder, 'kb/data/fees.csv'), 'Code,Fee\n01,5\n02,8\n');
  for (const kb of ['kb', 'kb/a.rules']) expect(hornbook(`diff HEAD ${kb}`).stdout).toMatch(/from 7 to 8.*“02”/);
});

test('what is served is reloaded when its sheet changes', async () => {
  const { folder } = folderWith(PROJECT);
  const open = async (path) => ({ kb: await loadKb(path), name: 'a' });
  const registry = await KnowledgeBaseRegistry.of([join(folder, 'kb/a.rules')], { open, log() {} });
  onTestFinished(() => registry.close());
  writeFileSync(join(folder, 'kb/data/fees.csv'), 'Code,Fee\n01,6\n');
  await expect.poll(() => registry.find('a').engine.decide({ code: '01' }).values.fee, { timeout: 20_000 }).toBe(6);
});

test('a code that has lost its zero is refused among facts, in cases, in a comparison and in an interview', () => {
  const { hornbook } = folderWith({
    ...PROJECT,
    'new/a.rules': rulesFrom('fees.csv'),
    'new/fees.csv': 'Code,Fee\n01,5\n02,8\n',
    'rows.csv': 'code\n02\n2\n',
    'a.cases.csv': 'code,fee\n02,7\n2,0\n',
    'a.cases.yaml': '- facts: { code: 02 }\n  expect: { fee: 7 }\n- facts: { code: 2 }\n  expect: { fee: 0 }\n',
  });
  const refusal = { status: 2, stderr: expect.stringContaining('is "2", but data/fees.csv has "02"') };
  expect(hornbook('run kb --facts -', '{"code": 2}')).toMatchObject({ ...refusal, stdout: '' });
  expect(hornbook('diff kb new --data rows.csv').stderr).toMatch(/line 3: .*is "2", but .*fees.csv has "02"/);
  expect(hornbook('ask kb --no-keep', '2\n02\n')).toMatchObject({
    stderr: refusal.stderr,
    stdout: expect.stringContaining('Fee is 7'),
  });
  for (const file of ['a.cases.csv', 'a.cases.yaml'])
    expect(hornbook(`test kb ${file}`)).toMatchObject({ ...refusal, stdout: expect.stringContaining('1 passed') });
});
