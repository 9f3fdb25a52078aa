import { expect, test } from 'vitest';
import { folderWith } from '../cli/hornbook.ts';

const RULES = 'input end: date\ninput n: number\ndefine grace = end + 30 days\ndefine share = n / 3\n';

test('a case can expect a third, and a date past the year 9999, as the engine writes them', () => {
  const { hornbook } = folderWith({
    'a.rules': RULES,
    'a.cases.csv': `end,n,grace,share\n9999-12-31,2,+010000-01-30,0.${'6'.repeat(33)}7\n9999-12-31,2,+010000-01-31,*\n`,
  });
  expect(hornbook('test a.rules').stdout).toContain('1 passed, 1 failed');
});

test('such a date is still no fact', () => {
  const { hornbook } = folderWith({ 'a.rules': RULES });
  expect(hornbook('run a.rules --facts -', '{"end": "+010000-01-30"}')).toMatchObject({ status: 2, stdout: '' });
});
