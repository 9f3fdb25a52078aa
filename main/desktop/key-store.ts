import type { SafeStorage } from 'electron';
import type { KeyStore } from '../backend/models/api-keys.ts';

/** On Linux, Chromium puts this prefix on data that it encrypted with its built-in password, which is no secret. */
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
    async decrypt(encrypted) {
      const { result, shouldReEncrypt } = await storage.decryptStringAsync(encrypted);
      return { text: result, stale: shouldReEncrypt };
    },
  };
}
