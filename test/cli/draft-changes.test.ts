import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ADULT, CHILD, chat, firstReply, POLICY } from '../draft/texts.ts';
import { folderWith } from './hornbook.ts';

const sample = (name) => readFileSync(`samples/accident/${name}`, 'utf8');
const ACCIDENT = { 'claims/accident.rules': sample('accident.rules'), 'claims/policy.md': sample('policy.md') };
const RECORDED = { ...ACCIDENT, 'claims/policy.md.draft.json': sample('policy.md.draft.json') };
const CHANGED = `${sample('policy.md').replace('| 40% |', '| 45% |')}- **7.2** We pay nothing in wartime.\n`;
const TABLE =
  'table benefit_scale\n  | injury | -> injury_benefit |\n  | - | 0.45 |\n  source "Loss of an eye | 45%"\n  source "depends on the injury"';
const CLAIMS = 'draft claims/policy.md --out claims';
const POOL = 'draft policy.md --out pool';

test('check names a rule whose table has changed, and a new clause; the redraft replaces the rule', () => {
  const { hornbook, read } = folderWith({ ...RECORDED, 'claims/policy.md': CHANGED });
  for (const kb of ['claims', 'claims/accident.rules'])
    expect(hornbook(`check ${kb}`).stdout).toMatch(
      /^claims.accident.rules:\d+:22: warning: clause 9 of `policy.md` has changed.*claims.policy.md:44:1: warning: clause 15 is new.*wartime/s,
    );
  expect(hornbook(`${CLAIMS} --reply - --accept`, chat({ rules: [TABLE] })).stderr).toContain('Nothing was accepted');
  // Clause 3 has no rule either, but had none before.
  hornbook(`${CLAIMS} --reply - --accept`, chat({ clauses: ['15 none: for the test'] }));
  expect(read('claims/accident.rules')).toContain('| - | 0.45 |');
  expect(hornbook('check claims').stdout).toMatch(/^No problems/);
});

test('--accept takes nothing while an outdated rule would go on deciding', () => {
  const { hornbook, read } = folderWith({ ...RECORDED, 'claims/policy.md': CHANGED });
  const war = 'define war_excluded = true\n  source "We pay nothing in wartime."';
  expect(
    hornbook(`${CLAIMS} --reply - --accept`, chat({ rules: [war], clauses: ['3 none: a', '9 none: b'] })),
  ).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Loss of an eye | [-40-] {+45+} %'),
    stderr: expect.stringContaining('Nothing was accepted'),
  });
  expect(read('claims/accident.rules')).toBe(sample('accident.rules'));
});

test('with no draft, check says that it knows only the quotes, and the redraft keeps its name', () => {
  const { hornbook } = folderWith({ ...ACCIDENT, 'claims/policy.md': CHANGED });
  expect(hornbook('check claims').stderr).toContain('only the quoted words of policy.md were checked');
  expect(hornbook(`${CLAIMS} --reply -`, chat({ rules: [TABLE] })).stdout).toContain(' 0 failing');
});

test('a policy that a draft only records is not replaced by another document', () => {
  const { hornbook, read } = folderWith({ ...RECORDED, 'policy.md': CHANGED });
  expect(hornbook('draft policy.md --out claims --reply -', chat({ rules: [TABLE] })).stderr).toContain(
    'would be lost',
  );
  expect(read('claims/policy.md')).toBe(sample('policy.md'));
});

test('a policy that was drafted from is not replaced by an unrelated document of the same name', () => {
  const { hornbook, read } = folderWith({ 'policy.md': POLICY, 'other/policy.md': '# Parking\n\nEveryone pays 5.\n' });
  hornbook(`${POOL} --reply -`, firstReply({ rules: [ADULT] }));
  const { status, stderr } = hornbook('draft other/policy.md --out pool --reply -', chat({ rules: [ADULT] }));
  expect([status, stderr]).toEqual([2, expect.stringContaining('would be lost')]);
  expect(read('pool/policy.md')).toBe(POLICY);
});

test('no rules are written while a clause is not covered', () => {
  const { hornbook } = folderWith({ 'policy.md': POLICY });
  expect(hornbook(`${POOL} --reply -`, firstReply({ rules: [ADULT] })).stderr).toContain('No rules are written');
  expect(hornbook('run pool').status).toBe(2);
});

test('an instruction is withdrawn by an empty answer, and the rules that follow it are flagged until redrafted', () => {
  const { hornbook, read } = folderWith({ 'policy.md': POLICY });
  hornbook(`${POOL} --reply -`, firstReply());
  const older = chat({ rules: [CHILD.replace('age < 12', 'age < 14')] });
  expect(hornbook(`${POOL} --answer 2=14 --reply -`, older).stdout).toContain('`14` comes from your instruction');
  expect(hornbook(`${POOL} --answer 2= --print-prompt`).stdout).not.toContain('The expert: 14');
  expect(hornbook('check pool').stdout).toContain('have withdrawn: “14”');
  hornbook(`${POOL} --reply -`, chat({ rules: [CHILD] }));
  expect([read('pool/policy.rules').includes(CHILD), hornbook('check pool').stdout]).toEqual([
    true,
    'No problems in 2 rules.\n',
  ]);
  expect(hornbook(`${POOL} --answer 2=`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('nothing was said'),
  });
});

test('it is said that earlier rules go on deciding while their successors fail', () => {
  const { hornbook, folder } = folderWith({ 'policy.md': POLICY });
  hornbook(`${POOL} --reply -`, firstReply());
  writeFileSync(join(folder, 'policy.md'), POLICY.replace('swim free.', 'swim free. Not on Sundays.'));
  expect(hornbook(`${POOL} --reply -`, chat({ clauses: ['2 rules: child'] })).stderr).toContain('go on deciding');
  expect(hornbook('check pool').stdout).toContain('clause 2 of `policy.md` has changed');
});

test('--confirm records a policy, and later settles its changes one by one or all at once', () => {
  const { hornbook, folder } = folderWith(ACCIDENT);
  expect(hornbook(`${CLAIMS} --confirm all`).stdout).toContain('waiting: 2');
  writeFileSync(join(folder, 'claims/policy.md'), CHANGED);
  expect(hornbook('check claims').stderr).toContain('2 warnings');
  hornbook(`${CLAIMS} --confirm 9`);
  expect(hornbook('check claims').stdout).toMatch(/^claims.policy.md:44:1: warning: clause 15/);
  hornbook(`${CLAIMS} --confirm all`);
  expect(hornbook('check claims')).toMatchObject({ stdout: expect.stringMatching(/^No problems/), stderr: '' });
  expect(hornbook(`${CLAIMS} --confirm 16`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('from 1 to 15'),
  });
});
