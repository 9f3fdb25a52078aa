import { chmodSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test, vi } from 'vitest';
import { downloadElectron, electronBinary } from '../../main/desktop/binary.ts';
import { pathAmong, WINDOW_IS_UP } from '../../main/desktop/handshake.ts';
import { runDesktop } from '../../main/desktop/launch.ts';
import { packageFolder } from '../../src/disk/package-folder.ts';
import { posix, scratch } from '../disk/scratch.ts';

vi.mock('../../main/desktop/binary.ts', () => ({
  electronPackage: () => 'electron',
  hasDisplay: () => true,
  electronBinary: vi.fn(),
  downloadElectron: vi.fn(),
}));

const run = (path?: string) => runDesktop(path, () => undefined);

test('the path to open is found among switches, packaged or not', () => {
  expect(pathAmong(['electron', '--inspect=0', 'app', 'fees.rules'], false)).toBe('fees.rules');
  expect(pathAmong(['electron', 'app'], false)).toBeUndefined();
  expect(pathAmong(['Hornbook', '--updated', 'fees.rules'], true)).toBe('fees.rules');
});

test('a file manager may give the path as an address', () => {
  const path = resolve('prêt 1.rules');
  expect(pathAmong(['Hornbook', pathToFileURL(path).href], true)).toBe(path);
  expect(pathAmong(['Hornbook', 'file:///a%2Fb'], true)).toBe('file:///a%2Fb');
});

test('a download that fails gives the reason for using the browser', async () => {
  vi.mocked(electronBinary).mockReturnValue(undefined);
  vi.mocked(downloadElectron).mockResolvedValue(undefined);
  expect(await run()).toEqual({ ran: false, why: expect.stringMatching(/not be downloaded.*HTTPS_PROXY/) });
});

describe.runIf(posix)('with a shell script standing in for Electron', () => {
  function standIn(script: string): string {
    const binary = join(scratch({ electron: `#!/bin/sh\n${script}` }), 'electron');
    chmodSync(binary, 0o755);
    vi.mocked(electronBinary).mockReturnValue(binary);
    return binary;
  }

  test('it is given the app and the path', async () => {
    const binary = standIn('printf "%s|" "$@" > "$0.arguments"');
    expect(await run('/my fees')).toEqual({ ran: true });
    expect(readFileSync(`${binary}.arguments`, 'utf8')).toBe(`${packageFolder()}|/my fees|`);
  });

  test('failing before there is a window gives its last words as the reason', async () => {
    standIn('echo noise >&2; echo "no sandbox" >&2; exit 1');
    expect(await run()).toEqual({ ran: false, why: 'Electron could not start (no sandbox)' });
  });

  test.each([
    '[7:FATAL:setuid_sandbox_host.cc(158)] The SUID sandbox helper binary was found, but is not configured correctly.',
    '[7:FATAL:zygote_host_impl_linux.cc(128)] No usable sandbox!',
  ])('a sandbox that is forbidden is explained, with the remedy: %s', async (complaint) => {
    const binary = standIn(`echo "${complaint}" >&2; echo "[8:ERROR:crashpad] noise" >&2; exit 133`);
    const { why } = await run();
    expect(why).toContain('on Ubuntu 24.04 and later, AppArmor forbids it');
    expect(why).toContain(`sudo chmod 4755 '${join(binary, '../chrome-sandbox')}'`);
  });

  test('a program that cannot be run is a reason too', async () => {
    chmodSync(standIn(''), 0o644);
    expect(await run()).toEqual({ ran: false, why: expect.stringContaining('EACCES') });
  });

  test('failing later is an error, and opens no browser', async () => {
    standIn(`echo "${WINDOW_IS_UP}"; exit 1`);
    await expect(run()).rejects.toThrow('stopped unexpectedly');
  });
});
