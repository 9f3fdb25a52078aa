import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { scratch } from '../disk/scratch.ts';

test('a command that waits for what never comes does not end as if it were done', () => {
  const stall = `${scratch({ 'stall.cjs': `require('node:fs/promises').stat = () => new Promise(() => {});` })}/stall.cjs`;
  const args = ['-r', stall, 'bin/hornbook.js', 'check', 'samples/singing'];
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect([status, stderr]).toEqual([2, 'error: a fault in Hornbook itself: the command stopped before it was done\n']);
});
