// The installer here is a stand-in that downloads nothing. Like Electron's own, it writes path.txt last.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { downloadElectron, electronBinary } from '../../main/desktop/binary.ts';
import { scratch } from '../disk/scratch.ts';

const UNPACK = `const { mkdirSync, writeFileSync } = require('node:fs');
process.chdir(__dirname);
mkdirSync('dist', { recursive: true });
writeFileSync('dist/electron', JSON.stringify([process.env.ELECTRON_GET_USE_PROXY, process.env.https_proxy]));`;
const INSTALL = `${UNPACK}\nwriteFileSync('path.txt', 'electron');`;

beforeEach(() => {
  for (const name of Object.keys(process.env)) if (/_proxy$|^ELECTRON_/i.test(name)) vi.stubEnv(name, undefined);
});
afterEach(() => void vi.unstubAllEnvs());

test.each([{}, { 'path.txt': '' }])(
  'half an Electron beside %j is not started, and is unpacked afresh',
  async (pointer) => {
    const folder = scratch({ 'install.js': INSTALL, 'dist/electron': 'half', 'dist/stray': '', ...pointer });
    expect(electronBinary(folder)).toBeUndefined();
    expect(await downloadElectron(folder)).toBe(join(folder, 'dist/electron'));
    expect(existsSync(join(folder, 'dist/stray'))).toBe(false);
  },
);

test('an old path.txt does not vouch for an unpacking that breaks off', async () => {
  const folder = scratch({ 'install.js': `${UNPACK}\nprocess.exit(1);`, 'path.txt': 'electron' });
  expect(await downloadElectron(folder)).toBeUndefined();
  expect(existsSync(join(folder, 'dist/electron'))).toBe(true);
  expect(electronBinary(folder)).toBeUndefined();
});

test('the installer is told to use the proxy', async () => {
  vi.stubEnv('HTTPS_PROXY', 'proxy.invalid:3128');
  const binary = await downloadElectron(scratch({ 'install.js': INSTALL }));
  expect(JSON.parse(readFileSync(binary, 'utf8'))).toEqual(['1', 'http://proxy.invalid:3128/']);
});
