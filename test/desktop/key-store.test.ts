import { expect, test } from 'vitest';
import { systemKeyStore } from '../../main/desktop/key-store.ts';
import { standInStorage } from './safe-storage.ts';

test.each([
  ['linux', {}, true],
  ['linux', { backend: 'basic_text' }, false],
  ['linux', { mark: 'v10' }, false],
  ['darwin', { mark: 'v10' }, true],
  ['win32', { available: false }, false],
] as const)('on %s with %j, whether there is a key store is %s', async (platform, storage, isAvailable) => {
  expect(await systemKeyStore(standInStorage(storage), platform).isAvailable()).toBe(isAvailable);
});
