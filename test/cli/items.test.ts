import { expect, test } from 'vitest';
import { folderWith } from './hornbook.ts';

const RULES = `record Line
  amount: money in EUR
  used: boolean
    assume false
input lines: list of Line
define worth(line: Line) = if line.used then line.amount / 2 else line.amount
for each line in lines
  output line.paid: money in EUR
  define line.paid = worth(line)
`;

test('run says what it assumed, and refuses a key that is nearly the name of that fact', () => {
  const { hornbook } = folderWith({ 'a.rules': RULES });
  const { stdout } = hornbook('run a.rules --facts -', '{"lines": [{"amount": 1200}]}');
  expect(stdout).toContain('lines[1]\n  paid = €1,200.00  (define line.paid)\nAssumed, as not given: lines[1].used\n');
  const { status, stderr } = hornbook('run a.rules --facts -', '{"lines": [{"amount": 1200, "usde": true}]}');
  expect([status, stderr]).toEqual([2, expect.stringContaining('is nearly `used`')]);
});

test('the first part of a case that is split on a pipe gets no result', () => {
  const rows = ['A', 'B', 'A'].map((id) => JSON.stringify({ id, amount: 5 })).join('\n');
  const { status, stdout } = folderWith({ 'a.rules': RULES }).hornbook('run a.rules --each - --group-by id', rows);
  const lines = stdout.trimEnd().split('\n').map(JSON.parse);
  expect([status, ...lines.map(({ item, refused }) => item ?? refused)]).toEqual([2, true, { paid: 5 }, true]);
});

test('a branch that no case takes counts against the least coverage', () => {
  const cases = '- { facts: { lines: [{ amount: 5 }] }, expect: { lines: [{ paid: 5 }] } }';
  const { status, stderr } = folderWith({ 'a.rules': RULES, 'a.cases.yaml': cases }).hornbook(
    'test a.rules --min-coverage 100',
  );
  expect([status, stderr]).toEqual([1, expect.stringContaining('66.6% of the rules and branches were covered')]);
});
