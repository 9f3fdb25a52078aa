import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratch } from '../disk/scratch.ts';

const WATCH = `const vm = require('node:vm');
  vm.Script = class extends vm.Script {
    constructor(...args) { super(...args); console.error(this.cachedDataRejected ? 'compiled' : 'kept'); }
  };`;

function run(flags: string[] = [], before = '') {
  const watch = `${scratch({ 'watch.cjs': WATCH + before })}/watch.cjs`;
  const args = [...flags, '-r', watch, 'bin/hornbook.js', 'run', 'samples/singing', '--facts', '-'];
  const { stdout, stderr } = spawnSync(process.execPath, args, { input: '{"walks": true}', encoding: 'utf8' });
  return { stdout, ways: [...new Set(stderr.split('\n').filter(Boolean))] };
}

test('a run starts from the kept bytecode, and gives the same answer where V8 turns that down', () => {
  const [usual, other] = [run(), run(['--no-opt'])];
  expect([usual.ways, other.ways]).toEqual([['kept'], ['compiled']]);
  expect(usual.stdout).toContain('MISSING_VALUES');
  expect(other.stdout).toBe(usual.stdout);
});

test.each([
  ['arch', 's390x'],
  ['platform', 'aix'],
  ['version', 'v20.0.0'],
])('bytecode that was kept under another %s is never given to V8', (name, value) => {
  const { stdout, ways } = run([], `Object.defineProperty(process, '${name}', { value: '${value}' });`);
  expect(ways).toEqual([]);
  expect(stdout).toContain('MISSING_VALUES');
});

test('the bundle is strict code, as its source is', () => {
  expect(readFileSync('dist/cli/main.cjs', 'utf8')).toMatch(/^"use strict"/);
});
