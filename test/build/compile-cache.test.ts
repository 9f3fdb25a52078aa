import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../disk/scratch.ts';

test('compiled code is cached inside the package, not in the temporary folder that all users share', () => {
  const spy = `${scratch({ 'spy.cjs': `require('node:module').enableCompileCache = console.error;` })}/spy.cjs`;
  const args = ['-r', spy, 'bin/hornbook.js', 'run', 'samples/singing', '--facts', '-'];
  const { stdout, stderr } = spawnSync(process.execPath, args, { input: '{"walks": true}', encoding: 'utf8' });
  expect(stderr).toBe(`${resolve('node_modules/.cache/hornbook')}\n`);
  expect(stdout).toContain('MISSING_VALUES');
});
