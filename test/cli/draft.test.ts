import { execFile } from 'node:child_process';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import {
  ACCOUNTS,
  ADULT,
  CHILD,
  chat,
  firstReply,
  POLICY,
  STRUCTURED_CASES,
  structured,
  VARIABLES,
} from '../draft/texts.ts';
import { withoutModelSettings } from '../llm/clean-environment.ts';
import { wireServer } from '../llm/wire-server.ts';
import { folderWith } from './hornbook.ts';

const DRAFT = 'draft policy.md --out pool';

test('a prompt goes out, a reply comes back, and the new project decides', () => {
  const { hornbook, folder } = folderWith({
    'policy.md': POLICY,
    'reply.txt': `Here you are:\n\`\`\`\n${firstReply()}\n\`\`\``,
  });
  expect(hornbook(`${DRAFT} --print-prompt`)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('[2] Children under 12'),
  });
  expect(existsSync(join(folder, 'pool'))).toBe(false);
  const { status, stdout } = hornbook(`${DRAFT} --reply reply.txt`);
  expect([status, stdout]).toEqual([0, expect.stringContaining('clause 4 is ambiguous: From how many')]);
  expect(readdirSync(join(folder, 'pool'))).toEqual(['policy.md', 'policy.md.draft.json', 'policy.rules']);
  expect(hornbook('check pool')).toMatchObject({ status: 0, stdout: 'No problems in 2 rules.\n' });
  expect(JSON.parse(hornbook('run pool --facts - --json', '{"age": 12}').stdout).values).toEqual({ fee: 8 });
  expect(hornbook(`${DRAFT} --print-prompt --answer 4=Ten`).stdout).toContain('The expert: Ten');
});

test('a draft with a failing rule decides nothing until it is repaired', () => {
  const { hornbook } = folderWith({ 'policy.md': POLICY });
  const first = hornbook(`${DRAFT} --reply - --json`, firstReply({ rules: [CHILD.replace('age <', 'agee <'), ADULT] }));
  expect([first.status, JSON.parse(first.stdout).compiles]).toEqual([1, false]);
  expect(first.stderr).toContain('--print-prompt for a repair prompt');
  expect(hornbook('run pool').status).toBe(2);
  expect(hornbook(`${DRAFT} --print-prompt`).stdout).toContain('when agee < 12');
  expect(hornbook(`${DRAFT} --reply -`, chat({ rules: [CHILD] })).status).toBe(0);
  expect(hornbook('check pool').status).toBe(0);
});

test('rules that a person has written or touched change only with --accept', () => {
  const own = `# Ours\r\n${VARIABLES.join('\n').replaceAll('\n', '\r\n')}\r\n`;
  const { hornbook, read } = folderWith({ 'policy.md': POLICY, 'pool/own.rules': own });
  expect(hornbook(`${DRAFT} --reply -`, firstReply()).stderr).toContain('rules are unchanged');
  expect(read('pool/own.rules')).toBe(own);
  expect(hornbook(`${DRAFT} --accept`).status).toBe(0);
  expect(read('pool/own.rules')).toBe(`${own}${`\n${CHILD}\n\n${ADULT}\n`.replaceAll('\n', '\r\n')}`);

  hornbook('draft policy.md --out new --reply -', firstReply());
  const touched = `${read('new/policy.rules')}# Mine\n`;
  const again = folderWith({
    'policy.md': POLICY,
    'policy.rules': touched,
    'policy.md.draft.json': read('new/policy.md.draft.json'),
  });
  again.hornbook('draft policy.md --out . --reply -', chat({ rules: [CHILD.replace('age < 12', '12 > age')] }));
  expect(again.read('policy.rules')).toBe(touched);
});

test('when the policy changes, check flags the lost quote and only that clause is asked about', () => {
  const { hornbook, folder, read } = folderWith({ 'policy.md': POLICY });
  hornbook(`${DRAFT} --reply -`, firstReply());
  const changed = POLICY.replace('pays 8', 'pays 80');
  for (const path of ['policy.md', 'pool/policy.md']) writeFileSync(join(folder, path), changed);
  for (const kb of ['pool', 'pool/policy.rules'])
    expect(hornbook(`check ${kb}`).stdout).toMatch(
      /^pool[\\/]policy.rules:\d+:22: warning: these words are not in `policy.md`/,
    );
  expect(hornbook(`${DRAFT} --print-prompt`).stdout).toContain('Draft clause 3.');
  hornbook(`${DRAFT} --reply -`, chat({ rules: [ADULT.replaceAll('8', '80')] }));
  expect(read('pool/policy.rules')).toContain('default fee = 80');
  expect(hornbook('check pool').stdout).toBe('No problems in 2 rules.\n');
});

