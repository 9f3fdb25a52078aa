import type { SafeStorage } from 'electron';

/** Stands in for Electron's `safeStorage`. It scrambles just enough that a key cannot be found by searching a file. */
export function standInStorage({ backend = 'gnome_libsecret', mark = 'v11', available = true } = {}): SafeStorage {
  const scrambled = (bytes: Buffer) => Buffer.from(bytes.map((byte) => byte ^ 0xa5));
  return {
    isAsyncEncryptionAvailable: async () => available,
    getSelectedStorageBackend: () => backend,
    encryptStringAsync: async (text) => Buffer.concat([Buffer.from(mark), scrambled(Buffer.from(text))]),
    decryptStringAsync: async (sealed) => ({
      result: scrambled(sealed.subarray(mark.length)).toString(),
      shouldReEncrypt: false,
    }),
  } as SafeStorage;
}
