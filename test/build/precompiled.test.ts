import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratch } from '../files/scratch.ts';

const WATCH = `const vm = require('node:vm');
  vm.Script = class extends vm.Script {
    constructor(...args) { super(...args); console.error(this.cachedDataRejected ? 'compiled' : 'kept'); }
  };`;

function run(...flags: string[]) {
  const watch = `${scratch({ 'watch.cjs': WATCH })}/watch.cjs`;
  const args = [...flags, '-r', watch, 'bin/hornbook.js', 'run', 'samples/singing', '--facts', '-'];
  const { stdout, stderr } = spawnSync(process.execPath, args, { input: '{"walks": true}', encoding: 'utf8' });
  return { stdout, ways: [...new Set(stderr.trim().split('\n'))] };
}

test('a run starts from the kept bytecode, and gives the same answer where V8 turns that down', () => {
  const [usual, other] = [run(), run('--no-opt')];
  expect([usual.ways, other.ways]).toEqual([['kept'], ['compiled']]);
  expect(usual.stdout).toContain('MISSING_VALUES');
  expect(other.stdout).toBe(usual.stdout);
});

test('the bundle is strict code, as its source is', () => {
  expect(readFileSync('dist/cli/main.cjs', 'utf8')).toMatch(/^"use strict"/);
});