test('check reads no file outside the project for a quote, and says what it did not check', () => {
  const { hornbook } = folderWith({
    'secret.md': 'other words',
    'pool/a.rules': 'define x = 1\n  source "../secret.md" "words"',
  });
  expect(hornbook('check pool')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('`../secret.md` is not in the project'),
  });
});

test.each([
  [{}, DRAFT, 'there is no key for Claude'],
  [{}, 'draft absent.md --out pool --print-prompt', 'absent.md: there is no such file'],
  [{ pool: 'a file' }, `${DRAFT} --print-prompt`, 'not a file'],
  [{ 'reply.txt': 'Sorry, no.' }, `${DRAFT} --reply reply.txt`, 'reply.txt: there are no rules in this reply'],
  [{}, `${DRAFT} --answer 9=x`, 'a clause from 1 to 4'],
  [{ 'pool/policy.md': 'Other words.' }, `${DRAFT} --print-prompt`, 'would be lost'],
  [
    { 'pool/policy.md.draft.json': '{"format' },
    `${DRAFT} --print-prompt`,
    'policy.md.draft.json: this draft is damaged',
  ],
])('with %j, `%s` is refused and writes nothing', (files, command, words) => {
  const { hornbook, folder } = folderWith({ 'policy.md': POLICY, ...files });
  const before = readdirSync(folder, { recursive: true });
  expect(hornbook(command)).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
  expect(readdirSync(folder, { recursive: true })).toEqual(before);
});

test('with a provider it says where the text goes, resumes after a failure, and stores no key', async () => {
  const server = await wireServer({ key: 'secret-test-key' });
  onTestFinished(server.close);
  const { folder, read } = folderWith({ 'policy.md': POLICY });
  const env = { ...withoutModelSettings(), ANTHROPIC_API_KEY: 'secret-test-key', ANTHROPIC_BASE_URL: server.url };
  const run = () =>
    promisify(execFile)(process.execPath, [resolve('bin/hornbook.js'), ...DRAFT.split(' ')], {
      cwd: folder,
      env,
    }).catch((failure) => failure);
  const rules = structured({ variables: VARIABLES, rules: [CHILD, ADULT], clauses: ACCOUNTS });
  server.answer(({ format }) => (format === 'rules' ? { text: rules } : { fail: 'overloaded' }));
  const failed = await run();
  expect(failed.code).toBe(2);
  expect(failed.stderr).toMatch(/^Sending the policy to .*127\.0\.0\.1.*overloaded.*run this again/s);
  expect(read('pool/policy.rules')).toContain(CHILD);

  server.answer(() => ({ text: STRUCTURED_CASES }));
  const { code, stdout, stderr } = await run();
  expect([code, stdout]).toEqual([1, expect.stringMatching(/model-labelled case "Twelve" disagrees.*tokens sent/s)]);
  expect(stdout + stderr + failed.stderr + read('pool/policy.md.draft.json')).not.toContain('secret-test-key');
});

test.each([
  ['an invented quote', firstReply({ rules: [CHILD.replace('swim free', 'pay nothing'), ADULT] })],
  ['a reply that broke off', firstReply().split('default fee')[0]],
])('%s leaves a project that decides nothing', (_, reply) => {
  const { hornbook } = folderWith({ 'policy.md': POLICY });
  expect(hornbook(`${DRAFT} --reply -`, reply)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('No rules are written'),
  });
  expect(hornbook('run pool').status).toBe(2);
});

test.each([
  ['the rules of a new project', {}, 'pool/policy.rules'],
  ['the draft', {}, 'pool/policy.md.draft.json'],
  ['a project’s own rules', { 'pool/own.rules': `${VARIABLES.join('\n')}\n` }, 'pool/own.rules'],
])('a change made to %s while the model writes is not written over', async (_, files, path) => {
  const server = await wireServer({ key: 'key' });
  onTestFinished(server.close);
  const { folder, read } = folderWith({ 'policy.md': POLICY, ...files });
  const rules = structured({ variables: VARIABLES, rules: [CHILD, ADULT], clauses: ACCOUNTS });
  server.answer(({ format }) => {
    if (format !== 'rules') return { text: '{"cases": []}' };
    writeFileSync(join(folder, path), '# Mine\n');
    return { text: rules };
  });
  const env = { ...withoutModelSettings(), ANTHROPIC_API_KEY: 'key', ANTHROPIC_BASE_URL: server.url };
  const args = [resolve('bin/hornbook.js'), ...DRAFT.split(' '), '--accept'];
  const { code, stderr } = await promisify(execFile)(process.execPath, args, { cwd: folder, env }).catch(
    (failure) => failure,
  );
  expect(read(path)).toBe('# Mine\n');
  expect([code, stderr]).toEqual([2, expect.stringContaining('was changed meanwhile')]);
});
