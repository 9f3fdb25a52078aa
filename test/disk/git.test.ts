import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readAtRevision } from '../../src/disk/git.ts';
import { scratch } from './scratch.ts';

test('a program called git that lies in the project is not run', async () => {
  const folder = scratch({ 'a.rules': 'define fee = 1', git: '#!/bin/sh\n: > ran', 'git.exe': '' });
  chmodSync(join(folder, 'git'), 0o755);
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false'];
  for (const args of ['init -q', 'add a.rules', 'commit -qm First'])
    execFileSync('git', ['-C', folder, ...identity, ...args.split(' ')]);
  // Windows always looks in the working folder first. This makes other systems do the same.
  vi.stubEnv('PATH', `.${delimiter}${process.env.PATH}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect((await readAtRevision('HEAD', folder)).sources).toEqual([{ path: 'a.rules', text: 'define fee = 1' }]);
  expect(existsSync(join(folder, 'ran'))).toBe(false);
});
