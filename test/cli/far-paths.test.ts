import { expect, test } from 'vitest';
import { kbOf } from '../engine/support.ts';
import { folderWith } from './hornbook.ts';

const BILLS = 'record Bill\n  amount: number\ninput bills: list of Bill\ndefine total = sum(b.amount for b in bills)';

test('a process refuses a path far past the end of a list, and keeps its facts', () => {
  const process = kbOf(BILLS).start({ 'bills[1].amount': 1 });
  expect(() => process.set({ 'bills[450000].amount': 12 })).toThrow('`bills[450000].amount` is too far past');
  expect(process.set({ 'bills[2].amount': 2 }).run().values).toEqual({ total: 3 });
});

test.each([
  ['--facts', '{"bills[450000].amount": 12}', 'too far past the end'],
  ['--each', 'bills[4500000].amount\n12\n', 'too far past the end'],
  ['--facts', '{"bills[0].amount": 1, "bills[1].amount": 2}', 'names no item'],
  ['--each', 'bills[0].amount,bills[1].amount\n1,2\n', 'names no item'],
])('run %s refuses %j', (option, input, reason) => {
  const { status, stdout, stderr } = folderWith({ 'a.rules': BILLS }).hornbook(`run a.rules ${option} -`, input);
  expect(status).not.toBe(0);
  expect(stdout + stderr).toContain(reason);
});
