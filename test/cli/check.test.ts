import { expect, test } from 'vitest';
import { FEES, folderWith } from './hornbook.ts';

const TWICE = `${FEES}  source "policy.md" "Adults pay."\n`;

test.each(['check .', 'check fee.rules'])('%s warns once of a quoted policy that is not there', (command) => {
  const { status, stdout } = folderWith({ 'fee.rules': TWICE, 'renamed.md': 'Adults pay.' }).hornbook(
    `${command} --json`,
  );
  expect([status, JSON.parse(stdout).diagnostics]).toMatchObject([
    0,
    [{ code: 'policy-not-found', severity: 'warning', line: 7, message: expect.stringMatching(/policy.md.*2 quotes/) }],
  ]);
});

test.each([
  ['a policy in another folder', 'check .', FEES],
  ['the title of a law', 'check .', FEES.replace('policy.md', 'Fees Act 2020, s. 4')],
  ['an address', 'check .', FEES.replace('policy.md', 'https://example.org/fees.pdf')],
  ['rules on standard input', 'check -', FEES],
])('there is no warning for %s', (_, command, rules) => {
  const { hornbook } = folderWith({ 'fee.rules': rules, 'terms/policy.md': 'Children go free.' });
  expect(hornbook(command, rules).stdout).toBe('No problems in 2 rules.\n');
});
