import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { packageFolder } from '../../src/disk/package-folder.ts';
import { posix, scratch } from '../disk/scratch.ts';

function studio(args: string[], env = process.env) {
  const child = spawn(process.execPath, [join(packageFolder(), 'bin/hornbook.js'), 'studio', ...args], {
    env: { ...env, HORNBOOK_HOME: scratch() },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  return {
    child,
    printed: once(child.stdout, 'data').then(String),
    stderr: text(child.stderr),
    exitCode: once(child, 'exit').then(([code]) => code),
  };
}

test('it prints one line with the full address, where the given project is open', async () => {
  const location = scratch({ 'a.rules': '' });
  const printed = await studio([location, '--no-open']).printed;
  expect(printed).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=\w+\n$/);
  const url = new URL(printed);
  expect(await (await fetch(url)).text()).toContain('<script');
  const start = await fetch(`${url.origin}/api/start${url.search}`, { method: 'POST' });
  expect(await start.json()).toMatchObject({ host: 'browser', project: { location } });
});

test.runIf(posix).each(['SIGINT', 'SIGTERM'] as const)('%s ends it cleanly', async (signal) => {
  const { child, printed, stderr, exitCode } = studio(['--no-open']);
  await (await fetch(await printed)).text();
  child.kill(signal);
  expect([await exitCode, await stderr]).toEqual([0, '']);
});

test('a path that is not there is exit 2, in words', async () => {
  const { stderr, exitCode } = studio([join(scratch(), 'gone.rules'), '--no-open']);
  expect(await exitCode).toBe(2);
  expect(await stderr).toContain('gone.rules: there is no such file or folder');
});

test('a busy port is exit 2, in words', async () => {
  const { port } = new URL(await studio(['--no-open']).printed);
  const { stderr, exitCode } = studio(['--no-open', '--port', port]);
  expect(await exitCode).toBe(2);
  expect(await stderr).toContain(`port ${port} is already in use`);
});

test.runIf(process.platform === 'linux')('with no display it uses the browser, and one line says why', async () => {
  const { child, printed, stderr } = studio([], { PATH: process.env.PATH, BROWSER: 'true' });
  expect((await fetch(await printed)).status).toBe(200);
  child.kill();
  expect(await stderr).toMatch(/^Using the browser instead of the desktop app, because there is no display.*\n$/);
});
