import { spawn, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { withoutModelSettings } from '../llm/clean-environment.ts';

export const FEES = `input age: whole number from 0 to 130
input member: boolean
output fee: number
rule child
  when age < 18
  then fee = 0
  source "policy.md" "Children go free."
rule adult
  when age >= 18
  then fee = if member then 5 else 10
`;

/** A scratch folder holding these files, and the built command run inside it. */
export function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), 'hornbook-cli-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return {
    folder,
    read: (path) => readFileSync(join(folder, path), 'utf8'),
    hornbook(command, input = '') {
      const args = [
        resolve('bin/hornbook.js'),
        ...(Array.isArray(command) ? command : command.split(' ').filter(Boolean)),
      ];
      const { status, stdout, stderr } = spawnSync(process.execPath, args, {
        cwd: folder,
        input,
        env: withoutModelSettings(),
        encoding: 'utf8',
        maxBuffer: 2 ** 26,
      });
      expect(stderr).not.toMatch(/^\s+at |a fault in Hornbook itself/m);
      return { status, stdout, stderr };
    },
  };
}

/** Starts a command without waiting for its end. */
export function start(folder: string, command: string) {
  const env = { ...process.env, TMPDIR: folder, TEMP: folder };
  const child = spawn(process.execPath, [resolve('bin/hornbook.js'), ...command.split(' ')], { cwd: folder, env });
  onTestFinished(() => void child.kill('SIGKILL'));
  return child;
}
