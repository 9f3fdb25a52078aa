import type { SafeStorage } from 'electron';
import type { KeyStore } from '../backend/models/api-keys.ts';

/** How Chromium marks, on Linux, what it has sealed with the password built into every copy of itself. */
const BUILT_IN_PASSWORD = 'v10';

export function systemKeyStore(storage: SafeStorage, platform: NodeJS.Platform): KeyStore {
  async function isAvailable(): Promise<boolean> {
    if (!(await storage.isAsyncEncryptionAvailable())) return false;
    if (platform !== 'linux') return true;
    // Without a keyring Electron still claims to encrypt, also when the one it selected turns out not to be running.
    if (storage.getSelectedStorageBackend() === 'basic_text') return false;
    return !(await storage.encryptStringAsync('probe')).toString('latin1').startsWith(BUILT_IN_PASSWORD);
  }
  return {
    isAvailable: () => isAvailable().catch(() => false),
    encrypt: (text) => storage.encryptStringAsync(text),
    async decrypt(sealed) {
      const { result, shouldReEncrypt } = await storage.decryptStringAsync(sealed);
      return { text: result, stale: shouldReEncrypt };
    },
  };
}
