import { expect, test } from 'vitest';
import { folderWith } from './hornbook.ts';

const FILES = {
  'a.rules': `input code: text
input vip: boolean
table fees from "fees.csv"
  | code | -> fee: number |
rule free overrides fees when vip then fee = 0
default fee = 250`,
  'fees.csv': 'code,fee\nA1,100\n',
};
const NOTE = 'Fee is 250 by default, as no row of fees.csv has code “AI”.';

test('a key that is in no row is told by run and by ask, unless another rule gave the value', () => {
  const { hornbook } = folderWith(FILES);
  expect(hornbook('run a.rules --facts -', '{"code": "AI", "vip": false}').stderr).toBe(`note: ${NOTE}\n`);
  expect(hornbook('run a.rules --facts -', '{"code": "AI", "vip": true}').stderr).toBe('');
  expect(hornbook('ask a.rules', 'code: AI; vip: no\n').stdout).toContain(NOTE);
});

test('a run of many rows counts them, and names the first', () => {
  const rows = 'code,vip\nA1,no\nAI,no\nB,yes\nC,no\nD,no\nE,no\n';
  expect(folderWith(FILES).hornbook('run a.rules --each -', rows).stderr).toMatch(
    /Fee took its default in 4 cases, as no row of fees.csv has code “AI” \(the case in row 3\);.*“C”.*“D”.*; and so on\n/,
  );
});
